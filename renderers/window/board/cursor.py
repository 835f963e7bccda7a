"""The keyboard's pointer: a tile of the board that the arrow keys move."""

import math
from collections.abc import Collection, Set

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, cell_centre

Cell = tuple[int, int]

ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, 1), "DOWN": (0, -1)}

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.05  # Seconds, while an arrow is held
_MARGIN = 2  # Tiles that stay in view ahead of it


class Cursor:
    """It is out of sight until a key moves it, and again once the mouse moves."""

    def __init__(self, camera: Camera, cell: Cell) -> None:
        self.camera, self.cell, self.shown = camera, cell, False
        self._wait = math.inf  # Until a held arrow repeats

    @property
    def point(self) -> Point:
        return self.camera.point(*cell_centre(self.cell))

    def go_to(self, cell: Cell) -> None:
        camera = self.camera
        self.cell, self.shown = (min(max(cell[0], 0), camera.files - 1), min(max(cell[1], 0), camera.ranks - 1)), True
        (x, y), safe = self.point, camera.port.inset(min(_MARGIN * camera.tile, min(camera.port[2:]) / 2))
        camera.pan(min(max(x, safe.x), safe.right) - x, min(max(y, safe.y), safe.bottom) - y)

    def push(self, arrow: str) -> None:
        """The first push only brings it into sight, near the middle if the board has been scrolled away from it."""
        camera, self._wait = self.camera, _REPEAT_DELAY
        if self.shown:
            self._step(arrow)
        else:
            self.go_to(self.cell if camera.port.holds(self.point) else camera.cell(camera.port.centre) or self.cell)

    def hop(self, cells: Collection[Cell]) -> None:
        """To the next of these in reading order, and round again."""

        def order(cell: Cell) -> Point:
            return self.camera.point(*cell_centre(cell))[::-1]

        if cells:
            later = [cell for cell in cells if order(cell) > order(self.cell) or (cell == self.cell and not self.shown)]
            self.go_to(min(later or cells, key=order))

    def update(self, seconds: float, keys: Set[str]) -> bool:
        held = ARROWS.keys() & keys
        self._wait = self._wait - seconds if held and self.shown else math.inf
        if self._wait <= 0:
            self._wait = _REPEAT_INTERVAL
            for arrow in held:
                self._step(arrow)
        return bool(held)

    def draw(self, canvas: Canvas) -> None:
        rect = self.camera.rect(*self.cell)
        if self.shown:
            thickness = max(2.5, 0.05 * rect.width)
            canvas.frame(rect.inset(-thickness), palette.INK, 2 * thickness + 1)
            canvas.frame(rect.inset(-thickness / 2), palette.WHITE, thickness + 1)

    def _step(self, arrow: str) -> None:
        (dx, dy), way = ARROWS[arrow], -1 if self.camera.flipped else 1
        self.go_to((self.cell[0] + way * dx, self.cell[1] + way * dy))
