"""Sprites with a pivot. Nothing here needs OpenGL, so exported images can draw the fighters too."""

from typing import NamedTuple, Protocol

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Point


class Sprite(NamedTuple):
    """An image's name and its box in arena pixels, measured right and down from its pivot.

    `hue` is as in `assets.render_sprite`. `faces` is -1 for a drawing that faces left, whose box must be symmetrical.
    """

    name: str
    left: float
    top: float
    width: float
    height: float
    hue: int = 0
    faces: int = 1

    @classmethod
    def centred(cls, name: str, width: float, height: float | None = None) -> "Sprite":
        """Return a sprite that pivots on its centre. It is square unless `height` is given."""
        height = height or width
        return cls(name, -width / 2, -height / 2, width, height)

    def of(self, side: str) -> "Sprite":
        """Return the variant of this sprite in a side's colours."""
        return self._replace(name=assets.piece_sprite(self.name, side))


class Surface(Protocol):
    """Anything that sprites can be drawn on: a `Viewport`, or an exported image. See `Viewport.put`."""

    def put(
        self,
        sprite: Sprite,
        at: Point,
        angle: float,
        facing: int,
        size: Point,
        colour: palette.Colour,
        alpha: float,
        wash: float,
    ) -> None: ...
