"""Which action a search tries first, and what it remembers of positions that it has met."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, list_actions
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import (
    CONTINUATION_HISTORY_SIZE,
    MOVE_IDS,
    History,
    MoveScore,
    SearchInfo,
    SearchStack,
    TTEntry,
)
from rogueboard.systems.ai.scores import VALUE_DECISIVE
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_CAST_REMOVAL,
    VERB_EN_PASSANT,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import Board, Tile
from rogueboard.systems.board.hooks import gives_check, move_order_score, prepare_ordering

BOUND_UPPER, BOUND_LOWER, BOUND_EXACT = 1, 2, 3  # What a Memo's score says of the true one
EVAL_NONE = -0x8000

TT_MOVE, GOOD_CAPTURE, KILLER, BAD_CAPTURE = 1 << 40, 1 << 30, 1 << 20, -(1 << 30)
UNSCORED_QUIET = KILLER - 1  # Most lines are refuted before any other quiet action is needed.
ESTIMATE_NONE = 1 << 50  # In place of a promise that has not been asked for yet
NOISY_SPELL_THRESHOLD = 60
MAX_HISTORY = 8192
HISTORY_PER_CENTIPAWN = 48


@inline
def move_id(action: int) -> int:
    """A short stand-in for the action. It is never 0, and no two plain moves on an 8×8 board share one."""
    return (
        source_of(action) * 83 + target_of(action) + (promotion_of(action) + 5 * detail_of(action)) * 1021
        & MOVE_IDS - 1
    ) + 1


@inline
def is_noisy(w: World, action: int) -> bool:
    if verb_of(action) >= VERB_EN_PASSANT:
        return verb_of(action) == VERB_EN_PASSANT or verb_of(action) == VERB_CAST_REMOVAL
    return Tile(w, target_of(action)).unit >= 0 or promotion_of(action) != 0


@inline
def history_index(action: int, side: int) -> int:
    return side * MOVE_IDS + move_id(action) - 1


@inline
def continuation_history_index(w: World, action: int, earlier_ply: int) -> int:
    earlier = SearchStack(w, earlier_ply).current_move if earlier_ply >= 0 else 0
    return 2 * MOVE_IDS + (earlier * 20_011 + move_id(action) & CONTINUATION_HISTORY_SIZE - 1)


@kernel
def generate_scored_moves(w: World, side: int, tt_move: int, ply: int, noisy_only: bool) -> int:
    """Add the decider's actions to the stack, with a Rating for each, and answer with the row after the last."""
    first, offers, two_sided = ActionGen(w).count, ActionGen(w), Board(w).has_opponent
    prepare_ordering(w, side)
    offers.noisy_only = noisy_only
    listed = list_actions(w, first)
    offers.noisy_only = False
    end, killer, older_killer = first, SearchStack(w, ply).killer, SearchStack(w, ply).older_killer
    for row in range(first, listed):
        action = ActionList(w, row).action
        loud = is_noisy(w, action)
        if noisy_only and not loud:
            continue
        is_tt_move, guess, order = move_id(action) == tt_move, 0, UNSCORED_QUIET
        if (
            is_tt_move
            | loud
            | (action == killer)
            | (action == older_killer)
            | (not two_sided)
            | (verb_of(action) >= VERB_CAST)
        ):
            guess = move_order_score(w, action)
            if is_tt_move:
                order = TT_MOVE
            elif loud or not two_sided or (verb_of(action) >= VERB_CAST and guess > NOISY_SPELL_THRESHOLD):
                order = guess + (GOOD_CAPTURE if guess >= 0 else BAD_CAPTURE)
            elif action == killer or action == older_killer:  # noqa: SIM109
                order = KILLER + (action == killer)
        ActionList(w, end).action, MoveScore(w, end).order, MoveScore(w, end).estimate = action, order, guess
        end += 1
    offers.count = end
    return end


