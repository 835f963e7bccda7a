"""Orders the moves of a search: the transposition table's move, good captures, killers, history, bad captures.

Killers and history both favour the quiet moves that have caused cutoffs before.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.scheduler import ActionGen, ActionList, list_actions
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import (
    CONTINUATION_HISTORY_SIZE,
    MOVE_IDS,
    History,
    MoveScore,
    SearchInfo,
    SearchStack,
)
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_CAST_REMOVAL,
    VERB_CASTLE,
    VERB_EN_PASSANT,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import Board, Tile
from rogueboard.systems.board.hooks import gives_check, move_order_score, prepare_ordering

TT_MOVE, GOOD_CAPTURE, KILLER, BAD_CAPTURE = 1 << 40, 1 << 30, 1 << 20, -(1 << 30)
UNSCORED_QUIET = KILLER - 1  # Quiet moves are scored late, since most nodes are cut off before one is needed.
ESTIMATE_NONE = 1 << 50  # In `MoveScore.estimate` until `move_order_score` has been called
NOISY_SPELL_THRESHOLD = 60
MAX_HISTORY = 8192
HISTORY_PER_CENTIPAWN = 48


@inline
def move_id(action: int) -> int:
    """Return a short hash of the action. It is never 0, and no two plain moves on an 8×8 board share one."""
    mixed = source_of(action) * 83 + target_of(action) + (promotion_of(action) + 5 * detail_of(action)) * 1021
    return (mixed & (MOVE_IDS - 1)) + 1


@inline
def is_noisy(w: World, action: int) -> bool:
    """Return whether the action captures, promotes, or casts a spell that removes a unit."""
    if verb_of(action) >= VERB_EN_PASSANT:
        return verb_of(action) == VERB_EN_PASSANT or verb_of(action) == VERB_CAST_REMOVAL
    return (Tile(w, target_of(action)).unit >= 0 and verb_of(action) != VERB_CASTLE) or promotion_of(action) != 0


@inline
def history_index(action: int, side: int) -> int:
    """Return the row of `History` for the side's action."""
    return side * MOVE_IDS + move_id(action) - 1


@inline
def continuation_history_index(w: World, action: int, earlier_ply: int) -> int:
    """Return the row of `History` for the action as a follow-up to the move made at `earlier_ply`."""
    earlier = SearchStack(w, earlier_ply).current_move if earlier_ply >= 0 else 0
    return 2 * MOVE_IDS + ((earlier * 20_011 + move_id(action)) & (CONTINUATION_HISTORY_SIZE - 1))


@kernel
def generate_scored_moves(w: World, side: int, tt_move: int, ply: int, noisy_only: bool) -> int:
    """Push the deciding side's actions on `ActionList`, each with a `MoveScore`. Return the row after the last."""
    first, generator, two_sided = ActionGen(w).count, ActionGen(w), Board(w).has_opponent
    prepare_ordering(w, side)
    generator.noisy_only = noisy_only
    listed = list_actions(w, first)
    generator.noisy_only = False
    end, killer, older_killer = first, SearchStack(w, ply).killer, SearchStack(w, ply).older_killer
    for row in range(first, listed):
        action = ActionList(w, row).action
        noisy = is_noisy(w, action)
        if noisy_only and not noisy:
            continue
        is_tt_move, estimate, order = move_id(action) == tt_move, 0, UNSCORED_QUIET
        # `|` and not `or`: one branch is faster than six in this hot loop.
        if (
            is_tt_move
            | noisy
            | (action == killer)
            | (action == older_killer)
            | (not two_sided)
            | (verb_of(action) >= VERB_CAST)
        ):
            estimate = move_order_score(w, action)
            if is_tt_move:
                order = TT_MOVE
            elif noisy or not two_sided or (verb_of(action) >= VERB_CAST and estimate > NOISY_SPELL_THRESHOLD):
                order = estimate + (GOOD_CAPTURE if estimate >= 0 else BAD_CAPTURE)
            elif action == killer or action == older_killer:  # noqa: SIM109
                order = KILLER + 1 if action == killer else KILLER
        ActionList(w, end).action, MoveScore(w, end).order, MoveScore(w, end).estimate = action, order, estimate
        end += 1
    generator.count = end
    return end


@kernel
def score_quiets(w: World, first: int, end: int, side: int, ply: int) -> None:
    """Order the unscored quiet moves in those rows by their history."""
    for row in range(first, end):
        move_score, action = MoveScore(w, row), ActionList(w, row).action
        if move_score.order == UNSCORED_QUIET:
            if verb_of(action) < VERB_CAST:
                move_score.estimate = move_order_score(w, action) if ply == 0 else ESTIMATE_NONE
            history = (
                History(w, continuation_history_index(w, action, ply - 1)).score
                + History(w, continuation_history_index(w, action, ply - 2)).score
            )
            move_score.order = history + History(w, history_index(action, side)).score
            if move_score.estimate != ESTIMATE_NONE:
                move_score.order += HISTORY_PER_CENTIPAWN * move_score.estimate


@inline
def swap_moves(w: World, row: int, other: int) -> None:
    """Swap two rows of the move list, along with their ordering scores."""
    a, b = MoveScore(w, row), MoveScore(w, other)
    a.order, b.order, a.estimate, b.estimate = b.order, a.order, b.estimate, a.estimate
    ActionList(w, row).action, ActionList(w, other).action = ActionList(w, other).action, ActionList(w, row).action


@kernel
def keep_checks(w: World, first: int, end: int) -> int:
    """Move the checks among those rows to the front, and return the row after the last of them."""
    kept = first
    for row in range(first, end):
        if gives_check(w, ActionList(w, row).action):
            swap_moves(w, kept, row)
            kept += 1
    return kept


@inline
def pick_next_move(w: World, row: int, end: int) -> int:
    """Swap the best of the remaining actions into this row, and return it."""
    best, highest = row, MoveScore(w, row).order
    for other in range(row + 1, end):
        if MoveScore(w, other).order > highest:
            best, highest = other, MoveScore(w, other).order
    swap_moves(w, row, best)
    return ActionList(w, row).action


@inline
def update_history(w: World, action: int, side: int, ply: int, change: int) -> None:
    """Add `change` to the action's history and its two continuation histories, which saturate at MAX_HISTORY."""
    for back in range(3):
        history = History(w, continuation_history_index(w, action, ply - back) if back else history_index(action, side))
        history.score += change - history.score * abs(change) // MAX_HISTORY


@kernel
def update_quiet_stats(w: World, first: int, row: int, side: int, depth: int, ply: int) -> None:
    """Make the quiet move in `row`, which caused a cutoff, a killer. Reward it, and penalize those tried before it."""
    action, frame, change = ActionList(w, row).action, SearchStack(w, ply), min(1600, 240 * depth - 100)
    SearchInfo(w).has_history = True
    if frame.killer != action:
        frame.killer, frame.older_killer = action, frame.killer
    update_history(w, action, side, ply, change)
    for tried in range(first, row):
        if not is_noisy(w, ActionList(w, tried).action):
            update_history(w, ActionList(w, tried).action, side, ply, -change)
