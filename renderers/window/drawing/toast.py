"""A message that shows for a few seconds. A screen reserves a place for it, so that it hides nothing important."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT, Canvas
from rogueboard.renderers.window.drawing.rects import Rect

_SIZES, _PAD, _MAX_LINES = (17, 15, 13), 10, 8


class Toast:
    """The current message, and the seconds for which it will still show."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self.words, self.seconds = canvas, "", 0.0
        self.rect: Rect | None = None  # In this frame
        self._size = _SIZES[0]

    def say(self, words: str) -> None:
        """Show the message for long enough to read it."""
        self.words, self.seconds = words, 2 + len(words) / 25

    def drop(self, words: str) -> None:
        """Hide the message, if it is the one that is showing."""
        if words == self.words:
            self.seconds = 0

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether the window must be redrawn to show or erase the message."""
        self.seconds -= seconds
        return self.seconds > 0 or self.rect is not None

    def place(self, room: Rect, down: float = 1.0) -> Rect | None:
        """Lay the message out across `room`, the fraction `down` of the way down. Return its rectangle, if it shows.

        A long message gets a smaller font.
        """
        if self.seconds > 0:
            for size in _SIZES:
                lines = self._canvas.wrap(self.words, size, room.width - 2 * _PAD, "SemiBold")
                if (height := min(_MAX_LINES, len(lines)) * size * LINE_HEIGHT + 2 * _PAD) <= room.height:
                    break
            y = min(room.y + down * max(0, room.height - height), self._canvas.whole.height - height)
            self.rect, self._size = Rect(room.x, y, room.width, height), size
        return self.rect

    def draw(self) -> None:
        """Draw the message where the screen placed it, or else above the buttons at the lower right."""
        whole, alpha = self._canvas.whole, min(1.0, 6 * self.seconds)
        if rect := self.rect or self.place(Rect(whole.width - 350, 0, 328, whole.height - 126)):
            self._canvas.box(rect, palette.PAPER, alpha)
            if alpha > 0.5:
                room = rect.inset(_PAD)._replace(height=rect.height - 2 * _PAD + 1)
                self._canvas.paragraph(self.words, room, self._size, palette.INK, "SemiBold", 0.5)
