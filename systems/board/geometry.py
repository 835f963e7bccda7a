"""Names and numbers of tiles.

Tiles are numbered rank by rank inside a margin of walls as wide as the longest leap, so no move needs an edge test.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

N = TypeVar("N", int, NDArray[np.intp])

TILE_PATTERN = r"[a-z]{1,2}[1-9][0-9]{0,2}"


@cache
def file_name(x: int) -> str:
    """Return the name of a file: a to z, then aa, ab and so on."""
    return (file_name(x // 26 - 1) if x >= 26 else "") + chr(ord("a") + x % 26)


def file_number(name: str) -> int:
    """Return the number of a named file, from 0."""
    return (file_number(name[:-1]) + 1) * 26 + ord(name[-1]) - ord("a") if name else -1


def tile_name(x: int, y: int) -> str:
    """Return the algebraic name of a zero-based file and rank, such as "e4" for (4, 3)."""
    return f"{file_name(x)}{y + 1}"


def tile_xy(name: str) -> tuple[int, int]:
    """Return the file and rank of a well-formed tile name, from 0."""
    letters = name.rstrip("0123456789")
    return file_number(letters), int(name[len(letters) :]) - 1


@dataclass(frozen=True)
class Geometry:
    """The size of a padded mailbox board. It converts between tile numbers, coordinates and names."""

    width: int
    height: int
    margin: int

    @cached_property
    def stride(self) -> int:
        """The difference between the numbers of two tiles that are one rank apart."""
        return self.width + self.margin

    @property
    def size(self) -> int:
        """The number of tiles, the margin included."""
        return (self.height + 2 * self.margin) * self.stride + self.margin

    def tile(self, x: N, y: N) -> N:
        """Return the tile number of a zero-based file and rank."""
        return (y + self.margin) * self.stride + x + self.margin

    def xy(self, tile: N) -> tuple[N, N]:
        """Return the zero-based file and rank of a tile number."""
        return (tile - self.margin) % self.stride, (tile - self.margin) // self.stride - self.margin

    def contains(self, x: int, y: int) -> bool:
        """Return whether the file and rank are on the board."""
        return 0 <= x < self.width and 0 <= y < self.height

    @cached_property
    def names(self) -> dict[int, str]:
        """The name of each tile of the board, by number."""
        return {self.tile(x, y): tile_name(x, y) for y in range(self.height) for x in range(self.width)}

    def read_tile(self, text: str) -> tuple[int, int]:
        """Return the file and rank that the text names. Raises ValueError unless that is a tile of this board."""
        name = text.strip().lower()
        if not re.fullmatch(TILE_PATTERN, name):
            raise ValueError(f"{text!r} is not a tile; write one like e5")
        x, y = tile_xy(name)
        if not self.contains(x, y):
            raise ValueError(f"{name} is off the board, which ends at {tile_name(self.width - 1, self.height - 1)}")
        return x, y

    def read_zone(self, text: str) -> tuple[range, range]:
        """Return the files and ranks of a rectangle such as a6:h8, or of one tile. Raises ValueError."""
        corners = re.split(r"[:\-–]", text)
        if len(corners) > 2:
            raise ValueError(f"{text!r} is not a zone; give two corners, like a6:h8")
        files, ranks = zip(*map(self.read_tile, corners), strict=True)
        return range(min(files), max(files) + 1), range(min(ranks), max(ranks) + 1)
