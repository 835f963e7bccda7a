"""What an enemy sees, and which tiles its strike covers."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_BITS
from rogueboard.systems.board.components import (
    WHITE,
    Army,
    Board,
    Capturable,
    GameState,
    Piece,
    Position,
    Royal,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.tile_math import heading, heading_to, tile_at
from rogueboard.systems.enemies.components import (
    UNREACHED,
    AttackOffset,
    AttackTile,
    EnemyRound,
    EnemyType,
    Telegraph,
)
from rogueboard.systems.enemies.hooks import choose_pattern, list_body_tiles, rejects_target

DISTANCE_SHIFT = TILE_BITS + 8  # Where the distance is in a `target_score`


@inline
def target_score(distance: int, worth: int, tile: int) -> int:
    """Pack a piece into a score. The least is the nearest piece, then the most valuable, then on the lowest tile."""
    return distance << DISTANCE_SHIFT | (127 - worth) << TILE_BITS | tile


@inline
def footprint_distance(left: int, bottom: int, width: int, height: int, x: int, y: int) -> int:
    """Return the king steps from a footprint to a tile. It is 0 or less for a tile inside the footprint."""
    return max(max(left - x, x - left - width + 1), max(bottom - y, y - bottom - height + 1))


@inline
def is_targetable(w: World, unit: int) -> bool:
    """Return whether enemies attack the unit. They attack White's pieces, except a king that can only be mated."""
    white = has(w, Piece, unit) and Unit(w, unit).side == WHITE
    return white and not (Board(w).has_opponent and has(w, Royal, unit) and not has(w, Capturable, unit))


@inline
def this_round(w: World) -> int:
    """Return the number of moves that White has had."""
    return EnemyRound(w).number if Board(w).has_opponent else GameState(w).turn


@inline
def score_seen_piece(w: World, enemy: int, piece: int, distance: int, filtered: bool) -> int:
    """Return the piece's `target_score`, or UNREACHED if a behaviour rules it out."""
    tile = Position(w, piece).tile
    if filtered and rejects_target(w, enemy, tile, distance):
        return UNREACHED
    return target_score(distance, Unit(w, piece).worth, tile)


@inline
def score_nearest_piece(w: World, left: int, bottom: int, width: int, height: int) -> int:
    """Return `nearest_piece`. It has no branch on distance, which could not be predicted."""
    best, has_opponent = UNREACHED, Board(w).has_opponent
    for piece in each(w, Piece):
        if is_targetable(w, piece) if has_opponent else Unit(w, piece).side == WHITE:  # The same test, but faster
            at = Position(w, piece)
            distance = footprint_distance(left, bottom, width, height, at.x, at.y)
            best = min(best, target_score(distance, Unit(w, piece).worth, at.tile))
    return best


@inline
def nearest_piece(w: World, left: int, bottom: int, width: int, height: int) -> int:
    """Return the best `target_score` on the board for a footprint, with distances measured straight through walls."""
    if width == height == 1:  # The usual size gets code of its own.
        return score_nearest_piece(w, left, bottom, 1, 1)
    return score_nearest_piece(w, left, bottom, width, height)


@inline
def scan_tiles(
    w: World, enemy: int, left: int, bottom: int, width: int, height: int, reach: int, filtered: bool, clips: bool
) -> int:
    """Return `scan_sight` by looking at each tile within reach of a footprint. `clips` keeps that to the board."""
    west, east, south, north, best = -reach, width + reach, -reach, height + reach, UNREACHED
    if clips:
        west, east = max(west, -left), min(east, Board(w).width - left)
        south, north = max(south, -bottom), min(north, Board(w).height - bottom)
    for dy in range(south, north):
        for dx in range(west, east):
            unit = Tile(w, tile_at(w, left + dx, bottom + dy)).unit
            if unit >= 0 and is_targetable(w, unit):
                distance = footprint_distance(0, 0, width, height, dx, dy)
                best = min(best, score_seen_piece(w, enemy, unit, distance, filtered))
    return best


