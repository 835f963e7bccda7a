"""What a search learns, as it goes, of the evaluation's habitual errors."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import BIASES, Bias, Ply
from rogueboard.systems.board.components import Match
from rogueboard.systems.board.units import PAWN_BITS

MOST_BIAS = 1024  # It corrects a score by a sixteenth of this.


@inline
def bias_row(w: World, side: int, ply: int, kind: int) -> int:
    like = Ply(w, ply - 1).played & BIASES - 1 if kind else Match(w).key & PAWN_BITS
    return (2 * kind + (side & 1)) * BIASES + like


@inline
def correction(w: World, side: int, ply: int) -> int:
    return Bias(w, bias_row(w, side, ply, 0)).error + Bias(w, bias_row(w, side, ply, 1)).error + 8 >> 4


@inline
def note_error(w: World, side: int, ply: int, depth: int, error: int) -> None:
    change = max(-MOST_BIAS >> 2, min(MOST_BIAS >> 2, error * depth >> 3))
    for kind in range(2):
        bias = Bias(w, bias_row(w, side, ply, kind))
        bias.error += change - bias.error * abs(change) // MOST_BIAS
