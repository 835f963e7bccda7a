"""Text for a moving picture. Making a new string's stamp takes a while, so figures are set a digit at a time."""

from functools import partial

from PIL import Image, ImageDraw

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect


def draw_digits(
    canvas: Canvas, digits: str, at: Point, size: float, colour: palette.Colour, align: float = 0.5, alpha: float = 1
) -> None:
    widths = [canvas.measure(digit, size, "Black") for digit in digits]
    x = at[0] - align * sum(widths)
    for digit, width in zip(digits, widths, strict=True):
        canvas.text(digit, (x, at[1]), size, colour, "Black", alpha=alpha)
        x += width


def draw_outlined_text(
    canvas: Canvas, words: str, at: Point, size: float, colour: palette.Colour, alpha: float = 1
) -> None:
    """Centred, with a dark rim that sets it off from any backdrop."""
    pixels, parts = max(1, round(size * canvas.scale)), list(words) if words.isdigit() else [words]
    widths = [canvas.measure(part, size, "Black") + 0.06 * size for part in parts]
    x = at[0] - sum(widths) / 2
    for part, width in zip(parts, widths, strict=True):
        stamp = canvas.sprite_batch.texture_region(("outlined", part, pixels), partial(_render_outlined, part, pixels))
        rect = Rect.around((x + width / 2, at[1]), stamp.width / canvas.scale, stamp.height / canvas.scale)
        canvas.put(stamp, rect, colour, alpha)
        x += width


def _render_outlined(words: str, pixels: int) -> Image.Image:
    n = 2 if pixels < 60 else 1  # Small letters are drawn large, and shrunk.
    font, rim = assets.font(n * pixels, "Black"), n * max(2, pixels // 18)
    picture = Image.new("RGBA", (round(font.getlength(words)) + 4 * rim, round(1.3 * n * pixels) + 2 * rim))
    middle = picture.width / 2, picture.height / 2
    ImageDraw.Draw(picture).text(middle, words, "white", font, "mm", stroke_width=rim, stroke_fill=palette.INK)
    return picture.reduce(n)


def draw_keycap(canvas: Canvas, label: str, at: Point, lit: bool = False) -> float:
    """`at` is the middle of its left edge. Answers with its width."""
    rect = Rect(at[0], at[1] - 11, keycap_width(canvas, label), 22)
    canvas.box(rect, palette.GOLD if lit else palette.PAPER, radius=5)
    canvas.text(label, rect.centre, 13, palette.INK, "Bold", 0.5)
    return rect.width


def keycap_width(canvas: Canvas, label: str) -> float:
    return max(22, canvas.measure(label, 13, "Bold") + 12)
