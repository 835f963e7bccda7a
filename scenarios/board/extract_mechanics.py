"""Reads what a player may know of the installed mechanics: their countdowns, and what they have marked."""

from collections.abc import Iterator
from dataclasses import replace

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World
from rogueboard.scenarios.view import Countdown, Goal, MarkedTiles, Status
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.planes import read_planes
from rogueboard.systems.board.wording import capitalize_first
from rogueboard.systems.goals.install import installed_goals

Planes = dict[int, dict[int, int]]


def read_unit_marks(w: World, builder: BoardBuilder) -> dict[int, tuple[str, ...]]:
    """Return the names of the marks that each marked unit carries."""
    marks = [mark for mechanic in builder.mechanics for mark in mechanic.unit_marks]
    found: dict[int, tuple[str, ...]] = {}
    for mark in sorted(marks, key=lambda mark: mark.priority):
        for unit in mark.units(w):
            found[unit] = (*found.get(unit, ()), mark.name)
    return found


def read_goals(w: World, builder: BoardBuilder) -> tuple[Goal, ...]:
    """Return each of the scenario's goals, with its progress."""
    return tuple(
        Goal(goal.key, capitalize_first(goal.describe({})), goal.wins, *goal.progress(w), tuple(goal.tiles))
        for goal in installed_goals(builder)
    )


def with_mechanics(status: Status, w: World, builder: BoardBuilder) -> Status:
    """Return the status with the mechanics' countdowns, their marked tiles and any fields of their own."""
    own = {
        name: value for mechanic in builder.mechanics for name, value in mechanic.status(w, builder.geometry).items()
    }
    if not own and not any(mechanic.timers or mechanic.tile_marks for mechanic in builder.mechanics):
        return status
    planes = read_planes(w)
    return replace(
        status, countdowns=tuple(_countdowns(w, builder, planes)), marked=tuple(_marked(builder, planes)), **own
    )


def _countdowns(w: World, builder: BoardBuilder, planes: Planes) -> Iterator[Countdown]:
    """Yield each mechanic's timers: with a note if one applies, or else with the turns left."""
    for mechanic in builder.mechanics:
        for timer in mechanic.timers:
            if note := timer.note(w):
                yield Countdown(timer.name, note=note)
            elif timer.plane in planes:
                yield Countdown(timer.name, planes[timer.plane][NOWHERE])
            elif timer.stopped and not SchedulerState(w).over:
                yield Countdown(timer.name, note=timer.stopped)


def _marked(builder: BoardBuilder, planes: Planes) -> Iterator[MarkedTiles]:
    """Yield the tiles that each mechanic has marked."""
    for mechanic in builder.mechanics:
        for mark in mechanic.tile_marks:
            if mark.plane in planes:
                tiles = tuple(builder.geometry.names[tile] for tile in planes[mark.plane])
                yield MarkedTiles(mark.title, mark.text, tiles, mark.look, mark.colour)
