"""Finds and writes a tile's values in an observation."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, Position, TileInfo, Unit
from rogueboard.systems.rl.components import EnvConfig
from rogueboard.systems.rl.features import write_feature


@inline
def tile_offset(w: World, view: int, x: int, y: int) -> int:
    """Return the row of `Observation` at which a tile's values begin in a view."""
    return ((view * Board(w).height + y) * Board(w).width + x) * EnvConfig(w).width


@kernel
def write_tile_feature(w: World, view: int, tile: int, feature: int, part: int, value: int) -> None:
    """Write one channel of a feature on a tile."""
    write_feature(w, tile_offset(w, view, TileInfo(w, tile).x, TileInfo(w, tile).y), feature, part, value)


@kernel
def write_unit_feature(w: World, view: int, unit: int, feature: int, value: int) -> None:
    """Write a feature on the unit's lower left tile, if it is still on the board."""
    if has(w, Unit, unit):
        write_tile_feature(w, view, Position(w, unit).tile, feature, 0, value)
