"""A picture with a pivot. Nothing here needs OpenGL, so exported images can use the puppets too."""

from typing import NamedTuple, Protocol

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Point


class Sprite(NamedTuple):
    """A picture's box in arena pixels, measured right and down from the point that it turns about."""

    name: str
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def centred(cls, name: str, width: float, height: float | None = None) -> "Sprite":
        height = height or width
        return cls(name, -width / 2, -height / 2, width, height)

    def of(self, side: str) -> "Sprite":
        """In an army's colours."""
        return self._replace(name=assets.piece_sprite(self.name, side))


class Surface(Protocol):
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
