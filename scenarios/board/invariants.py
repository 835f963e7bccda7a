"""What must hold on a board whenever the game is paused."""

from collections import Counter

import numpy as np

from rogueboard.ecs.primitives import each, each_in, has, rows
from rogueboard.ecs.scheduler import Continuation, SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    WALL,
    Army,
    Board,
    GameState,
    Hitbox,
    Piece,
    PieceList,
    Position,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.units import compute_key, index_units, non_pawn_group, pawn_group


def check_invariants(w: World) -> None:
    """Check that the board's columns agree. Raises ValueError, naming the first invariant that is broken."""
    tiles = np.where(w.columns[TileInfo]["wall"], WALL, EMPTY)
    for unit in each(w, Unit):
        position = Position(w, unit)
        info = TileInfo(w, position.tile)
        _require((position.x, position.y) == (info.x, info.y), "a unit's tile and coordinates differ")
        width, height = (Hitbox(w, unit).width, Hitbox(w, unit).height) if has(w, Hitbox, unit) else (1, 1)
        for tile in (position.tile + y * Board(w).stride + x for y in range(height) for x in range(width)):
            _require(tiles[tile] == EMPTY, "a unit overlaps a wall or another unit")
            tiles[tile] = unit
    _require(np.array_equal(tiles, w.columns[Tile]["unit"]), "the tiles and the units disagree")
    _require(GameState(w).key == compute_key(w), "the position key is stale")
    sides = Counter(Unit(w, unit).side for unit in each(w, Unit))
    _require(all(Army(w, side).units == sides[side] for side in range(rows(w, Army))), "an army is miscounted")
    for side in range(rows(w, Army)):
        own = [piece for piece in each(w, Piece) if Unit(w, piece).side == side]
        pawns = [piece for piece in own if Unit(w, piece).kind == PAWN]
        non_pawns = [piece for piece in own if Unit(w, piece).kind != PAWN]
        for group, pieces in (pawn_group(side), pawns), (non_pawn_group(side), non_pawns):
            _require(list(each_in(w, PieceList, group)) == pieces, "a piece list is stale")
    _require(_are_indexes_fresh(w), "an index of the board is stale")
    scheduler = SchedulerState(w)
    _require(
        scheduler.over or (scheduler.depth > 0 and Continuation(w, scheduler.depth - 1).menu > 0), "nobody is to move"
    )


def _are_indexes_fresh(w: World) -> bool:
    """Return whether taking every unit out of the indexes, such as the bitboards, leaves them empty."""
    indexes = [index for column, index in w.columns.items() if not column.saved_]
    index_units(w, -1)
    is_empty = not any(index.view(np.uint8).any() for index in indexes)
    index_units(w, 1)
    return is_empty


def _require(holds: bool, complaint: str) -> None:
    """Raise ValueError with the complaint unless the invariant holds."""
    if not holds:
        raise ValueError(complaint)
