"""Specks that drift up through the air of a hall."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect

_GOLDEN = 0.618034  # Its multiples spread evenly, and never line up.


def draw_ambient_particles(canvas: Canvas, area: Rect, colour: palette.Colour, count: int, clock: float) -> None:
    """Draw `count` specks. Their positions depend only on `clock`, so there is no state to keep."""
    for index in range(count):
        rise = (index * 0.37 + clock * (0.05 + 0.012 * (index % 5))) % 1
        x = area.x + area.width * (index * _GOLDEN % 1) + 18 * math.sin(0.9 * clock + index)
        speck = Rect.around((x, area.bottom - rise * area.height), 2 + index % 3)
        canvas.fill(speck, colour, 0.7 * math.sin(math.pi * rise))
