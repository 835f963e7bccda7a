"""Where a tile's readings are."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.agents.components import Lobby
from rogueboard.systems.agents.features import note
from rogueboard.systems.board.components import Board, Position, Square, Unit


@inline
def start_of(w: World, view: int, x: int, y: int) -> int:
    return ((view * Board(w).height + y) * Board(w).width + x) * Lobby(w).width


@kernel
def paint(w: World, view: int, tile: int, feature: int, part: int, value: int) -> None:
    note(w, start_of(w, view, Square(w, tile).x, Square(w, tile).y), feature, part, value)


@kernel
def paint_unit(w: World, view: int, unit: int, feature: int, value: int) -> None:
    """On its lower left tile, if it is still on the board."""
    if has(w, Unit, unit):
        paint(w, view, Position(w, unit).tile, feature, 0, value)
