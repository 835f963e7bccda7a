"""Bitboards of an 8×8 board, from a1 (bit 0) to h8. Only the evaluation uses them, never the rules."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import logical_shift, lsb, multiply_shift
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import KING, WHITE
from rogueboard.systems.board.pieces.kinds import MOVEMENT, Offsets
from rogueboard.systems.chess.components import AttackTable, PieceBitboards
from rogueboard.systems.chess.evaluation.terms import ROLE_COUNT

A_FILE = 0x0101010101010101
H_FILE = logical_shift(A_FILE, 7, 0)
LIGHT_TILES = 0x55AA55AA55AA55AA

# Where each part of AttackTable begins. The first two are by square, and the others by line and then square.
KNIGHT_ATTACKS, KING_ATTACKS, BLOCKER_MASKS, MAGICS, SLIDER_ATTACKS = 0, 64, 128, 384, 640

_LINES = ((1, 0), (0, 1), (1, 1), (1, -1))


@inline
def square_bb(tile: int) -> int:
    """Return the bitboard of one square, from 0 to 63."""
    return logical_shift(1, tile, 0)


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
def line_attacks(w: World, line: int, tile: int, occupied: int) -> int:
    """Return a slider's attacks along one of the four lines. It looks them up with magic bitboards."""
    row = 64 * line + tile
    blockers = multiply_shift(
        occupied & AttackTable(w, BLOCKER_MASKS + row).tiles, AttackTable(w, MAGICS + row).tiles, 6
    )
    return AttackTable(w, SLIDER_ATTACKS + 64 * row + blockers).tiles


@inline
def rook_attacks(w: World, tile: int, occupied: int) -> int:
    """Return the bitboard of a rook's attacks, given the occupied squares."""
    return line_attacks(w, 0, tile, occupied) | line_attacks(w, 1, tile, occupied)


@inline
def bishop_attacks(w: World, tile: int, occupied: int) -> int:
    """Return the bitboard of a bishop's attacks, given the occupied squares."""
    return line_attacks(w, 2, tile, occupied) | line_attacks(w, 3, tile, occupied)


@cache
def attack_tables() -> NDArray[np.int64]:
    """Return the rows of AttackTable."""
    table = np.zeros(SLIDER_ATTACKS + 4 * 64 * 64, np.uint64)
    for tile in range(64):
        table[KNIGHT_ATTACKS + tile], table[KING_ATTACKS + tile] = (
            _step_attacks(tile, MOVEMENT[name][0]) for name in ("knight", "king")
        )
        for line, (dx, dy) in enumerate(_LINES):
            rays = [
                [bit for n in range(1, 8) if (bit := _step_attacks(tile, [(n * s * dx, n * s * dy)]))] for s in (1, -1)
            ]
            inner, row = np.array([bit for ray in rays for bit in ray[:-1]], np.uint64), 64 * line + tile
            multiplier = np.uint64(2 * A_FILE if dx else 0x0080402010080400 >> tile % 8)
            choices = np.arange(1 << len(inner))[:, None] >> np.arange(len(inner)) & 1
            occupied = (choices.astype(np.uint64) * inner).sum(axis=1, dtype=np.uint64)
            attacks = np.zeros_like(occupied)
            for ray in rays:
                for place, bit in enumerate(ray):
                    attacks[occupied & np.uint64(sum(ray[:place])) == 0] |= np.uint64(bit)
            table[BLOCKER_MASKS + row], table[MAGICS + row] = inner.sum(), multiplier
            table[SLIDER_ATTACKS + 64 * row + (occupied * multiplier >> np.uint64(58))] = attacks
    return table.view(np.int64)


def _step_attacks(tile: int, offsets: Offsets) -> int:
    """Return the bitboard of the squares at these offsets from the square."""
    places = ((tile % 8 + dx, tile // 8 + dy) for dx, dy in offsets)
    return sum(1 << 8 * y + x for x, y in places if 0 <= x < 8 and 0 <= y < 8)
