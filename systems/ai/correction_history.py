"""What a search learns, as it goes, of the evaluation's habitual errors."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import CORRECTION_HISTORY_SIZE, CorrectionHistory, SearchStack
from rogueboard.systems.board.components import GameState
from rogueboard.systems.board.units import PAWN_KEY_MASK

CORRECTION_LIMIT = 1024  # It corrects a score by a sixteenth of this.


@inline
def correction_index(w: World, side: int, ply: int, kind: int) -> int:
    like = (
        SearchStack(w, ply - 1).current_move & CORRECTION_HISTORY_SIZE - 1 if kind else GameState(w).key & PAWN_KEY_MASK
    )
    return (2 * kind + (side & 1)) * CORRECTION_HISTORY_SIZE + like


@inline
def correction_value(w: World, side: int, ply: int) -> int:
    return (
        CorrectionHistory(w, correction_index(w, side, ply, 0)).error
        + CorrectionHistory(w, correction_index(w, side, ply, 1)).error
        + 8
        >> 4
    )


@inline
def update_correction_history(w: World, side: int, ply: int, depth: int, error: int) -> None:
    change = max(-CORRECTION_LIMIT >> 2, min(CORRECTION_LIMIT >> 2, error * depth >> 3))
    for kind in range(2):
        bias = CorrectionHistory(w, correction_index(w, side, ply, kind))
        bias.error += change - bias.error * abs(change) // CORRECTION_LIMIT
