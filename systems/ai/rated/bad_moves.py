"""The bad moves that a rated boss makes on its schedule: a random one of those that lose the amount that is set.

Each move is scored once the captures after it have been played out. A deeper search would take most of a game's time.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import ActionList
from rogueboard.ecs.snapshots import begin_speculation, pop_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import SearchInfo, SearchLimits
from rogueboard.systems.ai.move_ordering import swap_moves
from rogueboard.systems.ai.rated.components import PolicyEntry
from rogueboard.systems.ai.rated.policy import position_dice
from rogueboard.systems.ai.root_search import (
    FIRST_ITERATION_NODES,
    aspiration_search,
    begin_search,
    clear_tables,
    end_search,
)
from rogueboard.systems.ai.scores import VALUE_DECISIVE
from rogueboard.systems.ai.search import search_child
from rogueboard.systems.ai.search_bots import MATED_IN_ONE, MIN_BLUNDER_DEPTH


@kernel
def begin_bad_move(w: World) -> int:
    """Find the best action, list them all in `PolicyEntry`, and return their number. Call `end_search` later."""
    clear_tables(w)
    begin_search(w, position_dice(w), 10 * FIRST_ITERATION_NODES, 0)
    for row in range(SearchInfo(w).root_moves):
        PolicyEntry(w, row).action = ActionList(w, row).action
    aspiration_search(w, 1)
    return SearchInfo(w).root_moves


@kernel
def is_bad_move(w: World, action: int) -> bool:
    """Return whether the action loses as much against the best as a bad move should, and allows no mate in one."""
    best, limits = SearchInfo(w).score, SearchLimits(w)
    if action == SearchInfo(w).best_move or abs(best) >= VALUE_DECISIVE:
        return False
    low, high = best - limits.max_blunder_loss - 1, best - limits.min_blunder_loss + 1
    clear_tables(w)  # So that the answer does not depend on which actions were asked about before
    begin_speculation(w)
    is_bad = low < search_child(w, action, 0, low, high, 1) < high
    is_bad = is_bad and search_child(w, action, MIN_BLUNDER_DEPTH - 1, MATED_IN_ONE, MATED_IN_ONE + 1, 1) > MATED_IN_ONE
    pop_speculation(w)
    return is_bad


@kernel
def second_best(w: World) -> int:
    """Return the second best action, or the best if there is no other that does not allow a mate in one."""
    info = SearchInfo(w)
    best = info.best_move
    if info.root_moves == 1:
        return best
    info.root_moves -= 1
    swap_moves(w, 0, info.root_moves)  # The search has put the best first.
    clear_tables(w)
    aspiration_search(w, MIN_BLUNDER_DEPTH)
    return info.best_move if info.score > MATED_IN_ONE else best


@inline
def draw_bad_move(w: World, key: int) -> int:
    """Return a random bad move, or else the second best. Trying moves in a random order saves scoring them all."""
    left, choice = begin_bad_move(w), 0
    while left and not choice:
        entry = PolicyEntry(w, random_below(key, left, left))
        if is_bad_move(w, entry.action):
            choice = entry.action
        left -= 1
        entry.action = PolicyEntry(w, left).action
    if not choice:
        choice = second_best(w)
    end_search(w)
    return choice


@inline
def fill_bad_move_policy(w: World) -> int:
    """Give equal shares to the actions that `draw_bad_move` may return, and return the number of legal actions."""
    count, found = begin_bad_move(w), 0
    for row in range(count):
        PolicyEntry(w, row).share = is_bad_move(w, PolicyEntry(w, row).action)
        found += PolicyEntry(w, row).share
    if not found:
        choice = second_best(w)
        for row in range(count):
            PolicyEntry(w, row).share = PolicyEntry(w, row).action == choice
    end_search(w)
    return count
