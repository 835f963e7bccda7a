"""Text for a moving picture. Making a new string's stamp takes a while, so figures are set a digit at a time."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.canvas import Canvas
from rogueboard.renderers.window.rects import Point, Rect


def figures(
    canvas: Canvas, digits: str, at: Point, size: float, colour: palette.Colour, align: float = 0.5, alpha: float = 1
) -> None:
    widths = [canvas.measure(digit, size, "Black") for digit in digits]
    x = at[0] - align * sum(widths)
    for digit, width in zip(digits, widths, strict=True):
        canvas.text(digit, (x, at[1]), size, colour, "Black", alpha=alpha)
        x += width


def outlined(canvas: Canvas, words: str, at: Point, size: float, colour: palette.Colour, alpha: float = 1) -> None:
    rim = max(1.5, size / 26)
    for dx, dy, ink in (-rim, -rim / 2, palette.INK), (rim, 1.5 * rim, palette.INK), (0, 0, colour):
        if words.isdigit():
            figures(canvas, words, (at[0] + dx, at[1] + dy), size, ink, alpha=alpha)
        else:
            canvas.text(words, (at[0] + dx, at[1] + dy), size, ink, "Black", 0.5, alpha)


def keycap(canvas: Canvas, label: str, at: Point, lit: bool = False) -> float:
    """`at` is the middle of its left edge. Answers with its width."""
    rect = Rect(at[0], at[1] - 11, keycap_width(canvas, label), 22)
    canvas.box(rect, palette.GOLD if lit else palette.PAPER, radius=5)
    canvas.text(label, rect.centre, 13, palette.INK, "Bold", 0.5)
    return rect.width


def keycap_width(canvas: Canvas, label: str) -> float:
    return max(22, canvas.measure(label, 13, "Bold") + 12)
