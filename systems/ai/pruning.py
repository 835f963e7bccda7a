"""The search's pruning and reduction rules. Scores are in centipawns."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each_in
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import SearchStack
from rogueboard.systems.ai.move_ordering import KILLER
from rogueboard.systems.board.components import Army, Board, PieceList
from rogueboard.systems.board.units import non_pawn_group

REVERSE_FUTILITY_MARGIN = 75  # For each ply left: a side that is so far ahead is taken to stay ahead.
FUTILITY_MARGIN = 90  # For each ply left, and one more: a quiet move is taken not to make this up.
DELTA_MARGIN = 160  # The most that a capture is assumed to gain beyond its estimate
MAX_PRUNING_DEPTH = 6
HISTORY_PER_PLY = 6000


@inline
def is_improving(w: World, ply: int) -> bool:
    """Return whether the static evaluation is higher than it was two plies ago."""
    return SearchStack(w, ply).static_eval > SearchStack(w, ply - 2).static_eval


@inline
def reverse_futility_prunes(w: World, ply: int, depth: int, lead: int) -> bool:
    """Return whether a static evaluation that is `lead` above beta is enough to cut off without a search."""
    if depth > MAX_PRUNING_DEPTH:
        return False
    half_plies = 2 * depth - 1 if ply > 1 and is_improving(w, ply) else 2 * depth
    return lead >= REVERSE_FUTILITY_MARGIN * half_plies // 2


@inline
def late_move_prunes(w: World, ply: int, depth: int, tried: int, alpha: int) -> bool:
    """Return whether to skip the remaining quiet moves (late move pruning).

    They are skipped once enough have been tried, or if none is likely to reach alpha.
    """
    shift = 1 if ply < 2 or is_improving(w, ply) else 2
    quota = 2 + ((4 + 2 * depth * depth) >> shift)
    return tried >= quota or SearchStack(w, ply).static_eval + FUTILITY_MARGIN * (depth + 1) <= alpha


@inline
def null_move_allowed(w: World, side: int, ply: int) -> bool:
    """Return whether null move pruning may be tried: not twice in a row, nor with only pawns (for zugzwang)."""
    if not SearchStack(w, ply - 1).null_move and Board(w).sides == 2:
        for piece in each_in(w, PieceList, non_pawn_group(side)):
            if piece != Army(w, side).king:
                return True
    return False


@inline
def scaled_log2(number: int) -> int:
    """Return roughly four times the logarithm to base 2."""
    total = 0
    while number > 3:
        number, total = number >> 1, total + 4
    return total + 2 * number if number > 1 else total


@inline
def late_move_reduction(depth: int, tried: int, order: int, extra: int) -> int:
    """Return the late move reduction (LMR) in plies. A killer move or a good history is reduced less."""
    plies = (scaled_log2(depth) * scaled_log2(tried) + 56) // 68 + extra
    plies -= 1 if order >= KILLER else (order + HISTORY_PER_PLY // 2) // HISTORY_PER_PLY
    return max(0, min(depth - 2, plies))
