"""Spawn areas: the tiles at which an enemy may appear."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.geometry import Geometry, file_name, file_number
from rogueboard.systems.board.settings import BoardSettings, SettingError, as_setting_error
from rogueboard.systems.enemies.settings import AreaTable, EnemySettings
from rogueboard.systems.terrain.components import HAZARD
from rogueboard.systems.terrain.install import tiles_with

Mask = NDArray[np.bool_]  # By rank, then file
Tiles = NDArray[np.intp]

AREA_KEYS = ("tile", "zone", "lane", "ranks")
_BACK_RANKS = 3  # The default area is this many ranks at the top.


def resolve_area(area: AreaTable, default: AreaTable | None, board: Geometry, key: str) -> str:
    """Check the area and fill in its defaults. Return the key to name in an error about it."""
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
    """Return the area in words, such as "lane c, ranks 6, 7, 8"."""
    if area.ranks is None:
        return area.tile or (area.zone if isinstance(area.zone, str) else " and ".join(area.zone or ()))
    noun = "ranks" if len(area.ranks) > 1 else "rank"
    ranks = f"{noun} {', '.join(map(str, area.ranks))}"
    return f"lane {area.lane}, {ranks}" if area.lane else ranks


def footprint_mask(floor: Mask, width: int, height: int) -> Mask:
    """Return a mask of the lower left corners of the footprints that lie wholly on the floor."""
    if width == height == 1:
        return floor
    padded = np.pad(floor, ((0, height - 1), (0, width - 1)))
    ranks, files = floor.shape
    rows = np.logical_and.reduce([padded[:, x : x + files] for x in range(width)])
    return np.asarray(np.logical_and.reduce([rows[y : y + ranks] for y in range(height)]))


def safe_footprints(builder: BoardBuilder, size: Sequence[int]) -> Mask:
    """Return a mask of the lower left corners of the footprints that cover neither a wall nor a hazard."""
    return footprint_mask(~builder.walls & ~tiles_with(builder, HAZARD), *size)


def spawn_points(area: AreaTable, size: list[int], fits: Mask, board: Geometry, key: str) -> Tiles:
    """Return the tiles at which a footprint lies wholly inside the area. `fits` says where it is clear of walls."""
    if area.ranks and (rank := max(area.ranks)) > board.height:
        raise SettingError(re.sub("lane$", "ranks", key), f"there is no rank {rank}; the board has {board.height}")
    with as_setting_error(key):
        if area.tile is not None:
            x, y = board.read_tile(area.tile)
            return np.array([board.tile(x, y)] if fits[y, x] else [], np.intp)
        zones = [area.zone] if isinstance(area.zone, str) else area.zone or ()
        rectangles = [board.read_zone(zone) for zone in zones]
        rectangles += [(range(board.width), range(rank - 1, rank)) for rank in area.ranks or ()]
        mask, left, bottom = _union_mask(rectangles)
        height, width = mask.shape
        clear_of_walls = fits[bottom : bottom + height, left : left + width]
        ranks, files = np.nonzero(footprint_mask(mask, *size) & clear_of_walls)
        tiles = board.tile(files + left, ranks + bottom)
        return tiles if area.lane is None else tiles[files + left == _read_lane(area.lane, board)]


def _union_mask(rectangles: list[tuple[range, range]]) -> tuple[Mask, int, int]:
    """Return the union of the rectangles, cropped to what they span, with its lower left file and rank."""
    all_files, all_ranks = zip(*rectangles, strict=True)
    left, bottom = min(files.start for files in all_files), min(ranks.start for ranks in all_ranks)
    mask = np.zeros((max(r.stop for r in all_ranks) - bottom, max(f.stop for f in all_files) - left), bool)
    for files, ranks in rectangles:
        mask[ranks.start - bottom : ranks.stop - bottom, files.start - left : files.stop - left] = True
    return mask, left, bottom


def _read_lane(name: str, board: Geometry) -> int:
    """Return the number of the file with that letter. Raises ValueError if the board has no such file."""
    if not re.fullmatch("[a-z]{1,2}", name) or file_number(name) >= board.width:
        raise ValueError(f"{name!r} is not a file of this board; they run from a to {file_name(board.width - 1)}")
    return file_number(name)


def footprint(size: list[int], board: Geometry) -> list[int]:
    """Return the offset of each tile of a footprint from its lower left corner."""
    return [y * board.stride + x for y in range(size[1]) for x in range(size[0])]


def pack_footprints(candidates: Iterator[int], body: list[int], count: int, taken: set[int]) -> list[int]:
    """Return the next `count` candidates whose footprints are free, or fewer, and add those to `taken`."""
    placed = []
    free = (tile for tile in candidates if taken.isdisjoint(tile + part for part in body))
    for tile in islice(free, count):
        taken.update(tile + part for part in body)
        placed.append(tile)
    return placed


def list_spawn_areas(
    builder: BoardBuilder, settings: BoardSettings, limit: int
) -> list[tuple[str, list[tuple[int, int]]]]:
    """Return the area in words, and the cells that it can cover, for each of a level's first `limit` spawns."""
    assert isinstance(settings, EnemySettings)
    board, found = builder.geometry, []
    for table in settings.spawn[:limit]:
        size = settings.enemy[table.enemy].size
        fits = footprint_mask(~builder.walls, *size) if table.tile else safe_footprints(builder, size)
        corners = spawn_points(table, size, fits, board, "spawn")
        files, ranks = board.xy(np.unique(corners[:, None] + footprint(size, board)))
        found.append((describe_area(table), list(zip(files.tolist(), ranks.tolist(), strict=True))))
    return found
