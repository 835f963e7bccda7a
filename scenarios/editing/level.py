"""`Level`: what the editor shows of a scenario's text. It leaves out invalid values, so any file can be shown."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from pydantic import ValidationError

from rogueboard.scenarios import modes, view
from rogueboard.scenarios.config.resolve import KeyPath, ScenarioSource
from rogueboard.scenarios.config.rule_sets import settings_model
from rogueboard.scenarios.config.stock import add_stock, stock_tables
from rogueboard.scenarios.config.toml_io import parse_toml
from rogueboard.scenarios.editing.edits import Table, edited_text, source_of, value_at
from rogueboard.scenarios.editing.grid import Cell, Grid, piece_letters
from rogueboard.scenarios.editing.toml_text import inline
from rogueboard.scenarios.editing.zones import zone_cells
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.mods import content as mod_content
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import FLOOR, WALL, read_start_position
from rogueboard.systems.enemies import spawn_areas
from rogueboard.systems.enemies.install import default_look
from rogueboard.systems.enemies.settings import EnemyTable, SpawnTable
from rogueboard.systems.terrain.mechanic import terrain_traits
from rogueboard.systems.terrain.settings import MAX_TERRAINS, TerrainTable

BESTIARY = "enemies/bestiary"

_SHOWN_KEYS = "title", "theme", "scenery", "board", "piece", "army", "terrain", "enemy", "spawn", "goal", "mods"
_MAX_REPAIRS = 8


@dataclass(frozen=True)
class Group:
    """The enemies of one [[spawn]] table, whose `number` counts from 1.

    `places` has the lower left tile of each. Unless it `is_exact`, they are only an example of where they may appear.
    """

    number: int
    enemy: str
    count: int
    turn: int
    size: tuple[int, int]
    where: str
    area: frozenset[Cell]
    places: tuple[Cell, ...]
    is_exact: bool


def footprint(corner: Cell, size: Iterable[int]) -> list[Cell]:
    """Return the tiles that a unit of that size covers, from its lower left one."""
    return [(corner[0] + dx, corner[1] + dy) for dx, dy in product(*map(range, size))]


@cache
def bestiary() -> dict[str, Table]:
    """Return the tables of the enemy types that a level must define or inherit before it can spawn them."""
    return dict(ScenarioSource.read(BESTIARY).values["enemy"])


class Level:
    """A scenario's text, with its board, pieces, enemies and goals.

    `own` are the file's own values, and None if it is not valid TOML. `values` include the inherited ones.
    `enemies` and `terrain` have every kind that can be painted, and not only those in use.
    """

    def __init__(self, text: str, path: Path) -> None:
        self.text, self.path = text, path
        self.own: Table | None = None
        self.source = ScenarioSource(str(path))
        self.lacks_files = False  # Whether a picture, or a file that it extends, cannot be read
        with suppress(ScenarioError):
            self.own = parse_toml(str(path), text)
            self.source, self.lacks_files = _readable_source(text, path, self.own)
        self.values = self.source.values
        self.has_board = self.own is not None and modes.mode_of_source(self.source) is modes.BOARD
        self.settings = _valid_settings(self.values)
        self.grid, self.letters = Grid.of(self.values), piece_letters(self.values)
        self.enemies = self._read_enemies()
        self.terrain: dict[str, TerrainTable] = self.settings.terrain
        self.walls: set[Cell] = set()
        self.pieces: dict[Cell, str] = {}  # By letter, which is small for Black's
        self.terrain_at: dict[Cell, str] = {}
        self.strays: dict[Cell, str] = {}  # The characters that mean nothing
        self._read_tiles()
        self.army = self._read_army()  # The pieces that [[army]] tables place
        self.pieces |= self.army
        goal = self.settings.goal
        self.reach = zone_cells(goal and goal.reach, self.grid)
        self.protect = zone_cells(goal and goal.protect, self.grid)
        self.target = goal.slay if goal and isinstance(goal.slay, str) else ""
        self.groups = self._read_groups()

    @property
    def title(self) -> str:
        return str(self.settings.title) if "title" in self.values else self.path.stem

    @property
    def waves(self) -> list[int]:
        """The turns at which enemies arrive, with 0 for the start."""
        return sorted({0, *(group.turn for group in self.groups)})

    @cached_property
    def occupants(self) -> dict[Cell, list[tuple[Group, Cell]]]:
        """Each enemy that is shown on a tile, as its group and its lower left tile."""
        found: dict[Cell, list[tuple[Group, Cell]]] = {}
        for group in self.groups:
            for place in group.places:
                for cell in footprint(place, group.size):
                    found.setdefault(cell, []).append((group, place))
        return found

    def enemy_at(self, cell: Cell, turn: int) -> tuple[Group, Cell] | None:
        """Return the enemy on a tile. Of several, it is the one that arrives at that turn."""
        return min(self.occupants.get(cell, ()), key=lambda found: found[0].turn != turn, default=None)

    def enemy_name(self, kind: str) -> str:
        """Return what players call an enemy type."""
        return (self.enemies[kind].name if kind in self.enemies else None) or kind

    def is_own(self, key: KeyPath) -> bool:
        """Return whether the file itself gives the key."""
        return value_at(self.own, key) is not None

    def inherited(self, key: KeyPath) -> Any:
        """Return the value that the key would have if the file left it out, or None."""
        return value_at(self._parent_values, key)

    @cached_property
    def _parent_values(self) -> Table:
        with suppress(ScenarioError):
            if parent := value_at(self.own, ("extends",)):
                return source_of(f"extends = {inline(parent)}", self.path).values
        return {}

    @cached_property
    def scenery(self) -> view.BoardInfo:
        """What a renderer needs to choose the sprites. It has no walls and no terrain on any tile."""
        settings = self.settings
        looks = {name: table.look or "" for name, table in settings.piece.items()}
        return view.BoardInfo(
            title=self.title,
            description="",
            goal="",
            width=self.grid.width,
            height=self.grid.height,
            max_turns=None,
            walls=(),
            enemies={},
            theme=settings.theme,
            scenery=settings.scenery.model_dump(exclude_none=True) if settings.scenery else {},
            pieces={name: view.PieceType(letter, "", 0, looks.get(name, "")) for letter, name in self.letters.items()},
            terrain={name: _terrain_view(name, table) for name, table in self.terrain.items()},
        )

    def _read_enemies(self) -> dict[str, EnemyTable]:
        """Return the level's own types and the built-in ones, each with its look."""
        built_in = _built_in_enemies()
        own = {name: table for name, table in self.settings.enemy.items() if name not in built_in}
        for name, table in self.settings.enemy.items():
            table.look = table.look or default_look(name, table)
        return own | built_in | dict(self.settings.enemy)

    def _read_tiles(self) -> None:
        """Sort the grid's characters into walls, terrain and pieces, and add the terrain that lies in zones."""
        symbols = {table.symbol: name for name, table in self.terrain.items()}
        for cell, character in self.grid.drawn():
            if character == WALL:
                self.walls.add(cell)
            elif character in symbols:
                self.terrain_at[cell] = symbols[character]
            else:
                (self.pieces if character.upper() in self.letters else self.strays)[cell] = character
        for name, table in self.terrain.items():
            self.terrain_at |= dict.fromkeys(zone_cells(table.zone, self.grid) - self.walls, name)

    def _read_army(self) -> dict[Cell, str]:
        """Return the pieces that are not drawn but spread over zones."""
        with suppress(SettingError):
            if self.settings.army:
                cells = read_start_position(self.settings, self.settings.terrain_symbols()).cells
                found = {(x, y): str(cells[y, x]) for y, x in np.argwhere(np.char.isupper(cells)).tolist()}
                return {
                    cell: it for cell, it in found.items() if self.grid.contains(cell) and self.grid.at(cell) == FLOOR
                }
        return {}

    def _read_groups(self) -> list[Group]:
        """Return a group for each [[spawn]] table. Exact tiles are taken first, and examples keep off them."""
        floor = np.ones((self.grid.height, self.grid.width), np.bool_)
        unsafe = (cell for cell, name in self.terrain_at.items() if _is_avoided(self.terrain[name]))
        for x, y in (*self.walls, *self.pieces, *unsafe):
            floor[y, x] = False
        taken: dict[Cell, int] = {}
        tables = sorted(enumerate(self.settings.spawn, 1), key=lambda entry: (entry[1].tile is None, entry[1].turn))
        groups = [self._read_group(number, table, floor, taken) for number, table in tables]
        return sorted(groups, key=lambda group: group.number)

    def _read_group(self, number: int, table: SpawnTable, floor: spawn_areas.Mask, taken: dict[Cell, int]) -> Group:
        """Return one table's group, and note its turn in `taken` on the tiles of its enemies."""
        name = next((known for known in self.enemies if known.casefold() == table.enemy.casefold()), table.enemy)
        kind, board = self.enemies.get(name, self.enemies["grunt"]), Geometry(self.grid.width, self.grid.height, 0)
        size, area, candidates = (kind.size[0], kind.size[1]), [], []
        with suppress(SettingError):
            usual = kind.spawn.model_copy()
            spawn_areas.resolve_area(usual, None, board, "")
            spawn_areas.resolve_area(table, usual, board, "")
            area = _cells(spawn_areas.spawn_points(table, [1, 1], np.ones_like(floor), board, ""), board)
            if table.tile is None:
                fits = spawn_areas.footprint_mask(floor, *size)
                corners = spawn_areas.spawn_points(table, kind.size, fits, board, "")
                candidates = _cells(_shuffled(corners, board, f"{name} {table.turn}"), board)
        places = area[: table.count] if table.tile else []
        for may_overlap in False, True:  # An enemy of another wave is covered only if there is no other room.
            for corner in candidates:
                if len(places) == table.count:
                    break
                turns = [taken[cell] for cell in footprint(corner, size) if cell in taken]
                if not turns or (may_overlap and table.turn not in turns):
                    places.append(corner)
                    taken |= dict.fromkeys(footprint(corner, size), table.turn)
        if table.tile and area:
            area = footprint(area[0], size)
            taken |= dict.fromkeys(area, table.turn)
        where = spawn_areas.describe_area(table)
        return Group(
            number, name, table.count, table.turn, size, where, frozenset(area), tuple(places), bool(table.tile)
        )


