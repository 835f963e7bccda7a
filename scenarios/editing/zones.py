"""Converts between sets of tiles and zones, which are tiles like "e4" and rectangles like "a6:h8"."""

from collections.abc import Set
from contextlib import suppress
from itertools import product

from rogueboard.scenarios.editing.grid import Cell, Grid
from rogueboard.systems.board.geometry import Geometry, tile_name
from rogueboard.systems.board.settings import MAX_SIDE
from rogueboard.systems.goals.settings import listed

Zones = str | list[str] | None

_ANY_BOARD = Geometry(MAX_SIDE, MAX_SIDE, 0)


def rectangle(corner: Cell, opposite: Cell) -> set[Cell]:
    """Return the tiles of the rectangle that has these two corners."""
    files, ranks = (range(min(ends), max(ends) + 1) for ends in zip(corner, opposite, strict=True))
    return set(product(files, ranks))


def zone_cells(zones: Zones, grid: Grid | None = None) -> set[Cell]:
    """Return the tiles of the zones that are well formed, or only those on the `grid`."""
    cells: set[Cell] = set()
    for zone in listed(zones):
        with suppress(ValueError):
            cells.update(product(*_ANY_BOARD.read_zone(zone)))
    return set(filter(grid.contains, cells)) if grid else cells


def zone_names(cells: Set[Cell]) -> list[str]:
    """Return a few rectangles that cover exactly these tiles."""
    left, names = set(cells), []
    for x, y in sorted(cells, key=lambda cell: cell[::-1]):
        if (x, y) in left:
            right, top = x, y
            while (right + 1, y) in left:
                right += 1
            while left >= rectangle((x, top + 1), (right, top + 1)):
                top += 1
            left -= rectangle((x, y), (right, top))
            names.append(":".join(dict.fromkeys((tile_name(x, y), tile_name(right, top)))))
    return names


def redrawn(zones: Zones, cells: Set[Cell]) -> str | list[str]:
    """Return zones that cover exactly these tiles. Any of the old ones that still fits is kept as it was written."""
    kept = [zone for zone in listed(zones) if (covered := zone_cells(zone)) and covered <= cells]
    fresh = zone_names(cells)
    names = min(kept + zone_names(cells - zone_cells(kept)), fresh, key=len)
    return names[0] if len(names) == 1 and not isinstance(zones, list) else names
