"""Points and rectangles."""

from typing import NamedTuple

Point = tuple[float, float]


def cell_centre(cell: Point) -> Point:
    """Return the centre of a cell, in tiles."""
    return cell[0] + 0.5, cell[1] + 0.5


def cell_in_range(cell: tuple[int, int], files: range, ranks: range) -> bool:
    """Return whether the cell lies within those files and ranks."""
    return cell[0] in files and cell[1] in ranks


def lerp(a: Point, b: Point, t: float) -> Point:
    """Return the point that is the fraction `t` of the way from `a` to `b` (linear interpolation)."""
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t


class Rect(NamedTuple):
    """A rectangle, given by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float | None = None) -> "Rect":
        """Return the rectangle of that size with that centre. With no height, it is a square."""
        height = width if height is None else height
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, margin: float) -> "Rect":
        """Return the rectangle shrunk by the margin on every side. A negative margin grows it."""
        return Rect(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def contains(self, point: Point) -> bool:
        """Return whether the rectangle contains the point. Its right and bottom edges are outside."""
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlap(self, other: "Rect") -> float:
        """Return the area that the two rectangles share."""
        across = min(self.right, other.right) - max(self.x, other.x)
        return max(0, across) * max(0, min(self.bottom, other.bottom) - max(self.y, other.y))

    def clamped_to(self, room: "Rect") -> "Rect":
        """Return the rectangle moved as little as possible to lie inside `room`."""
        x, y = min(self.x, room.right - self.width), min(self.y, room.bottom - self.height)
        return self._replace(x=max(x, room.x), y=max(y, room.y))

    def columns(self, count: int, gap: float) -> list["Rect"]:
        """Return so many equal columns of the rectangle, with a gap between each two."""
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]
