"""The rated bots, and the boss that plays like one between its bad moves."""

from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import hash_mix, logical_shift
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import deciding_side, list_actions
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.world import World
from rogueboard.systems.ai.rated.bad_moves import draw_bad_move, fill_bad_move_policy
from rogueboard.systems.ai.rated.components import Outlook, PolicyEntry, RatedRules
from rogueboard.systems.ai.rated.policy import find_dangers, weigh_actions
from rogueboard.systems.ai.rated.strength import overlook_at
from rogueboard.systems.ai.search_bots import boss_bot, is_bad_move_due

THOUSAND = 1000
FINE = 1 << 20  # The shares of a mixed policy are scaled up by this, so that rounding hardly changes them.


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


@boss_bot.rule(-1)
def play_rated_boss(w: World, key: int, side: int, unused: int) -> int:
    """Return the action of a boss whose level is a rating."""
    return draw_bad_move(w, key) if is_bad_move_due(w) else play_rated(w, key, side, RatedRules(w).boss_rating)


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
                entry = PolicyEntry(w, row)
                entry.share += max(1, entry.weight * FINE * chance // Outlook(w).total_weight)
    return count
