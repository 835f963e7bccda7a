"""Teleport moves the owner to an empty tile."""

from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Piece, Unit
from rogueboard.systems.board.units import teleport_unit
from rogueboard.systems.spells.components import ON_TILE, EffectContext
from rogueboard.systems.spells.effects.common import SMALL_VALUE
from rogueboard.systems.spells.effects.effect import NEW, UNITS, Effect
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.tile_markers import on_arrival
from rogueboard.systems.terrain.components import HAZARD
from rogueboard.systems.terrain.ground import traits_at

WARP = NEW.event("warp")


@apply_effect.rule()
def teleport(w: World, tile: int, row: int, commit: int) -> int:
    """Move the owner to the tile if `commit` is set, and return the effect's value to the bots."""
    owner = EffectContext(w).owner
    if not has(w, Unit, owner) or (not has(w, Piece, owner) and traits_at(w, tile) & HAZARD):
        return 0
    if commit:
        teleport_unit(w, owner, tile, WARP, BY_SPELL)
        on_arrival(w, owner)
    return SMALL_VALUE


MECHANIC = Effect(
    key="teleport",
    title="Teleport",
    rule=teleport,
    on=ON_TILE,
    owners=UNITS,
    moves_owner=True,
    worth=40,
    needs_pick=True,
    needs_owner=True,
    rule_text="she teleports to {it}",
    sentences={"warp": "{who} vanishes from {source} and appears on {target}"},
    recaps={"warp": "{who} teleported from {source} to {target}"},
)