@kernel
def score_quiets(w: World, first: int, end: int, side: int, ply: int) -> None:
    for row in range(first, end):
        rating, action = MoveScore(w, row), ActionList(w, row).action
        if rating.order == UNSCORED_QUIET:
            if verb_of(action) < VERB_CAST:
                rating.estimate = move_order_score(w, action) if ply == 0 else ESTIMATE_NONE
            merit = (
                History(w, continuation_history_index(w, action, ply - 1)).score
                + History(w, continuation_history_index(w, action, ply - 2)).score
            )
            rating.order = merit + History(w, history_index(action, side)).score
            if rating.estimate != ESTIMATE_NONE:
                rating.order += HISTORY_PER_CENTIPAWN * rating.estimate


@inline
def swap_moves(w: World, row: int, other: int) -> None:
    a, b = MoveScore(w, row), MoveScore(w, other)
    a.order, b.order, a.estimate, b.estimate = b.order, a.order, b.estimate, a.estimate
    ActionList(w, row).action, ActionList(w, other).action = ActionList(w, other).action, ActionList(w, row).action


@kernel
def keep_checks(w: World, first: int, end: int) -> int:
    """Of the actions in those rows, keep only the checks. Answers with the row after the last."""
    kept = first
    for row in range(first, end):
        if gives_check(w, ActionList(w, row).action):
            swap_moves(w, kept, row)
            kept += 1
    return kept


@inline
def pick_next_move(w: World, row: int, end: int) -> int:
    """Bring the best of the remaining actions to this row."""
    best, highest = row, MoveScore(w, row).order
    for other in range(row + 1, end):
        if MoveScore(w, other).order > highest:
            best, highest = other, MoveScore(w, other).order
    swap_moves(w, row, best)
    return ActionList(w, row).action


@inline
def update_history(w: World, action: int, side: int, ply: int, change: int) -> None:
    for back in range(3):
        merit = History(w, continuation_history_index(w, action, ply - back) if back else history_index(action, side))
        merit.score += change - merit.score * abs(change) // MAX_HISTORY


@kernel
def update_quiet_stats(w: World, first: int, row: int, side: int, depth: int, ply: int) -> None:
    """The quiet action in that row has refuted the line, and those before it have not."""
    action, here, change = ActionList(w, row).action, SearchStack(w, ply), min(1600, 240 * depth - 100)
    if here.killer != action:
        here.killer, here.older_killer = action, here.killer
    update_history(w, action, side, ply, change)
    for tried in range(first, row):
        if not is_noisy(w, ActionList(w, tried).action):
            update_history(w, ActionList(w, tried).action, side, ply, -change)


@inline
def tt_index(w: World, key: int) -> int:
    return ((key ^ key >> 21) & 0x7FFFFFFF) * rows(w, TTEntry) >> 31


@inline
def tt_probe(w: World, key: int) -> bool:
    tt_entry = TTEntry(w, tt_index(w, key))
    return tt_entry.key == key >> 32 and tt_entry.age == SearchInfo(w).age


@inline
def adjust_mate_score(score: int, ply: int) -> int:
    """A win is stored by its distance from the position, not from where the search began."""
    return score + ply if score >= VALUE_DECISIVE else score - ply if score <= -VALUE_DECISIVE else score


@inline
def tt_store(w: World, key: int, score: int, bound: int, depth: int, action: int, static_eval: int) -> None:
    tt_entry, tt_hit = TTEntry(w, tt_index(w, key)), tt_probe(w, key)
    if tt_hit and bound != BOUND_EXACT and depth + 3 < tt_entry.depth:
        return
    if static_eval != EVAL_NONE or not tt_hit:
        tt_entry.static_eval = static_eval
    if action or not tt_hit:
        tt_entry.tt_move = move_id(action) if action else 0
    tt_entry.key, tt_entry.age, tt_entry.score, tt_entry.depth, tt_entry.bound = (
        key >> 32,
        SearchInfo(w).age,
        score,
        depth,
        bound,
    )
