"""Draws scenes as text in a terminal."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rogueboard.renderers import palette
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.text import ascii_board, shell, tooltips
from rogueboard.scenarios.text.messages import describe_countdown, describe_events, goal_of, progress_line
from rogueboard.scenarios.view import Ability, BoardInfo, Event, Scene, Unit
from rogueboard.systems.board.settings import printable
from rogueboard.systems.board.wording import capitalize_first, pluralize

QUIT_WORDS = ("q", "quit", "exit")
MAX_LINE = 1_000_000

_STYLES = {
    "label": "dim",
    "floor": "dim",
    "wall": "bright_black",
    "white": "bold",
    "black": "bold red",
    "red": "bold magenta",
    "blue": "bold blue",
    "enemy": "bold green",
    "zone": "cyan",
    "terrain": "blue",
    "hazard": "dark_orange",
}
_STYLES |= {f"mod:{name}": "rgb({},{},{})".format(*colour) for name, colour in palette.ZONES.items() if name != "white"}
_EVENT_STYLES = {"capture": "bold red", "highlight": "yellow", "strike": "red", "hit": "green", "death": "bold green"}
_EVENT_STYLES |= dict.fromkeys(("cheat", "skip", "blast", "ability"), "bold magenta")
_MAX_RANKS, _MAX_LINES, _MAX_TILES = 26, 30, 16
_CELL_WIDTH, _LABEL_WIDTH = 4, 5


def plain_console(stderr: bool = False) -> Console:
    """Return a console that never reads users' text as markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def read_line(prompt: str) -> str:
    """Prompt for a line of input, and return it stripped.

    Raises EOFError at the end of the input or on Ctrl-C, and RogueboardError if a piped line is too long.
    """
    try:
        return (input(prompt) if sys.stdin.isatty() else _piped_line(prompt)).strip()
    except (EOFError, KeyboardInterrupt):
        print()
        raise EOFError from None


def _piped_line(prompt: str) -> str:
    """Read a line from a pipe or a file, without a byte order mark and of at most `MAX_LINE` characters."""
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline(MAX_LINE + 1)):
        raise EOFError
    if len(line) > MAX_LINE:
        raise RogueboardError(f"a line of input is over the limit of {MAX_LINE:,} characters")
    return line.removeprefix("\ufeff")


class TerminalRenderer:
    """Prints scenes and events. Of a board that is too large for the terminal, it shows the part around `focus`."""

    def __init__(self, console: Console | None = None) -> None:
        self.console = console or plain_console()
        self.focus: tuple[int, int] | None = None

    def say(self, text: str, style: str = "") -> None:
        """Print text in a Rich style, with any control characters made harmless."""
        self.console.print(Text(printable(text), style))

    def warn(self, lines: Iterable[str]) -> None:
        """Print each line as a warning, in yellow."""
        for line in lines:
            self.say(line, "yellow")

    def say_saved(self, path: Path) -> None:
        """Print the command that resumes the saved game."""
        self.say(f"Saved. Resume with: rogueboard play {shell.quote(path)}")

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Print a step's events, the board, the coming threats, each side's characters and the progress line."""
        self._print_lines(
            [(line, _EVENT_STYLES.get(e.kind, "")) for e, line in describe_events(events) if e.kind != "end"]
        )
        self.say("")
        self.board(scene)
        warnings = []
        for order, telegraph in enumerate(scene.telegraphs, 1):
            enemy = scene.units[telegraph.unit]
            who, verb = capitalize_first(scene.name_of(enemy)), tooltips.telegraph_verb(scene.stage, telegraph)
            warnings.append((f"{order}. {who} on {enemy.tile} will {verb} {', '.join(telegraph.tiles)}", "red"))
        warnings += [
            (f"{tooltips.cheat_title(scene.stage, due.cheat)} ({describe_countdown(due)})", "magenta")
            for due in scene.status.countdowns
        ]
        warnings += [(f"{mark.title}: {_some_of(mark.tiles)}", "yellow") for mark in scene.status.marked]
        if slams := scene.status.slams:
            warnings.append((f"Open to the slam: {', '.join(f'{top} to {end}' for top, end in slams)}", "red"))
        if possible := scene.status.possible_slams:
            lanes = ", ".join(first if first == last else f"{first} to {last}" for first, last in possible)
            warnings.append((f"The next moves could open to the slam: {lanes}", "yellow"))
        self._print_lines([] if scene.status.outcome else warnings)
        for side, points in scene.status.points.items():
            notes = [
                _character_summary(unit, scene) for unit in scene.units.values() if unit.side == side and unit.character
            ]
            notes += [f"an aura from {spot.tile} to {spot.corner}" for spot in scene.status.auras if spot.side == side]
            returning = (spot for spot in scene.status.returning if spot.side == side)
            notes += [
                f"{scene.stage.characters[spot.character or ''].name} waits for {spot.tile}" for spot in returning
            ]
            self.say(f"{side.title()}, {pluralize(points, 'point')}: {'; '.join(notes) or 'no characters'}", "dim")
        states = (_ability_summary(unit, scene) for unit in scene.units.values() if not unit.character)
        self._print_lines([(line, "dim") for line in states if line])
        self.say(progress_line(scene), "bold")

    def board(self, scene: Scene, zones: Mapping[tuple[int, int], str] = {}) -> None:
        """Print the board, or the part of it around `focus`, or else around a king."""
        stage = scene.stage
        units = sorted(scene.units.values(), key=lambda unit: unit.kind != "king")
        x, y = self.focus or next(((unit.x, unit.y) for unit in units), (0, 0))
        # A file or a pipe has no width, so it gets any board of ordinary size whole.
        across = (self.console.width - _LABEL_WIDTH) // _CELL_WIDTH if self.console.is_terminal else _MAX_RANKS
        files, ranks = _visible_range(x, max(4, across), stage.width), _visible_range(y, _MAX_RANKS, stage.height)
        for line in ascii_board.board_cells(scene, files, ranks, zones):
            parts = [
                (printable(text), "bold white on red" if "struck" in role else _STYLES.get(role, ""))
                for text, role in line
            ]
            self.console.print(Text.assemble(*parts))
        if (len(files), len(ranks)) != (stage.width, stage.height):
            self.say(f"This is a part of the {stage.width}×{stage.height} board.", "dim")

    def introduce(self, scene: Scene) -> None:
        """Print the scenario's title, goal, cheats, characters, champions, enemies, terrain, own pieces and relics."""
        stage = scene.stage
        self.say(stage.title, "bold")
        self.say(f"{stage.description}\nGoal: {goal_of(scene)}".strip())
        if stage.boss:
            for cheat in stage.boss.cheats:
                self.say(f"  {cheat.title} {cheat.rule}", "dim")
        for key in dict.fromkeys(unit.character for unit in scene.units.values() if unit.character):
            self.say(f"  {stage.characters[key].name}. {stage.characters[key].moves}", "dim")
            for ability_key in stage.characters[key].abilities:
                self._describe_ability(stage.abilities[ability_key])
        for unit in scene.units.values():
            if champion := stage.champions.get(unit.champion or ""):
                self.say(f"  {champion.name} fights for {scene.name_of(unit)} on {unit.tile}.", "dim")
        for kind in stage.actions.values():
            typed = kind.notation.format(piece="PIECE", source="FROM", target="TILE")
            self.say(f"  {kind.title}: type {typed}. {kind.text}".rstrip(), "dim")
        for owner, line in _owner_lines(stage):
            self.say(f"  {line}", "dim")
            for ability in stage.abilities_of(owner):
                self._describe_ability(ability)

    def _describe_ability(self, ability: Ability) -> None:
        """Print an ability's title, key and rule, under its owner."""
        self.say(f"    {ability.title} ({ability.key}). {ability.rule} {ability.price}".rstrip(), "dim")

    def _print_lines(self, lines: list[tuple[str, str]]) -> None:
        """Print up to `_MAX_LINES` (text, style) pairs, and the number of those left out."""
        for line, style in lines[:_MAX_LINES]:
            self.say(line, style)
        if len(lines) > _MAX_LINES:
            self.say(f"… and {len(lines) - _MAX_LINES:,} more", "dim")


