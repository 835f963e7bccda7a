"""The bots that search: three levels, and a boss that plays at one of them but blunders on a schedule."""

from rogueboard.ecs.kernels import AnyRule, hook, inline, kernel
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import ActionList
from rogueboard.ecs.snapshots import begin_speculation, pop_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.ai.bots import choose_at_random, stall_noise
from rogueboard.systems.ai.components import MoveScore, SearchInfo, SearchLimits
from rogueboard.systems.ai.move_ordering import pick_next_move
from rogueboard.systems.ai.root_search import (
    FIRST_ITERATION_NODES,
    MAX_DEPTH,
    begin_search,
    clear_tables,
    end_search,
    iterative_deepening,
)
from rogueboard.systems.ai.scores import VALUE_INFINITE, VALUE_MATE
from rogueboard.systems.ai.search import search_child
from rogueboard.systems.board.components import Board, GameState
from rogueboard.systems.board.turn import black_turn_number, is_ordinary_turn

OPENING_TURNS, OPENING_ROOT_NOISE, ROOT_NOISE = 12, 40, 4
MIN_BLUNDER_DEPTH = 2  # Deep enough to see a mate in one
MATED_IN_ONE = 3 - VALUE_MATE


@hook(72)
def low_bot(w: World, key: int, side: int, unused: int) -> int:
    """Return the best action that a search finds within the low budget."""
    return 0


@hook(73)
def medium_bot(w: World, key: int, side: int, unused: int) -> int:
    """Return the best action that a search finds within the medium budget."""
    return 0


@hook(74)
def strong_bot(w: World, key: int, side: int, unused: int) -> int:
    """Return the best action that a search finds within the strong budget."""
    return 0


@hook(75)
def boss_bot(w: World, key: int, side: int, unused: int) -> int:
    """Return the boss's action, which on some turns is a deliberate blunder."""
    return 0


@inline
def search_best_move(w: World, key: int, budget: int) -> int:
    """Return the best action found within the budget, with more noise in the opening or in a stalled level."""
    if Board(w).has_opponent:
        return iterative_deepening(
            w, key, budget, OPENING_ROOT_NOISE if GameState(w).turn < OPENING_TURNS else ROOT_NOISE
        )
    return iterative_deepening(w, key, budget, ROOT_NOISE + stall_noise(w))


@low_bot.rule()
def play_low(w: World, key: int, side: int, unused: int) -> int:
    """Return the best action found within the low bot's search limit."""
    return search_best_move(w, key, SearchLimits(w).low)


@medium_bot.rule()
def play_medium(w: World, key: int, side: int, unused: int) -> int:
    """Return the best action found within the medium bot's search limit."""
    return search_best_move(w, key, SearchLimits(w).medium)


@strong_bot.rule()
def play_strong(w: World, key: int, side: int, unused: int) -> int:
    """Return the best action found within the strong bot's search limit."""
    return search_best_move(w, key, SearchLimits(w).strong)


@kernel
def score_root_moves(w: World, budget: int) -> None:
    """Put each root move's exact score in its `MoveScore.order`, and sort the moves best first."""
    info = SearchInfo(w)
    begin_speculation(w)
    for depth in range(MIN_BLUNDER_DEPTH, MAX_DEPTH):
        for row in range(info.root_moves):
            MoveScore(w, row).estimate = search_child(
                w, ActionList(w, row).action, depth - 1, -VALUE_INFINITE, VALUE_INFINITE, 1
            )
        if depth == MIN_BLUNDER_DEPTH or not info.stopped:
            for row in range(info.root_moves):
                MoveScore(w, row).order = MoveScore(w, row).estimate
        info.budget = budget
        if info.nodes > budget or info.stopped:
            break
    pop_speculation(w)
    for row in range(info.root_moves):
        pick_next_move(w, row, info.root_moves)


@kernel
def choose_blunder(w: World, key: int, budget: int) -> int:
    """Return a random move whose loss against the best is within the blunder limits.

    If there is none, return the second best, unless that allows a mate in one.
    """
    clear_tables(w)
    begin_search(w, key, budget + 10 * FIRST_ITERATION_NODES, 0)
    score_root_moves(w, budget)
    end_search(w)
    choice, found = int(SearchInfo(w).root_moves > 1 and MoveScore(w, 1).order > MATED_IN_ONE), 0
    for row in range(1, SearchInfo(w).root_moves):
        loss = MoveScore(w, 0).order - MoveScore(w, row).order
        if SearchLimits(w).min_blunder_loss <= loss <= SearchLimits(w).max_blunder_loss:
            found += 1
            if random_below(key, -row, found) == 0:
                choice = row
    return ActionList(w, choice).action


@inline
def is_bad_move_due(w: World) -> bool:
    """Return whether the boss must make a bad move on this turn."""
    every = SearchLimits(w).bad_move_every
    return every != 0 and black_turn_number(w) % every == 0 and is_ordinary_turn(w)


@boss_bot.rule()
def play_boss(w: World, key: int, side: int, unused: int) -> int:
    """Return the boss's action: the search's best, a scheduled blunder, or a random one if it does not search."""
    limits = SearchLimits(w)
    if limits.boss == 0:
        return choose_at_random(w, key, side, unused)
    if is_bad_move_due(w):
        return choose_blunder(w, key, limits.boss)
    return search_best_move(w, key, limits.boss)


SEARCH_BOTS: dict[str, AnyRule] = {"low": play_low, "medium": play_medium, "strong": play_strong, "boss": play_boss}
