"""Move ordering for chess, by static exchange evaluation (SEE)."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_EN_PASSANT, VERB_MOVE, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    PAWN,
    PAWN_VALUE,
    QUEEN,
    Piece,
    PieceList,
    Position,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import gives_check, move_order_score
from rogueboard.systems.board.turn import pawn_attacks
from rogueboard.systems.board.units import non_pawn_group
from rogueboard.systems.chess.attacks import attacking_pawn, first_blocker, king_tile, non_pawn_attacks, step_towards
from rogueboard.systems.chess.components import PieceValue
from rogueboard.systems.chess.evaluation.material import role_of

CHECK_BONUS = 40


@inline
def piece_value(w: World, piece: int) -> int:
    """Return the piece's value in an exchange, in centipawns."""
    return PieceValue(w, role_of(w, piece)).value


@inline
def least_valuable_attacker(w: World, tile: int, side: int) -> int:
    """Return the side's cheapest piece that attacks the tile, or NOBODY."""
    found = attacking_pawn(w, tile, side)
    if found == NOBODY:
        for piece in each_in(w, PieceList, non_pawn_group(side)):
            if non_pawn_attacks(w, piece, tile) and (found == NOBODY or piece_value(w, piece) < piece_value(w, found)):
                found = piece
    return found


@kernel
def static_exchange(w: World, piece: int, tile: int) -> int:
    """Return what the other side wins by captures on the tile, once the piece has gone there. Pins are ignored."""
    source = Position(w, piece).tile
    Tile(w, source).unit = EMPTY
    attacker = least_valuable_attacker(w, tile, 1 - Unit(w, piece).side)
    loss = 0 if attacker == NOBODY else max(0, piece_value(w, piece) - static_exchange(w, attacker, tile))
    Tile(w, source).unit = piece
    return loss


@inline
def is_direct_check(w: World, piece: int, target: int) -> bool:
    """Return whether the piece would attack the other king from the target."""
    side, info = Unit(w, piece).side, TileInfo(w, target)
    king = king_tile(w, 1 - side)
    if Unit(w, piece).kind == PAWN:
        return pawn_attacks(w, target, king, side)
    step = step_towards(w, Unit(w, piece).kind, info.x, info.y, king)
    return step != 0 and first_blocker(w, target, step, king) == king


@gives_check.rule()
def chess_gives_check(w: World, action: int) -> bool:
    """Return whether the move gives direct check. Discovered checks are missed."""
    return verb_of(action) == VERB_MOVE and is_direct_check(w, Tile(w, source_of(action)).unit, target_of(action))


@move_order_score.rule()
def order_chess_move(w: World, action: int) -> int:
    """Return a score above 0 for a sound capture or a check, and below 0 for a move that loses material.

    Sound captures are ordered by MVV-LVA: the most valuable victim first, then the least valuable attacker.
    """
    if verb_of(action) != VERB_MOVE:
        return PAWN_VALUE if verb_of(action) == VERB_EN_PASSANT else 0
    target, piece = target_of(action), Tile(w, source_of(action)).unit
    victim, mover_value = Tile(w, target).unit, piece_value(w, piece)
    gain = 0 if victim == EMPTY else piece_value(w, victim) if has(w, Piece, victim) else PAWN_VALUE
    if promotion_of(action):
        if promotion_of(action) < QUEEN:
            return -PAWN_VALUE
        gain += PieceValue(w, promotion_of(action) + (promotion_of(action) > KING)).value - mover_value
    if gain == 0:
        if is_direct_check(w, piece, target):
            return 0 if static_exchange(w, piece, target) else CHECK_BONUS
        return -static_exchange(w, piece, target)
    net = gain - static_exchange(w, piece, target) if gain < mover_value else 0
    return net if net < 0 else gain - min(mover_value, PieceValue(w, QUEEN).value) // 32
