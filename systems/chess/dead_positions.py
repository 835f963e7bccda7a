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
    """Return whether each of the side's pawns is blocked by a pawn, and attacked by none."""
    for pawn in each_in(w, PieceList, pawn_group(side)):
        tile = Position(w, pawn).tile
        ahead = tile + SideInfo(w, side).forward
        blocked = pawn_at(w, ahead, WHITE) != NOBODY or pawn_at(w, ahead, BLACK) != NOBODY
        if not blocked or attacking_pawn(w, tile, 1 - side) != NOBODY:
            return False
    return True


@kernel
def king_reaches_a_pawn(w: World, side: int) -> bool:
    """Return whether the side's king can walk to an undefended enemy pawn, by a flood fill."""
    for tile in range(rows(w, KingReach)):
        KingReach(w, tile).by_king = tile == king_tile(w, side)
    spreading = True
    while spreading:
        spreading = False
        for tile in range(rows(w, KingReach)):
            if not KingReach(w, tile).by_king:
                continue
            for row in range(UnitKind(w, KING).first_vector, UnitKind(w, KING).end_vector):
                neighbour = tile + MoveVector(w, row).step
                if (
                    KingReach(w, neighbour).by_king
                    or Tile(w, neighbour).unit == WALL
                    or pawn_at(w, neighbour, side) != NOBODY
                ):
                    continue
                if attacking_pawn(w, neighbour, 1 - side) == NOBODY:
                    if pawn_at(w, neighbour, 1 - side) != NOBODY:
                        return True
                    KingReach(w, neighbour).by_king = spreading = True
    return False


@kernel
def dead_position_reason(w: World) -> int:
    """Return INSUFFICIENT_MATERIAL or DEAD_POSITION if nobody can mate any more, and otherwise 0."""
    knights = bishop_colours = pawns = 0
    for piece in each(w, Piece):
        kind = Unit(w, piece).kind
        if kind == PAWN:
            pawns += 1
        elif kind == KNIGHT:
            knights += 1
        elif kind == BISHOP:
            bishop_colours |= 1 << (Position(w, piece).x + Position(w, piece).y & 1)
        elif kind != KING:
            return 0
    if pawns == 0:
        return INSUFFICIENT_MATERIAL if knights + (bishop_colours & 1) + (bishop_colours >> 1) <= 1 else 0
    if (
        knights
        or bishop_colours
        or EnPassant(w).tile
        or not (pawns_are_locked(w, WHITE) and pawns_are_locked(w, BLACK))
    ):
        return 0
    return 0 if king_reaches_a_pawn(w, WHITE) or king_reaches_a_pawn(w, BLACK) else DEAD_POSITION
