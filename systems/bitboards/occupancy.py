"""Keeps the bitboards of the sides and kinds up to date, and converts between tiles and squares."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has, logical_shift, rows
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.components import (
    OTHER_KINDS,
    SQUARES,
    BoardBitboards,
    KindBitboard,
    SideBitboard,
    SquareTile,
    TileSquare,
)
from rogueboard.systems.board.components import BLACK, WHITE, Board, Hitbox, Position, Tile, Unit
from rogueboard.systems.board.hooks import index_unit


@inline
def has_bitboards(w: World) -> bool:
    """Return whether the board keeps bitboards."""
    return rows(w, SideBitboard) > 0


@inline
def square_bb(square: int) -> int:
    """Return the bitboard of one square."""
    return logical_shift(1, square, 0)


@inline
def square_at(w: World, tile: int) -> int:
    """Return the tile's square. The mask tells the compiler that no table by square needs a bounds check."""
    return TileSquare(w, tile).square & SQUARES - 1


@inline
def unit_square(w: World, unit: int) -> int:
    """Return the square of the unit's lower left tile."""
    return square_at(w, Position(w, unit).tile)


@inline
def unit_on(w: World, square: int) -> int:
    """Return the occupant of the square."""
    return Tile(w, SquareTile(w, square).tile).unit


@inline
def footprint_bb(w: World, unit: int) -> int:
    """Return the squares that the unit covers."""
    corner = unit_square(w, unit)
    squares = square_bb(corner)
    if has(w, Hitbox, unit):
        for y in range(Hitbox(w, unit).height):
            for x in range(Hitbox(w, unit).width):
                squares |= square_bb(corner + y * Board(w).width + x)
    return squares


@inline
def side_bb(w: World, side: int) -> int:
    """Return the squares of the side's units."""
    return SideBitboard(w, side).squares


@inline
def kind_bb(w: World, kind: int) -> int:
    """Return the squares of both sides' pieces of a usual kind."""
    return KindBitboard(w, kind).squares


@inline
def occupied_bb(w: World) -> int:
    """Return the squares that stop a slider: the units and the walls."""
    return side_bb(w, WHITE) | side_bb(w, BLACK) | BoardBitboards(w).walls


@inline
def empty_bb(w: World) -> int:
    """Return the squares of the board that hold nothing."""
    return BoardBitboards(w).floor & ~occupied_bb(w)


@index_unit.rule()
def toggle_bitboards(w: World, unit: int, sign: int) -> None:
    """Add the unit to the bitboards of its side and its kind, or take it out of them."""
    squares = footprint_bb(w, unit)
    SideBitboard(w, Unit(w, unit).side).squares ^= squares
    KindBitboard(w, min(Unit(w, unit).kind, OTHER_KINDS)).squares ^= squares