def _owner_lines(stage: BoardInfo) -> Iterator[tuple[str, str]]:
    """Yield each enemy type, terrain, own piece and side with relics: its table, and a line that introduces it."""
    for name, kind in stage.enemies.items():
        yield f"enemy.{name}", f"{stage.kind_name(name)} ({kind.hp} HP): {tooltips.describe_type(kind)}"
    for name, terrain in stage.terrain.items():
        yield f"terrain.{name}", f"{terrain.name}: {tooltips.describe_type(terrain)}"
    for name, piece in stage.pieces.items():
        yield f"piece.{name}", f"{name} ({piece.letter}): {tooltips.describe_piece(stage, name)}"
    for side in stage.players:
        if stage.abilities_of(f"relics.{side}"):
            yield f"relics.{side}", f"{side.title()}'s relics:"


def _character_summary(unit: Unit, scene: Scene) -> str:
    """Return a character's name and tile, with its charges, statuses and energy."""
    notes = [*_ability_notes(unit, scene), *unit.marks]
    if unit.energy:
        notes.append(f"energy {unit.energy[0]}")
    summary = f"{scene.name_of(unit)} {unit.tile}"
    return f"{summary} ({', '.join(notes)})" if notes else summary


def _ability_summary(unit: Unit, scene: Scene) -> str:
    """Return a line on a unit's charges, cooldowns and armour, or an empty string if it has none."""
    notes = _ability_notes(unit, scene) + ([f"armour {unit.armour}"] if unit.armour else [])
    return capitalize_first(f"{scene.name_of(unit)} on {unit.tile}: {', '.join(notes)}") if notes else ""


def _ability_notes(unit: Unit, scene: Scene) -> list[str]:
    """Return a note for each of the unit's abilities that has charges, or must wait."""
    notes = []
    for key, (charges, cooldown) in tooltips.ability_states(scene, unit).items():
        left = "" if charges is None else f" ×{max(0, charges)}"
        wait = f" (waits {pluralize(cooldown, 'turn')})" if cooldown else ""
        if left or wait:
            notes.append(key + left + wait)
    return notes


def _some_of(tiles: Sequence[str]) -> str:
    """Return up to `_MAX_TILES` tiles' names, and the number of those left out."""
    more = f" and {len(tiles) - _MAX_TILES:,} more" if len(tiles) > _MAX_TILES else ""
    return ", ".join(tiles[:_MAX_TILES]) + more


def _visible_range(centre: int, length: int, limit: int) -> range:
    """Return up to `length` consecutive indices around `centre`, within range(limit)."""
    start = max(0, min(centre - length // 2, limit - length))
    return range(start, min(limit, start + length))
