"""How mechanics report what a player may know: countdowns, other numbers and marked tiles.

A mechanic's `observe` rule writes readings, each a value on a plane. Renderers and RL agents read the same ones.
"""

from collections import defaultdict

from rogueboard.ecs.columns import I16, I32, Scratch
from rogueboard.ecs.events import NOWHERE, CodeRegistry
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World

PLANES = CodeRegistry()


class Reading(Scratch, slot=373):
    """A plane's value on a tile, or for the whole game if the tile is NOWHERE."""

    plane: I16
    tile: I32
    value: I32


class ReadingList(Scratch, slot=374):
    count: I32


@hook(375)
def observe(w: World) -> None:
    """Report the mechanic's planes with `show_countdown`, `show_value` and `show_tile`. Leave the state as it is."""


@inline
def show_tile(w: World, plane: int, tile: int, value: int) -> None:
    """Report a plane's value on one tile. A rule may report each tile of a plane once."""
    reading = Reading(w, ReadingList(w).count)
    reading.plane, reading.tile, reading.value = plane, tile, value
    ReadingList(w).count += 1


@inline
def show_lasting_value(w: World, plane: int, value: int) -> None:
    """Report a plane's value for the whole board, even after the game has ended."""
    show_tile(w, plane, NOWHERE, value)


@inline
def show_value(w: World, plane: int, value: int) -> None:
    """Report a plane's value for the whole board, while the game goes on."""
    if not SchedulerState(w).over:
        show_lasting_value(w, plane, value)


@inline
def show_countdown(w: World, plane: int, wait: int) -> None:
    """Report the turns that pass before a mechanic is due. Players count the due turn too, so 0 is shown as 1."""
    show_value(w, plane, wait + 1)


@kernel
def collect_readings(w: World) -> int:
    """Fill `Reading` from every installed mechanic, and return the number of rows."""
    ReadingList(w).count = 0
    observe(w)
    return ReadingList(w).count


def read_planes(w: World) -> dict[int, dict[int, int]]:
    """Return the reported values by plane, and then by tile."""
    planes: dict[int, dict[int, int]] = defaultdict(dict)
    if Reading in w.columns:
        for plane, tile, value in w.columns[Reading][: collect_readings(w)].tolist():
            planes[plane][tile] = value
    return planes
