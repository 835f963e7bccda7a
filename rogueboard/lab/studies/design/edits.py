"""Lists the small edits that can be made to a board: a number or a switch, a piece, or a wall."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, cast

from rogueboard.lab.studies.design.edit_wording import describe_setting
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.scenarios.editing.grid import Grid, board_changes
from rogueboard.systems.ai.ratings import rated_name, rating_of
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.start_position import FLOOR, WALL
from rogueboard.systems.board.wording import with_article
from rogueboard.systems.spells.owners.listing import AllSettings, abilities_in_play, list_owners

Cell = tuple[int, int]

# The top-level tables whose numbers are tried, with those that are likeliest to matter first
_GROUPS = "goal", "boss", "players", "cheats", "spawn", "enemies", "enemy", "rules", "army", "mods", "spells", "ability"
_SWITCH_GROUPS = "rules", "cheats"
_MAX_SETTINGS = 40
_RATING_STEP = 100
_SWITCH_SIZE, _TILE_SIZE, _RATING_SIZE = 0.6, 0.1, 0.2
_TILES_TRIED = 3  # To be opened, and as many to be closed
_WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9}
_OWN_WORTH = 5


@dataclass(frozen=True)
class Edit:
    """A small change. `changes` has the new values, by the keys that `--set` takes.

    `size` is the change as a share of what it changes. `group` says what it is about, such as "spawn" or "pieces". An
    edit of a number has a `way`: the key, and whether the number rises.
    """

    sentence: str
    changes: dict[str, Any]
    size: float
    group: str
    way: tuple[KeyPath, bool] | None = field(default=None, repr=False)


def small_edits(scenario: BoardScenario, steps: int = 1) -> list[Edit]:
    """Return the edits that move a number by so many steps. With one step, those of switches and tiles are added.

    Some of them may not make a valid scenario.
    """
    edits: list[Edit] = []
    for key, value in islice(_settings(scenario), _MAX_SETTINGS):
        if not isinstance(value, bool):
            edits += filter(None, (move_number(scenario, (key, rises), steps) for rises in (True, False)))
        elif steps == 1:
            sentence = describe_setting(scenario, key, value, not value)
            edits.append(Edit(sentence, {".".join(key): not value}, _SWITCH_SIZE, key[0]))
    if steps == 1 and len(scenario.builder.sides) <= 2:
        grid = Grid.of(scenario.source.values)
        edits += [*_piece_edits(scenario, grid), *_tile_edits(scenario, grid)]
    return edits


def move_number(scenario: BoardScenario, way: tuple[KeyPath, bool], steps: int) -> Edit | None:
    """Return the edit that moves a number, or a bot's rating, by so many steps. None if it would go below 0."""
    key, rises = way
    old: Any = scenario.resolved
    for part in key:
        old = old[int(part) - 1] if isinstance(old, list) else old[part]
    new: int | str
    if isinstance(old, str):
        new = rated_name(cast(int, rating_of(old)) + _RATING_STEP * (steps if rises else -steps))
        size = _RATING_SIZE * steps
    else:
        distance = steps * max(1, old // 10)
        if (new := old + (distance if rises else -distance)) < 0:
            return None
        # One enemy is a share of them all, and a wave's turn is one of a game's many.
        whole = {"count": scenario.builder.enemies, "turn": 10}.get(key[-1], 0) if key[0] == "spawn" else 0
        size = distance / max(whole, old, 1)
    return Edit(describe_setting(scenario, key, old, new), {".".join(key): new}, size, key[0], way)


def _settings(scenario: BoardScenario) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the numbers, switches and rated bots among the settings that take part in a game."""
    listing = [(key, value) for key, value in scenario.listing() if key[0] in _GROUPS]
    idle: set[KeyPath] = {("enemy", name) for name in scenario.unused_enemies}
    idle |= {key[:2] for key, value in listing if (key[-1], value) in (("enabled", False), ("count", 0))}
    if "ability" in scenario.resolved:
        settings = cast(AllSettings, scenario.settings)
        idle |= {
            ("ability", name) for name in settings.ability.keys() - abilities_in_play(settings, list_owners(settings))
        }
    for key, value in sorted(listing, key=lambda setting: _GROUPS.index(setting[0][0])):
        if key[:2] in idle or any("." in part for part in key):
            continue
        if isinstance(value, bool):
            is_tried = key[0] in _SWITCH_GROUPS
        elif isinstance(value, int):
            # Elsewhere 0 stands for "never" or "all", so 1 is not next to it. Most of an ability's keys are unused.
            is_tried = (value > 0 or key[0] in ("spawn", "rules")) and (
                key[0] != "ability" or _is_written(scenario, key)
            )
        else:
            is_tried = key[0] in ("boss", "players") and isinstance(value, str) and rating_of(value) is not None
        if is_tried:
            yield key, value


def _is_written(scenario: BoardScenario, key: KeyPath) -> bool:
    """Return whether the ability's table has the key, rather than its default."""
    return key[2] in scenario.source.values.get("ability", {}).get(key[1], {})


def _cells(grid: Grid) -> list[Cell]:
    """Return every tile, from the middle of the board outwards."""
    cells = [(x, y) for y in range(grid.height) for x in range(grid.width)]
    return sorted(cells, key=lambda cell: (2 * cell[0] + 1 - grid.width) ** 2 + (2 * cell[1] + 1 - grid.height) ** 2)


def _painted(scenario: BoardScenario, grid: Grid, cell: Cell, symbol: str) -> dict[str, Any]:
    """Return the changes that put the symbol on the tile."""
    return dict(board_changes(scenario.source, grid.painted({cell: symbol})))


def _piece_edits(scenario: BoardScenario, grid: Grid) -> Iterator[Edit]:
    """Yield edits that take the outermost piece of each kind from an army, or give it a pawn or a knight."""
    cells, names = _cells(grid), {kind.letter: kind.name for kind in scenario.builder.opening.kinds}
    for side, case, first_rank, forwards in ("White", str.upper, 0, 1), ("Black", str.lower, grid.height - 1, -1):
        army = [cell for cell in cells if grid.at(cell) in map(case, names)]
        whole = sum(_WORTH.get(grid.at(cell).upper(), _OWN_WORTH) for cell in army)
        for letter, cell in {grid.at(cell).upper(): cell for cell in army}.items():
            if letter != "K":
                sentence = f"Remove {side}'s {names[letter]} on {tile_name(*cell)}"
                size = _WORTH.get(letter, _OWN_WORTH) / whole
                yield Edit(sentence, _painted(scenario, grid, cell, FLOOR), size, "pieces")
        for letter, ranks in ("P", (1, 2)), ("N", (0, 1, 2)):
            free = (cell for rank in ranks for cell in cells if cell[1] == first_rank + forwards * rank)
            if army and (spot := next((cell for cell in free if grid.at(cell) == FLOOR), None)):
                sentence = f"Give {side} {with_article(names[letter])} on {tile_name(*spot)}"
                yield Edit(sentence, _painted(scenario, grid, spot, case(letter)), _WORTH[letter] / whole, "pieces")


def _tile_edits(scenario: BoardScenario, grid: Grid) -> Iterator[Edit]:
    """Yield edits that clear a wall or terrain from near the middle, or that build a wall there on a level."""
    terrain = scenario.resolved.get("terrain", {})
    names = {WALL: "wall"} | {table.get("symbol"): table.get("name", name) for name, table in terrain.items()}
    cells = _cells(grid)
    for cell in islice((cell for cell in cells if grid.at(cell) in names), _TILES_TRIED):
        sentence = f"Remove the {names[grid.at(cell)]} on {tile_name(*cell)}"
        yield Edit(sentence, _painted(scenario, grid, cell, FLOOR), _TILE_SIZE, "tiles")
    if not scenario.builder.has_opponent:
        for cell in islice((cell for cell in cells if grid.at(cell) == FLOOR), _TILES_TRIED):
            yield Edit(f"Build a wall on {tile_name(*cell)}", _painted(scenario, grid, cell, WALL), _TILE_SIZE, "tiles")
