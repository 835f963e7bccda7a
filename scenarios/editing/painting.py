"""Turns what is done on the board, such as a stroke of a brush, into an edit of the scenario's keys."""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.scenarios.editing.edits import Table, as_written, value_at
from rogueboard.scenarios.editing.grid import Cell, board_changes
from rogueboard.scenarios.editing.level import Group, Level, bestiary, footprint
from rogueboard.scenarios.editing.zones import Zones, redrawn, zone_cells
from rogueboard.systems.board.geometry import file_name, tile_name
from rogueboard.systems.board.start_position import FLOOR, WALL
from rogueboard.systems.enemies.spawn_areas import AREA_KEYS


class Tool(Enum):
    """What a brush does."""

    SELECT = auto()
    ERASE = auto()
    PICK = auto()
    WALL = auto()
    TERRAIN = auto()
    PIECE = auto()
    ENEMY = auto()
    REACH = auto()
    PROTECT = auto()
    SLAY = auto()
    ZONE = auto()  # Redraws the area of the selected group


@dataclass(frozen=True)
class Brush:
    """A tool, with the `name` of its terrain or enemy type, or the letter of its piece."""

    tool: Tool
    name: str = ""


def brush_at(level: Level, cell: Cell, turn: int) -> Brush:
    """Return the brush that paints the topmost thing on a tile. For plain floor, that is the eraser."""
    if found := level.enemy_at(cell, turn):
        return Brush(Tool.ENEMY, found[0].enemy)
    if cell in level.pieces:
        return Brush(Tool.PIECE, level.pieces[cell])
    if cell in level.reach:
        return Brush(Tool.REACH)
    if cell in level.terrain_at:
        return Brush(Tool.TERRAIN, level.terrain_at[cell])
    return Brush(Tool.WALL if cell in level.walls else Tool.ERASE)


