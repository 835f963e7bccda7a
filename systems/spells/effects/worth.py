"""How an effect guesses at its own worth, in hundredths of a pawn."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import PAWN_VALUE, Unit
from rogueboard.systems.spells.components import Casting

SLIGHT = 10
POINT = 12  # A spell point


@inline
def value_of(w: World, piece: int) -> int:
    return PAWN_VALUE * min(10, Unit(w, piece).worth)


@inline
def boon(w: World, piece: int, worth: int) -> int:
    """What something that is worth so much to the piece is worth to the ability's owner."""
    return worth if Unit(w, piece).side == Unit(w, Casting(w).owner).side else -worth
