"""Endgame knowledge: scale factors for drawish material, and a mop-up bonus."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import lsb, popcount, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BISHOP, BLACK, PAWN, WHITE, Army, Board, GameState, Position
from rogueboard.systems.chess.components import FIFTY_MOVE_PLIES, ChessRules, EvalInfo, NnueWeights
from rogueboard.systems.chess.evaluation.bitboards import (
    A_FILE,
    H_FILE,
    LIGHT_TILES,
    king_square,
    pieces_bb,
    relative_rank,
    square_distance,
)

SCALE_NORMAL = 64
DRAWISH_LEAD = 400  # Without a pawn, a smaller lead in non-pawn material seldom mates.
MOP_UP_BONUS = 6  # For each step in cornering a king that has no pawns


@inline
def mop_up(w: World, side: int) -> int:
    """Return a bonus for driving the other king to a corner and approaching it."""
    strong_king, weak_king = Position(w, Army(w, side).king), Position(w, Army(w, 1 - side).king)
    cornered = abs(2 * weak_king.x - Board(w).width + 1) + abs(2 * weak_king.y - Board(w).height + 1)
    return MOP_UP_BONUS * max(0, cornered + 14 - abs(weak_king.x - strong_king.x) - abs(weak_king.y - strong_king.y))


@inline
def is_rook_pawn_fortress(w: World, leader: int) -> bool:
    """Return whether the other king holds the corner against rook pawns and perhaps a wrong-coloured bishop."""
    pawns, bishops = pieces_bb(w, leader, PAWN), pieces_bb(w, leader, BISHOP)
    if pawns & ~A_FILE and pawns & ~H_FILE:
        return False
    corner = 7 * (pawns & H_FILE != 0) + 56 * (leader == WHITE)
    harmless = bishops & (~LIGHT_TILES if LIGHT_TILES >> corner & 1 else LIGHT_TILES)
    alone = popcount(EvalInfo(w, leader).tiles & ~pawns & ~harmless) == 1
    return alone and square_distance(king_square(w, 1 - leader), corner) <= 1


@inline
def is_kpk_draw(w: World, leader: int) -> bool:
    """Return whether a lone king stands ahead of a lone pawn whose own king is on none of the key squares."""
    if popcount(EvalInfo(w, WHITE).tiles | EvalInfo(w, BLACK).tiles) != 3:
        return False
    pawn, strong_king, weak_king = (
        lsb(pieces_bb(w, leader, PAWN)) & 63,
        king_square(w, leader),
        king_square(w, 1 - leader),
    )
    rank = relative_rank(pawn, leader)
    escorted = abs((strong_king & 7) - (pawn & 7)) <= 1 and relative_rank(strong_king, leader) >= rank + 1 + (rank < 4)
    return abs((weak_king & 7) - (pawn & 7)) <= 1 and relative_rank(weak_king, leader) > rank and not escorted


@inline
def scale_factor(w: World, leader: int) -> int:
    """Return the share of the leader's score that counts, out of SCALE_NORMAL."""
    ahead, behind = EvalInfo(w, leader), EvalInfo(w, 1 - leader)
    weight = SCALE_NORMAL - SCALE_NORMAL * min(GameState(w).halfmove_clock, FIFTY_MOVE_PLIES) // (3 * FIFTY_MOVE_PLIES)
    if ChessRules(w).duels:  # Any piece can beat a king, so no lead is too small.
        return weight
    if ahead.value - behind.value < DRAWISH_LEAD and ahead.pawns == 0:
        return weight >> 3
    if ahead.phase <= 1 and rows(w, NnueWeights) and (is_rook_pawn_fortress(w, leader) or is_kpk_draw(w, leader)):
        return weight >> 4
    bishops = pieces_bb(w, WHITE, BISHOP) | pieces_bb(w, BLACK, BISHOP)
    opposite = ahead.phase == behind.phase == popcount(bishops & LIGHT_TILES) == popcount(bishops & ~LIGHT_TILES) == 1
    if ahead.value - behind.value >= DRAWISH_LEAD:
        return weight
    # The fewer pawns the leader has, the nearer a draw is, and more so with bishops of opposite colours.
    return weight * min(SCALE_NORMAL, 20 + 5 * ahead.pawns if opposite else 42 + 7 * ahead.pawns) // SCALE_NORMAL
