"""A passing message. A screen keeps a place for it, so that it hides nothing that matters."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT, Canvas
from rogueboard.renderers.window.drawing.rects import Rect

_SIZES, _PAD, _MAX_LINES = (17, 15, 13), 10, 8


class Toast:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self.words, self.seconds = canvas, "", 0.0
        self.rect: Rect | None = None  # In this frame
        self._size = _SIZES[0]

    def say(self, words: str) -> None:
        self.words, self.seconds = words, 2 + len(words) / 25

    def drop(self, words: str) -> None:
        if words == self.words:
            self.seconds = 0

    def update(self, seconds: float) -> bool:
        """Answers whether it must be drawn, or wiped away."""
        self.seconds -= seconds
        return self.seconds > 0 or self.rect is not None

    def place(self, room: Rect, down: float = 1.0) -> Rect | None:
        """Across the room, and so far `down` it. A long message takes smaller letters. None if there is none."""
        if self.seconds > 0:
            for size in _SIZES:
                lines = self._canvas.wrap(self.words, size, room.width - 2 * _PAD, "SemiBold")
                if (height := min(_MAX_LINES, len(lines)) * size * LINE_HEIGHT + 2 * _PAD) <= room.height:
                    break
            y = min(room.y + down * max(0, room.height - height), self._canvas.whole.height - height)
            self.rect, self._size = Rect(room.x, y, room.width, height), size
        return self.rect

    def draw(self) -> None:
        """If the screen has kept no place for it, it goes above the buttons at the lower right."""
        whole, alpha = self._canvas.whole, min(1.0, 6 * self.seconds)
        if rect := self.rect or self.place(Rect(whole.width - 350, 0, 328, whole.height - 126)):
            self._canvas.box(rect, palette.PAPER, alpha)
            if alpha > 0.5:
                room = rect.inset(_PAD)._replace(height=rect.height - 2 * _PAD + 1)
                self._canvas.paragraph(self.words, room, self._size, palette.INK, "SemiBold", 0.5)
