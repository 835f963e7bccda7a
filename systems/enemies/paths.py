"""Which piece an enemy is nearest to: by looking at each piece, or from one map that serves every enemy of a type."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, each, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, Gait, Kind, Piece, Position, Tile, Unit
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.enemies.components import UNREACHED, Breed, Frontier, Ground, Path
from rogueboard.systems.enemies.scans import DISTANCE_SHIFT, gap, is_prey, score_of

ONE_MOVE = 1 << DISTANCE_SHIFT


@inline
def nearest_piece(w: World, left: int, bottom: int, width: int, height: int) -> int:
    """The best piece's score, with its distance taken straight through walls."""
    best = UNREACHED
    for piece in each(w, Piece):
        at, unit = Position(w, piece), Unit(w, piece)
        if is_prey(w, piece):
            best = min(best, score_of(gap(left, bottom, width, height, at.x, at.y), unit.worth, at.tile))
    return best


@inline
def improve(w: World, paths: int, tile: int, score: int, queued: int) -> int:
    """Lower the tile's score, queue the tile if it is new, and answer with the length of the queue."""
    old = Path(w, paths + tile).score
    if score < old:
        Path(w, paths + tile).score = score
        if old == UNREACHED:
            Frontier(w, queued).tile = tile
            return queued + 1
    return queued


@kernel
def map_paths(w: World, kind: int) -> None:
    """Score every place by a breadth-first search outwards from those that have a piece within reach."""
    board, body, reach, paths = Board(w), Kind(w, kind), Breed(w, kind).reach, Breed(w, kind).paths
    copy_rows(w, Path, paths, Ground, Breed(w, kind).ground, rows(w, Tile))
    queued = 0
    for piece in each(w, Piece):
        at, unit = Position(w, piece), Unit(w, piece)
        if is_prey(w, piece):
            score = score_of(0, unit.worth, at.tile)
            for y in range(max(0, at.y - reach - body.height + 1), min(board.height, at.y + reach + 1)):
                for x in range(max(0, at.x - reach - body.width + 1), min(board.width, at.x + reach + 1)):
                    queued = improve(w, paths, tile_at(w, x, y), score, queued)
    done = 0
    while done < queued:
        tile = Frontier(w, done).tile
        done += 1
        score = Path(w, paths + tile).score
        for row in range(body.first_gait, body.end_gait):
            gait = Gait(w, row)
            before = tile - gait.step
            # A tile that scores as well as this one carries the slide on by itself.
            while Path(w, paths + before).score > score:
                queued = improve(w, paths, before, score + ONE_MOVE, queued)
                if not gait.slides:
                    break
                before -= gait.step
