"""A scrolling list with one selected row, which the arrow keys, the wheel and clicks control."""

from collections.abc import Iterator
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.scroll_wheel import ScrollWheel
from rogueboard.renderers.window.drawing.widgets import Button, Ui

_STEPS = {"UP": -1, "DOWN": 1, "HOME": -(10**9), "END": 10**9}
_GAP = 5


class ListWidget:
    """A list's labels, its scroll position, and the index `at` of its selected row."""

    def __init__(self, labels: list[str]) -> None:
        self.labels, self.at = labels, 0
        self.rect = Rect(0, 0, 0, 0)
        self._first, self._fit = 0, 1
        self._wheel = ScrollWheel()

    def choose(self, index: int) -> None:
        """Select the row, and scroll it into view."""
        self.at = max(0, min(index, len(self.labels) - 1))
        self._first = min(max(self._first, self.at - self._fit + 1), self.at)

    def key(self, name: str) -> None:
        """Move the selection if the key is Up, Down, Home or End."""
        self.choose(self.at + _STEPS.get(name, 0))

    def scroll(self, point: Point, notches: Point) -> None:
        """Scroll by the wheel's notches, if the pointer is over the list."""
        if self.rect.contains(point):
            self._first -= self._wheel.rows(notches[1])

    def rows(self, ui: Ui, rect: Rect, height: float) -> Iterator[tuple[int, Rect]]:
        """Draw the background of each visible row, and yield its index and rectangle for the caller to fill."""
        count, self.rect, self._fit = len(self.labels), rect, max(1, round(rect.height / (height + _GAP)))
        self._first, pitch = max(0, min(self._first, count - self._fit)), (rect.height + _GAP) / self._fit
        width = rect.width - 14 if count > self._fit else rect.width
        draw_scrollbar(ui, rect, self._first, self._fit, count)
        for index in range(self._first, min(count, self._first + self._fit)):
            row, chosen = Rect(rect.x, rect.y + (index - self._first) * pitch, width, pitch - _GAP), index == self.at
            button = Button(self.labels[index], partial(self.choose, index))
            ui.button_background(row, button, palette.LIT if chosen else palette.PANEL, passed_over=True)
            if chosen:
                ui.box(Rect(row.x, row.y + 6, 5, row.height - 12), palette.GOLD, radius=2)
            yield index, row


def draw_scrollbar(ui: Ui, rect: Rect, first: float, shown: float, whole: float) -> None:
    """Draw a scrollbar inside the rectangle's right edge, if there is more than is shown."""
    if whole > shown:
        track = Rect(rect.right - 6, rect.y, 6, rect.height)
        height = max(20, track.height * shown / whole)
        ui.box(track, palette.RAISED, radius=3)
        top = track.y + (track.height - height) * first / (whole - shown)
        ui.box(Rect(track.x, top, 6, height), palette.MUTED, radius=3)
