"""The rated bots, and a boss that plays like one but makes a bad move on a schedule."""

from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import hash_mix, logical_shift
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import ActionList, deciding_side, list_actions
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.snapshots import begin_speculation, pop_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import SearchInfo, SearchLimits
from rogueboard.systems.ai.rated.components import Outlook, PolicyEntry, RatedRules
from rogueboard.systems.ai.rated.policy import find_dangers, position_dice, weigh_actions
from rogueboard.systems.ai.rated.strength import overlook_at
from rogueboard.systems.ai.root_search import (
    FIRST_ITERATION_NODES,
    aspiration_search,
    begin_search,
    clear_tables,
    end_search,
)
from rogueboard.systems.ai.scores import VALUE_DECISIVE
from rogueboard.systems.ai.search import search_child
from rogueboard.systems.ai.search_bots import MIN_BLUNDER_DEPTH, boss_bot, choose_blunder, is_bad_move_due

THOUSAND = 1000
FINE = 1 << 20  # The shares of a mixed policy are scaled up by this, so that small ones are not rounded to 0.


@hook(79)
def rated_bot(w: World, key: int, side: int, rating: int) -> int:
    """Return an action that a person of that rating might choose."""
    return 0


RATED_SLOT = rated_bot.slot


@inline
def overlook_chance(w: World, rating: int) -> int:
    """Return how often a player of that rating overlooks the marked tiles, in thousandths."""
    return min(THOUSAND, overlook_at(w, rating) * RatedRules(w).overlook // 100)


@rated_bot.rule()
def play_rated(w: World, key: int, side: int, rating: int) -> int:
    """Return an action drawn from the policy of that rating."""
    is_marked = find_dangers(w, side)
    overlooks = is_marked and random_below(key, 0, THOUSAND) < overlook_chance(w, rating)
    count = weigh_actions(w, side, rating, is_marked, overlooks)
    left = logical_shift(hash_mix(key, 1), 0, 1) % Outlook(w).total_weight
    for row in range(count - 1):
        left -= PolicyEntry(w, row).weight
        if left < 0:
            return PolicyEntry(w, row).action
    return PolicyEntry(w, count - 1).action


@kernel
def begin_bad_move(w: World) -> int:
    """Start a search, list the legal actions in `PolicyEntry`, and leave the best score in `SearchInfo`.

    Return the number of actions.
    """
    clear_tables(w)
    begin_search(w, position_dice(w), 10 * FIRST_ITERATION_NODES, 0)
    for row in range(SearchInfo(w).root_moves):
        PolicyEntry(w, row).action = ActionList(w, row).action
    aspiration_search(w, MIN_BLUNDER_DEPTH)
    return SearchInfo(w).root_moves


@kernel
def is_bad_move(w: World, action: int) -> bool:
    """Return whether the action loses as much against the best as the boss's bad moves should."""
    best, limits = SearchInfo(w).score, SearchLimits(w)
    if action == SearchInfo(w).best_move or abs(best) >= VALUE_DECISIVE:
        return False
    low, high = best - limits.max_blunder_loss - 1, best - limits.min_blunder_loss + 1
    clear_tables(w)  # So that the answer does not depend on which actions were asked about before
    begin_speculation(w)
    score = search_child(w, action, MIN_BLUNDER_DEPTH - 1, low, high, 1)
    pop_speculation(w)
    return low < score < high


@inline
def draw_bad_move(w: World, key: int) -> int:
    """Return one of the bad moves at random. Trying them in a random order saves scoring them all."""
    left, choice = begin_bad_move(w), 0
    while left and not choice:
        entry = PolicyEntry(w, random_below(key, left, left))
        if is_bad_move(w, entry.action):
            choice = entry.action
        left -= 1
        entry.action = PolicyEntry(w, left).action
    end_search(w)
    return choice if choice else choose_blunder(w, position_dice(w), 0)


@boss_bot.rule(-1)
def play_rated_boss(w: World, key: int, side: int, unused: int) -> int:
    """Return the action of a boss whose level is a rating."""
    return draw_bad_move(w, key) if is_bad_move_due(w) else play_rated(w, key, side, RatedRules(w).boss_rating)


@inline
def fill_bad_move_policy(w: World) -> int:
    """Give the bad moves equal shares, and return the number of legal actions."""
    count, found = begin_bad_move(w), 0
    for row in range(count):
        PolicyEntry(w, row).share = is_bad_move(w, PolicyEntry(w, row).action)
        found += PolicyEntry(w, row).share
    end_search(w)
    if not found:
        choice = choose_blunder(w, position_dice(w), 0)
        for row in range(count):
            PolicyEntry(w, row).share = PolicyEntry(w, row).action == choice
    return count


@kernel
def fill_policy(w: World, bot: int) -> int:
    """Fill `PolicyEntry` with the legal actions and their `share`, and return their number.

    `bot` is a rated bot or a rated boss, numbered as for `choose_action`.
    """
    is_boss, side = bot % SLOTS != RATED_SLOT, deciding_side(w)
    if is_boss and is_bad_move_due(w):
        return fill_bad_move_policy(w)
    rating = RatedRules(w).boss_rating if is_boss else bot // SLOTS
    count = list_actions(w, 0)
    for row in range(count):
        PolicyEntry(w, row).share = 0
    for overlooks in range(2):
        is_marked = find_dangers(w, side)
        overlook = overlook_chance(w, rating) if is_marked else 0
        if chance := overlook if overlooks else THOUSAND - overlook:
            weigh_actions(w, side, rating, is_marked, overlooks == 1)
            for row in range(count):
                PolicyEntry(w, row).share += PolicyEntry(w, row).weight * FINE * chance // Outlook(w).total_weight
    return count
