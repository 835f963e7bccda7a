"""Lays terrain on a board, and installs its rules."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.geometry import Geometry, tile_name
from rogueboard.systems.board.settings import SettingError, as_setting_error
from rogueboard.systems.board.start_position import FLOOR, WALL, StartPosition
from rogueboard.systems.terrain.components import ACTS, DEADLY, HAZARD, NO_TERRAIN, SLIPPERY, TerrainTile
from rogueboard.systems.terrain.entering import MAX_CHAIN
from rogueboard.systems.terrain.mechanic import MECHANIC
from rogueboard.systems.terrain.settings import RULE_KEYS, TerrainSettings, TerrainTable

_EVENTS_PER_ENTRY = 3  # A slide, a promotion and a death


def arrange(start: StartPosition, settings: TerrainSettings) -> None:
    """Check the tables, and fill `start.terrain`. Terrain that blocks becomes walls."""
    height, width = start.cells.shape
    kinds, owners = np.full((height, width), NO_TERRAIN, np.int8), dict[str, str]()
    for kind, (name, table) in enumerate(settings.terrain.items()):
        _check_table(name, table)
        if table.symbol and owners.setdefault(table.symbol, name) != name:
            problem = f"{table.symbol!r} already stands for terrain.{owners[table.symbol]}"
            raise SettingError(f"terrain.{name}.symbol", problem)
        for x, y in start.symbols.get(table.symbol or "", ()):
            if x < width and y < height:
                kinds[y, x] = kind
    for kind, (name, table) in enumerate(settings.terrain.items()):
        for zone in [table.zone] if isinstance(table.zone, str) else table.zone or ():
            with as_setting_error(f"terrain.{name}.zone"):
                files, ranks = Geometry(width, height, 0).read_zone(zone)
            kinds[ranks.start : ranks.stop, files.start : files.stop] = kind
    kinds[start.cells == WALL] = NO_TERRAIN
    start.terrain = {name: kinds == kind for kind, name in enumerate(settings.terrain)}
    ranks_taken, files_taken = np.nonzero(~np.isin(start.cells, (FLOOR, WALL)))
    _check_footing(start, settings, files_taken, ranks_taken)
    for name, table in settings.terrain.items():
        if table.blocks:
            start.cells[start.terrain[name]] = WALL


def _check_table(name: str, table: TerrainTable) -> None:
    """Raise SettingError if a terrain's name is malformed, or its keys contradict each other."""
    if not re.fullmatch(r"\w[\w '-]{0,31}", name):
        raise SettingError(f"terrain.{name}", "name a terrain with up to 32 letters, digits, spaces and hyphens")
    others = [key for key in RULE_KEYS if key != "blocks" and getattr(table, key)]
    if table.blocks and others:
        raise SettingError(f"terrain.{name}.{others[0]}", "nothing can enter it, since it also has blocks = true")
    if table.deadly and table.slippery:
        raise SettingError(f"terrain.{name}.slippery", "nothing lives to slide on it, since it also has deadly = true")
    if table.symbol is None and table.zone is None:
        raise SettingError(
            f"terrain.{name}", 'it lies nowhere; give it a symbol for the layout, or a zone like "c4:f5"'
        )


def _check_footing(
    start: StartPosition, settings: TerrainSettings, files: NDArray[np.intp], ranks: NDArray[np.intp]
) -> None:
    """Raise SettingError if a piece at one of those files and ranks stands on terrain that kills or blocks."""
    for name, table in settings.terrain.items():
        if table.deadly or table.blocks:
            for piece in np.flatnonzero(start.terrain[name][ranks, files]).tolist():
                tile = tile_name(int(files[piece]), int(ranks[piece]))
                fault = "is deadly" if table.deadly else "blocks"
                raise SettingError(f"terrain.{name}", f"a piece would start on {tile}, where this terrain {fault}")


def install(builder: BoardBuilder, settings: TerrainSettings) -> None:
    """Fill `TerrainTile` and add the rules. Terrain that only blocks or is only drawn needs neither."""
    board, start = builder.geometry, builder.opening
    # A boss, or the copying of an army to each edge, may have moved pieces since `arrange` looked.
    starts = np.array([piece[0] for piece in builder.start_pieces(start)], np.intp)
    _check_footing(start, settings, *board.xy(starts))
    tiles = np.zeros(board.size, TerrainTile.dtype_)
    tiles["kind"] = NO_TERRAIN
    for kind, (name, table) in enumerate(settings.terrain.items()):
        ranks, files = np.nonzero(start.terrain[name])
        traits = ACTS * table.acts + (DEADLY + HAZARD) * table.deadly + SLIPPERY * table.slippery
        tiles[board.tile(files, ranks)] = kind, traits
    if not tiles["traits"].any():
        builder.add_mechanic(replace(MECHANIC, columns=(), rules=(), extra_planes=()))
        return
    builder.tables[TerrainTile] = tiles
    builder.add_mechanic(MECHANIC)
    builder.no_spawns = False
    builder.events += _EVENTS_PER_ENTRY * (builder.pieces + MAX_CHAIN)


def declare_hazard(builder: BoardBuilder, name: str) -> None:
    """Have enemies and bots keep off a terrain whose abilities hurt. Call it before the enemies are installed."""
    ranks, files = np.nonzero(builder.opening.terrain[name])
    if len(ranks):
        np.asarray(builder.tables[TerrainTile])["traits"][builder.geometry.tile(files, ranks)] |= HAZARD


def tiles_with(builder: BoardBuilder, trait: int) -> NDArray[np.bool_]:
    """Return whether each tile has the trait, by rank and then file."""
    if TerrainTile not in builder.tables:
        return np.zeros(builder.walls.shape, np.bool_)
    ranks, files = np.indices(builder.walls.shape)
    traits: NDArray[np.int8] = np.asarray(builder.tables[TerrainTile])["traits"][builder.geometry.tile(files, ranks)]
    return (traits & trait).astype(np.bool_)


TERRAIN = RuleSet(TerrainSettings, install, lambda start, settings: bool(settings.terrain), arrange)
