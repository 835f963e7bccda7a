"""Attack detection. A piece that has been lifted from `Tile` for a moment attacks nothing."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each_in, has, lsb
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    Army,
    Board,
    Capturable,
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
from rogueboard.systems.board.turn import pawn_at, pawn_attacks
from rogueboard.systems.board.units import is_immobile, non_pawn_group
from rogueboard.systems.chess.components import ChessRules, LineTable

ALL_ATTACKERS = -1


@hook(366)
def shields_king(w: World, side: int, tile: int) -> bool:
    """Return whether the side's king can be neither checked nor captured on the tile."""
    return False


@inline
def line_index(w: World, x: int, y: int, tile: int) -> int:
    """Return the row of LineTable that leads from that file and rank to the tile."""
    return ChessRules(w).centre + (TileInfo(w, tile).y - y) * ChessRules(w).span + TileInfo(w, tile).x - x


@inline
def step_towards(w: World, kind: int, x: int, y: int, tile: int) -> int:
    """Return the step by which a non-pawn of that kind would reach the tile on an empty board, or 0."""
    line = LineTable(w, line_index(w, x, y, tile))
    return line.step if line.kinds >> kind & 1 else 0


@inline
def first_blocker(w: World, source: int, step: int, goal: int) -> int:
    """Cast a ray from `source` by `step`, and return the first tile on it that is not empty, or the goal.

    This is the line-of-sight test of sliding pieces: the line is clear if it returns the goal.
    """
    tile = source + step
    while tile != goal and Tile(w, tile).unit == EMPTY:
        tile += step
    return tile


@kernel
def override_attacks(w: World, piece: int, tile: int) -> bool:
    """Return whether a non-pawn that has a MovementOverride attacks the tile."""
    here, override = Position(w, piece), MovementOverride(w, piece)
    if Tile(w, here.tile).unit != piece or (
        override.kind == Unit(w, piece).kind and not step_towards(w, override.kind, here.x, here.y, tile)
    ):
        return False
    for row in range(UnitKind(w, override.kind).first_vector, UnitKind(w, override.kind).end_vector):
        target = here.tile
        for _ in range(min(MoveVector(w, row).range, override.range)):
            target += MoveVector(w, row).step
            if target == tile:
                return True
            if Tile(w, target).unit != EMPTY:
                break
    return False


@inline
def non_pawn_attacks(w: World, piece: int, tile: int) -> bool:
    """Return whether a piece that is not a pawn attacks the tile."""
    if has(w, MovementOverride, piece):
        return override_attacks(w, piece, tile)
    here = Position(w, piece)
    step = step_towards(w, Unit(w, piece).kind, here.x, here.y, tile)
    return step != 0 and Tile(w, here.tile).unit == piece and first_blocker(w, here.tile, step, tile) == tile


@inline
def attacking_pawn(w: World, tile: int, side: int) -> int:
    """Return a pawn of the side that attacks the tile, or NOBODY."""
    behind, across = tile - SideInfo(w, side).forward, SideInfo(w, side).across
    left, right = pawn_at(w, behind - across, side), pawn_at(w, behind + across, side)
    return max(NOBODY if is_immobile(w, left) else left, NOBODY if is_immobile(w, right) else right)


@inline
def piece_attacks(w: World, piece: int, tile: int) -> bool:
    """Return whether the piece attacks the tile."""
    if Unit(w, piece).kind != PAWN:
        return non_pawn_attacks(w, piece, tile)
    return pawn_attacks(w, Position(w, piece).tile, tile, Unit(w, piece).side) and not is_immobile(w, piece)


@kernel
def is_attacked(w: World, tile: int, by: int) -> bool:
    """Return whether the side `by` attacks the tile."""
    for piece in each_in(w, PieceList, non_pawn_group(by)):
        if non_pawn_attacks(w, piece, tile):
            return True
    return attacking_pawn(w, tile, by) != NOBODY


@inline
def piece_bit(piece: int) -> int:
    """Return the piece's bit in a set of pieces. Rows that are 64 apart share one, so a set may hold extras."""
    return 1 << (piece & 63)


@inline
def is_attacked_among(w: World, tile: int, by: int, attackers: int) -> bool:
    """Return whether a pawn of `by` or one of `attackers` attacks the tile. That is a bit set, or ALL_ATTACKERS."""
    if attackers == ALL_ATTACKERS:
        return is_attacked(w, tile, by)
    while attackers:
        if non_pawn_attacks(w, lsb(attackers), tile):
            return True
        attackers &= attackers - 1
    return attacking_pawn(w, tile, by) != NOBODY


@inline
def is_attacked_by_any(w: World, tile: int, side: int) -> bool:
    """Return whether any side but this one attacks the tile."""
    for opponent in range(Board(w).sides):  # noqa: SIM110
        if opponent != side and is_attacked(w, tile, opponent):
            return True
    return False


@inline
def king_tile(w: World, side: int) -> int:
    """Return the tile number of the side's king."""
    return Position(w, Army(w, side).king).tile


@inline
def must_avoid_check(w: World, side: int) -> bool:
    """Return whether the side must keep its king out of check."""
    king = Army(w, side).king
    return Board(w).has_opponent and not (has(w, Invulnerable, king) or has(w, Capturable, king))


@inline
def is_check_on(w: World, tile: int, side: int) -> bool:
    """Return whether the side's king would be in check on the tile, in a game of two."""
    return is_attacked(w, tile, 1 - side) and not shields_king(w, side, tile)


@inline
def in_check(w: World, side: int) -> bool:
    """Return whether the side is in check. A king that is invulnerable, shielded or capturable never is."""
    return must_avoid_check(w, side) and is_check_on(w, king_tile(w, side), side)


@kernel
def is_king_attacked(w: World, side: int) -> bool:
    """Return whether the other side attacks the king, even a capturable one."""
    king = Army(w, side).king
    return has(w, Piece, king) and not has(w, Invulnerable, king) and is_check_on(w, king_tile(w, side), side)
