"""Copies the planes that mechanics report into an observation. Call `collect_readings` first."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.world import World
from rogueboard.systems.board.planes import Reading, ReadingList
from rogueboard.systems.rl.features import FIRST_PLANE, write_feature
from rogueboard.systems.rl.obs_tiles import write_tile_feature


@kernel
def observe_mechanic_globals(w: World, start: int) -> None:
    """Write the values that hold for the whole game into the tile that begins at `start`."""
    for row in range(ReadingList(w).count):
        reading = Reading(w, row)
        if reading.tile == NOWHERE:
            write_feature(w, start, FIRST_PLANE + reading.plane, 0, reading.value)


@kernel
def observe_mechanic_tiles(w: World, view: int) -> None:
    """Write the values that belong to single tiles."""
    for row in range(ReadingList(w).count):
        reading = Reading(w, row)
        if reading.tile != NOWHERE:
            write_tile_feature(w, view, reading.tile, FIRST_PLANE + reading.plane, 0, reading.value)