def _readable_source(text: str, path: Path, own: Table) -> tuple[ScenarioSource, bool]:
    """Return the text's source, and whether a picture or its `extends` had to be left out of it."""
    for repairs in range(_MAX_REPAIRS):
        try:
            return source_of(text, path), repairs > 0
        except ScenarioError as error:
            key = tuple(error.issues[0].key.split("."))
            text = edited_text(text, {key if value_at(own, key) else ("extends",): None}, path)
    return ScenarioSource(str(path), deepcopy(own)), True


def _valid_settings(values: Table) -> Any:
    """Return the settings that a board shows, with all the built-in terrain and without any key that is invalid."""
    shown = deepcopy({key: values[key] for key in _SHOWN_KEYS if key in values})
    if isinstance(terrain := shown.setdefault("terrain", {}), dict):
        missing = [name for name in stock_tables("terrain") if name not in terrain]
        terrain |= {name: {} for name in missing[: max(0, MAX_TERRAINS - len(terrain))]}
        add_stock(shown)
        shown.pop("ability", None)
    for _ in range(_MAX_REPAIRS):
        try:
            settings = settings_model().model_validate(shown)
        except ValidationError as error:
            for table, key in [_innermost_key(shown, detail["loc"]) for detail in error.errors()]:
                table.pop(key, None)
        else:
            with suppress(ScenarioError, ValidationError):
                mod_content.add_content(settings)
            return settings
    return settings_model().model_validate({})


