"""Which part of the board is in view. Board positions are in tiles from the lower left."""

import math

from rogueboard.renderers.window.drawing.rects import Point, Rect

_MIN_TILE, _MAX_TILE = 22, 130
_MIN_TO_FIT, _DEFAULT_TILE = 27, 40
_MIN_WITH_DETAIL, _MIN_ROOMY = 26, 48


class Camera:
    def __init__(self, files: int, ranks: int, centre: Point) -> None:
        self.files, self.ranks, self.centre = files, ranks, centre
        self.flipped = False  # Whether Black is at the bottom
        self.zoom: float | None = None  # The tile size that the player chose
        self.room = self.port = Rect(0, 0, 1, 1)  # The space on offer, and the part that the board fills
        self.tile, self._origin, self._scale = 1.0, (0.0, 0.0), 1.0

    def fit(self, room: Rect, scale: float) -> None:
        """Tiles are a whole number of pixels, so that the art is sharp and the floor has no seams."""
        self.room, self._scale = room, scale
        whole = min(room.width / self.files, room.height / self.ranks, _MAX_TILE)
        wanted = self.zoom or (whole if whole >= _MIN_TO_FIT else _DEFAULT_TILE)
        self.tile = math.floor(min(max(wanted, whole, _MIN_TILE), _MAX_TILE) * scale + 1e-6) / scale
        width, height = min(room.width, self.files * self.tile), min(room.height, self.ranks * self.tile)
        x, y = (round(edge * scale) / scale for edge in Rect.around(room.centre, width, height)[:2])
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
        return self.files * self.tile > self.room.width + 1 or self.ranks * self.tile > self.room.height + 1

    @property
    def shows_detail(self) -> bool:
        return self.tile >= _MIN_WITH_DETAIL

    @property
    def is_roomy(self) -> bool:
        return self.tile >= _MIN_ROOMY

    def point(self, x: float, y: float) -> Point:
        x, y = self._turned(x, y)
        return self._origin[0] + x * self.tile, self._origin[1] - y * self.tile

    def rect(self, x: float, y: float, width: float = 1, height: float = 1) -> Rect:
        corner = self.point(x + width, y) if self.flipped else self.point(x, y + height)
        return Rect(*corner, width * self.tile, height * self.tile)

    def place(self, point: Point) -> Point:
        return self._turned((point[0] - self._origin[0]) / self.tile, (self._origin[1] - point[1]) / self.tile)

    def cell(self, point: Point) -> tuple[int, int] | None:
        x, y = map(math.floor, self.place(point))
        return (x, y) if self.port.holds(point) and 0 <= x < self.files and 0 <= y < self.ranks else None

    def seen(self, margin: int = 0) -> tuple[range, range]:
        """The files and ranks in view."""
        corners = self.place(self.port[:2]), self.place((self.port.right, self.port.bottom))
        (left, right), (bottom, top) = map(sorted, zip(*corners, strict=True))
        files = range(max(0, int(left) - margin), min(self.files, math.ceil(right) + margin))
        return files, range(max(0, int(bottom) - margin), min(self.ranks, math.ceil(top) + margin))

    def look_at(self, x: float, y: float) -> None:
        self.centre = self._turned(x, y)
        self.fit(self.room, self._scale)

    def reveal(self, x: int, y: int) -> None:
        if not self.port.holds(self.point(x + 0.5, y + 0.5)):
            self.look_at(x + 0.5, y + 0.5)

    def pan(self, dx: float, dy: float) -> None:
        """Slide the board by so many points."""
        self.look_at(*self._turned(self.centre[0] - dx / self.tile, self.centre[1] + dy / self.tile))

    def zoom_by(self, factor: float, about: Point) -> None:
        held = self.place(about)
        self.zoom = self.tile * factor
        self.fit(self.room, self._scale)
        moved = self.point(*held)
        self.pan(about[0] - moved[0], about[1] - moved[1])

    def _turned(self, x: float, y: float) -> Point:
        return (self.files - x, self.ranks - y) if self.flipped else (x, y)
