"""Builds the bitboards' tables from a board's size, its tiles and the movement of its kinds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import Static
from rogueboard.ecs.world import Rows
from rogueboard.systems.bitboards import components as c
from rogueboard.systems.bitboards.occupancy import toggle_bitboards
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import BLACK, QUEEN, WHITE, MovementOverride, TileInfo
from rogueboard.systems.terrain.components import TerrainTile

MAX_TILES = c.SQUARES

Vectors = tuple[tuple[tuple[int, int], int], ...]  # Each step with its range, in the order in which moves are listed


class _KindTables(NamedTuple):
    """One kind's rows of the tables of the same names."""

    reach: NDArray[np.uint64]
    lines: NDArray[np.uint64]
    approach: NDArray[np.uint64]
    range_limit: NDArray[np.uint64]


def fits_bitboards(builder: BoardBuilder) -> bool:
    """Return whether the board has two sides, and few enough tiles for bitboards."""
    board = builder.geometry
    return len(builder.sides) == 2 and board.width * board.height <= MAX_TILES


def add_bitboards(builder: BoardBuilder) -> None:
    """Add the columns, tables and rule of the bitboards. Every kind of unit must have been added."""
    board = builder.geometry
    y, x = np.divmod(np.arange(board.width * board.height), board.width)
    tiles = board.tile(x, y)
    info = np.asarray(builder.tables[TileInfo])[tiles]
    traits = np.asarray(builder.tables[TerrainTile])["traits"][tiles] if TerrainTile in builder.tables else 0 * x
    squares = np.zeros(board.size, c.TileSquare.dtype_)
    squares["square"][tiles] = np.arange(len(tiles))
    special = info["wall"], ~info["wall"], traits, x == 0, x == board.width - 1
    builder.tables |= {
        c.BoardBitboards: [tuple(map(_bitboard, special))],
        c.PawnBitboards: [
            (_bitboard(info["double_step"] >> side & 1), _bitboard(info["promotes"] >> side & 1), *shifts)
            for side, shifts in ((WHITE, (board.width, 0)), (BLACK, (0, board.width)))
        ],
        c.TileSquare: squares,
        c.SquareTile: np.resize(tiles, c.SQUARES).astype(np.int32).view(c.SquareTile.dtype_),
    }
    kinds = [_kind_tables(board.width, board.height, tuple(ranges.items())) for ranges in builder.kind_ranges]
    _add_kind_tables(builder, kinds)
    builder.sizes |= {c.SideBitboard: 2, c.KindBitboard: c.OTHER_KINDS + 1}
    builder.rules.append(toggle_bitboards)


def _add_kind_tables(builder: BoardBuilder, kinds: list[_KindTables]) -> None:
    """Join the kinds' rows into tables."""
    lines = [kind.lines for kind in (kinds[QUEEN], *kinds)]
    firsts = np.cumsum([rows.size // 2 for rows in lines]).tolist()
    builder.tables |= {
        c.Reach: _join(c.Reach, [kind.reach for kind in kinds]),
        c.KindLines: [(first, kind.lines.shape[1]) for first, kind in zip(firsts, kinds, strict=False)],
        c.SlidingLine: _join(c.SlidingLine, lines),
        c.Approach: _join(c.Approach, [kind.approach for kind in kinds]),
    }
    if MovementOverride in builder.components:
        builder.tables[c.RangeLimit] = _join(c.RangeLimit, [kind.range_limit for kind in kinds])


@lru_cache(64)
def _kind_tables(width: int, height: int, vectors: Vectors) -> _KindTables:
    """Return the tables of a kind that moves by these vectors. Walls are left to the occupied squares."""
    sliding = dict.fromkeys(max(step, (-step[0], -step[1])) for step, far in vectors if far > 1)
    line_of = {step: line for line, (dx, dy) in enumerate(sliding) for step in ((dx, dy), (-dx, -dy))}
    reach, lines = np.zeros((c.SQUARES, 2), np.uint64), np.zeros((c.SQUARES, len(sliding), 2), np.uint64)
    approach = np.zeros((c.SQUARES, c.SQUARES, 2), np.uint64)
    at_distance = np.zeros((max(width, height), c.SQUARES), np.uint64)
    for source in range(width * height):
        earlier = leaps = 0
        for (dx, dy), far in vectors:
            path = 0
            for steps in range(1, far + 1):
                x, y = source % width + steps * dx, source // width + steps * dy
                if not (0 <= x < width and 0 <= y < height):
                    break
                target = y * width + x
                approach[source, target] = path, earlier
                at_distance[steps, source] |= 1 << target
                path, earlier = path | 1 << target, earlier | 1 << target
            if far > 1:
                lines[source, line_of[dx, dy], int((dy, dx) > (0, 0))] = path
            else:
                leaps |= path
        reach[source] = earlier, leaps
    return _KindTables(reach, lines, approach, np.bitwise_or.accumulate(at_distance))


def _join(column: type[Static], parts: list[NDArray[np.uint64]]) -> Rows:
    """Return the parts one after another, as rows of the column."""
    return np.concatenate([part.ravel() for part in parts]).view(column.dtype_)


def _bitboard(chosen: NDArray[np.generic]) -> int:
    """Return the bitboard of the squares whose value is not zero, as a signed number."""
    return int(np.bitwise_or.reduce(np.int64(1) << np.flatnonzero(chosen)))
