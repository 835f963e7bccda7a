"""The event log of a game in which only White takes turns."""

from collections.abc import Callable
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.scroll_wheel import ScrollWheel
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.panel.scoresheet import EVENT_COLOURS, LoggedStep, LogLine
from rogueboard.scenarios.text.messages import describe_events
from rogueboard.scenarios.view import Event

_SIZE, _NUMBER = 15, 34
_MAX_LINES_PER_STEP = 40


class LogEntry(NamedTuple):
    """One sentence of the log."""

    turn: int | None  # The turn's number, on its first entry only
    words: str
    colour: palette.Colour
    event: Event | None


class EventLogView:
    """A scrolling log with a few lines for each turn. It has the same interface as `Scoresheet`."""

    def __init__(self) -> None:
        self.steps: dict[int, list[LogEntry]] = {}
        self._scrolled = 0  # Lines back from the newest
        self._wheel = ScrollWheel()
        self._turn = 1  # The turn that the next step belongs to
        self._starts_turn = True  # Whether the next step is the first of that turn

    def note(self, logged: LoggedStep) -> None:
        """Add a step, and forget any after it."""
        self.steps = {step: entries for step, entries in self.steps.items() if step <= logged.step}
        described, status = describe_events(logged.events), logged.scene.status
        entries = [
            LogEntry(self._turn if self._starts_turn and not index else None, words, _colour(event), event)
            for index, (event, words) in enumerate(described[:_MAX_LINES_PER_STEP])
        ]
        if len(described) > _MAX_LINES_PER_STEP:
            entries.append(LogEntry(None, f"and {len(described) - _MAX_LINES_PER_STEP:,} more", palette.MUTED, None))
        if entries:
            self.steps.setdefault(logged.step, entries)
        self._scrolled, self._turn, self._starts_turn = 0, status.turn + 1, not status.question

    def scroll(self, notches: float) -> None:
        """Scroll the log by the wheel's notches."""
        self._scrolled = max(0, self._scrolled + self._wheel.rows(notches))

    def draw(self, ui: Ui, rect: Rect, shown: int, secret: bool, look_at: Callable[[int], None]) -> LogLine | None:
        """Draw the lines that fit, and return the one under the pointer.

        `shown`, `secret` and `look_at` are ignored. They are there to match `Scoresheet.draw`.
        """
        pitch, pointed = _SIZE * LINE_HEIGHT, None
        room = max(0, int(rect.height / pitch))
        rows: list[LogEntry] = []  # Newest first, and only as many as can be seen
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
            if event and line.contains(ui.pointer):
                pointed = LogLine(line, [event])
                ui.box(line, palette.RAISED, radius=5)
            if turn is not None:
                ui.text(str(turn), (rect.x + _NUMBER - 10, line.centre[1]), 13, palette.MUTED, "Bold", 1)
            ui.text(words, (rect.x + _NUMBER, line.centre[1]), _SIZE, colour)
        return pointed


def _colour(event: Event) -> palette.Colour:
    """Return the colour of an event's line in the log."""
    return EVENT_COLOURS.get(event.kind, palette.PAPER if event.cause == "move" else palette.MUTED)
