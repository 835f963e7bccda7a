"""Correction history: a search learns the static evaluation's recent errors in similar positions, and offsets them."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import CORRECTION_HISTORY_SIZE, CorrectionHistory, SearchInfo, SearchStack
from rogueboard.systems.board.components import GameState
from rogueboard.systems.board.units import PAWN_KEY_MASK

CORRECTION_LIMIT = 1024  # It corrects a score by a sixteenth of this.


@inline
def correction_index(w: World, side: int, ply: int, kind: int) -> int:
    """Return the row of `CorrectionHistory` for the pawn structure (`kind` 0) or the previous move (`kind` 1)."""
    if kind:
        feature = SearchStack(w, ply - 1).current_move & (CORRECTION_HISTORY_SIZE - 1)
    else:
        feature = GameState(w).key & PAWN_KEY_MASK
    return (2 * kind + (side & 1)) * CORRECTION_HISTORY_SIZE + feature


@inline
def correction_value(w: World, side: int, ply: int) -> int:
    """Return the amount to add to the static evaluation."""
    by_pawns = CorrectionHistory(w, correction_index(w, side, ply, 0)).error
    by_move = CorrectionHistory(w, correction_index(w, side, ply, 1)).error
    return (by_pawns + by_move + 8) >> 4


@inline
def update_correction_history(w: World, side: int, ply: int, depth: int, error: int) -> None:
    """Record that a search of this depth differed from the static evaluation by `error`."""
    change = max(-CORRECTION_LIMIT >> 2, min(CORRECTION_LIMIT >> 2, error * depth >> 3))
    SearchInfo(w).has_corrections = True
    for kind in range(2):
        entry = CorrectionHistory(w, correction_index(w, side, ply, kind))
        entry.error += change - entry.error * abs(change) // CORRECTION_LIMIT
