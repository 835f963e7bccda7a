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
    Kind,
    Position,
    Side,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.tiles import step_between
from rogueboard.systems.board.units import lift, place, shift
from rogueboard.systems.spells.arrivals import bring_in, free_row
from rogueboard.systems.spells.components import NONE, Aura, Casting, Character, Persona
from rogueboard.systems.spells.effects.worth import SLIGHT
from rogueboard.systems.spells.ground import arrive, flip_gap, has_gap
from rogueboard.systems.spells.performing import take_effect
from rogueboard.systems.spells.vocabulary import AURA, BY_SPELL, PUSH, SWAP, WARP

AURA_WORTH = 70


@kernel
def trade_places(w: World, piece: int, other: int) -> None:
    source, target = Position(w, piece).tile, Position(w, other).tile
    emit(w, SWAP, BY_SPELL, piece, other, source, target, 0)
    lift(w, piece)
    lift(w, other)
    place(w, piece, target)
    place(w, other, source)


@take_effect.rule()
def swap(w: World, piece: int, row: int, really: int) -> int:
    owner = Casting(w).owner
    if piece == owner or not has(w, Unit, owner) or has(w, Hitbox, piece):
        return 0
    if really:
        trade_places(w, owner, piece)
        arrive(w, owner)
        arrive(w, piece)
    return SLIGHT


@take_effect.rule()
def push(w: World, piece: int, row: int, really: int) -> int:
    source = tile = Position(w, piece).tile
    step = step_between(w, Casting(w).centre, source)
    for _ in range(0 if has(w, Hitbox, piece) else Casting(w).amount):
        if Tile(w, tile + step).unit == EMPTY:
            tile += step
    if really and tile != source:
        shift(w, piece, tile, PUSH, BY_SPELL)
        arrive(w, piece)
    return SLIGHT * (tile != source)


@take_effect.rule()
def teleport(w: World, tile: int, row: int, really: int) -> int:
    if not has(w, Unit, Casting(w).owner):
        return 0
    if really:
        shift(w, Casting(w).owner, tile, WARP, BY_SPELL)
        arrive(w, Casting(w).owner)
    return SLIGHT


@inline
def is_first_rank(w: World, tile: int, side: int) -> bool:
    return Square(w, tile + Side(w, side).forward).double_step >> side & 1 == 1


@inline
def count_copies(w: World, number: int, side: int) -> int:
    count = 0
    for piece in each(w, Character):
        count += Character(w, piece).number == number and Unit(w, piece).side == side
    return count


@take_effect.rule()
def summon(w: World, tile: int, row: int, really: int) -> int:
    """`extra` is a kind, or NONE for a copy of the owner, of which a side may have `amount`."""
    casting = Casting(w)
    side, number = Unit(w, casting.owner).side, Character(w, casting.owner).number if casting.extra == NONE else NONE
    kind = casting.extra if number == NONE else Persona(w, number).kind
    if kind == PAWN and (is_first_rank(w, tile, side) or Square(w, tile).promotes >> side & 1):
        return 0
    if (number != NONE and count_copies(w, number, side) >= casting.amount) or free_row(w, side) == NOBODY:
        return 0
    if really:
        bring_in(w, side, kind, number, tile)
    return PAWN_VALUE * Kind(w, kind).worth


@take_effect.rule()
def gap(w: World, tile: int, row: int, really: int) -> int:
    side = Unit(w, Casting(w).owner).side
    if has_gap(w, side, tile) or not has(w, Unit, Casting(w).owner):
        return 0
    if really:
        flip_gap(w, side, tile, Casting(w).owner)
    return SLIGHT


@take_effect.rule()
def aura(w: World, nobody: int, row: int, really: int) -> int:
    casting = Casting(w)
    if not has(w, Unit, casting.owner):
        return 0
    if really:
        area, a, b = Aura(w, casting.owner), Square(w, casting.centre), Square(w, casting.aim)
        area.left, area.right, area.bottom, area.top = min(a.x, b.x), max(a.x, b.x), min(a.y, b.y), max(a.y, b.y)
        mark(w, Aura, casting.owner, True)
        emit(w, AURA, BY_SPELL, casting.owner, NOBODY, casting.centre, casting.aim, 0)
    return AURA_WORTH