class Draft:
    """Changes to a level's board that will be one edit. `turn` is that of the wave which is being painted.

    `copied` are the types that painting has copied in from the bestiary. One goes again with its last enemy.
    """

    def __init__(self, level: Level, turn: int = 0, copied: Set[str] = frozenset()) -> None:
        self.level, self.turn, self._copied, self._grid = level, turn, copied, level.grid
        self._keys: dict[KeyPath, Any] = {}
        written = as_written(level.values["spawn"]) if level.groups else []
        self._spawns: dict[int, Table] = dict(enumerate(written, 1))  # By their numbers before the edit
        self._counts = {group.number: group.count for group in level.groups}
        self._added: list[Table] = []
        self._old_zones: dict[KeyPath, Zones] = {
            ("terrain", name, "zone"): it.zone for name, it in level.terrain.items()
        }
        self._old_zones["goal", "reach"] = level.settings.goal and level.settings.goal.reach
        self._zones = {key: zone_cells(zones) for key, zones in self._old_zones.items()}
        self._reach = self._zones["goal", "reach"]
        self._protect = set(level.protect)

    def paint(self, brush: Brush, cells: Collection[Cell]) -> "Draft":
        """Use a brush on the tiles. An enemy's brush puts one enemy on a single tile, or makes them its zone."""
        level, first = self.level, next(iter(cells))
        match brush.tool:
            case Tool.ERASE:
                self._erase(cells)
            case Tool.ENEMY:
                self._add_enemy(brush.name, set(cells))
            case Tool.REACH:
                _toggle(self._reach, set(cells), first in level.reach)
            case Tool.PROTECT:
                _toggle(self._protect, level.pieces.keys() & cells, first in level.protect)
            case Tool.SLAY if found := level.enemy_at(first, self.turn):
                undone = True if level.inherited(("goal", "slay")) is not None else None
                self._keys["goal", "slay"] = undone if found[0].enemy == level.target else found[0].enemy
            case Tool.PIECE if brush.name in "Kk":
                kings = [cell for cell, letter in level.pieces.items() if letter == brush.name]
                last = list(cells)[-1]
                if len(kings) == 1:
                    self._shift(brush, kings[0], last)
                else:
                    self._lay(brush, [last])
            case Tool.WALL | Tool.TERRAIN | Tool.PIECE:
                self._lay(brush, cells)
        return self

    def move(self, start: Cell, end: Cell) -> "Draft":
        """Move the topmost thing on a tile to another. An enemy of a zone is given that exact tile."""
        level, brush = self.level, brush_at(self.level, start, self.turn)
        if start == end or brush.tool is Tool.ERASE:
            return self
        if found := level.enemy_at(start, self.turn):
            group, place = found
            corner = self._make_room((place[0] + end[0] - start[0], place[1] + end[1] - start[1]), group)
            if group.count == 1:
                self._set_area(group, "tile", tile_name(*corner))
            else:
                self._counts[group.number] -= 1
                self._added.append(_spawn_table(group.enemy, "tile", tile_name(*corner), group.turn))
        elif brush.tool is Tool.REACH:
            self._reach.symmetric_difference_update({start} | ({end} - self._reach))
        else:
            self._shift(brush, start, end)
        return self

    def set_zone(self, group: Group, cells: Set[Cell]) -> "Draft":
        """Make these tiles the area in which a group appears."""
        if len(cells) == 1 and group.count == 1:
            self._set_area(group, "tile", tile_name(*self._make_room(min(cells), group)))
        else:
            self._set_area(group, "zone", redrawn(None, cells))
        return self

    def set_count(self, group: Group, count: int) -> "Draft":
        """Give a group so many enemies. Several cannot share an exact tile, so they get the tiles around it."""
        self._counts[group.number] = count
        if group.is_exact and count > 1 and group.area:
            around = {cell for x, y in group.area for cell in footprint((x - 1, y - 1), (3, 3))}
            self._set_area(group, "zone", redrawn(None, set(filter(self._grid.contains, around))))
        return self

    def retime(self, groups: Iterable[Group], turn: int) -> "Draft":
        """Make the groups arrive at that turn."""
        for group in groups:
            self._spawns[group.number]["turn"] = turn or None
        return self

    def resize(self, width: int, height: int, at_bottom_left: bool = False) -> "Draft":
        """Grow or cut the board at its top right, or at its bottom left. What lay wholly beyond it is removed."""
        level, old = self.level, self._grid
        grid = self._grid = old.resized(width, height, at_bottom_left)
        dx, dy = (grid.width - old.width, grid.height - old.height) if at_bottom_left else (0, 0)

        def moved(cells: Iterable[Cell]) -> set[Cell]:
            return set(filter(grid.contains, ((x + dx, y + dy) for x, y in cells)))

        army = [zone_cells(table.zone) for table in level.settings.army]
        if any(len(moved(zone)) < len(zone) for zone in army):
            self._grid = old.painted(level.army).resized(width, height, at_bottom_left)
            self._keys["army",] = []
        elif dx or dy:
            self._keys |= {("army", str(n), "zone"): redrawn(None, moved(zone)) for n, zone in enumerate(army, 1)}
        self._zones = {key: moved(cells) for key, cells in self._zones.items()}
        self._reach, self._protect = self._zones["goal", "reach"], moved(self._protect)
        if (dx or dy) and (runner := moved(zone_cells(level.settings.goal and level.settings.goal.piece))):
            self._keys["goal", "piece"] = tile_name(*min(runner))
        for group in level.groups:
            self._fit_area(group, moved(group.area))
        return self

    def _fit_area(self, group: Group, area: Set[Cell]) -> None:
        """Give a group these tiles, with the keys that it or its type uses. The default area follows the board."""
        table, kind = self._spawns[group.number], self.level.enemies.get(group.enemy)
        keys = table.keys() & AREA_KEYS or [key for key in AREA_KEYS if kind and getattr(kind.spawn, key)]
        if area == group.area or not keys:
            return
        if not area or (group.is_exact and len(area) < len(group.area)):
            self._counts[group.number] = 0
            return
        written = self.level.settings.spawn[group.number - 1]
        values: Table = {
            "tile": tile_name(*min(area)),
            "zone": redrawn(written.zone, area),
            "lane": file_name(min(area)[0]),
            "ranks": sorted({y + 1 for _, y in area}),
        }
        if written.ranks and set(written.ranks) == set(values["ranks"]):
            values["ranks"] = written.ranks  # In the designer's own order
        table |= {key: values[key] for key in keys}

    def changes(self) -> dict[KeyPath, Any]:
        """Return the edit. Raises ScenarioError."""
        level, changes = self.level, dict(self._keys)
        changes |= {tuple(key.split(".")): value for key, value in board_changes(level.source, self._grid).items()}
        for key, cells in self._zones.items():
            if cells != zone_cells(old := self._old_zones[key]):
                changes[key] = redrawn(old and value_at(level.values, key), cells) or self._no_tiles(key)
        if self._protect != level.protect:
            tiles = [tile_name(*cell) for cell in sorted(self._protect)]
            changes["goal", "protect"] = tiles or self._no_tiles(("goal", "protect"))
        spawns = as_written([*filter(None, map(self._counted, level.groups)), *self._added])
        if spawns != (as_written(level.values["spawn"]) if level.groups else []):
            changes["spawn",] = spawns
            changes |= self._enemy_tables({str(table.get("enemy", "grunt")) for table in spawns})
        return changes

    def _no_tiles(self, key: KeyPath) -> list[str] | None:
        """Return the value with which a key names no tile. It is removed, unless that would leave another meaning."""
        needs_zone = key[0] == "terrain" and not self.level.terrain[key[1]].symbol
        return [] if needs_zone or self.level.inherited(key) is not None else None

    def _counted(self, group: Group) -> Table | None:
        """Return a group's table with its new count, or None if it has lost its last enemy."""
        table, count = self._spawns[group.number], self._counts[group.number]
        if count == group.count:
            return table or {"enemy": group.enemy}
        return table | {"count": count} if count > 0 else None

    def _enemy_tables(self, spawned: Set[str]) -> dict[KeyPath, Any]:
        """Return the edit that copies in each spawned type of the bestiary, and drops a copy that is not needed."""
        level, changes = self.level, dict[KeyPath, Any]()
        others = repr([level.values.get(key) for key in ("goal", "ability", "mods")])  # These may name a type too.
        gone = {group.enemy for group in level.groups if repr(group.enemy) not in others} - set(spawned)
        for name, table in bestiary().items():
            if name in spawned and name not in level.settings.enemy and name != "grunt":
                changes["enemy", name] = table
            elif name in gone and name in self._copied and value_at(level.own, ("enemy", name)) == table:
                changes["enemy", name] = None
        return changes

    def _lay(self, brush: Brush, cells: Collection[Cell]) -> None:
        """Put a wall, terrain or a piece on the tiles, in place of whatever cannot share them with it."""
        terrain = self.level.terrain[brush.name] if brush.tool is Tool.TERRAIN else None
        if not terrain or terrain.blocks or terrain.deadly:
            self._remove_exact_enemies(cells, 0 if brush.tool is Tool.PIECE else None)
        if brush.tool is Tool.WALL:
            self._reach.difference_update(cells)
        if brush.tool is not Tool.PIECE:
            self._clear_terrain_zones(cells)
        if terrain and not terrain.symbol:
            self._zones["terrain", brush.name, "zone"].update(cells)
        self._draw(cells, (terrain.symbol or FLOOR) if terrain else brush.name or WALL)

    def _shift(self, brush: Brush, start: Cell, end: Cell) -> None:
        """Move a wall, terrain or a piece. The goals that name a piece by its tile follow it."""
        self._draw([start], FLOOR)
        if brush.tool is Tool.TERRAIN:
            self._clear_terrain_zones([start])
        self._lay(brush, [end])
        if brush.tool is Tool.PIECE and start in self.level.protect:
            self._protect.add(end)
        if brush.tool is Tool.PIECE and value_at(self.level.values, ("goal", "piece")) == tile_name(*start):
            self._keys["goal", "piece"] = tile_name(*end)

    def _draw(self, cells: Collection[Cell], character: str) -> None:
        """Put a character on the tiles. An [[army]] would only shift aside, so its pieces are drawn in first."""
        if not self.level.army.keys().isdisjoint(cells) and ("army",) not in self._keys:
            self._grid, self._keys["army",] = self._grid.painted(self.level.army), []
        if not (character.isupper() and character in self.level.letters):
            self._protect.difference_update(cells)
        self._grid = self._grid.painted(dict.fromkeys(cells, character))

    def _erase(self, cells: Iterable[Cell]) -> None:
        """Remove the topmost thing from each tile."""
        level, enemies, bare = self.level, set(), []
        for cell in cells:
            if found := level.enemy_at(cell, self.turn):
                enemies.add((found[0].number, found[1]))
            elif cell in level.reach and cell not in level.pieces:
                self._reach.discard(cell)
            else:
                bare.append(cell)
        for number, _ in enemies:
            self._counts[number] -= 1
        self._clear_terrain_zones(set(bare) - level.pieces.keys())
        self._draw(bare, FLOOR)

    def _clear_terrain_zones(self, cells: Collection[Cell]) -> None:
        for name in self.level.terrain:
            self._zones["terrain", name, "zone"].difference_update(cells)

    def _remove_exact_enemies(self, cells: Collection[Cell], turn: int | None, spared: int = 0) -> None:
        """Remove the enemies that are given one of these tiles, in one wave or in all, except one group's."""
        for group in self.level.groups:
            is_in_way = group.is_exact and turn in (None, group.turn) and not group.area.isdisjoint(cells)
            if is_in_way and group.number != spared:
                self._counts[group.number] = 0

    def _add_enemy(self, name: str, cells: Set[Cell]) -> None:
        """Add an enemy on one tile, or to a zone. The same zone again adds one more to its group."""
        level = self.level
        width, height = level.enemies[name].size if name in level.enemies else (1, 1)
        same = [g for g in level.groups if (g.enemy, g.turn) == (name, self.turn)]
        if len(cells) > 1 and (group := next((g for g in same if g.area == cells and not g.is_exact), None)):
            self._counts[group.number] += 1
        elif len(cells) > 1:
            self._added.append(_spawn_table(name, "zone", redrawn(None, cells), self.turn))
        elif not any(group.is_exact and group.places == tuple(cells) for group in same):
            new = Group(0, name, 1, self.turn, (width, height), "", frozenset(), (), True)
            self._added.append(_spawn_table(name, "tile", tile_name(*self._make_room(min(cells), new)), self.turn))

    def _make_room(self, corner: Cell, group: Group) -> Cell:
        """Clear a place for one of a group's enemies, as near to that corner as fits on the board, and return it."""
        level, grid = self.level, self._grid
        x, y = min(corner[0], grid.width - group.size[0]), min(corner[1], grid.height - group.size[1])
        corner = max(0, x), max(0, y)
        body = list(filter(grid.contains, footprint(corner, group.size)))
        self._remove_exact_enemies(body, group.turn, group.number)
        ground = {cell: level.terrain[name] for cell in body if (name := level.terrain_at.get(cell))}
        unfit = [cell for cell, table in ground.items() if table.blocks or table.deadly]
        self._clear_terrain_zones(unfit)
        pieces = [] if group.turn else level.pieces.keys() & body
        self._draw([*unfit, *level.walls.intersection(body), *pieces], FLOOR)
        return corner

    def _set_area(self, group: Group, key: str, value: Any) -> None:
        """Replace a group's area."""
        self._spawns[group.number] |= dict.fromkeys(self._spawns[group.number].keys() & AREA_KEYS) | {key: value}


def _spawn_table(enemy: str, area_key: str, area: Any, turn: int) -> Table:
    return {"enemy": enemy, area_key: area, "turn": turn or None}


def _toggle(marked: set[Cell], cells: Set[Cell], is_marked: bool) -> None:
    """Unmark the tiles if the first of them was marked, and otherwise mark them."""
    (marked.difference_update if is_marked else marked.update)(cells)
