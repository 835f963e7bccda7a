"""Enemies arrive: at the start, and in waves."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mark, rows
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import Phase, on_new_game, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.batch_stats import record_spawn
from rogueboard.systems.board.components import BLACK, EMPTY, WALL, HasCaptureEffect, UnitKind
from rogueboard.systems.board.events import BY_SETUP, SPAWN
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
from rogueboard.systems.enemies.events import BY_WAVE
from rogueboard.systems.enemies.targeting import this_round

_RANDOM_TRIES = 24


@inline
def is_free(w: World, wave: int, spot: int) -> bool:
    body, tile = UnitKind(w, Wave(w, wave).kind), SpawnPoint(w, Wave(w, wave).first_spot + spot).tile
    return footprint_obstacle(w, NOBODY, tile, body.width, body.height) == CLEAR


@kernel
def pick_spawn_point(w: World, wave: int) -> int:
    """Any free footprint of the wave's area, all equally likely, or NOWHERE."""
    first, spots = Wave(w, wave).first_spot, Wave(w, wave).spots
    for _ in range(min(spots, _RANDOM_TRIES)):
        spot = roll(w, spots)
        if is_free(w, wave, spot):
            return SpawnPoint(w, first + spot).tile
    chosen, found = NOWHERE, 0
    for spot in range(spots):
        if is_free(w, wave, spot):
            found += 1
            if roll(w, found) == 0:
                chosen = SpawnPoint(w, first + spot).tile
    return chosen


@kernel
def spawn_enemy(w: World, wave: int, tile: int, cause: int) -> None:
    kind = Wave(w, wave).kind
    enemy = new_entity(w)
    create_unit(w, enemy, kind, BLACK, tile)
    Enemy(w, enemy).struck_on, Health(w, enemy).hp = NEVER, EnemyType(w, kind).hp
    mark(w, Enemy, enemy, True)
    mark(w, Health, enemy, True)
    if rows(w, HasCaptureEffect):  # A hit may leave either of the two in another place.
        mark(w, HasCaptureEffect, enemy, True)
    WaveProgress(w, wave).count += 1
    EnemyRound(w).to_come -= 1
    emit(w, SPAWN, cause, enemy, NOBODY, NOWHERE, tile, kind)
    record_spawn(w, kind, tile)


@inline
def reserve_footprint(w: World, opener: int, occupant: int) -> None:
    body = UnitKind(w, Wave(w, InitialSpawn(w, opener).wave).kind)
    fill_footprint(w, InitialSpawnTile(w, opener).tile, body.width, body.height, occupant)


@on_new_game.rule(1)
def spawn_initial_enemies(w: World) -> None:
    for wave in range(rows(w, Wave)):
        EnemyRound(w).to_come += Wave(w, wave).count
    drawn = 0
    while drawn < rows(w, InitialSpawn):
        opener = InitialSpawn(w, drawn).draw
        InitialSpawnTile(w, opener).tile = pick_spawn_point(w, InitialSpawn(w, opener).wave)
        if InitialSpawnTile(w, opener).tile == NOWHERE:
            break
        reserve_footprint(w, opener, WALL)
        drawn += 1
    for turn in range(drawn):
        reserve_footprint(w, InitialSpawn(w, turn).draw, EMPTY)
    # An unlucky draw can leave no room for the last. No seed may fail, so that game takes the reserve arrangement.
    jammed = drawn < rows(w, InitialSpawn)
    for opener in range(rows(w, InitialSpawn)):
        spawn_enemy(
            w,
            InitialSpawn(w, opener).wave,
            InitialSpawn(w, opener).reserve if jammed else InitialSpawnTile(w, opener).tile,
            BY_SETUP,
        )


@system(Phase.CLOSE, 100)
def waves(w: World) -> None:
    for wave in range(rows(w, Wave)):
        while WaveProgress(w, wave).count < Wave(w, wave).count and Wave(w, wave).turn <= this_round(w):
            tile = pick_spawn_point(w, wave)
            if tile == NOWHERE:
                break
            spawn_enemy(w, wave, tile, BY_WAVE)
