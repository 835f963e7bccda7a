"""Effects that move pieces, or put something on a tile."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    PAWN_VALUE,
    Hitbox,
    Position,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.tile_math import direction_to
from rogueboard.systems.board.units import lift_unit, move_unit, place_unit
from rogueboard.systems.spells.components import NONE, Aura, Character, CharacterDef, EffectContext
from rogueboard.systems.spells.effects.scoring import SMALL_VALUE
from rogueboard.systems.spells.events import AURA, BY_SPELL, PUSH, SWAP, WARP
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.spawning import free_row, summon_piece
from rogueboard.systems.spells.tile_markers import has_gap, on_arrival, toggle_gap

AURA_VALUE = 70


@kernel
def swap_pieces(w: World, piece: int, other: int) -> None:
    source, target = Position(w, piece).tile, Position(w, other).tile
    emit(w, SWAP, BY_SPELL, piece, other, source, target, 0)
    lift_unit(w, piece)
    lift_unit(w, other)
    place_unit(w, piece, target)
    place_unit(w, other, source)


@apply_effect.rule()
def swap(w: World, piece: int, row: int, commit: int) -> int:
    owner = EffectContext(w).owner
    if piece == owner or not has(w, Unit, owner) or has(w, Hitbox, piece):
        return 0
    if commit:
        swap_pieces(w, owner, piece)
        on_arrival(w, owner)
        on_arrival(w, piece)
    return SMALL_VALUE


@apply_effect.rule()
def push(w: World, piece: int, row: int, commit: int) -> int:
    source = tile = Position(w, piece).tile
    step = direction_to(w, EffectContext(w).centre, source)
    for _ in range(0 if has(w, Hitbox, piece) else EffectContext(w).amount):
        if Tile(w, tile + step).unit == EMPTY:
            tile += step
    if commit and tile != source:
        move_unit(w, piece, tile, PUSH, BY_SPELL)
        on_arrival(w, piece)
    return SMALL_VALUE * (tile != source)


@apply_effect.rule()
def teleport(w: World, tile: int, row: int, commit: int) -> int:
    if not has(w, Unit, EffectContext(w).owner):
        return 0
    if commit:
        move_unit(w, EffectContext(w).owner, tile, WARP, BY_SPELL)
        on_arrival(w, EffectContext(w).owner)
    return SMALL_VALUE


@inline
def is_first_rank(w: World, tile: int, side: int) -> bool:
    return TileInfo(w, tile + SideInfo(w, side).forward).double_step >> side & 1 == 1


@inline
def count_copies(w: World, number: int, side: int) -> int:
    count = 0
    for piece in each(w, Character):
        count += Character(w, piece).number == number and Unit(w, piece).side == side
    return count


@apply_effect.rule()
def summon(w: World, tile: int, row: int, commit: int) -> int:
    """`extra` is a kind, or NONE for a copy of the owner, of which a side may have `amount`."""
    casting = EffectContext(w)
    side, number = Unit(w, casting.owner).side, Character(w, casting.owner).number if casting.extra == NONE else NONE
    kind = casting.extra if number == NONE else CharacterDef(w, number).kind
    if kind == PAWN and (is_first_rank(w, tile, side) or TileInfo(w, tile).promotes >> side & 1):
        return 0
    if (number != NONE and count_copies(w, number, side) >= casting.amount) or free_row(w, side) == NOBODY:
        return 0
    if commit:
        summon_piece(w, side, kind, number, tile)
    return PAWN_VALUE * UnitKind(w, kind).worth


@apply_effect.rule()
def gap(w: World, tile: int, row: int, commit: int) -> int:
    side = Unit(w, EffectContext(w).owner).side
    if has_gap(w, side, tile) or not has(w, Unit, EffectContext(w).owner):
        return 0
    if commit:
        toggle_gap(w, side, tile, EffectContext(w).owner)
    return SMALL_VALUE


@apply_effect.rule()
def aura(w: World, nobody: int, row: int, commit: int) -> int:
    casting = EffectContext(w)
    if not has(w, Unit, casting.owner):
        return 0
    if commit:
        area, a, b = Aura(w, casting.owner), TileInfo(w, casting.centre), TileInfo(w, casting.aim)
        area.left, area.right, area.bottom, area.top = min(a.x, b.x), max(a.x, b.x), min(a.y, b.y), max(a.y, b.y)
        mark(w, Aura, casting.owner, True)
        emit(w, AURA, BY_SPELL, casting.owner, NOBODY, casting.centre, casting.aim, 0)
    return AURA_VALUE
