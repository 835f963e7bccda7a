"""Draws shapes, pictures and text. They are placed in points, and rendered sharply at the window's scale.

The scale follows the framebuffer's size, which covers both resizing and high-DPI displays.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image, ImageDraw

from rogueboard.renderers import assets
from rogueboard.renderers.palette import NIGHT, PAPER, WHITE, Colour
from rogueboard.renderers.window.drawing import text_layout
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.sprite_batch import SpriteBatch, pack_quad
from rogueboard.renderers.window.drawing.textures import TextureRegion

MIN_CANVAS_SIZE = 1200, 760  # Points that always fit in the window
LINE_HEIGHT = 1.32
_SUPERSAMPLE = 4
_BODY_SIZE, _HEADING_SIZE = (
    16,
    28,
)  # Text up to the first grows in full with `text_scale`, and from the second not at all.


class Canvas:
    """A drawing surface whose coordinates are points from the top left."""

    def __init__(self) -> None:
        self.sprite_batch = SpriteBatch()
        self.scale = 1.0  # Pixels in a point
        self.whole = Rect(0, 0, *MIN_CANVAS_SIZE)
        self.colour_overrides: dict[Colour, Colour] = {}  # What is drawn in place of a colour
        self.reduced_motion = False  # Whether nothing may shake, flash or drift
        self.text_scale = 1.0  # How much larger small text is drawn. Lines keep their distance, which allows 1.25.

    def shade(self, colour: Colour) -> Colour:
        """Return the colour to draw in place of this one: its colour-blind substitute, if that setting is on."""
        return self.colour_overrides.get(colour, colour)

    def begin(self, width: int, height: int) -> None:
        """Start a frame in a window of so many pixels."""
        self.scale = min(width / MIN_CANVAS_SIZE[0], height / MIN_CANVAS_SIZE[1])
        self.whole = Rect(0, 0, width / self.scale, height / self.scale)
        self.sprite_batch.begin(width, height, NIGHT)

    @property
    def is_complete(self) -> bool:
        """Whether every picture and every line of text that the frame has asked for so far was ready."""
        return self.sprite_batch.painter.is_complete

    def pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        """Return the rectangle in whole pixels, as x, y, width and height."""
        scale = self.scale
        x, y = round(rect.x * scale), round(rect.y * scale)
        return x, y, round((rect.x + rect.width) * scale) - x, round((rect.y + rect.height) * scale) - y

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Confine what is drawn in the block to the rectangle."""
        self.sprite_batch.clip(self.pixels(rect))
        yield
        self.sprite_batch.clip(None)

    # Shapes

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1.0) -> None:
        """Fill a rectangle with a colour."""
        self.sprite_batch.put(self._solid(), self.pixels(rect), self.shade(colour), alpha)

    def box(self, rect: Rect, colour: Colour, alpha: float = 1.0, radius: float = 10, hollow: bool = False) -> None:
        """Draw a rectangle with round corners. A `hollow` one is only a rim as thick as the radius.

        Software OpenGL pays for every pixel, so a box that another will cover should be hollow.
        """
        box = self.pixels(rect)
        r = max(1, min(round(radius * self.scale), box[2] // 2, box[3] // 2))
        for texture, quads in _box_quads(self._disc(2 * r), self._solid(), box, self.shade(colour), alpha, hollow):
            self.sprite_batch.put_packed(texture, quads)

    def frame(self, rect: Rect, colour: Colour, thickness: float, alpha: float = 1.0) -> None:
        """Draw the outline of a rectangle."""
        (x, y, width, height), t = self.pixels(rect), max(1, round(thickness * self.scale))
        sides = (x, y + t, t, height - 2 * t), (x + width - t, y + t, t, height - 2 * t)
        for edge in ((x, y, width, t), (x, y + height - t, width, t), *sides):
            self.sprite_batch.put(self._solid(), edge, self.shade(colour), alpha)

    def disc(self, centre: Point, across: float, colour: Colour, alpha: float = 1.0) -> None:
        """Draw a filled circle whose diameter is `across`."""
        size = max(2, round(across * self.scale))
        box = centre[0] * self.scale - size / 2, centre[1] * self.scale - size / 2, size, size
        self.sprite_batch.put(self._disc(size), box, self.shade(colour), alpha)

    def line(self, start: Point, end: Point, colour: Colour, thickness: float, alpha: float = 1.0) -> None:
        """Draw a straight line between two points."""
        scale, t = self.scale, max(1, round(thickness * self.scale))
        length, angle = math.dist(start, end) * scale, math.atan2(end[1] - start[1], end[0] - start[0])
        x, y = (start[0] + end[0]) / 2 * scale, (start[1] + end[1]) / 2 * scale
        bar = self.sprite_batch.texture_region(("bar", t), lambda: _bar(t)).part(0.5, 0, 0.5, 1)
        self.sprite_batch.put(bar, (x - length / 2, y - t / 2 - 1, length, t + 2), self.shade(colour), alpha, angle)

    def arrowhead(self, centre: Point, angle: float, size: float, colour: Colour, alpha: float = 1.0) -> None:
        """Draw a triangle that points along `angle`, in radians from the right."""
        n = max(4, round(size * self.scale))
        box = centre[0] * self.scale - n / 2, centre[1] * self.scale - n / 2, n, n
        self.sprite_batch.put(
            self.sprite_batch.texture_region(("head", n), lambda: _triangle(n)), box, self.shade(colour), alpha, angle
        )

    # Pictures

    def art(self, name: str, width: float, height: float, hue: int = 0) -> TextureRegion:
        """Return the texture of a drawing at that size in points."""
        size = max(1, round(width * self.scale)), max(1, round(height * self.scale))
        return self.sprite(name, size, hue)

    def sprite(self, name: str, size: tuple[int, int], hue: int = 0) -> TextureRegion:
        """Return the texture of a drawing at that size in pixels. A scenario's own may be slow to draw at any size."""
        return self.sprite_batch.picture_region(
            (name, hue), size, lambda: assets.render_sprite(name, *size, hue), is_slow="#" in name
        )

    def picture(self, name: str, rect: Rect, colour: Colour = WHITE, alpha: float = 1.0, hue: int = 0) -> None:
        """Draw a drawing in the rectangle, aligned to whole pixels."""
        region = self.art(name, rect.width, rect.height, hue)
        box = round(rect.x * self.scale), round(rect.y * self.scale), region.width, region.height
        self.sprite_batch.put(region, box, self.shade(colour), alpha)

    def put(
        self,
        region: TextureRegion,
        rect: Rect,
        colour: Colour = WHITE,
        alpha: float = 1.0,
        angle: float = 0,
        wash: float = 0,
    ) -> None:
        """Draw a texture without aligning it to pixels, so that it moves smoothly."""
        scale, colour = self.scale, self.shade(colour)
        self.sprite_batch.put(
            region,
            (rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale),
            colour,
            alpha,
            angle,
            wash,
        )

    # Text

    def text(
        self,
        words: str,
        at: Point,
        size: float,
        colour: Colour = PAPER,
        weight: str = "Medium",
        align: float = 0.0,
        alpha: float = 1.0,
        room: float = math.inf,
        pixels: int = 0,
    ) -> float:
        """Draw one line, centred on `at` vertically and cut to `room`, and return its width.

        `align` is 0 for left and 1 for right. `pixels` fixes the font's size, so that a paragraph's lines agree.
        """
        width = min(room, self.whole.width) * self.scale
        pixels = _fitting_size(words, self._font_sizes(size), weight, width)
        return self._line(words, at, pixels, colour, weight, align, alpha, width)

    def _font_sizes(self, size: float) -> range:
        """Return the sizes in pixels that text may have, from the enlarged one down to its own, if room is short."""
        return _font_sizes(size, self.text_scale, self.scale)

    def _line(
        self, words: str, at: Point, pixels: int, colour: Colour, weight: str, align: float, alpha: float, width: float
    ) -> float:
        """Draw a line as `text` does. Its size and the width that it is cut to are in pixels."""
        words = text_layout.ellipsize(words, pixels, weight, width)
        region = self.sprite_batch.text_region(
            (words, pixels, weight), lambda: text_layout.render_line(words, pixels, weight)
        )
        if not region:
            return text_layout.text_width(words, pixels, weight) / self.scale
        x, y = round(at[0] * self.scale - align * region.width), round(at[1] * self.scale - region.height / 2)
        self.sprite_batch.put(region, (x, y, region.width, region.height), self.shade(colour), alpha)
        return region.width / self.scale

    def measure(self, words: str, size: float, weight: str = "Medium") -> float:
        """Return the width of one line, in points."""
        return text_layout.text_width(words, self._font_sizes(size)[0], weight) / self.scale

    def wrap(self, words: str, size: float, width: float, weight: str = "Medium") -> tuple[str, ...]:
        """Return the text broken into lines that fit the width."""
        return text_layout.wrap_lines(words, self._font_sizes(size)[0], weight, width * self.scale)

    def paragraph(
        self,
        words: str,
        rect: Rect,
        size: float,
        colour: Colour = PAPER,
        weight: str = "Medium",
        align: float = 0.0,
        alpha: float = 1.0,
    ) -> float:
        """Draw as many lines of the text as the rectangle holds, and return the height used."""
        max_lines, width = max(1, int(rect.height / (size * LINE_HEIGHT))), rect.width * self.scale
        for pixels in self._font_sizes(size):
            if len(lines := list(text_layout.wrap_lines(words, pixels, weight, width))) <= max_lines:
                break
        if len(lines) > max_lines:
            lines[max_lines - 1 :] = [" ".join(lines[max_lines - 1 :])]  # This is cut short with an ellipsis.
        for number, line in enumerate(lines):
            at = rect.x + align * rect.width, rect.y + (number + 0.5) * size * LINE_HEIGHT
            self.text(line, at, size, colour, weight, align, alpha, room=rect.width, pixels=pixels)
        return len(lines) * size * LINE_HEIGHT

    def _solid(self) -> TextureRegion:
        """Return a white texel, for drawing flat colour."""
        return _centre_texel(self.sprite_batch.texture_region("solid", lambda: Image.new("RGBA", (4, 4), "white")))

    def _disc(self, size: int) -> TextureRegion:
        """Return the texture region of a filled circle of that size."""
        return self.sprite_batch.texture_region(("disc", size), lambda: _circle(size))


def bake_box(background: Image.Image, box: tuple[int, int, int, int], colour: Colour, radius: int) -> None:
    """Draw what `Canvas.box` does into an image. The box and its radius are in pixels."""
    x, y, width, height = box
    mask, r = Image.new("L", (width, height), 255), radius
    for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)) if r else ():
        quarter = _circle(2 * r).getchannel("A").crop((across * r, down * r, across * r + r, down * r + r))
        mask.paste(quarter, (across * (width - r), down * (height - r)))
    background.paste(colour, (x, y), mask)


