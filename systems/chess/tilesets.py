"""Sets of tiles of an 8×8 board, as the bits of one integer from a1 to h8. They serve opinions only, never rules."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import lowest_bit, shifted, top_bits
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import KING, WHITE
from rogueboard.systems.board.plan import MOVEMENT, Offsets
from rogueboard.systems.chess.components import Pattern, Troop
from rogueboard.systems.chess.terms import TROOPS

A_FILE = 0x0101010101010101
H_FILE = shifted(A_FILE, 7, 0)
LIGHT_TILES = 0x55AA55AA55AA55AA

# Where each part of Pattern begins. Each has a row for a tile, the last three for each line too.
LEAPS, STEPS, BLOCKERS, MULTIPLIERS, SLIDES = 0, 64, 128, 384, 640

_LINES = ((1, 0), (0, 1), (1, 1), (1, -1))


@inline
def only(tile: int) -> int:
    return shifted(1, tile, 0)


@inline
def troop(w: World, side: int, role: int) -> int:
    """Where they stood when the position was last evaluated."""
    return Troop(w, TROOPS * side + role).tiles


@inline
def throne(w: World, side: int) -> int:
    return lowest_bit(troop(w, side, KING)) & 63


@inline
def rank_of(tile: int, side: int) -> int:
    return tile >> 3 ^ 7 * side


@inline
def steps_apart(a: int, b: int) -> int:
    return max(abs((a & 7) - (b & 7)), abs((a >> 3) - (b >> 3)))


@inline
def onward(tiles: int, side: int, ranks: int) -> int:
    return shifted(tiles, 8 * ranks, 0) if side == WHITE else shifted(tiles, 0, 8 * ranks)


@inline
def beside(tiles: int) -> int:
    return shifted(tiles & ~H_FILE, 1, 0) | shifted(tiles & ~A_FILE, 0, 1)


@inline
def all_onward(tiles: int, side: int) -> int:
    """The tiles, and all that lie before them on their files."""
    tiles |= onward(tiles, side, 1)
    tiles |= onward(tiles, side, 2)
    return tiles | onward(tiles, side, 4)


@inline
def along(w: World, line: int, tile: int, occupied: int) -> int:
    """A multiplication gathers the six tiles that could block the line into a row number."""
    row = 64 * line + tile
    blockers = top_bits(occupied & Pattern(w, BLOCKERS + row).tiles, Pattern(w, MULTIPLIERS + row).tiles, 6)
    return Pattern(w, SLIDES + 64 * row + blockers).tiles


@inline
def straight(w: World, tile: int, occupied: int) -> int:
    return along(w, 0, tile, occupied) | along(w, 1, tile, occupied)


@inline
def diagonal(w: World, tile: int, occupied: int) -> int:
    return along(w, 2, tile, occupied) | along(w, 3, tile, occupied)


@cache
def patterns() -> NDArray[np.int64]:
    table = np.zeros(SLIDES + 4 * 64 * 64, np.uint64)
    for tile in range(64):
        table[LEAPS + tile], table[STEPS + tile] = (_reached(tile, MOVEMENT[name][0]) for name in ("knight", "king"))
        for line, (dx, dy) in enumerate(_LINES):
            rays = [[bit for n in range(1, 8) if (bit := _reached(tile, [(n * s * dx, n * s * dy)]))] for s in (1, -1)]
            inner, row = np.array([bit for ray in rays for bit in ray[:-1]], np.uint64), 64 * line + tile
            multiplier = np.uint64(2 * A_FILE if dx else 0x0080402010080400 >> tile % 8)
            choices = np.arange(1 << len(inner))[:, None] >> np.arange(len(inner)) & 1
            occupied = (choices.astype(np.uint64) * inner).sum(axis=1, dtype=np.uint64)
            attacks = np.zeros_like(occupied)
            for ray in rays:
                for place, bit in enumerate(ray):
                    attacks[occupied & np.uint64(sum(ray[:place])) == 0] |= np.uint64(bit)
            table[BLOCKERS + row], table[MULTIPLIERS + row] = inner.sum(), multiplier
            table[SLIDES + 64 * row + (occupied * multiplier >> np.uint64(58))] = attacks
    return table.view(np.int64)


def _reached(tile: int, offsets: Offsets) -> int:
    places = ((tile % 8 + dx, tile // 8 + dy) for dx, dy in offsets)
    return sum(1 << 8 * y + x for x, y in places if 0 <= x < 8 and 0 <= y < 8)
