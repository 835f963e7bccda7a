"""Move ordering for chess, by static exchange evaluation (SEE)."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, each_in, has, lsb
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.attack_sets import attackers_of, fairies_bb
from rogueboard.systems.bitboards.occupancy import (
    has_bitboards,
    kind_bb,
    occupied_bb,
    square_at,
    square_bb,
    unit_on,
    unit_square,
)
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
ROW_BITS = 16  # Of a unit's row, which breaks ties between equal values
NO_ATTACKER = 1 << 62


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
def exchange_on_mailbox(w: World, piece: int, tile: int) -> int:
    """Do `static_exchange` by lifting each capturer from its tile."""
    source = Position(w, piece).tile
    Tile(w, source).unit = EMPTY
    attacker = least_valuable_attacker(w, tile, 1 - Unit(w, piece).side)
    loss = 0 if attacker == NOBODY else max(0, piece_value(w, piece) - exchange_on_mailbox(w, attacker, tile))
    Tile(w, source).unit = piece
    return loss


@inline
def cheapest_among(w: World, attackers: int) -> int:
    """Return the piece that `least_valuable_attacker` would choose among those on these squares."""
    pawns = attackers & kind_bb(w, PAWN)
    if pawns:
        return max(unit_on(w, lsb(pawns)), unit_on(w, lsb(clear_lsb(pawns) or pawns)))
    least = NO_ATTACKER
    while attackers:
        piece, attackers = unit_on(w, lsb(attackers)), clear_lsb(attackers)
        least = min(least, piece_value(w, piece) << ROW_BITS | piece)
    return least & (1 << ROW_BITS) - 1


@kernel
def exchange_on_bitboards(w: World, piece: int, square: int, occupied: int) -> int:
    """Do `static_exchange` by taking each capturer out of the occupied squares."""
    occupied &= ~square_bb(unit_square(w, piece))
    attackers = attackers_of(w, square, 1 - Unit(w, piece).side, occupied, fairies_bb(w)) & occupied
    if not attackers:
        return 0
    return max(0, piece_value(w, piece) - exchange_on_bitboards(w, cheapest_among(w, attackers), square, occupied))


@inline
def static_exchange(w: World, piece: int, tile: int) -> int:
    """Return what the other side wins by captures on the tile, once the piece has gone there. Pins are ignored."""
    if has_bitboards(w):
        return exchange_on_bitboards(w, piece, square_at(w, tile), occupied_bb(w))
    return exchange_on_mailbox(w, piece, tile)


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
