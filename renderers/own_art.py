"""Draws a scenario's own pictures, and the stand-ins for pieces and terrain that have none."""

import colorsys
import io
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from rogueboard.renderers.palette import ARMIES, INK, PAPER, Colour
from rogueboard.renderers.svg_cache import rasterize
from rogueboard.renderers.text.fonts import BARLOW_DIR
from rogueboard.renderers.text.raster import draw_text

Size = tuple[int, int]

_PIXEL_ART = 64  # A bitmap up to this size is enlarged without blurring.
_MAX_KEPT = 2048  # A larger bitmap is shrunk once, as it is decoded.
_MAX_OVERSIZE = 4  # The most that a long, thin drawing is enlarged beyond its place, in order to cover it
_RED_HUES, _BROWN_HUE, _PALE = 20 / 360, 27 / 360, 0.4  # A paler red than this is pink.
_FONTS = [str(BARLOW_DIR / f"Barlow-{weight}.ttf") for weight in ("Regular", "Bold")]


def is_svg(content: bytes) -> bool:
    """Return whether a stored picture is an SVG drawing rather than a PNG."""
    return content.startswith(b"<")


def contained(content: bytes, size: Size) -> Image.Image:
    """Return the whole picture at its own proportions, in the middle of a clear image of that size."""
    source = _decode_svg(content, size) if is_svg(content) else _decode_png(content)
    scale = min(size[0] / source.width, size[1] / source.height)
    picture = _resized(source, (round(source.width * scale), round(source.height * scale)))
    image = Image.new("RGBA", size)
    image.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return image


def covering(content: bytes, size: Size) -> Image.Image:
    """Return the middle of the picture, at its own proportions, filling an image of that size."""
    if is_svg(content):
        sample = _decode_svg(content, (64, 64))
        longer = min(64 * max(size[0] / sample.width, size[1] / sample.height), _MAX_OVERSIZE * max(size))
        source = _decode_svg(content, (round(longer), round(longer)))
    else:
        source = _decode_png(content)
    return ImageOps.fit(source, size, _resampling(source, size))


def figure(content: bytes, size: Size) -> Image.Image:
    """Return the picture as a unit. One with no clear part is drawn smaller, so that its tile's marks still show."""
    image = contained(content, size)
    if image.crop(image.getbbox()).getchannel("A").getextrema() != (255, 255):
        return image
    margin = min(size) // 10
    return ImageOps.expand(contained(content, (size[0] - 2 * margin, size[1] - 2 * margin)), margin, (0, 0, 0, 0))


def on_stand(picture: Image.Image, stand: Image.Image, side: str) -> Image.Image:
    """Return a picture as a side's piece: on the stand, outlined, and unless it is White's, tinted."""
    colour, (width, height) = ARMIES[side], stand.size
    body = Image.new("RGBA", stand.size)
    body.paste(picture, ((width - picture.width) // 2, height // 20))
    shape = body.getchannel("A")
    if side != "white":
        body = Image.blend(body, Image.new("RGBA", body.size, INK if side == "black" else colour), 0.4)
        body.putalpha(shape)
    outline = Image.new("RGBA", body.size, colour)
    outline.putalpha(shape.filter(ImageFilter.MaxFilter(2 * min(4, 1 + width // 50) + 1)))
    return Image.alpha_composite(Image.alpha_composite(stand, outline), body)


def with_letter(piece: Image.Image, letter: str) -> Image.Image:
    """Return a copy of the blank piece, with the letter on its crest."""
    image, size = piece.copy(), max(4, round(0.33 * piece.height))
    draw_text(image, (image.width / 2, 0.34 * image.height), letter, PAPER, size, "Black", anchor="mm")
    return image


def plain_terrain(size: Size, colour: Colour, symbol: str) -> Image.Image:
    """Return a rounded patch of one colour, with the terrain's symbol on it. A red tile would mean a strike."""
    colour, (width, height) = _without_red(colour), size
    is_dark = Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0)) in range(110)
    ink = _mixed(colour, PAPER if is_dark else INK, 0.45)
    image, inset = Image.new("RGBA", size), min(size) // 20
    box = inset, inset, width - 1 - inset, height - 1 - inset
    ImageDraw.Draw(image).rounded_rectangle(box, min(size) // 6, colour, INK, max(1, width // 32))
    draw_text(image, (width / 2, 0.48 * height), symbol, ink, max(4, height // 2), "Black", anchor="mm")
    return image


def _without_red(colour: Colour) -> Colour:
    """Return the colour, or an earthy brown in place of one that could pass for the red of a warning."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
    if min(hue, 1 - hue) > _RED_HUES or saturation < _PALE:
        return colour
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(_BROWN_HUE, 0.7 * saturation, 0.7 * value))
    return red, green, blue


def tinted_tile(size: Size, colour: Colour, is_faint: bool = False) -> Image.Image:
    """Return a translucent tile of that colour, with a solid frame unless it is faint."""
    image = Image.new("RGBA", size, (*colour, 56 if is_faint else 80))
    if not is_faint:
        ImageDraw.Draw(image).rectangle((0, 0, size[0] - 1, size[1] - 1), outline=colour, width=max(1, size[0] // 30))
    return image


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Return the colour with that share of the other mixed in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@lru_cache(16)
def _decode_png(content: bytes) -> Image.Image:
    """Return a PNG's pixels as 8-bit RGBA."""
    image: Image.Image = Image.open(io.BytesIO(content), formats=["PNG"])
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey rather than scale it.
        image = image.point(lambda value: value / 257)
        image.info.pop("transparency", None)
    image = image.convert("RGBA")
    image.thumbnail((_MAX_KEPT, _MAX_KEPT))
    return image


def _decode_svg(content: bytes, size: Size) -> Image.Image:
    """Return an SVG drawn as large as fits the size. Its text is set in our own font, whatever it asks for."""
    return rasterize(
        content.decode(),
        width=size[0],
        height=size[1],
        dpi=96,
        font_files=_FONTS,
        font_family="Barlow",
        serif_family="Barlow",
        sans_serif_family="Barlow",
    )


def _resized(source: Image.Image, size: Size) -> Image.Image:
    """Return the picture at that size, and at least one pixel each way."""
    return source.resize((max(1, size[0]), max(1, size[1])), _resampling(source, size))


def _resampling(source: Image.Image, size: Size) -> Image.Resampling:
    """Return the filter for drawing the picture at that size."""
    is_pixel_art = max(source.size) <= min(_PIXEL_ART, max(size))
    return Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.LANCZOS