@lru_cache(256)
def _font_sizes(size: float, text_scale: float, scale: float) -> range:
    """Return what `Canvas._font_sizes` does, at those scales."""
    growth = min(size, _BODY_SIZE * max(0, _HEADING_SIZE - size) / (_HEADING_SIZE - _BODY_SIZE))
    enlarged = size + (text_scale - 1) * growth
    return range(max(1, round(enlarged * scale)), max(1, round(size * scale)) - 1, -1)


def _fitting_size(words: str, sizes: range, weight: str, width: float) -> int:
    """Return the first of the sizes at which a line fits the width, or else the last."""
    for pixels in sizes[:-1]:
        if text_layout.text_width(words[:2000], pixels, weight) <= width + 1:
            return pixels
    return sizes[-1]


@lru_cache(1)
def _centre_texel(region: TextureRegion) -> TextureRegion:
    """Return a region of no size at the centre of a texture region."""
    return region.part(0.5, 0.5, 0.5, 0.5)


@lru_cache(1024)
def _box_quads(
    disc: TextureRegion,
    solid: TextureRegion,
    box: tuple[int, int, int, int],
    colour: Colour,
    alpha: float,
    hollow: bool,
) -> tuple[tuple[int, bytes], ...]:
    """Return the texture and the packed quads of a round box's corners, and then those of its straight parts."""
    (x, y, width, height), r = box, disc.width // 2
    corners = [
        pack_quad(quarter, (x + across * (width - r), y + down * (height - r), r, r), colour, alpha)
        for (across, down), quarter in _quarters(disc)
    ]
    sides = ((x, r), (x + width - r, r)) if hollow else ((x, width),)
    middle = [(left, y + r, across, height - 2 * r) for left, across in sides]
    parts = (x + r, y, width - 2 * r, r), *middle, (x + r, y + height - r, width - 2 * r, r)
    straight = [pack_quad(solid, part, colour, alpha) for part in parts]
    return (disc.texture, b"".join(corners)), (solid.texture, b"".join(straight))


