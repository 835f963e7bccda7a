"""Cuts a game down to the smallest position that still shows a flaw, and writes that as a scenario file."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
import tomlkit
from numpy.typing import NDArray

from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.text.messages import moves_made
from rogueboard.systems.board.geometry import TILE_PATTERN, tile_name, tile_xy
from rogueboard.systems.board.start_position import FLOOR, WALL, read_start_position
from rogueboard.systems.looks import is_picture
from rogueboard.systems.terrain.settings import TerrainSettings

Settings = dict[str, Any]
Test = Callable[[BoardScenario], bool]

_MAX_TRIALS = 120
_LEFT_OUT = {"army", "audit", "description", "expect", "scenery"}
_BRIEF = {"bots", "enemy", "rules"}
_TILE_KEYS = {"tile", "zone", "reach", "protect", "piece"}


@dataclass(frozen=True)
class Draft:
    """A scenario with its board as a grid of characters, by rank and then file, and its [[spawn]] tables."""

    rest: Settings
    cells: NDArray[np.str_]
    spawns: list[Settings]

    def settings(self) -> Settings:
        """Return the settings of the whole scenario, without the enemy types that nothing names."""
        board, (height, width) = dict(self.rest["board"]), self.cells.shape
        ranks = ["".join(rank) for rank in self.cells[::-1]]
        if "fen" in board and np.char.islower(self.cells).any():  # A picture cannot say who moves first.
            placement = re.sub(r"\.+", lambda empty: str(len(empty[0])), "/".join(ranks))
            board["fen"] = re.sub(r"^[^\s\[]+", placement, board["fen"].strip())
        else:
            board.pop("fen", None)
            board["layout"] = "".join(f"{' '.join(rank)}\n" for rank in ranks)
        found = self.rest | {"board": board | {"width": width, "height": height}}
        if "spawn" in found:
            named = {table["enemy"] for table in self.spawns}
            keeps_all = "ability" in found or found.get("mods")
            found["spawn"] = self.spawns
            found["enemy"] = {
                name: {key: value for key, value in table.items() if key != "spawn"}  # Each spawn names its own area.
                for name, table in found["enemy"].items()
                if keeps_all or name in named
            }
        return found


def smallest_position(scenario: BoardScenario, replay: Replay, shows: Test, keeps_pieces: bool) -> str:
    """Return the text of the smallest scenario that passes the test.

    The enemies are put on the tiles that they have in the replay, if the test allows that. Then units are taken away,
    enemies first, and the board is cut down, for as long as the test still passes.
    """
    trials = 0

    def passes(draft: Draft) -> bool:
        nonlocal trials
        trials += 1
        try:
            source = ScenarioSource(scenario.name, draft.settings())
            return trials <= _MAX_TRIALS and shows(BoardScenario(source, scenario.layout.interpreted))
        except ScenarioError:
            return False

    draft = next(filter(passes, _first_drafts(scenario, replay)), None)
    if draft is None:
        return _as_toml(_plain_settings(scenario) | {"army": scenario.resolved["army"]})
    before = None
    while draft is not before and trials < _MAX_TRIALS:
        before, draft = draft, _without_enemies(draft, passes)
        draft = draft if keeps_pieces else _without_pieces(draft, passes)
        draft = draft if scenario.builder.has_opponent else _cropped(draft, passes)
    return _as_toml(draft.settings())


def _first_drafts(scenario: BoardScenario, replay: Replay) -> Iterator[Draft]:
    """Yield the scenario with all its enemies on exact tiles, then with only the first ones so, and then as it is."""
    settings = scenario.settings.model_copy(deep=True)
    start = read_start_position(settings, cast(TerrainSettings, settings).terrain_symbols())
    for symbol, tiles in start.symbols.items():
        for x, y in tiles:
            start.cells[y : y + 1, x : x + 1] = symbol  # A slice, since the board may have been cut down.
    whole = Draft(_plain_settings(scenario), start.cells, scenario.resolved.get("spawn", []))
    if whole.spawns:
        units = replay.steps[0].changed
        first = [{"enemy": unit.kind, "tile": unit.tile} for unit in units if unit.hp is not None]
        later = [
            {"enemy": event.name, "tile": event.target, "turn": moves_made(scene)}
            for scene, events in replay.scenes()
            for event in events
            if (event.kind, event.cause) == ("spawn", "wave")
        ]
        yield replace(whole, spawns=first + later)
        yield replace(whole, spawns=first + [table for table in whole.spawns if table["turn"]])
    yield whole


def _plain_settings(scenario: BoardScenario) -> Settings:
    """Return the settings that decide the game, without pictures, and with few defaults."""
    brief = _BRIEF & scenario.resolved.keys()
    settings = {key: value for key, value in scenario.resolved.items() if key not in _LEFT_OUT | brief}
    settings |= scenario.settings.model_dump(include=brief, exclude_defaults=True, by_alias=True)
    return cast(Settings, _without_pictures({key: value for key, value in settings.items() if value != {}}))


def _without_pictures(value: Any) -> Any:
    """Return the value without the keys that name a picture, which a file in another folder could not find."""
    if isinstance(value, list):
        return [_without_pictures(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    kept = (item for item in value.items() if not (isinstance(item[1], str) and is_picture(item[1])))
    return {key: _without_pictures(inner) for key, inner in kept}


def _drop_most(count: int, can_drop: Callable[[set[int]], bool]) -> set[int]:
    """Return as many of the numbers below `count` as can be dropped together. Large groups are tried first."""
    dropped, size = set[int](), max(1, count // 2)
    while True:
        for first in range(0, count, size):
            if (more := set(range(count)[first : first + size]) - dropped) and can_drop(dropped | more):
                dropped |= more
        if size == 1:
            return dropped
        size = max(1, size // 3)


def _without_enemies(draft: Draft, passes: Callable[[Draft], bool]) -> Draft:
    """Return the draft without the [[spawn]] tables that the flaw does not need."""

    def without(dropped: set[int]) -> Draft:
        return replace(draft, spawns=[table for number, table in enumerate(draft.spawns) if number not in dropped])

    dropped = _drop_most(len(draft.spawns), lambda numbers: passes(without(numbers)))
    return without(dropped) if dropped else draft


def _without_pieces(draft: Draft, passes: Callable[[Draft], bool]) -> Draft:
    """Return the draft without the pieces that the flaw does not need. Kings stay, since they decide how games end."""
    tiles = [tile for tile in _piece_tiles(draft) if draft.cells[tile] not in "Kk"]

    def without(dropped: set[int]) -> Draft:
        cells, names = draft.cells.copy(), {tile_name(*tiles[number][::-1]) for number in dropped}
        for number in dropped:
            cells[tiles[number]] = FLOOR
        rest = dict(draft.rest)
        if "characters" in rest:
            rest["characters"] = {tile: who for tile, who in rest["characters"].items() if tile not in names}
        return replace(draft, rest=rest, cells=cells)

    dropped = _drop_most(len(tiles), lambda numbers: passes(without(numbers)))
    return without(dropped) if dropped else draft


def _piece_tiles(draft: Draft) -> list[tuple[int, int]]:
    """Return the rank and file of each piece."""
    symbols = [table.get("symbol", WALL) for table in draft.rest.get("terrain", {}).values()]
    return [(y, x) for y, x in np.argwhere(~np.isin(draft.cells, [FLOOR, WALL, *symbols])).tolist()]


def _cropped(draft: Draft, passes: Callable[[Draft], bool]) -> Draft:
    """Return the draft without the edges of its board that the flaw does not need.

    One tile is kept round the units, so that the new edge does not corner anyone.
    """
    for side in range(4):
        if not all("tile" in table for table in draft.spawns):
            break
        corners = [(x, y) for y, x in _piece_tiles(draft)]
        for table in draft.spawns:
            (x, y), (width, height) = tile_xy(table["tile"]), draft.rest["enemy"][table["enemy"]].get("size", [1, 1])
            corners += [(x, y), (x + width - 1, y + height - 1)]
        (height, width), (files, ranks) = draft.cells.shape, zip(*corners, strict=True)
        whole = [0, 0, width, height]
        tight = [
            max(0, min(files) - 1),
            max(0, min(ranks) - 1),
            min(width, max(files) + 2),
            min(height, max(ranks) + 2),
        ]
        left, bottom, right, top = whole[:side] + tight[side : side + 1] + whole[side + 1 :]
        if tight[side] != whole[side]:
            rest, spawns = (_shifted(part, left, bottom) for part in (draft.rest, draft.spawns))
            smaller = Draft(rest, draft.cells[bottom:top, left:right], spawns)
            draft = smaller if passes(smaller) else draft
    return draft


def _shifted(value: Any, files: int, ranks: int, key: str = "") -> Any:
    """Return the settings with every tile that they name moved down and to the left."""

    def moved(name: re.Match[str]) -> str:
        x, y = tile_xy(name[0])
        return tile_name(max(0, x - files), max(0, y - ranks))

    if isinstance(value, dict):
        return {name: _shifted(inner, files, ranks, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_shifted(inner, files, ranks, key) for inner in value]
    return re.sub(TILE_PATTERN, moved, value) if key in _TILE_KEYS and isinstance(value, str) else value


def _as_toml(settings: Settings) -> str:
    """Return the text of a scenario file."""
    board = dict(settings["board"])
    if board.get("layout"):
        board["layout"] = tomlkit.string(
            f"\n{board['layout']}".replace("\\", "\\\\").replace('"', '\\"'), multiline=True, escape=False
        )
    return tomlkit.dumps(settings | {"board": board})