@kernel
def scan_sight(w: World, enemy: int, tile: int, filtered: bool) -> int:
    """Return the best `target_score` within the enemy's reach if it stood on the tile, or UNREACHED.

    It goes by distance, with no test of line of sight. If `filtered` is set, it overlooks the pieces that
    `rejects_target` rules out.
    """
    kind, left, bottom = Unit(w, enemy).kind, TileInfo(w, tile).x, TileInfo(w, tile).y
    width, height, reach = UnitKind(w, kind).width, UnitKind(w, kind).height, EnemyType(w, kind).reach
    best = UNREACHED
    if (2 * reach + width) * (2 * reach + height) > 2 * Army(w, WHITE).units:  # A piece costs about two tiles.
        if not filtered:
            nearest = nearest_piece(w, left, bottom, width, height)
            return nearest if nearest >> DISTANCE_SHIFT <= reach else UNREACHED
        for piece in each(w, Piece):
            distance = footprint_distance(left, bottom, width, height, Position(w, piece).x, Position(w, piece).y)
            if distance <= min(reach, best >> DISTANCE_SHIFT) and is_targetable(w, piece):
                best = min(best, score_seen_piece(w, enemy, piece, distance, filtered))
        return best
    if reach == width == height == 1:  # The usual case. The board's margin saves clipping, so the loops unroll.
        return scan_tiles(w, enemy, left, bottom, 1, 1, 1, filtered, False)
    return scan_tiles(w, enemy, left, bottom, width, height, reach, filtered, True)


@inline
def footprint_covers(w: World, corner: int, kind: int, x: int, y: int) -> bool:
    """Return whether a unit of that kind, with its lower left corner on the tile `corner`, covers (x, y)."""
    at, body = TileInfo(w, corner), UnitKind(w, kind)
    return footprint_distance(at.x, at.y, body.width, body.height, x, y) <= 0


@inline
def gap_to(low: int, size: int, at: int) -> int:
    """Return how far a file or rank lies beyond a footprint's, which begin at `low`. It is negative below them."""
    return at - max(low, min(at, low + size - 1))


@inline
def attack_heading(w: World, enemy: int) -> int:
    """Return the king's step in the direction of the attack that the enemy has warned of."""
    telegraph, body = Telegraph(w, enemy), UnitKind(w, Unit(w, enemy).kind)
    if telegraph.landing != NOWHERE:
        return heading_to(w, telegraph.origin, telegraph.landing)
    origin, aim = TileInfo(w, telegraph.origin), TileInfo(w, telegraph.aim)
    return heading(w, gap_to(origin.x, body.width, aim.x), gap_to(origin.y, body.height, aim.y))


@inline
def is_listed(w: World, tile: int, count: int) -> bool:
    """Return whether the tile is among the first rows of `AttackTile`."""
    for row in range(count):  # noqa: SIM110
        if AttackTile(w, row).tile == tile:
            return True
    return False


@kernel
def scan_attack_zone(w: World, enemy: int) -> int:
    """Write the tiles that the enemy has warned of to `AttackTile`, and return their number."""
    board, kind, telegraph = Board(w), Unit(w, enemy).kind, Telegraph(w, enemy)
    body_tiles = list_body_tiles(w, enemy) if telegraph.landing != NOWHERE else 0
    count, length = body_tiles, EnemyType(w, kind).end_offset - EnemyType(w, kind).first_offset
    first = EnemyType(w, kind).first_offset + length * choose_pattern(w, enemy)
    for row in range(first, first + length):
        x = TileInfo(w, telegraph.aim).x + AttackOffset(w, row).dx
        y = TileInfo(w, telegraph.aim).y + AttackOffset(w, row).dy
        tile = tile_at(w, x, y)
        on_floor = 0 <= x < board.width and 0 <= y < board.height and not TileInfo(w, tile).wall
        if on_floor and not is_listed(w, tile, body_tiles):
            AttackTile(w, count).tile = tile
            count += 1
    return count
