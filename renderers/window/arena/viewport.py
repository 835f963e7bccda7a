"""Where the arena lies in the window, and how a picture is placed in it."""

import math

from PIL import Image

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.sprite_batch import TextureRegion
from rogueboard.scenarios.arena.view import Box, DuelInfo

_OVERSAMPLE = 1.5  # Pictures are kept larger than they are drawn, since turning them would blur them.
_MARGINS, _FLOOR, _MAX_ZOOM = (56, 170), 0.425, 2.5
_SHAKE_MARGIN = 32  # Pixels of backdrop beyond each edge of the window, for when it shakes


class Viewport:
    """`zoom` is the points in an arena pixel, and `origin` is where the arena's lower left is."""

    def __init__(self, canvas: Canvas, origin: Point, zoom: float) -> None:
        self.canvas, self.origin, self.zoom = canvas, origin, zoom

    @classmethod
    def fitted(cls, canvas: Canvas, ring: DuelInfo, jolt: Point = (0, 0)) -> "Viewport":
        whole = canvas.whole
        zoom = min((whole.width - _MARGINS[0]) / ring.width, (whole.height - _MARGINS[1]) / ring.height, _MAX_ZOOM)
        x, y = whole.centre
        return cls(canvas, (x - ring.width * zoom / 2 + jolt[0], y + _FLOOR * ring.height * zoom + jolt[1]), zoom)

    def point(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.zoom, self.origin[1] - y * self.zoom

    def rect(self, box: Box) -> Rect:
        across, up = box.right - box.left, box.top - box.bottom
        return Rect(*self.point(box.left, box.top), across * self.zoom, up * self.zoom)

    def texture_region(self, sprite: Sprite) -> TextureRegion:
        k = _OVERSAMPLE * max(1, round(4 * self.zoom * self.canvas.scale)) / 4  # In steps, so resizing makes few.
        size = math.ceil(sprite.width * k), math.ceil(sprite.height * k)
        return self.canvas.sprite_batch.texture_region(
            (sprite.name, size, 0), lambda: assets.render_svg(sprite.name, *size)
        )

    def put(
        self,
        sprite: Sprite,
        at: Point,
        angle: float = 0.0,
        facing: int = 1,
        size: Point = (1, 1),
        colour: palette.Colour = palette.WHITE,
        alpha: float = 1.0,
        wash: float = 0.0,
    ) -> None:
        """`angle` is in degrees anticlockwise, before a `facing` of -1 mirrors it."""
        stamp, turn = self.texture_region(sprite), -math.radians(angle) * facing
        across, down = size[0] * self.zoom, size[1] * self.zoom
        dx, dy = (sprite.left + sprite.width / 2) * across * facing, (sprite.top + sprite.height / 2) * down
        (x, y), cos, sin = self.point(*at), math.cos(turn), math.sin(turn)
        rect = Rect.around(
            (x + dx * cos - dy * sin, y + dx * sin + dy * cos), sprite.width * across, sprite.height * down
        )
        self.canvas.put(stamp if facing > 0 else stamp.part(1, 0, 0, 1), rect, colour, alpha, turn, wash)

    def fill(self, sprite: Sprite, box: Box, facing: int, colour: palette.Colour, alpha: float = 1.0) -> None:
        """Stretch a picture over a box."""
        stamp = self.texture_region(sprite)
        self.canvas.put(stamp if facing > 0 else stamp.part(1, 0, 0, 1), self.rect(box), colour, alpha)


def draw_arena_backdrop(canvas: Canvas, name: str, ring: DuelInfo, jolt: Point = (0, 0)) -> None:
    """Fill the window with a backdrop that is drawn as `assets.arena_backdrop` asks."""
    ground, k = Viewport.fitted(canvas, ring), canvas.scale
    (width, height), (x, y) = canvas.pixels(canvas.whole)[2:], ground.point(0, 0)
    size = width + 2 * _SHAKE_MARGIN, height + 2 * _SHAKE_MARGIN

    def make() -> Image.Image:
        return assets.arena_backdrop(
            name, size, (x * k + _SHAKE_MARGIN, y * k + _SHAKE_MARGIN), ring.width * ground.zoom * k
        )

    left, top = (_SHAKE_MARGIN - min(max(round(part * k), -_SHAKE_MARGIN), _SHAKE_MARGIN) for part in jolt)
    canvas.sprite_batch.blit_background((name, size, ring.width, ring.height), make, (left, top))
