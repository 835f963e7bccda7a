"""Finds the piece nearest to an enemy: by looking at each piece, or from a map that serves all enemies of a type."""

from rogueboard.ecs.columns import I32, I64, Scratch
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, each, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    WHITE,
    Board,
    MoveVector,
    Piece,
    Position,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.enemies.components import UNREACHED, BlankPathMap, EnemyType
from rogueboard.systems.enemies.targeting import DISTANCE_SHIFT, footprint_distance, is_targetable, target_score

ONE_MOVE = 1 << DISTANCE_SHIFT  # What one move adds to a score
DISTANCE_BITS = 21  # Enough for any `squared_distance`


class PathMap(Scratch, slot=98):
    """For each mapped type and each tile, the best `target_score`, whose distance is the moves to get within reach."""

    score: I64


class Frontier(Scratch, slot=99):
    """The queue of the breadth-first search."""

    tile: I32


class PathMapVersion(Scratch, slot=100):
    """For each kind, the version at which its PathMap was filled. Row 0 has the current version."""

    version: I64


@inline
def squared_distance(w: World, kind: int, tile: int, goal: int) -> int:
    """Return the square of twice the straight line from a footprint's centre to a tile. Doubling keeps it whole."""
    dx = 2 * (TileInfo(w, goal).x - TileInfo(w, tile).x) - UnitKind(w, kind).width + 1
    dy = 2 * (TileInfo(w, goal).y - TileInfo(w, tile).y) - UnitKind(w, kind).height + 1
    return dx * dx + dy * dy


@inline
def nearest_piece(w: World, left: int, bottom: int, width: int, height: int) -> int:
    """Return the best `target_score` on the board for a footprint, with distances measured straight through walls."""
    best, has_opponent = UNREACHED, Board(w).has_opponent
    for piece in each(w, Piece):
        at, unit = Position(w, piece), Unit(w, piece)
        if is_targetable(w, piece) if has_opponent else unit.side == WHITE:  # The same test, but this is hot.
            distance = footprint_distance(left, bottom, width, height, at.x, at.y)
            best = min(best, target_score(distance, unit.worth, at.tile))
    return best


@inline
def relax(w: World, start: int, tile: int, score: int, queued: int) -> int:
    """Lower the tile's score, queue the tile if it is new, and return the length of the queue."""
    old = PathMap(w, start + tile).score
    if score < old:
        PathMap(w, start + tile).score = score
        if old == UNREACHED:
            Frontier(w, queued).tile = tile
            return queued + 1
    return queued


@inline
def clear_path_map(w: World, kind: int, start: int) -> None:
    """Make the map that begins at row `start` a blank one for the kind's footprint."""
    copy_rows(w, PathMap, start, BlankPathMap, EnemyType(w, kind).blank_map, rows(w, Tile))


@kernel
def flood_path_map(w: World, kind: int, start: int) -> None:
    """Fill a blank map, from row `start`, by a breadth-first search from the tiles that have a piece in reach."""
    board, body, reach = Board(w), UnitKind(w, kind), EnemyType(w, kind).reach
    queued = 0
    for piece in each(w, Piece):
        at, unit = Position(w, piece), Unit(w, piece)
        if is_targetable(w, piece):
            score = target_score(0, unit.worth, at.tile)
            for y in range(max(0, at.y - reach - body.height + 1), min(board.height, at.y + reach + 1)):
                for x in range(max(0, at.x - reach - body.width + 1), min(board.width, at.x + reach + 1)):
                    queued = relax(w, start, tile_at(w, x, y), score, queued)
    done = 0
    while done < queued:
        tile = Frontier(w, done).tile
        done += 1
        score = PathMap(w, start + tile).score
        for row in range(body.first_vector, body.end_vector):
            vector = MoveVector(w, row)
            before = tile - vector.step
            # A tile that scores as well as this one continues the slide when its own turn comes.
            while PathMap(w, start + before).score > score:
                queued = relax(w, start, before, score + ONE_MOVE, queued)
                if not vector.slides:
                    break
                before -= vector.step
