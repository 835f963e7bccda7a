"""The only functions that put a unit on the board, move it or take it off. They keep the key and the tallies true."""

from rogueboard.ecs.events import COUNT, NOBODY, NOWHERE, Log, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, mark_in, mix, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    COMMON_KING_WORTH,
    EMPTY,
    KING,
    PAWN,
    WHITE,
    Army,
    Board,
    Graves,
    Hitbox,
    Kind,
    Match,
    Passant,
    Piece,
    Position,
    Roster,
    Royal,
    Square,
    Stride,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import fingerprint, removed, strength
from rogueboard.systems.board.tallies import is_recording, record_loss
from rogueboard.systems.board.vocabulary import CAPTURE, DEATH, PROMOTION

PAWN_BITS = 0x7FF  # Of the key. Only pawns change them, so they name the pawn structure.


@inline
def cover(w: World, tile: int, width: int, height: int, occupant: int) -> None:
    for y in range(height):
        for x in range(width):
            Tile(w, tile + y * Board(w).stride + x).unit = occupant


@inline
def unit_key(w: World, unit: int) -> int:
    key = mix(Position(w, unit).tile << 16 | Unit(w, unit).kind << 8, Unit(w, unit).side)
    return key if Unit(w, unit).kind == PAWN else key & ~PAWN_BITS


@inline
def stamp(w: World, unit: int, occupant: int) -> None:
    tile = Position(w, unit).tile
    if has(w, Hitbox, unit):
        cover(w, tile, Hitbox(w, unit).width, Hitbox(w, unit).height, occupant)
    else:
        Tile(w, tile).unit = occupant
    Match(w).key ^= unit_key(w, unit)


@inline
def lift(w: World, unit: int) -> None:
    stamp(w, unit, EMPTY)
    Match(w).castling &= ~Square(w, Position(w, unit).tile).castling


@inline
def place(w: World, unit: int, tile: int) -> None:
    position, square = Position(w, unit), Square(w, tile)
    position.tile, position.x, position.y = tile, square.x, square.y
    stamp(w, unit, unit)


@kernel
def shift(w: World, unit: int, tile: int, event: int, cause: int) -> None:
    """Move the unit to a footprint that the caller knows is free."""
    emit(w, event, cause, unit, NOBODY, Position(w, unit).tile, tile, 0)
    lift(w, unit)
    place(w, unit, tile)


@inline
def officers(side: int) -> int:
    """The group of Roster that holds all of the side's pieces but its pawns."""
    return 2 * side


@inline
def pawns(side: int) -> int:
    return 2 * side + 1


@inline
def set_listed(w: World, piece: int, listed: bool) -> None:
    mark_in(w, Roster, officers(Unit(w, piece).side) + (Unit(w, piece).kind == PAWN), piece, listed)


@inline
def new_row(w: World) -> int:
    Match(w).entities += 1
    return Match(w).entities - 1


@kernel
def create(w: World, row: int, kind: int, side: int, tile: int) -> None:
    """Put a unit on a free footprint. The row is a `new_row`, or its own if it is coming back."""
    model = Kind(w, kind)
    Army(w, side).units += 1
    unit = Unit(w, row)
    unit.kind, unit.side, unit.worth = kind, side, model.worth
    mark(w, Unit, row, True)
    mark(w, Position, row, True)
    if model.width * model.height > 1:
        Hitbox(w, row).width, Hitbox(w, row).height = model.width, model.height
        mark(w, Hitbox, row, True)
    place(w, row, tile)


@kernel
def enlist(w: World, row: int, kind: int, side: int, tile: int, royal: bool) -> None:
    """Like `create`, for a piece."""
    create(w, row, kind, side, tile)
    mark(w, Piece, row, True)
    mark(w, Royal, row, royal)
    set_listed(w, row, True)
    if royal:
        Army(w, side).king = row
    elif kind == KING:
        Unit(w, row).worth = COMMON_KING_WORTH


@kernel
def promote(w: World, unit: int, kind: int, cause: int) -> None:
    tile = Position(w, unit).tile
    emit(w, PROMOTION, cause, unit, NOBODY, tile, tile, kind)
    lift(w, unit)
    set_listed(w, unit, False)
    Unit(w, unit).kind, Unit(w, unit).worth = kind, Kind(w, kind).worth
    set_listed(w, unit, True)
    place(w, unit, tile)


@inline
def withdraw(w: World, unit: int) -> None:
    """Take the unit off the board, with no event and no loss to its side."""
    lift(w, unit)
    set_listed(w, unit, False)
    Army(w, Unit(w, unit).side).units -= 1
    Match(w).quiet = 0
    mark(w, Unit, unit, False)
    mark(w, Position, unit, False)
    mark(w, Piece, unit, False)
    mark(w, Royal, unit, False)
    mark(w, Hitbox, unit, False)


@inline
def bury(w: World, place: int, side: int) -> None:
    if rows(w, Graves) and Log(w).mode == COUNT:
        Graves(w, place).white += side == WHITE
        Graves(w, place).others += side != WHITE


@kernel
def remove(w: World, unit: int, by: int, cause: int) -> None:
    emit(w, CAPTURE if has(w, Piece, unit) else DEATH, cause, unit, by, Position(w, unit).tile, NOWHERE, 0)
    army = Army(w, Unit(w, unit).side)
    bury(w, Position(w, unit).tile, Unit(w, unit).side)
    if is_recording(w):
        record_loss(w, unit, by, cause)
    army.lost += 1
    army.royals_lost += has(w, Royal, unit)
    withdraw(w, unit)
    removed(w, unit, by, cause)


@inline
def retire(w: World, unit: int, cause: int) -> None:
    """Remove the unit, and set nothing off."""
    Match(w).spared = unit + 1
    remove(w, unit, NOBODY, cause)
    Match(w).spared = 0


@inline
def is_spared(w: World, unit: int) -> bool:
    return Match(w).spared == unit + 1


@inline
def prize_of(w: World, unit: int) -> int:
    return 0 if has(w, Royal, unit) else Unit(w, unit).worth


@inline
def is_held(w: World, unit: int) -> bool:
    """Whether it cannot move at all."""
    return has(w, Stride, unit) and Stride(w, unit).range == 0


@kernel
def count_pieces(w: World, side: int) -> int:
    """Black's Army counts the enemies too."""
    count = 0
    for piece in each(w, Piece):
        count += Unit(w, piece).side == side
    return count


@strength.rule()
def count_material(w: World, side: int) -> int:
    total = 0
    for piece in each(w, Piece):
        total += Unit(w, piece).worth * (Unit(w, piece).side == side and not has(w, Royal, piece))
    return total


@inline
def position_key(w: World, side: int) -> int:
    """A hash of all that makes two positions the same, with that side to move. It omits ids, clocks and chance."""
    match = Match(w)
    return match.key ^ mix(fingerprint(w), Passant(w).tile << 10 | match.castling << 2 | side)


def fresh_key(w: World) -> int:
    """The key computed from nothing, as a check on the running one."""
    key = 0
    for unit in each(w, Unit):
        key ^= unit_key(w, unit)
    return key
