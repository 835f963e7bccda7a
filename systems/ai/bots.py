"""The random and greedy bots, and `choose_action`, which calls any bot.

Each bot is the rule of its own hook, and is given its side and a key for its random numbers.
"""

from rogueboard.ecs.kernels import AnyRule, hook, inline, kernel
from rogueboard.ecs.primitives import call_hook_at, hash_mix, rows
from rogueboard.ecs.rng import FIRST_BOT_STREAM, random_below, reseed_rules, stream_key
from rogueboard.ecs.scheduler import (
    ActionList,
    SchedulerState,
    advance,
    apply_action,
    count_actions,
    counted_action,
    deciding_side,
    list_actions,
)
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.snapshots import begin_speculation, end_speculation, pop_speculation, rollback
from rogueboard.ecs.world import HashedWord, World
from rogueboard.systems.ai.components import MAX_CANDIDATES, Candidate
from rogueboard.systems.ai.scores import VALUE_INFINITE, leaf_value
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_ROLL, CHANCE_WIN, promotion_of
from rogueboard.systems.board.components import PAWN_VALUE, Board, GameState, Tile, UnitKind
from rogueboard.systems.board.hooks import move_order_score, on_search_start, prepare_ordering, win_probability

GREEDY_NOISE = 16  # Added to each move's estimate, so that games differ
STALL_MOVES = 8  # Once the halfmove clock passes this the noise grows, so that a stuck bot tries something else
MAX_STALL_NOISE = 80
GREEDY_WORD_BUDGET = 40_000  # Trying an action costs about as much as the state is large.
MIN_CANDIDATES = 3


@hook(70)
def random_bot(w: World, key: int, side: int, unused: int) -> int:
    """Return a legal action at random."""
    return 0


@hook(71)
def greedy_bot(w: World, key: int, side: int, unused: int) -> int:
    """Return the action that scores best one round ahead."""
    return 0


@hook(78)
def mod_bot(w: World, key: int, side: int, number: int) -> int:
    """Return the action that the mods' bot of this number chooses."""
    return 0


@kernel
def choose_action(w: World, bot: int) -> int:
    """Return the action that a bot chooses, leaving the state as it was.

    `bot` is the slot of its hook, plus SLOTS times its number among that hook's bots.
    """
    if GameState(w).chance_node:
        return CHANCE_ROLL
    side, key = deciding_side(w), 0
    if rows(w, Tile):  # A duel's bots make keys of their own, and a frame is too short to waste two hashes.
        key = hash_mix(stream_key(w, FIRST_BOT_STREAM + side), SchedulerState(w).decisions)
    return call_hook_at(w, bot % SLOTS, key, side, bot // SLOTS)


@random_bot.rule()
def choose_at_random(w: World, key: int, side: int, unused: int) -> int:
    """Return a legal action, chosen uniformly at random."""
    return counted_action(w, random_below(key, 0, count_actions(w, 0)))


@inline
def stall_noise(w: World) -> int:
    """Return the extra noise for a game that has made no progress lately."""
    return min(MAX_STALL_NOISE, 2 * max(0, GameState(w).halfmove_clock - STALL_MOVES))


@inline
def select_candidates(w: World, key: int, side: int, limit: int) -> int:
    """Fill `Candidate` with up to `limit` actions, best estimate first, and return their number."""
    prepare_ordering(w, side)
    listed = 0
    for row in range(list_actions(w, 0)):
        action = ActionList(w, row).action
        value = move_order_score(w, action) + random_below(key, row, GREEDY_NOISE + stall_noise(w))
        if promotion_of(action):
            value += PAWN_VALUE * UnitKind(w, promotion_of(action)).worth
        if listed < limit or value > Candidate(w, limit - 1).estimate:
            listed = min(listed + 1, limit)
            place = listed - 1
            while place > 0 and Candidate(w, place - 1).estimate < value:
                Candidate(w, place).action = Candidate(w, place - 1).action
                Candidate(w, place).estimate = Candidate(w, place - 1).estimate
                place -= 1
            Candidate(w, place).action, Candidate(w, place).estimate = action, value
    return listed


@kernel
def score_after_round(w: World, side: int) -> int:
    """Finish the round and return the side's score.

    Each duel goes the likelier way, and each sub-decision takes its first action, which is to pass.
    """
    while not SchedulerState(w).over and (GameState(w).chance_node or GameState(w).sub_decision):
        list_actions(w, 0)
        if GameState(w).chance_node:
            action = CHANCE_WIN if win_probability(w) >= 500 else CHANCE_LOSS
        else:
            action = ActionList(w, 0).action
        apply_action(w, action)
        advance(w)
    return leaf_value(w, side, 0)


@kernel
def expected_round_score(w: World, side: int) -> int:
    """Return the side's score once all enemies have acted, averaged over both outcomes of their first duel."""
    if not GameState(w).chance_node:
        return score_after_round(w, side)
    permille, total = win_probability(w), 0
    for result in range(CHANCE_WIN, CHANCE_LOSS + 1):
        begin_speculation(w)
        apply_action(w, result)
        advance(w)
        total += score_after_round(w, side) * (permille if result == CHANCE_WIN else 1000 - permille)
        end_speculation(w)
    return total // 1000


@greedy_bot.rule()
def choose_greedily(w: World, key: int, side: int, unused: int) -> int:
    """Play each candidate, and the enemies' reply, through the rules. Return the one that scores best."""
    tries = max(MIN_CANDIDATES, min(MAX_CANDIDATES, GREEDY_WORD_BUDGET // rows(w, HashedWord)))
    on_search_start(w)
    begin_speculation(w)
    choice, best, noise = 0, -VALUE_INFINITE, 1 + stall_noise(w)
    for row in range(select_candidates(w, key, side, tries)):
        reseed_rules(w, key)
        apply_action(w, Candidate(w, row).action)
        advance(w)
        score = leaf_value(w, side, 0) if Board(w).has_opponent else expected_round_score(w, side)
        score += random_below(key, -1 - row, noise)
        rollback(w)
        if score > best:
            choice, best = Candidate(w, row).action, score
    pop_speculation(w)
    return choice


SIMPLE_BOTS: dict[str, AnyRule] = {"random": choose_at_random, "greedy": choose_greedily}
