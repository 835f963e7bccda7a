"""The arrows and circles that a player draws on the board with the right mouse button."""

import math
from collections.abc import Set
from itertools import pairwise

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.board.cursor import Cell
from rogueboard.renderers.window.board.overlays.annotations import draw_arrow
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, cell_centre

_COLOURS = palette.GREEN, palette.RED, palette.BLUE, palette.YELLOW  # Plain, with Shift or Ctrl, with Alt, with both
_SEGMENTS, _RADIUS = 32, 0.44


class Shapes:
    """The drawn shapes. One that ends on the tile where it began is a circle."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.drawn: dict[tuple[Cell, Cell], palette.Colour] = {}
        self._begun: tuple[Cell, palette.Colour] | None = None

    def begin(self, point: Point, modifiers: Set[str]) -> None:
        """Start a shape on the tile under the point, in the colour that the held keys choose."""
        cell = self.camera.cell(point)
        colour = _COLOURS[bool(modifiers & {"SHIFT", "CTRL"}) + 2 * ("ALT" in modifiers)]
        self._begun = (cell, colour) if cell else None

    def end(self, point: Point) -> None:
        """Finish the shape on the tile under the point. Drawing the same shape again removes it."""
        if self._begun and (cell := self.camera.cell(point)):
            start, colour = self._begun
            if self.drawn.pop((start, cell), None) != colour:
                self.drawn[start, cell] = colour
        self._begun = None

    def clear(self) -> None:
        """Remove every shape."""
        self.drawn, self._begun = {}, None

    def draw(self, canvas: Canvas, pointer: Point) -> None:
        """Draw the shapes, and the one that is being dragged out to the pointer."""
        shapes = dict(self.drawn)
        if self._begun and (cell := self.camera.cell(pointer)):
            shapes[self._begun[0], cell] = self._begun[1]
        for (start, end), colour in shapes.items():
            if start == end:
                self._draw_circle(canvas, start, colour)
            else:
                draw_arrow(canvas, self.camera, cell_centre(start), cell_centre(end), colour)

    def _draw_circle(self, canvas: Canvas, cell: Cell, colour: palette.Colour) -> None:
        """Draw an outlined ring on the tile."""
        (x, y), tile = self.camera.point(*cell_centre(cell)), self.camera.tile
        angles = (math.tau * n / _SEGMENTS for n in range(_SEGMENTS + 1))
        points = [(x + _RADIUS * tile * math.cos(angle), y + _RADIUS * tile * math.sin(angle)) for angle in angles]
        for shade, thickness in (palette.INK, 0.1 * tile), (colour, 0.06 * tile):
            for start, end in pairwise(points):
                canvas.line(start, end, shade, thickness)
                canvas.disc(end, thickness, shade)
