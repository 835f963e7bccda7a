"""Draws scenes as text in a terminal."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rogueboard.renderers import palette
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.text import ascii_board, shell, tooltips
from rogueboard.scenarios.text.messages import describe_countdown, describe_events, goal_of, progress_line
from rogueboard.scenarios.view import Event, Scene, Unit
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
        """Print the scenario's title, goal, cheats, characters, champions, enemies, terrain and own pieces."""
        stage = scene.stage
        self.say(stage.title, "bold")
        self.say(f"{stage.description}\nGoal: {goal_of(scene)}".strip())
        if stage.boss:
            for cheat in stage.boss.cheats:
                self.say(f"  {cheat.title} {cheat.rule}", "dim")
        for key in dict.fromkeys(unit.character for unit in scene.units.values() if unit.character):
            self.say(f"  {stage.characters[key].name}. {stage.characters[key].moves}", "dim")
            for ability_key in stage.characters[key].abilities:
                ability = stage.abilities[ability_key]
                self.say(f"    {ability.title} ({ability.key}). {ability.rule} {ability.price}".rstrip(), "dim")
        for unit in scene.units.values():
            if champion := stage.champions.get(unit.champion or ""):
                self.say(f"  {champion.name} fights for {scene.name_of(unit)} on {unit.tile}.", "dim")
        for name, kind in stage.enemies.items():
            self.say(f"  {stage.kind_name(name)} ({kind.hp} HP): {tooltips.describe_type(kind)}", "dim")
        for terrain in stage.terrain.values():
            self.say(f"  {terrain.name}: {tooltips.describe_type(terrain)}", "dim")
        for name, piece in stage.pieces.items():
            self.say(f"  {name} ({piece.letter}): {tooltips.describe_piece(stage, name)}", "dim")

    def _print_lines(self, lines: list[tuple[str, str]]) -> None:
        """Print up to `_MAX_LINES` (text, style) pairs, and the number of those left out."""
        for line, style in lines[:_MAX_LINES]:
            self.say(line, style)
        if len(lines) > _MAX_LINES:
            self.say(f"… and {len(lines) - _MAX_LINES:,} more", "dim")


def _character_summary(unit: Unit, scene: Scene) -> str:
    """Return a character's name and tile, with its charges, statuses and energy."""
    abilities = zip(scene.stage.characters[unit.character or ""].abilities, unit.charges, strict=True)
    notes = [f"{key} ×{max(0, charges)}" for key, charges in abilities if charges is not None]
    notes += unit.marks
    if unit.energy:
        notes.append(f"energy {unit.energy[0]}")
    summary = f"{scene.name_of(unit)} {unit.tile}"
    return f"{summary} ({', '.join(notes)})" if notes else summary


def _some_of(tiles: Sequence[str]) -> str:
    """Return up to `_MAX_TILES` tiles' names, and the number of those left out."""
    more = f" and {len(tiles) - _MAX_TILES:,} more" if len(tiles) > _MAX_TILES else ""
    return ", ".join(tiles[:_MAX_TILES]) + more


def _visible_range(centre: int, length: int, limit: int) -> range:
    """Return up to `length` consecutive indices around `centre`, within range(limit)."""
    start = max(0, min(centre - length // 2, limit - length))
    return range(start, min(limit, start + length))
