"""The mapping from arena coordinates to the window, and the drawing of sprites through it."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.textures import TextureRegion
from rogueboard.scenarios.arena.view import Box, DuelInfo

_OVERSAMPLE = 1.5  # Textures are larger than they are drawn, so that rotating them does not blur them.
_CLOSEST_OVERSAMPLE = 1.15  # It is less for a camera, or its textures would shimmer in a wide view.
_MARGINS = 56, 170  # Window width and height that are kept clear of the arena
_FLOOR = 0.425  # How far the floor is below the window's centre, as a fraction of the arena's height
_MIN_HEIGHT = 590  # Points. A lower arena is placed as if it had this height, which leaves the camera room to zoom.
_MAX_ZOOM = 2.5


class Viewport:
    """Draws on a canvas in arena coordinates, where y points up.

    `origin` is the canvas position of the arena's lower left corner, and `zoom` is canvas points per arena pixel.
    Textures are made for the zoom `closest`, if it is given, so that zooming up to that makes no new ones.
    """

    def __init__(self, canvas: Canvas, origin: Point, zoom: float, closest: float = 0) -> None:
        self.canvas, self.origin, self.zoom = canvas, origin, zoom
        detail = _CLOSEST_OVERSAMPLE * closest if closest else _OVERSAMPLE * zoom
        # Pixels of texture for an arena pixel. It is rounded, so that resizing the window makes few new textures.
        self.texture_scale = max(1, round(3 * detail * canvas.scale)) / 3

    @classmethod
    def fitted(cls, canvas: Canvas, duel_info: DuelInfo, shake_offset: Point = (0, 0)) -> "Viewport":
        """Return the viewport that fits the whole arena into the canvas, keeping its aspect ratio."""
        whole = canvas.whole
        zoom = min(
            (whole.width - _MARGINS[0]) / duel_info.width, (whole.height - _MARGINS[1]) / duel_info.height, _MAX_ZOOM
        )
        x, y = whole.centre
        return cls(
            canvas,
            (
                x - duel_info.width * zoom / 2 + shake_offset[0],
                y + _FLOOR * max(duel_info.height * zoom, _MIN_HEIGHT) + shake_offset[1],
            ),
            zoom,
        )

    def point(self, x: float, y: float) -> Point:
        """Convert an arena position to a canvas position."""
        return self.origin[0] + x * self.zoom, self.origin[1] - y * self.zoom

    def rect(self, box: Box) -> Rect:
        """Convert an arena box to a canvas rectangle."""
        across, up = box.right - box.left, box.top - box.bottom
        return Rect(*self.point(box.left, box.top), across * self.zoom, up * self.zoom)

    def texture_region(self, sprite: Sprite) -> TextureRegion:
        """Return a sprite's texture, rendering it on first use."""
        size = math.ceil(sprite.width * self.texture_scale), math.ceil(sprite.height * self.texture_scale)
        return self.canvas.sprite(sprite.name, size, sprite.hue)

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
        """Draw a sprite with its pivot on `at`, scaled by `size` and tinted by `colour`.

        `angle` is in degrees anticlockwise, applied before a `facing` of -1 mirrors the sprite. `wash` is as in
        `Canvas.put`.
        """
        region, radians = self.texture_region(sprite), -math.radians(angle) * facing
        across, down = size[0] * self.zoom, size[1] * self.zoom
        dx, dy = (sprite.left + sprite.width / 2) * across * facing, (sprite.top + sprite.height / 2) * down
        (x, y), cos, sin = self.point(*at), math.cos(radians), math.sin(radians)
        rect = Rect.around(
            (x + dx * cos - dy * sin, y + dx * sin + dy * cos), sprite.width * across, sprite.height * down
        )
        self.canvas.put(
            region if facing == sprite.faces else region.part(1, 0, 0, 1), rect, colour, alpha, radians, wash
        )

    def fill(self, sprite: Sprite, box: Box, facing: int, colour: palette.Colour, alpha: float = 1.0) -> None:
        """Draw a sprite stretched over a box."""
        region = self.texture_region(sprite)
        self.canvas.put(region if facing > 0 else region.part(1, 0, 0, 1), self.rect(box), colour, alpha)
