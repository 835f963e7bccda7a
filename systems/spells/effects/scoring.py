"""How an effect guesses at its own worth, in hundredths of a pawn."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import PAWN_VALUE, Unit
from rogueboard.systems.spells.components import EffectContext

SMALL_VALUE = 10
SPELL_POINT_VALUE = 12  # A spell point


@inline
def capped_piece_value(w: World, piece: int) -> int:
    return PAWN_VALUE * min(10, Unit(w, piece).worth)


@inline
def value_to_owner(w: World, piece: int, worth: int) -> int:
    """What something that is worth so much to the piece is worth to the ability's owner."""
    return worth if Unit(w, piece).side == Unit(w, EffectContext(w).owner).side else -worth
