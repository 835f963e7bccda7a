"""Arithmetic on tile numbers."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, TileInfo


@inline
def sign(number: int) -> int:
    """Return -1, 0 or 1, by the number's sign."""
    return (number > 0) - (number < 0)


@inline
def tile_at(w: World, x: int, y: int) -> int:
    """Return the tile on that file and rank, from 0."""
    return Board(w).a1 + y * Board(w).stride + x


@inline
def king_distance(w: World, a: int, b: int) -> int:
    """Return the number of king moves between two tiles on an empty board."""
    return max(abs(TileInfo(w, a).x - TileInfo(w, b).x), abs(TileInfo(w, a).y - TileInfo(w, b).y))


@inline
def direction_to(w: World, source: int, target: int) -> int:
    """Return the king's step that leads from the source towards the target."""
    here, there = TileInfo(w, source), TileInfo(w, target)
    return sign(there.y - here.y) * Board(w).stride + sign(there.x - here.x)


@inline
def heading(w: World, dx: int, dy: int) -> int:
    """Return the king's step that carries on a move of so many files and ranks. For a leap, it is the long leg's."""
    return sign(dy) * (abs(dy) >= abs(dx)) * Board(w).stride + sign(dx) * (abs(dx) >= abs(dy))


@inline
def heading_to(w: World, source: int, target: int) -> int:
    """Return the `heading` of a move from the source to the target."""
    return heading(w, TileInfo(w, target).x - TileInfo(w, source).x, TileInfo(w, target).y - TileInfo(w, source).y)
