"""Puts enemies on the board, at random tiles of their spawn areas."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mark, rows
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import on_new_game
from rogueboard.ecs.world import World
from rogueboard.systems.board.batch_stats import record_spawn
from rogueboard.systems.board.components import BLACK, EMPTY, WALL, HasCaptureEffect, UnitKind
from rogueboard.systems.board.events import BY_SETUP, SPAWN
from rogueboard.systems.board.hooks import on_new_kind
from rogueboard.systems.board.units import create_unit, fill_footprint, new_entity
from rogueboard.systems.enemies.collision import CLEAR, footprint_obstacle
from rogueboard.systems.enemies.components import (
    NEVER,
    Enemy,
    EnemyRound,
    EnemyType,
    Health,
    InitialSpawn,
    InitialSpawnTile,
    SpawnPoint,
    Wave,
    WaveProgress,
)

_RANDOM_TRIES = 24


@inline
def is_free(w: World, wave: int, point: int) -> bool:
    """Return whether the wave's footprint is free at that one of its spawn points."""
    body, tile = UnitKind(w, Wave(w, wave).kind), SpawnPoint(w, Wave(w, wave).first_point + point).tile
    return footprint_obstacle(w, NOBODY, tile, body.width, body.height) == CLEAR


@kernel
def pick_spawn_point(w: World, wave: int) -> int:
    """Return a random free spawn point of the wave, each equally likely, or NOWHERE."""
    first, points = Wave(w, wave).first_point, Wave(w, wave).points
    for _ in range(min(points, _RANDOM_TRIES)):
        point = roll(w, points)
        if is_free(w, wave, point):
            return SpawnPoint(w, first + point).tile
    chosen, found = NOWHERE, 0  # The area is crowded, so sample it in one pass.
    for point in range(points):
        if is_free(w, wave, point):
            found += 1
            if roll(w, found) == 0:
                chosen = SpawnPoint(w, first + point).tile
    return chosen


@kernel
def create_enemy(w: World, enemy: int, kind: int, tile: int, cause: int) -> None:
    """Create an enemy of that kind on a free footprint. `enemy` is a `new_entity`, or the row of one that has died."""
    create_unit(w, enemy, kind, BLACK, tile)
    Enemy(w, enemy).struck_on = NEVER
    Health(w, enemy).hp = EnemyType(w, kind).hp
    mark(w, Enemy, enemy, True)
    mark(w, Health, enemy, True)
    if rows(w, HasCaptureEffect):  # A hit may move both the enemy and its attacker.
        mark(w, HasCaptureEffect, enemy, True)
    emit(w, SPAWN, cause, enemy, NOBODY, NOWHERE, tile, kind)
    on_new_kind(w, enemy)


@kernel
def spawn_enemy(w: World, wave: int, tile: int, cause: int) -> None:
    """Create one enemy of the wave on the tile."""
    create_enemy(w, new_entity(w), Wave(w, wave).kind, tile, cause)
    WaveProgress(w, wave).count += 1
    EnemyRound(w).to_come -= 1
    record_spawn(w, Wave(w, wave).kind, tile)


@inline
def reserve_footprint(w: World, row: int, occupant: int) -> None:
    """Fill the footprint that was drawn for a row of `InitialSpawn`. A WALL keeps later draws off it."""
    body = UnitKind(w, Wave(w, InitialSpawn(w, row).wave).kind)
    fill_footprint(w, InitialSpawnTile(w, row).tile, body.width, body.height, occupant)


@on_new_game.rule(1)
def spawn_initial_enemies(w: World) -> None:
    """Draw a tile for each enemy that is there from the start, and then spawn them all in order."""
    for wave in range(rows(w, Wave)):
        EnemyRound(w).to_come += Wave(w, wave).count
    drawn = 0
    while drawn < rows(w, InitialSpawn):
        row = InitialSpawn(w, drawn).draw_order
        InitialSpawnTile(w, row).tile = pick_spawn_point(w, InitialSpawn(w, row).wave)
        if InitialSpawnTile(w, row).tile == NOWHERE:
            break
        reserve_footprint(w, row, WALL)
        drawn += 1
    for step in range(drawn):
        reserve_footprint(w, InitialSpawn(w, step).draw_order, EMPTY)
    # An unlucky draw can leave no room for the last. No seed may fail, so that game takes the fallback arrangement.
    jammed = drawn < rows(w, InitialSpawn)
    for row in range(rows(w, InitialSpawn)):
        tile = InitialSpawn(w, row).fallback if jammed else InitialSpawnTile(w, row).tile
        spawn_enemy(w, InitialSpawn(w, row).wave, tile, BY_SETUP)
