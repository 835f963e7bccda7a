"""Finds the way to the nearest piece, from a map that serves all enemies of a type."""

from rogueboard.ecs.columns import I32, I64, Scratch
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, each, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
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
from rogueboard.systems.enemies.targeting import DISTANCE_SHIFT, is_targetable, target_score

ONE_MOVE = 1 << DISTANCE_SHIFT  # What one move adds to a score
DISTANCE_BITS = 21  # Enough for any `squared_distance`


class PathMap(Scratch, slot=98):
    """For each mapped type and each tile, the best `target_score`, whose distance is the moves to get within reach."""

    score: I64


class Frontier(Scratch, slot=99):
    """The queue of each map's breadth-first search, from the same row as the map."""

    tile: I32


class PathMapVersion(Scratch, slot=100):
    """For each kind, the version at which its PathMap was begun, and how far that search has got.

    Row 0, which is no enemy's kind, has the current version, and serves a search that is not kept.
    """

    version: I64
    done: I32  # The first row of Frontier that is still to be searched from
    queued: I32  # The row after its last


@inline
def squared_distance(w: World, kind: int, tile: int, goal: int) -> int:
    """Return the square of twice the straight line from a footprint's centre to a tile. Doubling keeps it whole."""
    dx = 2 * (TileInfo(w, goal).x - TileInfo(w, tile).x) - UnitKind(w, kind).width + 1
    dy = 2 * (TileInfo(w, goal).y - TileInfo(w, tile).y) - UnitKind(w, kind).height + 1
    return dx * dx + dy * dy


@inline
def relax(w: World, start: int, tile: int, score: int, queued: int) -> int:
    """Lower the tile's score, queue the tile if it is new, and return the row after the queue."""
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
def seed_path_map(w: World, kind: int, start: int, search: int) -> None:
    """Begin a search of the blank map at row `start`, from the tiles that have a piece in reach.

    `search` is the row of `PathMapVersion` that keeps its progress.
    """
    board, body, reach = Board(w), UnitKind(w, kind), EnemyType(w, kind).reach
    queued = start
    for piece in each(w, Piece):
        if is_targetable(w, piece):
            at = Position(w, piece)
            score = target_score(0, Unit(w, piece).worth, at.tile)
            left, right = max(0, at.x - reach - body.width + 1), min(board.width, at.x + reach + 1)
            for y in range(max(0, at.y - reach - body.height + 1), min(board.height, at.y + reach + 1)):
                for tile in range(tile_at(w, left, y), tile_at(w, right, y)):
                    queued = relax(w, start, tile, score, queued)
    PathMapVersion(w, search).done, PathMapVersion(w, search).queued = start, queued


@kernel
def search_path_map(w: World, kind: int, start: int, search: int, goal: int) -> int:
    """Go on with a breadth-first search, and return the score of the tile `goal`.

    It stops once the scores are final of the goal and of every tile that is no more moves from a piece.
    """
    progress, first, end = PathMapVersion(w, search), UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector
    done, queued = progress.done, progress.queued
    while done < queued:
        tile = Frontier(w, done).tile
        score = PathMap(w, start + tile).score
        if score >= PathMap(w, start + goal).score & -ONE_MOVE:
            break
        done += 1
        for row in range(first, end):
            vector = MoveVector(w, row)
            before = tile - vector.step
            if not vector.slides:
                queued = relax(w, start, before, score + ONE_MOVE, queued)
                continue
            # A tile that scores as well as this one continues the slide when its own turn comes.
            while PathMap(w, start + before).score > score:
                queued = relax(w, start, before, score + ONE_MOVE, queued)
                before -= vector.step
    progress.done, progress.queued = done, queued
    return PathMap(w, start + goal).score
