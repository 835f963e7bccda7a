"""A scenario on its way to a layout. The board starts the plan, and each rule set adds its columns and rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rogueboard.ecs import driver
from rogueboard.ecs.columns import Column, Component, Fixed
from rogueboard.ecs.kernels import AnyRule
from rogueboard.ecs.world import Layout, Rows
from rogueboard.systems.board import components as c
from rogueboard.systems.board import opening
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.moves import offer_moves
from rogueboard.systems.board.settings import MAX_UNITS, BoardSettings, SettingError
from rogueboard.systems.board.turn import lay_out_board, make_move, time_limit, turn

Offsets = Sequence[tuple[int, int]]

_STRAIGHT: Offsets = ((0, -1), (-1, 0), (1, 0), (0, 1))
_DIAGONAL: Offsets = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_LEAPS: Offsets = ((-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2))

# Each piece's steps, and whether it slides. A pawn's depend on its side.
MOVEMENT: dict[str, tuple[Offsets, bool]] = {
    "pawn": ((), False),
    "knight": (_LEAPS, False),
    "bishop": (_DIAGONAL, True),
    "rook": (_STRAIGHT, True),
    "queen": ((*_STRAIGHT, *_DIAGONAL), True),
    "king": ((*_STRAIGHT, *_DIAGONAL), False),
}

_WAYS_TO_A_TILE = 8 + 8 + 3 * 4  # Lines, leaps, and three pawns with four promotions each


class Plan:
    def __init__(self, settings: BoardSettings) -> None:
        self.opening = opening.read_opening(settings.board, settings.army)
        height, width = self.opening.cells.shape
        self.geometry = Geometry(width, height, settings.longest_leap())
        self.walls = self.opening.cells == opening.WALL
        self.kinds: list[str] = []
        self.units = 0
        self.events = 16  # The most that one round can record
        self.goal = ""
        self.components: list[type[Component]] = [c.Position, c.Unit, c.Piece, c.Royal, c.Hitbox]
        self.sizes: dict[type[Column], int] = driver.COLUMNS | {c.Tile: self.geometry.size, c.Army: 2, c.Match: 1}
        self.tables: dict[type[Fixed], Rows | Sequence[tuple[int, ...]]] = {}
        self.rules: list[AnyRule] = [lay_out_board, turn, offer_moves, make_move, time_limit]
        self._kinds: list[tuple[int, ...]] = []
        self._gaits: list[tuple[int, ...]] = []
        for name, worth in zip(c.PIECES, c.WORTH, strict=True):
            self.add_kind(name, *MOVEMENT[name], worth=worth)
        self._add_pieces()
        self._add_terrain(settings.max_turns)

    def add_kind(self, name: str, steps: Offsets, slides: bool, worth: int, width: int = 1, height: int = 1) -> int:
        first = len(self._gaits)
        self._gaits += [(dy * self.geometry.stride + dx, slides) for dx, dy in steps]
        self._kinds.append((first, len(self._gaits), worth, width, height))
        self.kinds.append(name)
        return len(self.kinds) - 1

    def add_units(self, key: str, count: int) -> None:
        self.units += count
        if self.units > MAX_UNITS:
            raise SettingError(key, f"that makes {self.units:,} units, and the limit is {MAX_UNITS:,}")

    def layout(self, interpreted: bool = False) -> Layout:
        sizes = self.sizes | dict.fromkeys(self.components, self.units)
        return Layout(sizes, self.tables | {c.Kind: self._kinds, c.Gait: self._gaits}, self.rules, interpreted)

    def _add_pieces(self) -> None:
        cells, board = self.opening.cells, self.geometry
        starters = [
            (board.tile(x, y), c.LETTERS.index(cells[y, x].upper()), c.BLACK if cells[y, x].islower() else c.WHITE)
            for y, x in np.argwhere(~self.walls & (cells != opening.FLOOR)).tolist()
        ]
        self.pieces = len(starters)
        self.add_units(self.opening.key, self.pieces)
        self.tables[c.Starter] = starters
        self.events += self.pieces
        queen_moves = max(12, 2 * (board.width + board.height))
        self.sizes[driver.Offer] = 3 + min(self.pieces * queen_moves, cells.size * _WAYS_TO_A_TILE)

    def _add_terrain(self, max_turns: int) -> None:
        board = self.geometry
        squares = np.zeros(board.size, c.Square.dtype_)
        squares["x"], squares["y"] = _, y = board.xy(np.arange(board.size))
        squares["wall"] = True
        ranks, files = np.nonzero(~self.walls)
        squares["wall"][board.tile(files, ranks)] = False
        squares["double_step"] = (y == 1) << c.WHITE | (y == board.height - 2) << c.BLACK
        squares["promotes"] = (y == board.height - 1) << c.WHITE | (y == 0) << c.BLACK
        castles = [
            (c.WHITE, board.tile(king, 0), board.tile(rook, 0)) for king, rook in self.opening.castles().values()
        ]
        for right, (_, king, rook) in enumerate(castles):
            squares["castling"][[king, rook]] |= 1 << right
        rights = (1 << len(castles)) - 1
        numbers = board.width, board.height, board.stride, board.tile(0, 0), max_turns, rights, self.opening.quiet
        self.tables |= {
            c.Board: [numbers],
            c.Square: squares,
            c.Side: [(board.stride, 1), (-board.stride, 1)],
            c.Castle: castles,
        }


@dataclass(frozen=True)
class RuleSet:
    """A rule set's scenario keys, and the function that adds it to a plan and fills in the keys' defaults."""

    settings: type[BoardSettings]
    install: Callable[[Plan, Any], None]
