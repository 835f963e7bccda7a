"""The evaluation's operations on the bitboards of an 8×8 board."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import logical_shift, lsb, popcount
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import KING, WHITE
from rogueboard.systems.chess.components import EvalWeight, PieceBitboards
from rogueboard.systems.chess.evaluation.terms import ROLE_COUNT

A_FILE = 0x0101010101010101
H_FILE = logical_shift(A_FILE, 7, 0)
LIGHT_TILES = 0x55AA55AA55AA55AA


@inline
def pieces_bb(w: World, side: int, role: int) -> int:
    """Return the bitboard of the side's pieces of that role, in the position that was last evaluated."""
    return PieceBitboards(w, ROLE_COUNT * side + role).tiles


@inline
def king_square(w: World, side: int) -> int:
    """Return the bitboard square of the side's king, from 0 to 63."""
    return lsb(pieces_bb(w, side, KING)) & 63


@inline
def relative_rank(tile: int, side: int) -> int:
    """Return the square's rank as the side sees it, from 0."""
    return tile >> 3 ^ 7 * side


@inline
def square_distance(a: int, b: int) -> int:
    """Return the number of king moves between two squares."""
    return max(abs((a & 7) - (b & 7)), abs((a >> 3) - (b >> 3)))


@inline
def shift_forward(tiles: int, side: int, ranks: int) -> int:
    """Return the bitboard moved so many ranks in the side's forward direction."""
    return logical_shift(tiles, 8 * ranks, 0) if side == WHITE else logical_shift(tiles, 0, 8 * ranks)


@inline
def shift_sideways(tiles: int) -> int:
    """Return the squares that are one file to the left or right of these."""
    return logical_shift(tiles & ~H_FILE, 1, 0) | logical_shift(tiles & ~A_FILE, 0, 1)


@inline
def fill_forward(tiles: int, side: int) -> int:
    """Return the squares, and all that lie ahead of them on their files."""
    tiles |= shift_forward(tiles, side, 1)
    tiles |= shift_forward(tiles, side, 2)
    return tiles | shift_forward(tiles, side, 4)


@inline
def term_score(w: World, row: int, tiles: int) -> int:
    """Return the weight in that row of `EvalWeight`, once for each square of the bitboard."""
    return EvalWeight(w, row).score * popcount(tiles)
