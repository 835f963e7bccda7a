"""The board's camera. Board positions are in tiles from the lower left, and canvas positions in points."""

import math

from rogueboard.renderers.window.drawing.rects import Point, Rect

_MIN_TILE, _MAX_TILE = 22, 130  # Tile sizes, in points
_MIN_TO_FIT, _DEFAULT_TILE = 27, 40  # A board that would need smaller tiles to fit scrolls at the default size.
_MIN_WITH_DETAIL, _MIN_ROOMY = 26, 48


class Camera:
    """Maps between board and canvas positions, with zooming, panning and flipping."""

    def __init__(self, files: int, ranks: int, centre: Point) -> None:
        self.files, self.ranks, self.centre = files, ranks, centre
        self.flipped = False  # Whether Black is at the bottom
        self.zoom: float | None = None  # The tile size that the player chose
        self.room = self.port = Rect(0, 0, 1, 1)  # The space available, and the part of it that the board fills
        self.tile, self._origin, self._scale = 1.0, (0.0, 0.0), 1.0

    def fit(self, area: Rect, scale: float) -> None:
        """Lay the board out in `area`, at `scale` pixels per point.

        Tiles are a whole number of pixels, so that the art is sharp and the floor has no seams.
        """
        self.room, self._scale = area, scale
        fitting = min(area.width / self.files, area.height / self.ranks, _MAX_TILE)
        wanted = self.zoom or (fitting if fitting >= _MIN_TO_FIT else _DEFAULT_TILE)
        self.tile = math.floor(min(max(wanted, fitting, _MIN_TILE), _MAX_TILE) * scale + 1e-6) / scale
        width, height = min(area.width, self.files * self.tile), min(area.height, self.ranks * self.tile)
        x, y = (round(edge * scale) / scale for edge in Rect.around(area.centre, width, height)[:2])
        self.port = Rect(x, y, width, height)
        across, up = width / self.tile / 2, height / self.tile / 2
        self.centre = (
            min(max(self.centre[0], across), self.files - across),
            min(max(self.centre[1], up), self.ranks - up),
        )
        left, bottom = x - (self.centre[0] - across) * self.tile, y + height + (self.centre[1] - up) * self.tile
        self._origin = round(left * scale) / scale, round(bottom * scale) / scale

    @property
    def scrolls(self) -> bool:
        """Whether the board is too large to be seen all at once."""
        return self.files * self.tile > self.room.width + 1 or self.ranks * self.tile > self.room.height + 1

    @property
    def shows_detail(self) -> bool:
        """Whether tiles are large enough for small marks, such as the health of unhurt enemies."""
        return self.tile >= _MIN_WITH_DETAIL

    @property
    def is_roomy(self) -> bool:
        """Whether tiles are large enough for decoration, such as idle animation."""
        return self.tile >= _MIN_ROOMY

    def point(self, x: float, y: float) -> Point:
        """Convert a board position to a canvas position."""
        x, y = self._apply_flip(x, y)
        return self._origin[0] + x * self.tile, self._origin[1] - y * self.tile

    def rect(self, x: float, y: float, width: float = 1, height: float = 1) -> Rect:
        """Return the canvas rectangle of a block of tiles whose lower left tile is (x, y)."""
        corner = self.point(x + width, y) if self.flipped else self.point(x, y + height)
        return Rect(*corner, width * self.tile, height * self.tile)

    def place(self, point: Point) -> Point:
        """Convert a canvas position to a board position, in fractional tiles."""
        return self._apply_flip((point[0] - self._origin[0]) / self.tile, (self._origin[1] - point[1]) / self.tile)

    def cell(self, point: Point) -> tuple[int, int] | None:
        """Return the tile under a canvas position, or None if there is none."""
        x, y = map(math.floor, self.place(point))
        return (x, y) if self.port.contains(point) and 0 <= x < self.files and 0 <= y < self.ranks else None

    def seen(self, margin: int = 0) -> tuple[range, range]:
        """Return the visible files and ranks, widened by `margin` tiles."""
        corners = self.place(self.port[:2]), self.place((self.port.right, self.port.bottom))
        (left, right), (bottom, top) = map(sorted, zip(*corners, strict=True))
        files = range(max(0, int(left) - margin), min(self.files, math.ceil(right) + margin))
        return files, range(max(0, int(bottom) - margin), min(self.ranks, math.ceil(top) + margin))

    def look_at(self, x: float, y: float) -> None:
        """Centre the view on a board position, as far as the board's edges allow."""
        self.centre = self._apply_flip(x, y)
        self.fit(self.room, self._scale)

    def reveal(self, x: int, y: int) -> None:
        """Centre the view on a tile if it is out of view."""
        if not self.port.contains(self.point(x + 0.5, y + 0.5)):
            self.look_at(x + 0.5, y + 0.5)

    def pan(self, dx: float, dy: float) -> None:
        """Move the board by (dx, dy) points."""
        self.look_at(*self._apply_flip(self.centre[0] - dx / self.tile, self.centre[1] + dy / self.tile))

    def zoom_by(self, factor: float, about: Point) -> None:
        """Multiply the zoom by `factor`, keeping the canvas position `about` fixed."""
        anchor = self.place(about)
        self.zoom = self.tile * factor
        self.fit(self.room, self._scale)
        moved = self.point(*anchor)
        self.pan(about[0] - moved[0], about[1] - moved[1])

    def _apply_flip(self, x: float, y: float) -> Point:
        """Turn a board position half round if the board is flipped. It is its own inverse."""
        return (self.files - x, self.ranks - y) if self.flipped else (x, y)
