"""What a search may skip, or look at less deeply. Scores are in hundredths of a pawn."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each_in
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import Ply
from rogueboard.systems.ai.ordering import KILLER
from rogueboard.systems.board.components import Army, Board, Roster
from rogueboard.systems.board.units import officers

SAFE_LEAD = 75  # For each ply left: a side that is so far ahead is taken to stay ahead.
HOPELESS = 90  # For each ply left, and one more: a quiet move is taken not to make this up.
WINDFALL = 160  # The most that a capture is taken to bring beyond its prize
SHALLOW = 6
MERIT_OF_A_PLY = 6000


@inline
def is_improving(w: World, ply: int) -> bool:
    return Ply(w, ply).standing > Ply(w, ply - 2).standing


@inline
def is_safely_ahead(w: World, ply: int, depth: int, lead: int) -> bool:
    return depth <= SHALLOW and lead >= SAFE_LEAD * (2 * depth - (ply > 1 and is_improving(w, ply))) // 2


@inline
def has_tried_enough(w: World, ply: int, depth: int, tried: int, alpha: int) -> bool:
    """Of the quiet moves."""
    quota = 2 + ((4 + 2 * depth * depth) >> 2 - (ply < 2 or is_improving(w, ply)))
    return tried >= quota or Ply(w, ply).standing + HOPELESS * (depth + 1) <= alpha


@inline
def may_pass(w: World, side: int, ply: int) -> bool:
    """Whether doing nothing is a fair test. With only pawns, any move may be worse than none."""
    if not Ply(w, ply - 1).passed and Board(w).sides == 2:
        for piece in each_in(w, Roster, officers(side)):
            if piece != Army(w, side).king:
                return True
    return False


@inline
def log_of(number: int) -> int:
    """Four times the logarithm to base 2, roughly."""
    total = 0
    while number > 3:
        number, total = number >> 1, total + 4
    return total + (number > 1) * 2 * number


@inline
def reduction(depth: int, tried: int, order: int, extra: int) -> int:
    """How many plies less a late quiet action deserves."""
    plies = (log_of(depth) * log_of(tried) + 56) // 68 + extra
    return max(0, min(depth - 2, plies - (1 if order >= KILLER else (order + MERIT_OF_A_PLY // 2) // MERIT_OF_A_PLY)))
