"""Spawn areas: the tiles at which an enemy may appear."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.geometry import Geometry, file_name, file_number
from rogueboard.systems.board.settings import BoardSettings, SettingError, as_setting_error
from rogueboard.systems.enemies.settings import AreaTable, EnemySettings

Mask = NDArray[np.bool_]  # By rank, then file
Tiles = NDArray[np.intp]

AREA_KEYS = ("tile", "zone", "lane", "ranks")
_BACK_RANKS = 3


def resolve_area(area: AreaTable, default: AreaTable | None, board: Geometry, key: str) -> str:
    """Fill in an area that is left out, and answer with the key that says where it is."""
    given = [name for name in AREA_KEYS if getattr(area, name) is not None]
    if len(given) > 1 and given != ["lane", "ranks"]:
        raise SettingError(f"{key}.{given[1]}", f"give {given[0]} or {given[1]}, not both")
    if default and not given:
        for name in AREA_KEYS:
            setattr(area, name, getattr(default, name))
    elif given in ([], ["lane"]):
        area.ranks = list(range(max(1, board.height - _BACK_RANKS + 1), board.height + 1))
    return f"{key}.{given[0]}" if given else key


def describe_area(area: AreaTable) -> str:
    if area.ranks is None:
        return area.tile or (area.zone if isinstance(area.zone, str) else " and ".join(area.zone or ()))
    ranks = f"rank{'s' * (len(area.ranks) > 1)} {', '.join(map(str, area.ranks))}"
    return f"lane {area.lane}, {ranks}" if area.lane else ranks


def footprint_mask(floor: Mask, width: int, height: int) -> Mask:
    """The lower left corners of the footprints that lie wholly on the floor."""
    if width == height == 1:
        return floor
    padded = np.pad(floor, ((0, height - 1), (0, width - 1)))
    ranks, files = floor.shape
    rows = np.logical_and.reduce([padded[:, x : x + files] for x in range(width)])
    return np.asarray(np.logical_and.reduce([rows[y : y + ranks] for y in range(height)]))


def spawn_points(area: AreaTable, size: list[int], fits: Mask, board: Geometry, key: str) -> Tiles:
    """The tiles at which a footprint lies wholly inside the area. `fits` says where it is clear of walls."""
    if area.ranks and (rank := max(area.ranks)) > board.height:
        raise SettingError(re.sub("lane$", "ranks", key), f"there is no rank {rank}; the board has {board.height}")
    with as_setting_error(key):
        if area.tile is not None:
            x, y = board.read_tile(area.tile)
            return np.array([board.tile(x, y)] * bool(fits[y, x]), np.intp)
        zones = [area.zone] if isinstance(area.zone, str) else area.zone or ()
        rectangles = [*map(board.read_zone, zones), *((range(board.width), range(r - 1, r)) for r in area.ranks or ())]
        mask, left, bottom = _mask(rectangles)
        ranks, files = np.nonzero(footprint_mask(mask, *size) & fits[bottom:, left:][: len(mask), : mask.shape[1]])
        tiles = board.tile(files + left, ranks + bottom)
        return tiles if area.lane is None else tiles[files + left == _lane(area.lane, board)]


def _mask(rectangles: list[tuple[range, range]]) -> tuple[Mask, int, int]:
    """Their union, cropped to what they span, and its lower left file and rank."""
    all_files, all_ranks = zip(*rectangles, strict=True)
    left, bottom = min(files.start for files in all_files), min(ranks.start for ranks in all_ranks)
    mask = np.zeros((max(r.stop for r in all_ranks) - bottom, max(f.stop for f in all_files) - left), bool)
    for files, ranks in rectangles:
        mask[ranks.start - bottom : ranks.stop - bottom, files.start - left : files.stop - left] = True
    return mask, left, bottom


def _lane(name: str, board: Geometry) -> int:
    if not re.fullmatch("[a-z]{1,2}", name) or file_number(name) >= board.width:
        raise ValueError(f"{name!r} is not a file of this board; they run from a to {file_name(board.width - 1)}")
    return file_number(name)


def footprint(size: list[int], board: Geometry) -> list[int]:
    return [y * board.stride + x for y in range(size[1]) for x in range(size[0])]


def pack_footprints(candidates: Iterator[int], body: list[int], count: int, taken: set[int]) -> list[int]:
    """Take the next free footprints, up to `count` of them."""
    placed = []
    for tile in islice((tile for tile in candidates if taken.isdisjoint(tile + part for part in body)), count):
        taken.update(tile + part for part in body)
        placed.append(tile)
    return placed


def list_spawn_areas(plan: BoardBuilder, settings: BoardSettings, most: int) -> list[tuple[str, list[tuple[int, int]]]]:
    """For each of the first spawns of an installed plan: its area in words, and the tiles that it can cover."""
    assert isinstance(settings, EnemySettings)
    board, found = plan.geometry, []
    for table in settings.spawn[:most]:
        size = settings.enemy[table.enemy].size
        corners = spawn_points(table, size, footprint_mask(~plan.walls, *size), board, "spawn")
        files, ranks = board.xy(np.unique(corners[:, None] + footprint(size, board)))
        found.append((describe_area(table), list(zip(files.tolist(), ranks.tolist(), strict=True))))
    return found
