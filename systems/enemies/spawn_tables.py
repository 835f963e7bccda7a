"""Turns the [[spawn]] tables into waves, and finds an opening arrangement that is known to fit."""

import numpy as np

from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import StartPiece
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.enemies import components as c
from rogueboard.systems.enemies import spawn_areas
from rogueboard.systems.enemies.settings import EnemySettings, SpawnTable
from rogueboard.systems.terrain.components import DEADLY, HAZARD
from rogueboard.systems.terrain.install import tiles_with

MAX_SPAWN_POINTS = 8_000_000
_MAX_PACKING_TRIES = 8


def add_spawns(builder: BoardBuilder, settings: EnemySettings, fits: dict[tuple[int, ...], spawn_areas.Mask]) -> None:
    """Fill the tables of waves and spawn points. `fits` says where each size of footprint is clear of walls.

    An enemy that is given an exact tile arrives there whatever the terrain. Any other keeps off hazards.
    """
    board, safe = builder.geometry, {size: spawn_areas.safe_footprints(builder, size) for size in fits}
    survivable = {size: spawn_areas.footprint_mask(~tiles_with(builder, DEADLY), *size) for size in fits}
    # Tables with the same area and footprint share their spawn points.
    known: dict[tuple[str, ...], tuple[int, spawn_areas.Tiles]] = {}
    waves, keys, areas, total = [], [], [], 0
    for number, table in enumerate(settings.spawn, 1):
        enemy_type = settings.enemy[table.enemy]
        key = spawn_areas.resolve_area(table, enemy_type.spawn, board, f"spawn.{number}")
        identity = repr([getattr(table, name) for name in spawn_areas.AREA_KEYS]), repr(enemy_type.size)
        if identity not in known:
            allowed = (fits if table.tile else safe)[tuple(enemy_type.size)]
            points = spawn_areas.spawn_points(table, enemy_type.size, allowed, board, key)
            known[identity] = total, points
            total += len(points)
        first, points = known[identity]
        if total > MAX_SPAWN_POINTS:
            raise SettingError(key, f"the different spawn areas together pass the limit of {MAX_SPAWN_POINTS:,} tiles")
        if table.count and not len(points):
            width, height = enemy_type.size
            problem = f"a {width}×{height} {table.enemy} does not fit in {spawn_areas.describe_area(table)}"
            obstacles = "walls, hazards and edges" if tiles_with(builder, HAZARD).any() else "walls and edges"
            raise SettingError(key, f"{problem}: its whole footprint must be inside, clear of {obstacles}")
        if table.count and table.tile and not table.turn:
            x, y = board.read_tile(table.tile)
            if not survivable[tuple(enemy_type.size)][y, x]:
                raise SettingError(key, f"on {table.tile}, the {table.enemy} would start on deadly terrain")
        waves.append((builder.kinds.index(table.enemy), table.count, table.turn, first, len(points)))
        keys.append(key)
        areas.append(points)
    builder.tables |= {
        c.Wave: waves,
        c.SpawnPoint: np.concatenate([points for _, points in known.values()] or [np.empty(0, np.intp)]).astype(
            c.SpawnPoint.dtype_
        ),
    }
    builder.sizes[c.WaveProgress] = len(waves)
    _add_initial_spawns(builder, settings, keys, areas)


def _add_initial_spawns(
    builder: BoardBuilder, settings: EnemySettings, keys: list[str], areas: list[spawn_areas.Tiles]
) -> None:
    """Fill `InitialSpawn`. Raises SettingError if no arrangement of the first enemies is found to fit."""
    tables = settings.spawn
    footprints = {name: spawn_areas.footprint(table.size, builder.geometry) for name, table in settings.enemy.items()}
    taken = {int(piece[0]) for piece in builder.tables[StartPiece]}
    opening = [wave for wave, table in enumerate(tables) if table.turn == 0]

    def ease(wave: int) -> tuple[bool, int, int]:
        """Sort exact tiles first, then large enemies, then small areas."""
        return len(areas[wave]) > 1, -len(footprints[tables[wave].enemy]), len(areas[wave])

    hardest_first = sorted(opening, key=ease)
    fallbacks, failed = _pack_waves(hardest_first, tables, areas, footprints, taken)
    if failed is not None:
        table, placed, where = tables[failed], len(fallbacks[failed]), spawn_areas.describe_area(tables[failed])
        if table.tile and not placed:
            raise SettingError(keys[failed], f"{where} is taken by a piece or another enemy")
        problem = f"packing found room for only {placed:,} of {table.count:,} in {where}"
        raise SettingError(keys[failed], f"{problem}; widen the area, or name exact tiles")
    spawns = [(wave, tile) for wave in opening for tile in fallbacks[wave]]
    draw_rank = {wave: position for position, wave in enumerate(hardest_first)}
    draws = sorted(range(len(spawns)), key=lambda row: draw_rank[spawns[row][0]])
    builder.tables[c.InitialSpawn] = [(*spawn, draw) for spawn, draw in zip(spawns, draws, strict=True)]
    builder.sizes[c.InitialSpawnTile] = len(spawns)


def _pack_waves(
    order: list[int],
    tables: list[SpawnTable],
    areas: list[spawn_areas.Tiles],
    footprints: dict[str, list[int]],
    taken: set[int],
) -> tuple[dict[int, list[int]], int | None]:
    """Return the tiles of each wave's enemies, with the wave that found too few, or None if all of them fit."""
    failures = []
    for _ in range(min(len(order), _MAX_PACKING_TRIES) or 1):
        fallbacks, used = {}, taken.copy()
        # Waves that share an area share one iterator over it, since a point that was passed over stays taken.
        iterators = {id(areas[wave]): map(int, areas[wave]) for wave in order}
        for wave in order:
            fallbacks[wave] = spawn_areas.pack_footprints(
                iterators[id(areas[wave])], footprints[tables[wave].enemy], tables[wave].count, used
            )
            if len(fallbacks[wave]) < tables[wave].count:
                break
        else:
            return fallbacks, None
        failures.append((fallbacks, wave))
        order = sorted(order, key=lambda other: (len(areas[other]) > 1, other != wave))  # It goes early next time.
    return failures[0]
