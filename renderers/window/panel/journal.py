"""The log of a game in which only White has turns: a few lines for each."""

from collections.abc import Callable
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import LEADING
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.wheel import Wheel
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.panel.scoresheet import TONES, Line, Moment
from rogueboard.scenarios.narrator import tell_all
from rogueboard.scenarios.scene import Event

_SIZE, _NUMBER = 15, 34
_MOST_LINES_A_STEP = 40


class Entry(NamedTuple):
    turn: int | None  # That it opens, if it does
    words: str
    colour: palette.Colour
    event: Event | None


class Journal:
    def __init__(self) -> None:
        self.steps: dict[int, list[Entry]] = {}
        self._scrolled = 0  # Lines back from the newest
        self._wheel = Wheel()
        self._turn = 1  # That the next step is a part of
        self._opens = True  # Whether it is its first part

    def note(self, moment: Moment) -> None:
        """Add a step, and forget any after it."""
        self.steps = {step: entries for step, entries in self.steps.items() if step <= moment.step}
        told, status = tell_all(moment.events), moment.scene.status
        entries = [
            Entry(self._turn if self._opens and not index else None, words, _colour(event), event)
            for index, (event, words) in enumerate(told[:_MOST_LINES_A_STEP])
        ]
        if len(told) > _MOST_LINES_A_STEP:
            entries.append(Entry(None, f"and {len(told) - _MOST_LINES_A_STEP:,} more", palette.MUTED, None))
        if entries:
            self.steps.setdefault(moment.step, entries)
        self._scrolled, self._turn, self._opens = 0, status.turn + 1, not status.question

    def scroll(self, notches: float) -> None:
        self._scrolled = max(0, self._scrolled + self._wheel.rows(notches))

    def draw(self, ui: Ui, rect: Rect, shown: int, secret: bool, look_at: Callable[[int], None]) -> Line | None:
        """Answers with the line under the pointer."""
        pitch, pointed = _SIZE * LEADING, None
        room = max(0, int(rect.height / pitch))
        rows: list[Entry] = []  # Newest first, and only as many as can be seen
        for entry in (entry for entries in reversed(self.steps.values()) for entry in reversed(entries)):
            parts = enumerate(ui.wrap(entry.words, _SIZE, rect.width - _NUMBER))
            rows += reversed([entry._replace(turn=None if index else entry.turn, words=part) for index, part in parts])
            if len(rows) > self._scrolled + room:
                break
        self._scrolled = min(self._scrolled, max(0, len(rows) - room))
        if not rows:
            ui.text("What happens will be written here.", (rect.x, rect.y + pitch / 2), _SIZE, palette.MUTED, alpha=0.6)
        for index, (turn, words, colour, event) in enumerate(reversed(rows[self._scrolled : self._scrolled + room])):
            line = Rect(rect.x, rect.y + index * pitch, rect.width, pitch)
            if event and line.holds(ui.pointer):
                pointed = Line(line, [event])
                ui.box(line, palette.RAISED, radius=5)
            if turn is not None:
                ui.text(str(turn), (rect.x + _NUMBER - 10, line.centre[1]), 13, palette.MUTED, "Bold", 1)
            ui.text(words, (rect.x + _NUMBER, line.centre[1]), _SIZE, colour)
        return pointed


def _colour(event: Event) -> palette.Colour:
    return TONES.get(event.kind, palette.PAPER if event.cause == "move" else palette.MUTED)
