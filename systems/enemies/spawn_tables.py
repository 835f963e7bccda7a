"""Turns the [[spawn]] tables into waves, and finds an opening arrangement that is known to fit."""

import numpy as np

from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import StartPiece
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.enemies import components as c
from rogueboard.systems.enemies import spawn_areas
from rogueboard.systems.enemies.settings import EnemySettings, SpawnTable

MAX_SPAWN_POINTS = 8_000_000
_MAX_PACKING_TRIES = 8


def add_spawns(plan: BoardBuilder, settings: EnemySettings, fits: dict[tuple[int, ...], spawn_areas.Mask]) -> None:
    board = plan.geometry
    known: dict[tuple[str, ...], tuple[int, spawn_areas.Tiles]] = {}
    waves, keys, places, total = [], [], [], 0
    for number, table in enumerate(settings.spawn, 1):
        kind = settings.enemy[table.enemy]
        key = spawn_areas.resolve_area(table, kind.spawn, board, f"spawn.{number}")
        identity = repr([getattr(table, name) for name in spawn_areas.AREA_KEYS]), repr(kind.size)
        if identity not in known:
            known[identity] = total, spawn_areas.spawn_points(table, kind.size, fits[tuple(kind.size)], board, key)
            total += len(known[identity][1])
        first, spots = known[identity]
        if total > MAX_SPAWN_POINTS:
            raise SettingError(key, f"the different spawn areas together pass the limit of {MAX_SPAWN_POINTS:,} tiles")
        if table.count and not len(spots):
            problem = (
                f"a {kind.size[0]}×{kind.size[1]} {table.enemy} does not fit in {spawn_areas.describe_area(table)}"
            )
            raise SettingError(key, f"{problem}: its whole footprint must be inside, clear of walls and edges")
        waves.append((plan.kinds.index(table.enemy), table.count, table.turn, first, len(spots)))
        keys.append(key)
        places.append(spots)
    plan.tables |= {
        c.Wave: waves,
        c.SpawnPoint: np.concatenate([s for _, s in known.values()]).astype(c.SpawnPoint.dtype_),
    }
    plan.sizes[c.WaveProgress] = len(waves)
    _add_initial_spawns(plan, settings, keys, places)


def _add_initial_spawns(
    plan: BoardBuilder, settings: EnemySettings, keys: list[str], places: list[spawn_areas.Tiles]
) -> None:
    tables = settings.spawn
    bodies = {name: spawn_areas.footprint(table.size, plan.geometry) for name, table in settings.enemy.items()}
    taken = {int(starter[0]) for starter in plan.tables[StartPiece]}
    opening = [wave for wave, table in enumerate(tables) if table.turn == 0]
    hardest_first = sorted(opening, key=lambda n: (len(places[n]) > 1, -len(bodies[tables[n].enemy]), len(places[n])))
    reserves, short = _pack_waves(hardest_first, tables, places, bodies, taken)
    if short is not None:
        table, room, where = tables[short], len(reserves[short]), spawn_areas.describe_area(tables[short])
        if table.tile and not room:
            raise SettingError(keys[short], f"{where} is taken by a piece or another enemy")
        problem = f"packing found room for only {room:,} of {table.count:,} in {where}"
        raise SettingError(keys[short], f"{problem}; widen the area, or name exact tiles")
    openers = [(wave, tile) for wave in opening for tile in reserves[wave]]
    turn = {wave: position for position, wave in enumerate(hardest_first)}
    draws = sorted(range(len(openers)), key=lambda row: turn[openers[row][0]])
    plan.tables[c.InitialSpawn] = [(*opener, draw) for opener, draw in zip(openers, draws, strict=True)]
    plan.sizes[c.InitialSpawnTile] = len(openers)


def _pack_waves(
    order: list[int],
    tables: list[SpawnTable],
    places: list[spawn_areas.Tiles],
    bodies: dict[str, list[int]],
    taken: set[int],
) -> tuple[dict[int, list[int]], int | None]:
    """A place for each enemy of each wave, and the wave that found too few if no order of packing works."""
    failures = []
    for _ in range(min(len(order), _MAX_PACKING_TRIES) or 1):
        reserves, used = {}, taken.copy()
        # Waves that share an area share one walk through it, since a spot that was passed over stays taken.
        walks = {id(places[wave]): map(int, places[wave]) for wave in order}
        for wave in order:
            reserves[wave] = spawn_areas.pack_footprints(
                walks[id(places[wave])], bodies[tables[wave].enemy], tables[wave].count, used
            )
            if len(reserves[wave]) < tables[wave].count:
                break
        else:
            return reserves, None
        failures.append((reserves, wave))
        order = sorted(order, key=lambda other: (len(places[other]) > 1, other != wave))  # It goes early next time.
    return failures[0]
