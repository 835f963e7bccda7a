"""Which action a search tries first, and what it remembers of positions that it has met."""

from rogueboard.ecs.driver import Offer, Offers, list_actions
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import PAIRS, TAGS, Memo, Merit, Ply, Rating, Search
from rogueboard.systems.ai.scores import DECISIVE
from rogueboard.systems.board.actions import (
    CASTS,
    SMITES,
    TAKES_IN_PASSING,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import Board, Tile
from rogueboard.systems.board.hooks import presses, promise, survey

AT_MOST, AT_LEAST, EXACT = 1, 2, 3  # What a Memo's score says of the true one
UNJUDGED = -0x8000

HINTED, SOUND, KILLER, UNSOUND = 1 << 40, 1 << 30, 1 << 20, -(1 << 30)
UNRATED = KILLER - 1  # Most lines are refuted before any other quiet action is needed.
UNGUESSED = 1 << 50  # In place of a promise that has not been asked for yet
SPELL_WORTH_A_CAPTURE = 60
MOST_MERIT = 8192
MERIT_OF_A_CENTIPAWN = 48


@inline
def tag(action: int) -> int:
    """A short stand-in for the action. It is never 0, and no two plain moves on an 8×8 board share one."""
    return (
        source_of(action) * 83 + target_of(action) + (promotion_of(action) + 5 * detail_of(action)) * 1021 & TAGS - 1
    ) + 1


@inline
def is_loud(w: World, action: int) -> bool:
    if verb_of(action) >= TAKES_IN_PASSING:
        return verb_of(action) == TAKES_IN_PASSING or verb_of(action) == SMITES
    return Tile(w, target_of(action)).unit >= 0 or promotion_of(action) != 0


@inline
def merit_row(action: int, side: int) -> int:
    return side * TAGS + tag(action) - 1


@inline
def pair_row(w: World, action: int, earlier_ply: int) -> int:
    earlier = Ply(w, earlier_ply).played if earlier_ply >= 0 else 0
    return 2 * TAGS + (earlier * 20_011 + tag(action) & PAIRS - 1)


@kernel
def list_rated(w: World, side: int, hint: int, ply: int, only_loud: bool) -> int:
    """Add the decider's actions to the stack, with a Rating for each, and answer with the row after the last."""
    first, offers, two_sided = Offers(w).count, Offers(w), Board(w).alternates
    survey(w, side)
    offers.loud = only_loud
    listed = list_actions(w, first)
    offers.loud = False
    end, killer, older_killer = first, Ply(w, ply).killer, Ply(w, ply).older_killer
    for row in range(first, listed):
        action = Offer(w, row).action
        loud = is_loud(w, action)
        if only_loud and not loud:
            continue
        hinted, guess, order = tag(action) == hint, 0, UNRATED
        if hinted | loud | (action == killer) | (action == older_killer) | (not two_sided) | (verb_of(action) >= CASTS):
            guess = promise(w, action)
            if hinted:
                order = HINTED
            elif loud or not two_sided or (verb_of(action) >= CASTS and guess > SPELL_WORTH_A_CAPTURE):
                order = guess + (SOUND if guess >= 0 else UNSOUND)
            elif action == killer or action == older_killer:  # noqa: SIM109
                order = KILLER + (action == killer)
        Offer(w, end).action, Rating(w, end).order, Rating(w, end).promise = action, order, guess
        end += 1
    offers.count = end
    return end


@kernel
def rate_quiet(w: World, first: int, end: int, side: int, ply: int) -> None:
    for row in range(first, end):
        rating, action = Rating(w, row), Offer(w, row).action
        if rating.order == UNRATED:
            if verb_of(action) < CASTS:
                rating.promise = promise(w, action) if ply == 0 else UNGUESSED
            merit = Merit(w, pair_row(w, action, ply - 1)).score + Merit(w, pair_row(w, action, ply - 2)).score
            rating.order = merit + Merit(w, merit_row(action, side)).score
            if rating.promise != UNGUESSED:
                rating.order += MERIT_OF_A_CENTIPAWN * rating.promise


@inline
def swap(w: World, row: int, other: int) -> None:
    a, b = Rating(w, row), Rating(w, other)
    a.order, b.order, a.promise, b.promise = b.order, a.order, b.promise, a.promise
    Offer(w, row).action, Offer(w, other).action = Offer(w, other).action, Offer(w, row).action


@kernel
def keep_checks(w: World, first: int, end: int) -> int:
    """Of the actions in those rows, keep only the checks. Answers with the row after the last."""
    kept = first
    for row in range(first, end):
        if presses(w, Offer(w, row).action):
            swap(w, kept, row)
            kept += 1
    return kept


@inline
def take_next(w: World, row: int, end: int) -> int:
    """Bring the best of the remaining actions to this row."""
    best, highest = row, Rating(w, row).order
    for other in range(row + 1, end):
        if Rating(w, other).order > highest:
            best, highest = other, Rating(w, other).order
    swap(w, row, best)
    return Offer(w, row).action


@inline
def adjust_merit(w: World, action: int, side: int, ply: int, change: int) -> None:
    for back in range(3):
        merit = Merit(w, pair_row(w, action, ply - back) if back else merit_row(action, side))
        merit.score += change - merit.score * abs(change) // MOST_MERIT


@kernel
def reward(w: World, first: int, row: int, side: int, depth: int, ply: int) -> None:
    """The quiet action in that row has refuted the line, and those before it have not."""
    action, here, change = Offer(w, row).action, Ply(w, ply), min(1600, 240 * depth - 100)
    if here.killer != action:
        here.killer, here.older_killer = action, here.killer
    adjust_merit(w, action, side, ply, change)
    for tried in range(first, row):
        if not is_loud(w, Offer(w, tried).action):
            adjust_merit(w, Offer(w, tried).action, side, ply, -change)


@inline
def memo_row(w: World, key: int) -> int:
    return ((key ^ key >> 21) & 0x7FFFFFFF) * rows(w, Memo) >> 31


@inline
def is_known(w: World, key: int) -> bool:
    memo = Memo(w, memo_row(w, key))
    return memo.check == key >> 32 and memo.age == Search(w).age


@inline
def from_here(score: int, ply: int) -> int:
    """A win is stored by its distance from the position, not from where the search began."""
    return score + ply if score >= DECISIVE else score - ply if score <= -DECISIVE else score


@inline
def memorise(w: World, key: int, score: int, bound: int, depth: int, action: int, standing: int) -> None:
    memo, known = Memo(w, memo_row(w, key)), is_known(w, key)
    if known and bound != EXACT and depth + 3 < memo.depth:
        return
    if standing != UNJUDGED or not known:
        memo.standing = standing
    if action or not known:
        memo.hint = tag(action) if action else 0
    memo.check, memo.age, memo.score, memo.depth, memo.bound = key >> 32, Search(w).age, score, depth, bound
