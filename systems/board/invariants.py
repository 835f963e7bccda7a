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
from rogueboard.systems.board.units import compute_key, non_pawn_group, pawn_group


def check_invariants(w: World) -> None:
    """Raises ValueError, naming the first invariant that is broken."""
    tiles = np.where(w.columns[TileInfo]["wall"], WALL, EMPTY)
    for unit in each(w, Unit):
        position = Position(w, unit)
        square = TileInfo(w, position.tile)
        _require((position.x, position.y) == (square.x, square.y), "a unit's tile and coordinates differ")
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
        listed = [list(each_in(w, PieceList, group(side))) for group in (non_pawn_group, pawn_group)]
        _require(listed == [[p for p in own if (Unit(w, p).kind == PAWN) == n] for n in (0, 1)], "a roster is stale")
    flow = SchedulerState(w)
    _require(flow.over or (flow.depth > 0 and Continuation(w, flow.depth - 1).menu > 0), "nobody is to move")


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)
