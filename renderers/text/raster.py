"""Measures and draws a line of text. Pillow draws what Barlow alone can show, and HarfBuzz the rest."""

import io
import math

import uharfbuzz as hb
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from rogueboard.renderers.palette import INK, WHITE, Colour
from rogueboard.renderers.text.fonts import barlow, needs_shaping
from rogueboard.renderers.text.shaping import Glyph, shape

_MAX_SHAPED_CHARACTERS = 500  # More than fit across any picture


def text_length(text: str, size: int, weight: str = "Medium") -> float:
    """Return the width in pixels of what `draw_text` draws."""
    if needs_shaping(text):
        return size * shape(text[:_MAX_SHAPED_CHARACTERS], weight).width
    return barlow(size, weight).getlength(text)


def draw_text(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    colour: Colour,
    size: int,
    weight: str = "Medium",
    *,
    anchor: str = "la",
    outline: int = 0,
) -> None:
    """Draw one line on the image, with a dark outline of so many pixels.

    `anchor` is Pillow's: l, m or r for the left, middle or right, then a or m for the ascender or the middle.
    """
    font = barlow(size, weight)
    if not needs_shaping(text):
        ImageDraw.Draw(image).text(at, text, colour, font, anchor, stroke_width=outline, stroke_fill=INK)
        return
    ascent, descent = font.getmetrics()
    baseline = at[1] + {"a": ascent, "m": (ascent - descent) / 2}[anchor[1]]
    left = at[0] - {"l": 0, "m": 0.5, "r": 1}[anchor[0]] * text_length(text, size, weight)
    line = render_shaped(text[:_MAX_SHAPED_CHARACTERS], size, weight, image.size, (left, baseline), colour)
    if outline:
        image.paste(INK, (0, 0), line.getchannel("A").filter(ImageFilter.MaxFilter(2 * outline + 1)))
    image.paste(line.convert("RGB"), (0, 0), line)


def render_shaped(
    text: str,
    size: int,
    weight: str,
    image_size: tuple[int, int],
    origin: tuple[float, float],
    colour: Colour = WHITE,
) -> Image.Image:
    """Return a transparent image of the shaped text, whose baseline starts at `origin`. Emoji keep their colours."""
    coverage, bitmaps = Image.new("L", image_size), []
    for glyph in shape(text, weight).glyphs:
        x, y = origin[0] + size * glyph.x, origin[1] - size * glyph.y
        if glyph.font.face.has_color_png and (png := glyph.font.get_glyph_color_png(glyph.id).data):
            bitmaps.append(_scaled_bitmap(glyph, png, size, x, y))
        else:
            _draw_outline(coverage, glyph, size, x, y)
    image = Image.new("RGBA", image_size, colour)
    image.putalpha(coverage)
    for bitmap, corner in bitmaps:
        image.alpha_composite(bitmap, corner)
    return image


def _draw_outline(coverage: Image.Image, glyph: Glyph, size: int, x: float, y: float) -> None:
    """Add a glyph's outline, with its origin at (x, y), to a greyscale image."""
    scale, raster = size / glyph.font.face.upem, hb.RasterDraw()
    raster.transform = scale, 0, 0, -scale, x, y  # A font's y runs upwards.
    raster.draw_glyph(glyph.font, glyph.id)
    drawn = raster.render()
    if drawn is not None and drawn.extents.width and drawn.extents.height:
        left, top, width, height, stride = drawn.extents
        mask = Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", stride)
        box = left, top, left + width, top + height
        coverage.paste(ImageChops.add(coverage.crop(box), mask), box)  # Adding leaves no seam where letters join.


def _scaled_bitmap(glyph: Glyph, png: bytes, size: int, x: float, y: float) -> tuple[Image.Image, tuple[int, int]]:
    """Return a colour glyph's picture at the text's size, and its upper left corner."""
    scale, extents = size / glyph.font.face.upem, glyph.font.get_glyph_extents(glyph.id)
    width, height = (max(1, math.ceil(abs(length) * scale)) for length in (extents.width, extents.height))
    bitmap = Image.open(io.BytesIO(png)).convert("RGBA").resize((width, height), Image.Resampling.LANCZOS)
    return bitmap, (round(x + extents.x_bearing * scale), round(y - extents.y_bearing * scale))