@lru_cache(64)
def _quarters(disc: TextureRegion) -> list[tuple[tuple[int, int], TextureRegion]]:
    """Return the disc's four quarters, each with the corner of a box that it belongs in."""
    return [((x, y), disc.part(x / 2, y / 2, (x + 1) / 2, (y + 1) / 2)) for y in (0, 1) for x in (0, 1)]


def _white_with_alpha(mask: Image.Image) -> Image.Image:
    """Return a white image whose alpha channel is `mask`, so that it can be tinted."""
    picture = Image.new("RGBA", mask.size, "white")
    picture.putalpha(mask)
    return picture


def _circle(size: int) -> Image.Image:
    """Return the image of an antialiased white disc, `size` pixels across."""
    mask = Image.new("L", (size * _SUPERSAMPLE,) * 2)
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.width - 1), 255)
    return _white_with_alpha(mask.reduce(_SUPERSAMPLE))


def _triangle(size: int) -> Image.Image:
    """Return the image of an antialiased white triangle that points right."""
    n = size * _SUPERSAMPLE
    mask = Image.new("L", (n, n))
    ImageDraw.Draw(mask).polygon([(0.2 * n, 0.04 * n), (0.98 * n, 0.5 * n), (0.2 * n, 0.96 * n)], 255)
    return _white_with_alpha(mask.reduce(_SUPERSAMPLE))


def _bar(thickness: int) -> Image.Image:
    """Return the texture of a line. Its transparent top and bottom rows smooth a slanted line's edges."""
    mask = Image.new("L", (4, thickness + 2))
    mask.paste(255, (0, 1, 4, thickness + 1))
    return _white_with_alpha(mask)
