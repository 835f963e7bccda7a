"""Who attacks a tile. A piece that has been lifted from `Tile` for a moment attacks nothing."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, Army, Invulnerable, Position, Roster, Side, Square, Tile, Unit
from rogueboard.systems.board.turn import pawn_at
from rogueboard.systems.board.units import officers
from rogueboard.systems.chess.components import Laws, Line


@inline
def line_row(w: World, x: int, y: int, tile: int) -> int:
    """The row of Line that leads from that file and rank to the tile."""
    return Laws(w).centre + (Square(w, tile).y - y) * Laws(w).span + Square(w, tile).x - x


@inline
def step_towards(w: World, kind: int, x: int, y: int, tile: int) -> int:
    """The step by which such an officer would reach the tile on an empty board, or 0."""
    line = Line(w, line_row(w, x, y, tile))
    return line.step if line.kinds >> kind & 1 else 0


@inline
def first_stop(w: World, source: int, step: int, goal: int) -> int:
    """The first tile after `source` that is not empty, or the goal."""
    tile = source + step
    while tile != goal and Tile(w, tile).unit == EMPTY:
        tile += step
    return tile


@inline
def officer_attacks(w: World, piece: int, tile: int) -> bool:
    here = Position(w, piece)
    step = step_towards(w, Unit(w, piece).kind, here.x, here.y, tile)
    return step != 0 and Tile(w, here.tile).unit == piece and first_stop(w, here.tile, step, tile) == tile


@inline
def attacking_pawn(w: World, tile: int, side: int) -> int:
    behind, across = tile - Side(w, side).forward, Side(w, side).across
    return max(pawn_at(w, behind - across, side), pawn_at(w, behind + across, side))


@kernel
def attacked(w: World, tile: int, by: int) -> bool:
    for piece in each_in(w, Roster, officers(by)):
        if officer_attacks(w, piece, tile):
            return True
    return attacking_pawn(w, tile, by) != NOBODY


@inline
def king_tile(w: World, side: int) -> int:
    return Position(w, Army(w, side).king).tile


@inline
def in_check(w: World, side: int) -> bool:
    return not has(w, Invulnerable, Army(w, side).king) and attacked(w, king_tile(w, side), 1 - side)