def _innermost_key(values: Table, location: tuple[int | str, ...]) -> tuple[Table, Any]:
    """Return the last table on the way to an error, and the key by which the way leaves it."""
    found: tuple[Table, Any] = values, None
    inner: Any = values
    for part in location:
        if isinstance(inner, dict) and part in inner:
            found = inner, part
        elif not (isinstance(inner, list) and isinstance(part, int)):
            break
        inner = inner[part]
    return found


@cache
def _built_in_enemies() -> dict[str, EnemyTable]:
    """Return the enemy types of the bestiary and the menagerie."""
    tables = {name: EnemyTable.model_validate(table) for name, table in (bestiary() | stock_tables("enemy")).items()}
    for name, table in tables.items():
        table.look = table.look or default_look(name, table)
    return tables


def _terrain_view(name: str, table: TerrainTable) -> view.Terrain:
    return view.Terrain(
        name=table.name or name,
        tiles=(),
        symbol=table.symbol or "",
        look=table.look or "",
        colour=table.colour or "",
        description=table.description or "",
        traits=terrain_traits(table.model_dump(exclude_none=True)),
        hazard=table.deadly,
        blocks=table.blocks,
        slippery=table.slippery,
    )


def _is_avoided(table: TerrainTable) -> bool:
    """Return whether no enemy should be shown on this terrain as an example."""
    return table.deadly or table.blocks or bool(table.abilities)


def _cells(tiles: spawn_areas.Tiles, board: Geometry) -> list[Cell]:
    files, ranks = board.xy(tiles)
    return list(zip(files.tolist(), ranks.tolist(), strict=True))


def _shuffled(tiles: spawn_areas.Tiles, board: Geometry, seed: str) -> spawn_areas.Tiles:
    """Return the tiles in an order that looks random, and that an edit elsewhere does not disturb."""
    files, ranks = board.xy(tiles)
    mixed = ((files << 8 | ranks) + crc32(seed.encode()) % 4096) * 40503 % 65537
    return tiles[np.argsort(mixed * mixed * mixed % 65537)]
