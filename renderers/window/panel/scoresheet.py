"""The scoresheet: the list of moves, and the events between them. Clicking a move shows the position after it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.scroll_wheel import ScrollWheel
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.scenarios.text.death_recap import Death
from rogueboard.scenarios.text.messages import describe_events
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.enemies.behaviours import ATTACK_CAUSES

EVENT_COLOURS = {
    "capture": palette.ROSE,
    "highlight": palette.AMBER,
    "hit": palette.GREEN,
    "death": palette.GREEN,
    "promotion": palette.GOLD,
    "end": palette.GOLD,
    "ability": palette.PURPLE,
}

_ROW_HEIGHT, _MOVE_SIZE, _NOTE_SIZE = 22, 16, 14
_NUMBER = 44
_HIDDEN_EVENTS = ("check", "end", "promotion", "points", "slam")

_BOLD_EVENTS = ("cheat", "skip", "blast", "ability", "bow")


@dataclass(frozen=True)
class LoggedStep:
    """One step of the game and the move that led to it. Step 0 is the starting position."""

    step: int
    scene: Scene
    events: Sequence[Event]
    side: str | None
    san: str | None


class LogLine(NamedTuple):
    """The rectangle of a line in a log, and the events that it describes."""

    rect: Rect
    events: Sequence[Event]

    def death_among(self, deaths: Sequence[Death]) -> Death | None:
        """Return the death that this line describes, or else the first that its events led to."""
        told = set(map(id, self.events))  # Two turns can have equal events.
        own = (death for death in deaths if id(death.event) in told)
        later = (death for death in deaths if any(id(cause.event) in told for cause in death.causes))
        return next(own, None) or (None if self.events[0].is_move else next(later, None))


@dataclass
class ScoresheetRow:
    """A move number with at most one move of each side, or else a line about an event."""

    step: int
    number: int = 0
    moves: dict[str, tuple[int, str]] = field(default_factory=dict)  # By side: its step, and its notation
    words: str = ""
    colour: palette.Colour = palette.MUTED
    event: Event | None = None


class Scoresheet:
    """A scrolling list of moves, with a column for each side."""

    def __init__(self, sides: list[str]) -> None:
        self.moments: list[LoggedStep] = []
        self.sides = sides  # In the order of their turns
        self._rows: list[ScoresheetRow] = []
        self._scrolled = 0  # Rows back from the newest
        self._wheel = ScrollWheel()
        self._followed = -1

    def note(self, logged: LoggedStep) -> None:
        """Add a step, and forget any after it."""
        self._scrolled = 0
        if logged.step < len(self.moments):
            self._rows = [row for row in self._rows if row.step <= logged.step]
            for row in self._rows:
                row.moves = {side: move for side, move in row.moves.items() if move[0] <= logged.step}
            del self.moments[logged.step + 1 :]
            return
        question = self.moments[-1].scene.status.question if self.moments else None
        if logged.san and logged.side and not question and not self._is_cast_before_a_move(logged):
            number, last = self.moments[-1].scene.status.move, self._rows[-1] if self._rows else ScoresheetRow(0)
            if last.number != number or any(side in last.moves for side in self.sides[self.sides.index(logged.side) :]):
                self._rows.append(last := ScoresheetRow(logged.step, number))
            last.moves[logged.side] = logged.step, _move_label(logged.san, logged)
        elif question and question.kind == "reaction" and logged.san and logged.san[-1] in "+#":
            self._mark_check(logged.san[-1])
        stage = logged.scene.stage
        own = next((n for n, event in enumerate(logged.events) if event.is_move and event.kind != "hit"), -1)
        plain = not (stage.abilities or stage.duels or stage.enemies)
        for event, words in describe_events(logged.events[own + 1 if plain else 0 :]):
            told = event.cause != "move" and event.kind not in _HIDDEN_EVENTS and not _is_routine(event, logged)
            if told or event.kind in ("hit", "death") or (question and event.kind == "capture"):
                self._rows.append(ScoresheetRow(logged.step, words=words, colour=_colour(event), event=event))
        self.moments.append(logged)

    def _is_cast_before_a_move(self, logged: LoggedStep) -> bool:
        """Return whether the step is a spell that leaves its side still to move. It gets a note, and no cell."""
        status, is_cast = logged.scene.status, _move_label(logged.san or "", logged) != logged.san
        return is_cast and not (status.question or status.outcome) and status.turn == self.moments[-1].scene.status.turn

    def _mark_check(self, sign: str) -> None:
        """Add + or # to the last move. A move that could be interrupted gives check only once it has been allowed."""
        for row in [row for row in self._rows if row.moves][-1:]:
            side, (step, san) = max(row.moves.items(), key=lambda move: move[1])
            row.moves[side] = step, san.rstrip("+#") + sign

    def scroll(self, notches: float) -> None:
        """Scroll the scoresheet by the wheel's notches."""
        self._scrolled = max(0, self._scrolled + self._wheel.rows(notches))

    def draw(
        self, ui: Ui, rect: Rect, shown: int, hide_last_events: bool, look_at: Callable[[int], None]
    ) -> LogLine | None:
        """Draw the rows that fit, and return the line under the pointer.

        `shown` is the step on the board. `hide_last_events` is set while the last step is still being animated.
        """
        rows = [row for row in self._rows if not (hide_last_events and row.words and row.step == len(self.moments) - 1)]
        room = max(0, int(rect.height / _ROW_HEIGHT))
        if shown != self._followed and shown < len(self.moments) - 1:
            back = sum(row.step > shown for row in rows)
            self._scrolled = min(max(self._scrolled, back - room // 2), back)
        elif shown != self._followed:
            self._scrolled = 0
        self._followed = shown
        self._scrolled = min(self._scrolled, max(0, len(rows) - self._rows_that_fit(ui, rows, rect, room)))
        if not rows and room:
            ui.text("The moves will be written here.", (rect.x, rect.y + _ROW_HEIGHT / 2), 15, palette.MUTED, alpha=0.6)
        end, above, pointed = len(rows) - self._scrolled, 0, None
        lines = [part for row in rows[max(0, end - room) : end] for part in _wrapped(ui, row, rect)]
        for index, row in enumerate(lines[-room:]):
            line = Rect(rect.x, rect.y + index * _ROW_HEIGHT, rect.width, _ROW_HEIGHT)
            if row.event:
                if line.contains(ui.pointer):
                    pointed = LogLine(line, [row.event])
                    ui.box(line, palette.RAISED, radius=6)
                ui.text(row.words, (rect.x + 4, line.centre[1]), _NOTE_SIZE, row.colour, _weight(row))
            else:
                number = f"{row.number}." if row.number != above else ""
                ui.text(number, (rect.x + _NUMBER - 10, line.centre[1]), 14, palette.MUTED, "Bold", 1)
                above, pointed = row.number, self._draw_moves(ui, row, line, shown, look_at) or pointed
        return pointed

    def _rows_that_fit(self, ui: Ui, rows: list[ScoresheetRow], rect: Rect, room: int) -> int:
        """Return how many of the first rows fit in `room` lines."""
        lines = accumulate(len(_wrapped(ui, row, rect)) for row in rows[:room])
        return max(1, sum(count <= room for count in lines))

    def _draw_moves(
        self, ui: Ui, row: ScoresheetRow, line: Rect, shown: int, look_at: Callable[[int], None]
    ) -> LogLine | None:
        """Draw a row's moves as links, and return the one under the pointer."""
        pointed, width = None, (line.width - _NUMBER) / len(self.sides)
        for side, (step, san) in row.moves.items():
            cell = Rect(line.x + _NUMBER + width * self.sides.index(side), line.y, width - 2, _ROW_HEIGHT)
            ui.links.append((cell, Button(f"Step {step}", partial(look_at, step))))
            if step == shown or cell.contains(ui.pointer):
                ui.box(cell, palette.LIT if step == shown else palette.RAISED, radius=6)
            if cell.contains(ui.pointer):
                own = [event for event in self.moments[step].events if event.cause in ("move", "rage")]
                pointed = LogLine(cell, sorted(own, key=lambda event: not event.is_move)) if own else None
            size = _MOVE_SIZE if len(self.sides) == 2 else _NOTE_SIZE
            ui.text(san, (cell.x + 6, cell.centre[1]), size, weight="SemiBold", room=cell.width - 6)
        return pointed


def _colour(event: Event) -> palette.Colour:
    """Return the colour of an event's line in the scoresheet."""
    if event.kind in _BOLD_EVENTS or event.cause == "duel-lost":
        return cheat_overlay.COLOURS.get(event.cause, palette.GOLD)
    of_enemies = event.kind in ("highlight", "hit", "death") or event.cause in ATTACK_CAUSES
    return EVENT_COLOURS.get(event.kind, palette.MUTED) if of_enemies else palette.MUTED


def _weight(row: ScoresheetRow) -> str:
    """Return the font weight of a row."""
    return "Bold" if row.event and row.event.kind in _BOLD_EVENTS else "Medium"


def _wrapped(ui: Ui, row: ScoresheetRow, rect: Rect) -> list[ScoresheetRow]:
    """Return a row split into as many as its text needs."""
    parts = ui.wrap(row.words, _NOTE_SIZE, rect.width - 8, _weight(row)) if row.words else ()
    return [replace(row, words=part) for part in parts] if len(parts) > 1 else [row]


def _move_label(san: str, logged: LoggedStep) -> str:
    """Return a move's notation, or the title of the spell that it casts."""
    abilities = logged.scene.stage.abilities
    keys = [part for part in san.rstrip("+#").split(":") if part in (*abilities, "teleport", "summon")]
    return (abilities[keys[0]].title if keys[0] in abilities else keys[0].title()) if keys else san


def _is_routine(event: Event, logged: LoggedStep) -> bool:
    """Return whether an event is too common to list: it happens every turn or to a whole army, or is the move."""
    if event.kind == "spawn" and "/" in event.cause and "@" in (logged.san or ""):
        return True
    ability = logged.scene.stage.abilities.get(event.ability or "")
    return event.cause == "defeat" or bool(
        ability and ability.trigger == "always" and (event.other is None or event.target)
    )
