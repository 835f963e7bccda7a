"""`Grid`: the board as its FEN or layout draws it. It reads any text, so a board with a mistake can still be shown."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.editing.edits import value_at
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.components import PIECE_LETTERS, PIECES
from rogueboard.systems.board.settings import DEFAULT_FEN, MAX_SIDE
from rogueboard.systems.board.start_position import FLOOR

Cell = tuple[int, int]  # A file and a rank, from 0

MIN_SIDE = 2

_PLACEMENT = re.compile(r"\s*([^\s\[;]*)")
_MAX_SPACED_WIDTH = 20


@dataclass(frozen=True)
class Grid:
    """A character for each tile. The ranks are equally long, and the first rank comes first."""

    ranks: tuple[str, ...]

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Grid":
        """Return the board that a scenario's merged values draw, at the size that they give it."""
        layout, fen = _drawing(values)
        ranks = _layout_ranks(layout) if layout is not None else list(map(_expand, _fen_ranks(fen)))
        width, height = (value_at(values, ("board", key)) for key in ("width", "height"))
        width = width if isinstance(width, int) else max(map(len, ranks), default=0)
        return cls(tuple(reversed(ranks))).resized(width, height if isinstance(height, int) else len(ranks))

    @property
    def width(self) -> int:
        return len(self.ranks[0])

    @property
    def height(self) -> int:
        return len(self.ranks)

    def contains(self, cell: Cell) -> bool:
        """Return whether the tile is on the board."""
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def at(self, cell: Cell) -> str:
        """Return the character on a tile."""
        return self.ranks[cell[1]][cell[0]]

    def drawn(self) -> Iterator[tuple[Cell, str]]:
        """Yield each tile that is not plain floor, with its character."""
        for y, rank in enumerate(self.ranks):
            yield from (((found.start(), y), found[0]) for found in re.finditer("[^.]", rank))

    def painted(self, cells: Mapping[Cell, str]) -> "Grid":
        """Return the grid with those characters on those tiles."""
        ranks = list(self.ranks)
        for (x, y), character in cells.items():
            ranks[y] = ranks[y][:x] + character + ranks[y][x + 1 :]
        return Grid(tuple(ranks))

    def resized(self, width: int, height: int, at_bottom_left: bool = False) -> "Grid":
        """Return the grid grown or cut at its top right, or at its bottom left, within the limits of a board."""
        if at_bottom_left:
            return self._turned().resized(width, height)._turned()
        width, height = (min(max(side, MIN_SIDE), MAX_SIDE) for side in (width, height))
        ranks = (*self.ranks, *[""] * height)[:height]
        return Grid(tuple(rank[:width].ljust(width, FLOOR) for rank in ranks))

    def _turned(self) -> "Grid":
        """Return the grid turned half way round."""
        return Grid(tuple(rank[::-1] for rank in reversed(self.ranks)))


def piece_letters(values: Mapping[str, Any]) -> dict[str, str]:
    """Return the kind of piece that each capital letter stands for."""
    kinds, tables = dict(zip(PIECE_LETTERS, PIECES, strict=True)), values.get("piece")
    for name in tables if isinstance(tables, dict) else ():
        if name not in PIECES:
            kinds.setdefault(str(value_at(tables, (name, "letter")) or name)[:1].upper(), name)
    return kinds


def board_changes(source: ScenarioSource, grid: Grid) -> dict[str, Any]:
    """Return the edit that gives a scenario this board, in the style of its own. Raises ScenarioError.

    A FEN becomes a layout once it has a wall or terrain.
    """
    if grid == Grid.of(source.values):
        return {}
    layout, fen = _drawing(source.values)
    shuffle = value_at(source.values, ("board", "shuffle"))
    kept = {} if shuffle is None else {"board.shuffle": shuffle}  # A new drawing would replace it.
    if layout is not None:
        return {"board.layout": _redrawn_layout(layout, grid), **kept}
    if {character.upper() for _, character in grid.drawn()} <= piece_letters(source.values).keys():
        return {"board.fen": _redrawn_fen(fen, grid), **kept}
    if re.search(r"\[[A-Za-z]|^\s*\S+\s+[bB]\b", fen):
        raise ScenarioError(
            "board.fen: walls and terrain need a layout, which has no pockets and lets White move first"
        )
    return {"board.layout": _redrawn_layout("", grid), **kept}


def _drawing(values: Mapping[str, Any]) -> tuple[str | None, str]:
    """Return the layout if there is one, and the FEN."""
    layout, fen = (value_at(values, ("board", key)) for key in ("layout", "fen"))
    return layout if isinstance(layout, str) else None, fen if isinstance(fen, str) else DEFAULT_FEN


def _layout_ranks(layout: str) -> list[str]:
    """Return a layout's ranks without their spaces, top rank first."""
    return [rank for line in layout.splitlines() if (rank := "".join(line.split()))]


def _fen_ranks(fen: str) -> list[str]:
    """Return the ranks of a FEN's first field, top rank first."""
    return str(_PLACEMENT.findall(fen)[0]).split("/")[-MAX_SIDE:]


def _expand(rank: str) -> str:
    """Return a rank of a FEN with a dot for each empty tile."""
    return re.sub("[0-9]{1,3}", lambda run: FLOOR * int(run[0]), rank[: 4 * MAX_SIDE].replace("~", ""))


def _redrawn_fen(fen: str, grid: Grid) -> str:
    """Return the FEN with the grid's pieces. Its other fields, and the ranks that are the same, stay as they are."""
    old = dict(enumerate(reversed(_fen_ranks(fen))))
    ranks = [
        old[y] if _expand(old.get(y, "")) == rank else re.sub(r"\.+", lambda run: str(len(run[0])), rank)
        for y, rank in enumerate(grid.ranks)
    ]
    return _PLACEMENT.sub(lambda _: "/".join(reversed(ranks)), fen, count=1)


def _redrawn_layout(layout: str, grid: Grid) -> str:
    """Return the layout with the grid's tiles, and with its own indents and spaces."""
    ranks = list(reversed(grid.ranks))
    if list(map(len, _layout_ranks(layout))) == list(map(len, ranks)):
        characters = iter("".join(ranks))
        return re.sub(r"\S", lambda _: next(characters), layout)
    first = re.search(r"([ \t]*)\S([ \t]*)\S", layout)
    indent, gap = first.groups() if first else ("", " " if grid.width <= _MAX_SPACED_WIDTH else "")
    return "\n".join(indent + gap.join(rank) for rank in ranks) + (layout[len(layout.rstrip()) :] if first else "\n")
