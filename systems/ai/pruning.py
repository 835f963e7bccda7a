"""What a search may skip, or look at less deeply. Scores are in hundredths of a pawn."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each_in
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import SearchStack
from rogueboard.systems.ai.move_ordering import KILLER
from rogueboard.systems.board.components import Army, Board, PieceList
from rogueboard.systems.board.units import non_pawn_group

REVERSE_FUTILITY_MARGIN = 75  # For each ply left: a side that is so far ahead is taken to stay ahead.
FUTILITY_MARGIN = 90  # For each ply left, and one more: a quiet move is taken not to make this up.
DELTA_MARGIN = 160  # The most that a capture is taken to bring beyond its prize
MAX_PRUNING_DEPTH = 6
HISTORY_PER_PLY = 6000


@inline
def is_improving(w: World, ply: int) -> bool:
    return SearchStack(w, ply).static_eval > SearchStack(w, ply - 2).static_eval


@inline
def reverse_futility_prunes(w: World, ply: int, depth: int, lead: int) -> bool:
    return (
        depth <= MAX_PRUNING_DEPTH
        and lead >= REVERSE_FUTILITY_MARGIN * (2 * depth - (ply > 1 and is_improving(w, ply))) // 2
    )


@inline
def late_move_prunes(w: World, ply: int, depth: int, tried: int, alpha: int) -> bool:
    """Of the quiet moves."""
    quota = 2 + ((4 + 2 * depth * depth) >> 2 - (ply < 2 or is_improving(w, ply)))
    return tried >= quota or SearchStack(w, ply).static_eval + FUTILITY_MARGIN * (depth + 1) <= alpha


@inline
def null_move_allowed(w: World, side: int, ply: int) -> bool:
    """Whether doing nothing is a fair test. With only pawns, any move may be worse than none."""
    if not SearchStack(w, ply - 1).null_move and Board(w).sides == 2:
        for piece in each_in(w, PieceList, non_pawn_group(side)):
            if piece != Army(w, side).king:
                return True
    return False


@inline
def scaled_log2(number: int) -> int:
    """Four times the logarithm to base 2, roughly."""
    total = 0
    while number > 3:
        number, total = number >> 1, total + 4
    return total + (number > 1) * 2 * number


@inline
def late_move_reduction(depth: int, tried: int, order: int, extra: int) -> int:
    """How many plies less a late quiet action deserves."""
    plies = (scaled_log2(depth) * scaled_log2(tried) + 56) // 68 + extra
    return max(0, min(depth - 2, plies - (1 if order >= KILLER else (order + HISTORY_PER_PLY // 2) // HISTORY_PER_PLY)))
