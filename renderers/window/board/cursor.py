"""The keyboard cursor: a tile of the board that the arrow keys move."""

import math
from collections.abc import Collection, Set

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, cell_centre

Cell = tuple[int, int]

ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, 1), "DOWN": (0, -1)}

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.05  # Seconds, while an arrow is held
_MARGIN = 2  # Tiles that are kept in view around the cursor


class Cursor:
    """The selected tile. It appears when a key moves it, and hides when the mouse moves."""

    def __init__(self, camera: Camera, cell: Cell) -> None:
        self.camera, self.cell, self.shown = camera, cell, False
        self._wait = math.inf  # Seconds until a held arrow repeats

    @property
    def point(self) -> Point:
        """The canvas position of the tile's centre."""
        return self.camera.point(*cell_centre(self.cell))

    def go_to(self, cell: Cell) -> None:
        """Show the cursor on a tile, clamped to the board, and scroll to keep it in view."""
        camera = self.camera
        self.cell = min(max(cell[0], 0), camera.files - 1), min(max(cell[1], 0), camera.ranks - 1)
        self.shown = True
        x, y = self.point
        safe = camera.port.inset(min(_MARGIN * camera.tile, min(camera.port[2:]) / 2))
        camera.pan(min(max(x, safe.x), safe.right) - x, min(max(y, safe.y), safe.bottom) - y)

    def push(self, arrow: str) -> None:
        """Move one tile. A hidden cursor only appears, in the middle of the view if its tile is out of view."""
        camera, self._wait = self.camera, _REPEAT_DELAY
        if self.shown:
            self._step(arrow)
        elif camera.port.contains(self.point):
            self.go_to(self.cell)
        else:
            self.go_to(camera.cell(camera.port.centre) or self.cell)

    def hop(self, cells: Collection[Cell]) -> None:
        """Jump to the next of `cells` in reading order, wrapping round."""

        def order(cell: Cell) -> Point:
            return self.camera.point(*cell_centre(cell))[::-1]

        if cells:
            later = [cell for cell in cells if order(cell) > order(self.cell) or (cell == self.cell and not self.shown)]
            self.go_to(min(later or cells, key=order))

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Apply key repeat to the held arrow keys. Return whether any is held."""
        held = ARROWS.keys() & keys
        self._wait = self._wait - seconds if held and self.shown else math.inf
        if self._wait <= 0:
            self._wait = _REPEAT_INTERVAL
            for arrow in held:
                self._step(arrow)
        return bool(held)

    def draw(self, canvas: Canvas) -> None:
        """Draw a frame around the cursor's tile, if the cursor is shown."""
        rect = self.camera.rect(*self.cell)
        if self.shown:
            thickness = max(2.5, 0.05 * rect.width)
            canvas.frame(rect.inset(-thickness), palette.INK, 2 * thickness + 1)
            canvas.frame(rect.inset(-thickness / 2), palette.WHITE, thickness + 1)

    def _step(self, arrow: str) -> None:
        """Move the cursor one tile in the arrow's direction on screen, even if the board is flipped."""
        dx, dy = ARROWS[arrow]
        direction = -1 if self.camera.flipped else 1
        self.go_to((self.cell[0] + direction * dx, self.cell[1] + direction * dy))
