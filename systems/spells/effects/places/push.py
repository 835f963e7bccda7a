"""Push moves a piece away from the centre of the ability's shape or area, until something blocks it."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Hitbox, Position
from rogueboard.systems.board.tile_math import direction_to
from rogueboard.systems.board.units import move_unit
from rogueboard.systems.enemies.collision import push_destination
from rogueboard.systems.spells.components import ON_PIECE, EffectContext
from rogueboard.systems.spells.effects.common import SMALL_VALUE, TOO_HEAVY
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.effects.keys import TILES
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.targets import has_area
from rogueboard.systems.spells.tile_markers import on_arrival

PUSH = NEW.event("push")


@inline
def effect_centre(w: World) -> int:
    """Return the tile that a push leads away from, and a pull towards: the middle of the area, or of the shape."""
    context = EffectContext(w)
    return context.aim if has_area(w, context.ability) else context.centre


@inline
def shift_piece(w: World, piece: int, tile: int, cause: int, commit: int) -> int:
    """Move a pushed or pulled piece to the tile if `commit` is set, and return the effect's value to the bots."""
    if tile == Position(w, piece).tile:
        return 0
    if commit:
        move_unit(w, piece, tile, PUSH, cause)
        on_arrival(w, piece)
    return SMALL_VALUE


@apply_effect.rule()
def push(w: World, piece: int, row: int, commit: int) -> int:
    """Push the piece away from the spell's centre if `commit` is set, and return the effect's value to the bots."""
    if has(w, Hitbox, piece):
        return 0
    step = direction_to(w, effect_centre(w), Position(w, piece).tile)
    return shift_piece(w, piece, push_destination(w, piece, step, EffectContext(w).amount), BY_SPELL, commit)


MECHANIC = Effect(
    key="push",
    title="Push",
    rule=push,
    on=ON_PIECE,
    keys=[TILES.with_default(1)],
    hostile=True,
    harms=True,
    spares_royals=True,
    boosts=True,
    worth=20,
    rule_text="she pushes {it} up to {tiles} away",
    note_among_enemies=TOO_HEAVY,
    sentences={"push": "{who} is pushed from {source} to {target}"},
    recaps={"push": "{who} was pushed from {source} to {target}"},
)
