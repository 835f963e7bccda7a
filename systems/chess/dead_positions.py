"""Positions in which no series of moves can lead to mate: too few pieces, or kings kept apart by locked pawns."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    WALL,
    WHITE,
    EnPassant,
    MoveVector,
    Piece,
    PieceList,
    Position,
    SideInfo,
    Tile,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.turn import pawn_at
from rogueboard.systems.board.units import pawn_group
from rogueboard.systems.chess.attacks import attacking_pawn, king_tile
from rogueboard.systems.chess.components import KingReach
from rogueboard.systems.chess.events import DEAD_POSITION, INSUFFICIENT_MATERIAL


@inline
def pawns_are_locked(w: World, side: int) -> bool:
    for pawn in each_in(w, PieceList, pawn_group(side)):
        tile = Position(w, pawn).tile
        ahead = tile + SideInfo(w, side).forward
        blocked = pawn_at(w, ahead, WHITE) != NOBODY or pawn_at(w, ahead, BLACK) != NOBODY
        if not blocked or attacking_pawn(w, tile, 1 - side) != NOBODY:
            return False
    return True


@kernel
def king_reaches_a_pawn(w: World, side: int) -> bool:
    for tile in range(rows(w, KingReach)):
        KingReach(w, tile).by_king = tile == king_tile(w, side)
    spreading = True
    while spreading:
        spreading = False
        for tile in range(rows(w, KingReach)):
            for row in range(
                UnitKind(w, KING).first_vector, UnitKind(w, KING).end_vector if KingReach(w, tile).by_king else 0
            ):
                near = tile + MoveVector(w, row).step
                if KingReach(w, near).by_king or Tile(w, near).unit == WALL or pawn_at(w, near, side) != NOBODY:
                    continue
                if attacking_pawn(w, near, 1 - side) == NOBODY:
                    if pawn_at(w, near, 1 - side) != NOBODY:
                        return True
                    KingReach(w, near).by_king = spreading = True
    return False


@kernel
def dead_position_reason(w: World) -> int:
    """The ending that the position calls for, or 0."""
    knights = colours = foot = 0
    for piece in each(w, Piece):
        kind = Unit(w, piece).kind
        if kind == PAWN:
            foot += 1
        elif kind == KNIGHT:
            knights += 1
        elif kind == BISHOP:
            colours |= 1 << (Position(w, piece).x + Position(w, piece).y & 1)
        elif kind != KING:
            return 0
    if foot == 0:
        return INSUFFICIENT_MATERIAL * (knights + (colours & 1) + (colours >> 1) <= 1)
    if knights or colours or EnPassant(w).tile or not (pawns_are_locked(w, WHITE) and pawns_are_locked(w, BLACK)):
        return 0
    return DEAD_POSITION * (not king_reaches_a_pawn(w, WHITE) and not king_reaches_a_pawn(w, BLACK))
