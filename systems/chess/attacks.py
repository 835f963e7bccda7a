"""Who attacks a tile. A piece that has been lifted from `Tile` for a moment attacks nothing."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, lsb, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    Army,
    Board,
    Capturable,
    HasMoveEffect,
    Invulnerable,
    MovementOverride,
    MoveVector,
    Piece,
    PieceList,
    Position,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.turn import pawn_at
from rogueboard.systems.board.units import is_immobile, non_pawn_group
from rogueboard.systems.chess.components import ChessRules, LineTable

ALL_ATTACKERS = -1


@inline
def line_index(w: World, x: int, y: int, tile: int) -> int:
    """The row of Line that leads from that file and rank to the tile."""
    return ChessRules(w).centre + (TileInfo(w, tile).y - y) * ChessRules(w).span + TileInfo(w, tile).x - x


@inline
def step_towards(w: World, kind: int, x: int, y: int, tile: int) -> int:
    """The step by which such an officer would reach the tile on an empty board, or 0."""
    line = LineTable(w, line_index(w, x, y, tile))
    return line.step if line.kinds >> kind & 1 else 0


@inline
def first_blocker(w: World, source: int, step: int, goal: int) -> int:
    """The first tile after `source` that is not empty, or the goal."""
    tile = source + step
    while tile != goal and Tile(w, tile).unit == EMPTY:
        tile += step
    return tile


@kernel
def override_attacks(w: World, piece: int, tile: int) -> bool:
    """Whether an officer that has a Stride attacks the tile."""
    here, stride = Position(w, piece), MovementOverride(w, piece)
    if Tile(w, here.tile).unit != piece or (
        stride.kind == Unit(w, piece).kind and not step_towards(w, stride.kind, here.x, here.y, tile)
    ):
        return False
    for row in range(UnitKind(w, stride.kind).first_vector, UnitKind(w, stride.kind).end_vector):
        target = here.tile
        for _ in range(min(MoveVector(w, row).range, stride.range)):
            target += MoveVector(w, row).step
            if target == tile:
                return True
            if Tile(w, target).unit != EMPTY:
                break
    return False


@inline
def non_pawn_attacks(w: World, piece: int, tile: int) -> bool:
    if has(w, MovementOverride, piece):
        return override_attacks(w, piece, tile)
    here = Position(w, piece)
    step = step_towards(w, Unit(w, piece).kind, here.x, here.y, tile)
    return step != 0 and Tile(w, here.tile).unit == piece and first_blocker(w, here.tile, step, tile) == tile


@inline
def attacking_pawn(w: World, tile: int, side: int) -> int:
    behind, across = tile - SideInfo(w, side).forward, SideInfo(w, side).across
    left, right = pawn_at(w, behind - across, side), pawn_at(w, behind + across, side)
    return max(NOBODY if is_immobile(w, left) else left, NOBODY if is_immobile(w, right) else right)


@inline
def piece_attacks(w: World, piece: int, tile: int) -> bool:
    if Unit(w, piece).kind != PAWN:
        return non_pawn_attacks(w, piece, tile)
    way = SideInfo(w, Unit(w, piece).side)
    return abs(tile - Position(w, piece).tile - way.forward) == way.across and not is_immobile(w, piece)


@inline
def is_orthodox(w: World) -> bool:
    """Whether no piece can ever move oddly or ignore check.

    A hot kernel that hands all other games to a twin of itself is compiled without any of the tests for those.
    """
    return rows(w, MovementOverride) == 0 and rows(w, HasMoveEffect) == 0 and rows(w, Capturable) == 0


@inline
def find_attack(w: World, tile: int, by: int) -> bool:
    for piece in each_in(w, PieceList, non_pawn_group(by)):
        if non_pawn_attacks(w, piece, tile):
            return True
    return attacking_pawn(w, tile, by) != NOBODY


@kernel
def is_attacked_fairy(w: World, tile: int, by: int) -> bool:
    return find_attack(w, tile, by)


@kernel
def is_attacked(w: World, tile: int, by: int) -> bool:
    return find_attack(w, tile, by) if is_orthodox(w) else is_attacked_fairy(w, tile, by)


@inline
def is_attacked_among(w: World, tile: int, by: int, foes: int) -> bool:
    """`foes` has a bit for the row of each officer that could, unless it is ALL_FOES."""
    if foes == ALL_ATTACKERS:
        return is_attacked(w, tile, by)
    while foes:
        if non_pawn_attacks(w, lsb(foes), tile):
            return True
        foes &= foes - 1
    return attacking_pawn(w, tile, by) != NOBODY


@inline
def is_attacked_by_any(w: World, tile: int, side: int) -> bool:
    """By any side but that one."""
    for foe in range(Board(w).sides):  # noqa: SIM110
        if foe != side and is_attacked(w, tile, foe):
            return True
    return False


@inline
def king_tile(w: World, side: int) -> int:
    return Position(w, Army(w, side).king).tile


@inline
def must_avoid_check(w: World, side: int) -> bool:
    """Whether the side must keep its king out of check."""
    king = Army(w, side).king
    return Board(w).has_opponent and not (has(w, Invulnerable, king) or has(w, Capturable, king))


@inline
def in_check(w: World, side: int) -> bool:
    return must_avoid_check(w, side) and is_attacked(w, king_tile(w, side), 1 - side)


@kernel
def is_king_attacked(w: World, side: int) -> bool:
    """Whether the other side could go for its king, be that check or not."""
    king = Army(w, side).king
    return has(w, Piece, king) and not has(w, Invulnerable, king) and is_attacked(w, king_tile(w, side), 1 - side)
