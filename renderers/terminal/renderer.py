"""Draws scenes as text in a terminal."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rogueboard.renderers import palette
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.text import ascii_board, shell
from rogueboard.scenarios.text.messages import (
    describe_countdown,
    describe_events,
    goal_of,
    pluralize,
    progress_line,
)
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.settings import printable
from rogueboard.systems.mechanics import TITLES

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
}
_STYLES |= {f"mod:{name}": "rgb({},{},{})".format(*colour) for name, colour in palette.ZONES.items() if name != "white"}
_EVENT_STYLES = {"capture": "bold red", "highlight": "yellow", "strike": "red", "hit": "green", "death": "bold green"}
_EVENT_STYLES |= dict.fromkeys(("cheat", "skip", "blast", "ability"), "bold magenta")
_MAX_RANKS, _MAX_LINES = 26, 30
_CELL_WIDTH, _LABEL_WIDTH = 4, 5


def plain_console(stderr: bool = False) -> Console:
    """A console that never reads users' text as markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def read_line(prompt: str) -> str:
    """Raises EOFError when there are no more lines, or on Ctrl-C, and RogueboardError if a line has no end."""
    try:
        return (input(prompt) if sys.stdin.isatty() else _piped_line(prompt)).strip()
    except (EOFError, KeyboardInterrupt):
        print()
        raise EOFError from None


def _piped_line(prompt: str) -> str:
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline(MAX_LINE + 1)):
        raise EOFError
    if len(line) > MAX_LINE:
        raise RogueboardError(f"a line of input is over the limit of {MAX_LINE:,} characters")
    return line.removeprefix("\ufeff")


class TerminalRenderer:
    """On a board that is too large for the terminal, it shows the part around `focus`."""

    def __init__(self, console: Console | None = None) -> None:
        self.console = console or plain_console()
        self.focus: tuple[int, int] | None = None

    def say(self, text: str, style: str = "") -> None:
        self.console.print(Text(printable(text), style))

    def warn(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.say(line, "yellow")

    def say_saved(self, path: Path) -> None:
        self.say(f"Saved. Resume with: rogueboard play {shell.quote(path)}")

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        self._list([(line, _EVENT_STYLES.get(e.kind, "")) for e, line in describe_events(events) if e.kind != "end"])
        self.say("")
        self.board(scene)
        warnings = []
        for order, telegraph in enumerate(scene.telegraphs, 1):
            enemy = scene.units[telegraph.unit]
            warnings.append(
                (f"{order}. The {enemy.kind} on {enemy.tile} will strike {', '.join(telegraph.tiles)}", "red")
            )
        warnings += [
            (f"{TITLES.get(due.cheat, due.cheat)} ({describe_countdown(due)})", "magenta")
            for due in scene.status.countdowns
        ]
        warnings += [(f"{mark.title}: {', '.join(mark.tiles)}", "yellow") for mark in scene.status.marked]
        if slams := scene.status.slams:
            warnings.append((f"Open to the slam: {', '.join(f'{top} to {end}' for top, end in slams)}", "red"))
        if possible := scene.status.possible_slams:
            lanes = ", ".join(first if first == last else f"{first} to {last}" for first, last in possible)
            warnings.append((f"The next moves could open to the slam: {lanes}", "yellow"))
        self._list([] if scene.status.outcome else warnings)
        for side, points in scene.status.points.items():
            own = [
                _character_summary(unit, scene) for unit in scene.units.values() if unit.side == side and unit.character
            ]
            own += [f"an aura from {spot.tile} to {spot.corner}" for spot in scene.status.auras if spot.side == side]
            returning = (spot for spot in scene.status.returning if spot.side == side)
            own += [f"{scene.stage.characters[spot.character or ''].name} waits for {spot.tile}" for spot in returning]
            self.say(f"{side.title()}, {pluralize(points, 'point')}: {'; '.join(own) or 'no characters'}", "dim")
        self.say(progress_line(scene), "bold")

    def board(self, scene: Scene, zones: Mapping[tuple[int, int], str] = {}) -> None:
        stage = scene.stage
        units = list(scene.units.values())
        x, y = self.focus or next(((u.x, u.y) for u in [*(u for u in units if u.kind == "king"), *units]), (0, 0))
        # A file or a pipe has no width to speak of, so it gets any board of ordinary size whole.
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
        stage = scene.stage
        self.say(stage.title, "bold")
        self.say(f"{stage.description}\nGoal: {goal_of(scene)}".strip())
        for cheat in stage.boss.cheats if stage.boss else ():
            self.say(f"  {cheat.title} {cheat.rule}", "dim")
        for key in dict.fromkeys(unit.character for unit in scene.units.values() if unit.character):
            self.say(f"  {stage.characters[key].name}. {stage.characters[key].moves}", "dim")
            for ability in map(stage.abilities.__getitem__, stage.characters[key].abilities):
                self.say(f"    {ability.title} ({ability.key}). {ability.rule} {ability.price}".rstrip(), "dim")
        for unit in scene.units.values():
            if champion := stage.champions.get(unit.champion or ""):
                self.say(f"  {champion.name} fights for {scene.name_of(unit)} on {unit.tile}.", "dim")
        for name, kind in stage.enemies.items():
            self.say(f"  {name} ({kind.hp} HP): {'. '.join(kind.traits)}.", "dim")

    def _list(self, lines: list[tuple[str, str]]) -> None:
        for line, style in lines[:_MAX_LINES]:
            self.say(line, style)
        if len(lines) > _MAX_LINES:
            self.say(f"… and {len(lines) - _MAX_LINES:,} more", "dim")


def _character_summary(unit: Unit, scene: Scene) -> str:
    abilities = zip(scene.stage.characters[unit.character or ""].abilities, unit.charges, strict=True)
    notes = [f"{key} ×{max(0, charges)}" for key, charges in abilities if charges is not None]
    notes += [*unit.marks, *([f"energy {unit.energy[0]}"] if unit.energy else [])]
    return f"{scene.name_of(unit)} {unit.tile}" + f" ({', '.join(notes)})" * bool(notes)


def _visible_range(centre: int, length: int, limit: int) -> range:
    start = max(0, min(centre - length // 2, limit - length))
    return range(start, min(limit, start + length))
