"""Swap makes the owner trade places with a piece."""

from rogueboard.ecs.events import emit
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Hitbox, Position, Unit
from rogueboard.systems.board.units import drop_unit, lift_unit
from rogueboard.systems.spells.components import ON_PIECE, EffectContext
from rogueboard.systems.spells.effects.common import SMALL_VALUE, TOO_HEAVY
from rogueboard.systems.spells.effects.effect import NEW, UNITS, Effect
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.tile_markers import on_arrival

SWAP = NEW.event("swap")


@kernel
def swap_pieces(w: World, piece: int, other: int) -> None:
    """Put each piece on the other's tile. The caller must then call `on_arrival` for both."""
    source, target = Position(w, piece).tile, Position(w, other).tile
    emit(w, SWAP, BY_SPELL, piece, other, source, target, 0)
    lift_unit(w, piece)
    lift_unit(w, other)
    drop_unit(w, piece, target)
    drop_unit(w, other, source)


@apply_effect.rule()
def swap(w: World, piece: int, row: int, commit: int) -> int:
    """Swap the owner with the piece if `commit` is set, and return the effect's value to the bots."""
    owner = EffectContext(w).owner
    if piece == owner or not has(w, Unit, owner) or has(w, Hitbox, piece):
        return 0
    if commit:
        swap_pieces(w, owner, piece)
        on_arrival(w, owner)
        on_arrival(w, piece)
    return SMALL_VALUE


MECHANIC = Effect(
    key="swap",
    title="Swap",
    rule=swap,
    on=ON_PIECE,
    hostile=True,
    harms=True,
    spares_royals=True,
    owners=UNITS,
    moves_owner=True,
    worth=24,
    needs_pick=True,
    needs_owner=True,
    rule_text="she trades places with {it}",
    note_among_enemies=TOO_HEAVY,
    sentences={"swap": "{who} on {source} and {whom} on {target} trade places"},
    recaps={"swap": "{who} on {source} traded places with {whom} on {target}"},
)
