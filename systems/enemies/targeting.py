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
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.enemies.components import (
    BLOCKED,
    MELEE,
    RANGED,
    UNREACHED,
    AttackOffset,
    AttackTile,
    BlankPathMap,
    EnemyRound,
    EnemyType,
    Telegraph,
)

# A score packs a distance, a piece's worth and its tile, so that the least is the nearest, dearest and lowest.
DISTANCE_SHIFT = TILE_BITS + 8


@inline
def target_score(distance: int, worth: int, tile: int) -> int:
    return distance << DISTANCE_SHIFT | (127 - worth) << TILE_BITS | tile


@inline
def footprint_distance(left: int, bottom: int, width: int, height: int, x: int, y: int) -> int:
    """King steps from a footprint to a tile outside it."""
    return max(max(left - x, x - left - width + 1), max(bottom - y, y - bottom - height + 1))


@inline
def is_targetable(w: World, unit: int) -> bool:
    """A king that check binds can only be mated."""
    white = has(w, Piece, unit) and Unit(w, unit).side == WHITE
    return white and not (Board(w).has_opponent and has(w, Royal, unit) and not has(w, Capturable, unit))


@inline
def this_round(w: World) -> int:
    """The moves that White has had."""
    return EnemyRound(w).number if Board(w).has_opponent else GameState(w).turn


@inline
def attacks_in_melee(attack: int, distance: int) -> bool:
    return attack == MELEE or (attack != RANGED and distance == 1)


@kernel
def landing_tile(w: World, enemy: int, target: int) -> int:
    """The nearest footprint that covers the target and no wall, or NOWHERE."""
    here, aim, kind = Position(w, enemy), TileInfo(w, target), Unit(w, enemy).kind
    best, least = NOWHERE, UNREACHED
    for y in range(max(0, aim.y - UnitKind(w, kind).height + 1), aim.y + 1):
        for x in range(max(0, aim.x - UnitKind(w, kind).width + 1), aim.x + 1):
            tile, dx, dy = tile_at(w, x, y), x - here.x, y - here.y
            length = max(abs(dx), abs(dy)) << 32 | dx * dx + dy * dy
            if length < least and BlankPathMap(w, EnemyType(w, kind).ground + tile).score != BLOCKED:
                best, least = tile, length
    return best


@inline
def score_seen_piece(w: World, enemy: int, piece: int, distance: int, must_fit: bool) -> int:
    tile = Position(w, piece).tile
    if (
        must_fit
        and attacks_in_melee(EnemyType(w, Unit(w, enemy).kind).attack, distance)
        and landing_tile(w, enemy, tile) == NOWHERE
    ):
        return UNREACHED
    return target_score(distance, Unit(w, piece).worth, tile)


@kernel
def scan_sight(w: World, enemy: int, tile: int, must_fit: bool) -> int:
    """The score of the best piece within the enemy's reach from the tile, or UNREACHED.

    With `must_fit`, it overlooks a piece that it would lunge at but has no room to land on.
    """
    board, kind, left, bottom = Board(w), Unit(w, enemy).kind, TileInfo(w, tile).x, TileInfo(w, tile).y
    width, height, reach = UnitKind(w, kind).width, UnitKind(w, kind).height, EnemyType(w, kind).reach
    best = UNREACHED
    if reach * reach > Army(w, WHITE).units:  # There are fewer pieces to look at than tiles.
        for piece in each(w, Piece):
            distance = footprint_distance(left, bottom, width, height, Position(w, piece).x, Position(w, piece).y)
            if distance <= min(reach, best >> DISTANCE_SHIFT) and is_targetable(w, piece):
                best = min(best, score_seen_piece(w, enemy, piece, distance, must_fit))
        return best
    for y in range(max(0, bottom - reach), min(board.height, bottom + height + reach)):
        for x in range(max(0, left - reach), min(board.width, left + width + reach)):
            unit = Tile(w, tile_at(w, x, y)).unit
            if is_targetable(w, unit):
                best = min(
                    best,
                    score_seen_piece(w, enemy, unit, footprint_distance(left, bottom, width, height, x, y), must_fit),
                )
    return best


@inline
def footprint_covers(w: World, corner: int, kind: int, x: int, y: int) -> bool:
    return (
        footprint_distance(
            TileInfo(w, corner).x, TileInfo(w, corner).y, UnitKind(w, kind).width, UnitKind(w, kind).height, x, y
        )
        <= 0
    )


@kernel
def scan_attack_zone(w: World, enemy: int) -> int:
    """Write the enemy's red tiles to `AttackTile`, and answer with their number."""
    board, kind, warning = Board(w), Unit(w, enemy).kind, Telegraph(w, enemy)
    lands, count = warning.landing != NOWHERE, 0
    if lands:
        corner = TileInfo(w, warning.landing)
        for y in range(corner.y, corner.y + UnitKind(w, kind).height):
            for x in range(corner.x, corner.x + UnitKind(w, kind).width):
                if not footprint_covers(w, warning.origin, kind, x, y):
                    AttackTile(w, count).tile = tile_at(w, x, y)
                    count += 1
    for row in range(EnemyType(w, kind).first_offset, EnemyType(w, kind).end_offset):
        x, y = (
            TileInfo(w, warning.aim).x + AttackOffset(w, row).dx,
            TileInfo(w, warning.aim).y + AttackOffset(w, row).dy,
        )
        tile = tile_at(w, x, y)
        if 0 <= x < board.width and 0 <= y < board.height and not TileInfo(w, tile).wall:
            listed = (
                lands
                and footprint_covers(w, warning.landing, kind, x, y)
                and not footprint_covers(w, warning.origin, kind, x, y)
            )
            if not listed:
                AttackTile(w, count).tile = tile
                count += 1
    return count
