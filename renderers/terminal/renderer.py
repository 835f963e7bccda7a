"""Draws scenes as text in a terminal."""

import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rogueboard.renderers import palette
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.text import ascii_board, boss_text, relic_text, shell, tooltips
from rogueboard.scenarios.text.messages import (
    describe_countdown,
    describe_events,
    goal_of,
    moves_left_text,
    progress_line,
)
from rogueboard.scenarios.view import Ability, BoardInfo, Boss, Event, Relic, Scene, Unit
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
_CELL_WIDTH, _LABEL_WIDTH, _COLUMN_WIDTH = 4, 5, 26
_ROWS_BESIDE_BOARD = 10  # The least that a terminal keeps for the files' letters, events, threats and the prompt
_PROMPT_ROWS, _MIN_EVENT_ROWS = 2, 3

Line = tuple[str, str]  # Text and its style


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
        self._left_out: list[Line] = []  # Of the last step, for want of room
        self._held: list[Line] = []  # The events of the steps whose boards were not printed
        self._rows_above: int | None = None  # Those of a brief introduction, until the first board is shown under it

    def say(self, text: str, style: str = "") -> None:
        """Print text in a Rich style, with any control characters made harmless. A terminal's lines end at words."""
        lines = self._wrap(text)
        self.console.print(Text("\n".join(lines), style))
        if self._rows_above is not None:
            self._rows_above += len(lines)

    def say_in_columns(self, entries: Sequence[str]) -> None:
        """Print the entries down as many columns as a terminal has room for, or else one to a line."""
        columns = max(1, self.console.width // _COLUMN_WIDTH) if self.console.is_terminal else 1
        rows = -(-len(entries) // columns)
        for row in range(rows):
            cells = entries[row::rows]
            if columns > 1:
                cells = [cell if len(cell) <= _COLUMN_WIDTH else f"{cell[: _COLUMN_WIDTH - 1]}…" for cell in cells]
            self.say("".join(cell.ljust(_COLUMN_WIDTH) for cell in cells).rstrip())

    def _wrap(self, text: str) -> list[str]:
        """Return the text's lines as they are printed. A file or a pipe has no width, so they stay whole there."""
        lines = printable(text).split("\n")
        if not self.console.is_terminal:
            return lines
        wrapped = []
        for line in lines:
            indent = " " * min(len(line) - len(line.lstrip()), 4)
            parts = textwrap.wrap(
                line, self.console.width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
            )
            wrapped += parts or [""]
        return wrapped

    def rows_for(self, lines: Iterable[Line]) -> int:
        """Return the rows that the lines take."""
        return sum(len(self._wrap(text)) for text, _ in lines)

    @property
    def rows(self) -> int:
        """The rows above the prompt. A file or a pipe has any number."""
        return self.console.height - _PROMPT_ROWS if self.console.is_terminal else sys.maxsize

    def say_page(self, lines: Iterable[str]) -> None:
        """Print as many of the lines as a terminal has rows for, and leave the others to `say_more`."""
        self._left_out = []
        self._print_lines([(line, "") for line in lines], self.rows)

    def reserve_rows(self, text: str) -> None:
        """Have the next board leave room for text that will be printed under it."""
        self._rows_above = (self._rows_above or 0) + self.rows_for([(text, "")])

    def say_more(self) -> None:
        """Print the lines that the last step had no room for."""
        for line, style in self._left_out or [("Nothing was left out.", "dim")]:
            self.say(line, style)

    def warn(self, lines: Iterable[str]) -> None:
        """Print each line as a warning, in yellow."""
        for line in lines:
            self.say(line, "yellow")

    def say_saved(self, path: Path) -> None:
        """Print the command that resumes the saved game."""
        command = f"Saved. Resume with: rogueboard play {shell.quote(path)}"
        self.console.print(Text(printable(command)))  # It is not wrapped, so that it can be copied.

    def hold(self, scene: Scene, events: Sequence[Event]) -> None:
        """Keep a step's events for the next `show`, and print no board for it."""
        self._held += _event_lines(scene, events)
        self._rows_above = None

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Print a step's events, the board, the coming threats, each side's characters and the progress line."""
        told, self._held = self._held + _event_lines(scene, events), []
        notes, board, progress = self._notes(scene), self._board_lines(scene, {}), (progress_line(scene), "bold")
        room = self.rows - (self._rows_above or 0) - len(board) - self.rows_for([progress]) - 1
        self._rows_above = None
        note_rows = min(self.rows_for(notes), max(1, room - min(self.rows_for(told), _MIN_EVENT_ROWS)))
        self._left_out = []
        self._print_lines(told, room - note_rows)
        self.say("")
        for line in board:
            self.console.print(line)
        self._print_lines(notes, note_rows)
        self.say(*progress)

    def _notes(self, scene: Scene) -> list[Line]:
        """Return the lines under the board: the coming threats, and each side's characters and abilities."""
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
        if self.console.is_terminal and (left := moves_left_text(scene)):
            warnings.append((f"Time is running out: {left}.", "bold yellow"))
        lines = [] if scene.status.outcome else warnings
        for side, points in scene.status.points.items():
            notes = [
                _character_summary(unit, scene) for unit in scene.units.values() if unit.side == side and unit.character
            ]
            notes += [f"an aura from {spot.tile} to {spot.corner}" for spot in scene.status.auras if spot.side == side]
            returning = (spot for spot in scene.status.returning if spot.side == side)
            notes += [
                f"{scene.stage.characters[spot.character or ''].name} waits for {spot.tile}" for spot in returning
            ]
            if notes or not (scene.stage.boss and side == "black"):  # A boss has nothing to spend points on.
                summary = "; ".join(notes) or "no characters"
                lines.append((f"{side.title()}, {pluralize(points, 'point')}: {summary}", "dim"))
        states = (_ability_summary(unit, scene) for unit in scene.units.values() if not unit.character)
        relics = (_relic_summary(scene, side) for side in scene.stage.players)
        return lines + [(line, "dim") for line in (*relics, *states) if line]

    def board(self, scene: Scene, zones: Mapping[tuple[int, int], str] = {}) -> None:
        """Print the board, or the part of it around `focus`, or else around a king."""
        for line in self._board_lines(scene, zones):
            self.console.print(line)

    def _board_lines(self, scene: Scene, zones: Mapping[tuple[int, int], str]) -> list[Text]:
        """Return the lines that `board` prints."""
        stage = scene.stage
        units = sorted(scene.units.values(), key=lambda unit: unit.kind != "king")
        x, y = self.focus or next(((unit.x, unit.y) for unit in units), (0, 0))
        # A file or a pipe has no width, so it gets any board of ordinary size whole.
        across = (self.console.width - _LABEL_WIDTH) // _CELL_WIDTH if self.console.is_terminal else _MAX_RANKS
        up = max(8, min(_MAX_RANKS, self.rows + _PROMPT_ROWS - _ROWS_BESIDE_BOARD))
        files, ranks = _visible_range(x, max(4, across), stage.width), _visible_range(y, up, stage.height)
        lines = []
        for line in ascii_board.board_cells(scene, files, ranks, zones):
            parts = [
                (printable(text), "bold white on red" if "struck" in role else _STYLES.get(role, ""))
                for text, role in line
            ]
            lines.append(Text.assemble(*parts))
        if (len(files), len(ranks)) != (stage.width, stage.height):
            lines.append(Text(f"This is a part of the {stage.width}×{stage.height} board.", "dim"))
        return lines

    def introduce(self, scene: Scene, briefly: bool = False) -> None:
        """Print the scenario's title, goal and rules. `briefly`, it prints only what fits above the first board."""
        stage = scene.stage
        title, goal = (stage.title, "bold"), (f"Goal: {goal_of(scene)}", "")
        story = [(stage.description, "")] if stage.description else []
        boss = None if scene.status.turn else stage.boss
        greeting = _speech(boss, boss_text.greeting(boss)) if boss else []
        if boss and boss.title:
            title = f"{stage.title}: {boss.title}", "bold"
        versions = [[title, *greeting, *story, goal, *((line, "dim") for line in _rule_lines(scene))]]
        if briefly:
            self._rows_above = 0
            advice = "Type rules to read about this game.", "cyan"
            versions += [[title, *greeting, *told, goal, advice] for told in (story, [])] + [[title, goal, advice]]
        below = len(self._board_lines(scene, {})) + self.rows_for(self._notes(scene)) + 3
        fitting = (lines for lines in versions if self.rows_for(lines) + below <= self.rows)
        for line in next(fitting, versions[-1]):
            self.say(*line)

    def _print_lines(self, lines: list[Line], rows: int) -> None:
        """Print the lines that fit in so many rows, and the number of the others. Bold ones are the last to go."""
        kept = list(range(len(lines)))
        if len(lines) > _MAX_LINES or self.rows_for(lines) > rows:
            by_weight = sorted(kept, key=lambda index: index > 0 and "bold" not in lines[index][1])[:_MAX_LINES]
            heights = accumulate(self.rows_for([lines[index]]) for index in by_weight)
            kept = sorted(index for index, height in zip(by_weight, heights, strict=True) if height < rows)
        for index in kept:
            self.say(*lines[index])
        if len(kept) < len(lines):
            self._left_out += [line for index, line in enumerate(lines) if index not in kept]
            self.say(f"… and {len(lines) - len(kept):,} more. Type more to read them.", "dim")


def _event_lines(scene: Scene, events: Sequence[Event]) -> list[Line]:
    """Return the lines that tell of a step."""
    told = [(line, _EVENT_STYLES.get(e.kind, "")) for e, line in describe_events(events) if e.kind != "end"]
    return told + _boss_lines(scene, events)


def _speech(boss: Boss, words: str) -> list[Line]:
    """Return in a list the line in which the boss says the words. With no words, the list is empty."""
    return [(f"{boss.name}: “{words}”", "bold italic magenta")] if words else []


def _boss_lines(scene: Scene, events: Sequence[Event]) -> list[Line]:
    """Return what a boss says in a step that ends its game or begins its second phase."""
    boss, outcome = scene.stage.boss, scene.status.outcome
    if boss and outcome and events:
        return _speech(boss, boss_text.last_words(boss, outcome.winner))
    if boss and any(event.kind == "reset" for event in events):
        return _speech(boss, boss.second_phase.greeting)
    return []


def _rule_lines(scene: Scene) -> Iterator[str]:
    """Yield a line for each cheat, character, champion, enemy, terrain, own piece and relic, and for each ability."""
    stage = scene.stage
    for cheat in stage.boss.cheats if stage.boss else ():
        yield f"  {cheat.title} {cheat.rule}"
    for key in dict.fromkeys(unit.character for unit in scene.units.values() if unit.character):
        yield f"  {stage.characters[key].name}. {stage.characters[key].moves}"
        yield from (_ability_line(stage.abilities[ability]) for ability in stage.characters[key].abilities)
    for unit in scene.units.values():
        if champion := stage.champions.get(unit.champion or ""):
            yield f"  {champion.name} fights for {scene.name_of(unit)} on {unit.tile}."
    for kind in stage.actions.values():
        typed = kind.notation.format(piece="PIECE", source="FROM", target="TILE")
        yield f"  {kind.title}: type {typed}. {kind.text}".rstrip()
    for owner, line in _owner_lines(stage):
        yield f"  {capitalize_first(line)}"
        yield from map(_ability_line, stage.abilities_of(owner))
    for side in stage.players:
        if relics := relic_text.relics_of(stage, side):
            yield f"  {side.title()}'s relics:"
            yield from (_relic_line(stage, relic) for relic in relics)


def _relic_line(stage: BoardInfo, relic: Relic) -> str:
    """Return a relic's title, the key by which any spell of it is typed, and what it does."""
    spells = [key for key in relic.abilities if key in stage.abilities and stage.abilities[key].is_chosen]
    typed = f" ({', '.join(spells)})" if spells else ""
    return f"    {relic.title}{typed}. {relic_text.describe_relic(stage, relic)}"


def _relic_summary(scene: Scene, side: str) -> str:
    """Return a line on the side's relics: the spells that are ready, and those that must wait. It may be empty."""
    ready, others = [], []
    for relic, (charges, cooldown) in relic_text.relic_states(scene, side).items():
        if not relic.sleeps and not cooldown and (charges is None or charges > 0):
            left = "" if charges is None else f" ×{charges}"
            spells = [key + left for key in relic.abilities if scene.stage.abilities[key].is_chosen]
            ready += spells or [relic.title + left] * bool(left)
        elif cooldown:
            others.append(f"{relic.title} {cooldown}")
    parts = [f"{words}: {', '.join(names)}." for words, names in (("ready", ready), ("Turns to wait", others)) if names]
    return f"{side.title()}'s relics {' '.join(parts)}" if parts else ""


def _ability_line(ability: Ability) -> str:
    """Return an ability's title, the word that casts it if any does, and its rule."""
    typed = f" ({ability.key})" if ability.is_chosen else ""
    return f"    {ability.title}{typed}: {ability.rule} {ability.price}".rstrip()


def _owner_lines(stage: BoardInfo) -> Iterator[tuple[str, str]]:
    """Yield each enemy type, terrain and own piece: its table, and a line that introduces it."""
    for name, kind in stage.enemies.items():
        yield f"enemy.{name}", f"{stage.kind_name(name)} ({kind.hp} HP): {tooltips.describe_type(kind)}"
    for name, terrain in stage.terrain.items():
        yield f"terrain.{name}", f"{terrain.name}: {tooltips.describe_type(terrain)}"
    for name, piece in stage.pieces.items():
        yield f"piece.{name}", f"{name} ({piece.letter}): {tooltips.describe_piece(stage, name)}"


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
    """Return a note for each of the unit's abilities that has charges, or must wait. Relics have their own line."""
    notes = []
    for key, (charges, cooldown) in tooltips.ability_states(scene, unit).items():
        left = "" if charges is None else f" ×{max(0, charges)}"
        wait = f" (waits {pluralize(cooldown, 'turn')})" if cooldown else ""
        if (left or wait) and not _is_relic(scene.stage.abilities[key]):
            notes.append(scene.stage.abilities[key].title + left + wait)
    return notes


def _is_relic(ability: Ability) -> bool:
    """Return whether the ability belongs to a whole side."""
    return any(owner.startswith("relics.") for owner in ability.owners)


def _some_of(tiles: Sequence[str]) -> str:
    """Return up to `_MAX_TILES` tiles' names, and the number of those left out."""
    more = f" and {len(tiles) - _MAX_TILES:,} more" if len(tiles) > _MAX_TILES else ""
    return ", ".join(tiles[:_MAX_TILES]) + more


def _visible_range(centre: int, length: int, limit: int) -> range:
    """Return up to `length` consecutive indices around `centre`, within range(limit)."""
    start = max(0, min(centre - length // 2, limit - length))
    return range(start, min(limit, start + length))
