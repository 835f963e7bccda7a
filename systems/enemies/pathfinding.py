"""Which piece an enemy is nearest to: by looking at each piece, or from one map that serves every enemy of a type."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, each, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, MoveVector, Piece, Position, Tile, Unit, UnitKind
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.enemies.components import UNREACHED, BlankPathMap, EnemyType, Frontier, PathMap
from rogueboard.systems.enemies.targeting import DISTANCE_SHIFT, footprint_distance, is_targetable, target_score

ONE_MOVE = 1 << DISTANCE_SHIFT


@inline
def nearest_piece(w: World, left: int, bottom: int, width: int, height: int) -> int:
    """The best piece's score, with its distance taken straight through walls."""
    best = UNREACHED
    for piece in each(w, Piece):
        at, unit = Position(w, piece), Unit(w, piece)
        if is_targetable(w, piece):
            best = min(
                best, target_score(footprint_distance(left, bottom, width, height, at.x, at.y), unit.worth, at.tile)
            )
    return best


@inline
def relax(w: World, paths: int, tile: int, score: int, queued: int) -> int:
    """Lower the tile's score, queue the tile if it is new, and answer with the length of the queue."""
    old = PathMap(w, paths + tile).score
    if score < old:
        PathMap(w, paths + tile).score = score
        if old == UNREACHED:
            Frontier(w, queued).tile = tile
            return queued + 1
    return queued


@kernel
def fill_path_map(w: World, kind: int) -> None:
    """Score every place by a breadth-first search outwards from those that have a piece within reach."""
    board, body, reach, paths = Board(w), UnitKind(w, kind), EnemyType(w, kind).reach, EnemyType(w, kind).paths
    copy_rows(w, PathMap, paths, BlankPathMap, EnemyType(w, kind).ground, rows(w, Tile))
    queued = 0
    for piece in each(w, Piece):
        at, unit = Position(w, piece), Unit(w, piece)
        if is_targetable(w, piece):
            score = target_score(0, unit.worth, at.tile)
            for y in range(max(0, at.y - reach - body.height + 1), min(board.height, at.y + reach + 1)):
                for x in range(max(0, at.x - reach - body.width + 1), min(board.width, at.x + reach + 1)):
                    queued = relax(w, paths, tile_at(w, x, y), score, queued)
    done = 0
    while done < queued:
        tile = Frontier(w, done).tile
        done += 1
        score = PathMap(w, paths + tile).score
        for row in range(body.first_vector, body.end_vector):
            gait = MoveVector(w, row)
            before = tile - gait.step
            # A tile that scores as well as this one carries the slide on by itself.
            while PathMap(w, paths + before).score > score:
                queued = relax(w, paths, before, score + ONE_MOVE, queued)
                if not gait.slides:
                    break
                before -= gait.step
