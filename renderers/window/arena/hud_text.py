"""Text that changes in every frame. A new string's texture is slow to make, so numbers are drawn digit by digit."""

from functools import partial

from PIL import Image

from rogueboard.renderers import palette
from rogueboard.renderers.text.raster import draw_text, text_length
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect


def draw_digits(
    canvas: Canvas, digits: str, at: Point, size: float, colour: palette.Colour, align: float = 0.5, alpha: float = 1
) -> None:
    """Draw a number from one cached texture for each digit."""
    widths = [canvas.measure(digit, size, "Black") for digit in digits]
    x = at[0] - align * sum(widths)
    for digit, width in zip(digits, widths, strict=True):
        canvas.text(digit, (x, at[1]), size, colour, "Black", alpha=alpha)
        x += width


def draw_outlined_text(
    canvas: Canvas, text: str, at: Point, size: float, colour: palette.Colour, alpha: float = 1
) -> None:
    """Draw centred text with a dark outline, which sets it off from any backdrop."""
    pixels, parts = max(1, round(size * canvas.scale)), list(text) if text.isdigit() else [text]
    widths = [canvas.measure(part, size, "Black") + 0.06 * size for part in parts]
    x = at[0] - sum(widths) / 2
    for part, width in zip(parts, widths, strict=True):
        make = partial(_render_outlined, part, pixels)
        if region := canvas.sprite_batch.text_region(("outlined", part, pixels), make):
            rect = Rect.around((x + width / 2, at[1]), region.width / canvas.scale, region.height / canvas.scale)
            canvas.put(region, rect, colour, alpha)
        x += width


def _render_outlined(text: str, pixels: int) -> Image.Image:
    """Return an image of white text with a dark outline, at a font size of `pixels`."""
    supersample = 2 if pixels < 60 else 1  # Small letters are drawn large, and shrunk.
    size, rim = supersample * pixels, supersample * max(2, pixels // 18)
    picture = Image.new(
        "RGBA", (round(text_length(text, size, "Black")) + 4 * rim, round(1.3 * supersample * pixels) + 2 * rim)
    )
    middle = picture.width / 2, picture.height / 2
    draw_text(picture, middle, text, palette.WHITE, size, "Black", anchor="mm", outline=rim)
    return picture.reduce(supersample)


def draw_keycap(canvas: Canvas, label: str, at: Point, lit: bool = False) -> float:
    """Draw a key's label on a cap whose left edge is centred on `at`, and return its width."""
    rect = Rect(at[0], at[1] - 11, keycap_width(canvas, label), 22)
    canvas.box(rect, palette.GOLD if lit else palette.PAPER, radius=5)
    canvas.text(label, rect.centre, 13, palette.INK, "Bold", 0.5)
    return rect.width


def keycap_width(canvas: Canvas, label: str) -> float:
    """Return the width of the keycap drawn for a label."""
    return max(22, canvas.measure(label, 13, "Bold") + 12)
