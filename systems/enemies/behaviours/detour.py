"""Detours: the enemy finds its path round other enemies, instead of waiting behind them."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from rogueboard.ecs.columns import I32, Flag, Static
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Position, Unit, UnitKind
from rogueboard.systems.board.settings import SettingError, SettingsTable
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, Topic, TypeSpec, TypeValues, set_type_rows
from rogueboard.systems.enemies.behaviours.pursuit import BY_PURSUIT, best_step, holds_ground
from rogueboard.systems.enemies.collision import take_step
from rogueboard.systems.enemies.components import BLOCKED, UNREACHED, Enemy
from rogueboard.systems.enemies.hooks import take_planned_step
from rogueboard.systems.enemies.pathfinding import (
    ONE_MOVE,
    Frontier,
    PathMap,
    clear_path_map,
    search_path_map,
    seed_path_map,
)

MAX_MAPPED_TILES = 1_000_000  # In a round, since each such enemy maps the whole board for itself


class DetourKeys(SettingsTable):
    """The key that detours add to an enemy type."""

    detour: bool | None = Field(None, description="true if it walks round other enemies that are in its way")


class DetourType(Static, slot=NEW.slot()):
    """For each kind, whether it makes detours, and where the map that they all reuse begins in PathMap."""

    detours: Flag
    path_map: I32


@inline
def block_other_enemies(w: World, enemy: int, start: int) -> None:
    """Block each place on the map at which the enemy would overlap another."""
    body = UnitKind(w, Unit(w, enemy).kind)
    for other in each(w, Enemy):
        if other != enemy:
            at, size = Position(w, other), UnitKind(w, Unit(w, other).kind)
            for y in range(max(0, at.y - body.height + 1), at.y + size.height):
                for x in range(max(0, at.x - body.width + 1), at.x + size.width):
                    PathMap(w, start + tile_at(w, x, y)).score = BLOCKED


@take_planned_step.rule(300)
def take_detour(w: World, enemy: int) -> bool:
    """Step along a shortest path that avoids other enemies. If there is none, leave the step to pursuit."""
    kind = Unit(w, enemy).kind
    if not DetourType(w, kind).detours:
        return False
    start = DetourType(w, kind).path_map
    clear_path_map(w, kind, start)
    block_other_enemies(w, enemy, start)
    seed_path_map(w, kind, start, 0)
    score = search_path_map(w, kind, start, 0, Position(w, enemy).tile)
    if not 0 <= score < UNREACHED:
        return False
    tile = best_step(w, enemy, kind, start, (score & -ONE_MOVE) + ONE_MOVE, NOWHERE)
    if tile != NOWHERE:
        take_step(w, enemy, tile, BY_PURSUIT)
    return True


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Fill `DetourType`, and add one more path map. Raises SettingError if a round would take too long."""
    count, tiles = sum(spec.count for spec in users), builder.walls.size
    if count * tiles > MAX_MAPPED_TILES:
        problem = f"{count:,} enemies make detours, and the limit on this board is {MAX_MAPPED_TILES // tiles:,}"
        raise SettingError(f"enemy.{users[0].name}.detour", problem)
    set_type_rows(builder, DetourType, {spec.kind: (True, builder.sizes[PathMap]) for spec in users})
    builder.sizes[PathMap] += builder.geometry.size
    builder.sizes[Frontier] = builder.sizes[PathMap]


def detour_warnings(values: TypeValues, written: set[str]) -> Iterator[tuple[str, str]]:
    """Yield a doubt about a `detour` that has no effect."""
    if "detour" in written and values["detour"] and holds_ground(values):
        yield "detour", "it holds its ground, so it never walks round anything"


MECHANIC = Behaviour(
    key="detour",
    title="Detour",
    rule_text="walks round other enemies",
    topic=Topic.MOVEMENT,
    settings=DetourKeys,
    uses=lambda values: bool(values.get("detour")) and not holds_ground(values),
    off={"detour": False},
    warnings=detour_warnings,
    install=install,
    rules=[take_detour],
)
