"""A guess at a chess move's worth, from the captures that could follow on its tile."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_EN_PASSANT, VERB_MOVE, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    PAWN_VALUE,
    QUEEN,
    Piece,
    PieceList,
    Position,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import gives_check, move_order_score
from rogueboard.systems.board.units import non_pawn_group
from rogueboard.systems.chess.attacks import attacking_pawn, first_blocker, king_tile, non_pawn_attacks, step_towards
from rogueboard.systems.chess.components import PieceValue
from rogueboard.systems.chess.evaluation.material import role_of

CHECK_BONUS = 40


@inline
def piece_value(w: World, piece: int) -> int:
    return PieceValue(w, role_of(w, piece)).value


@inline
def least_valuable_attacker(w: World, tile: int, side: int) -> int:
    found = attacking_pawn(w, tile, side)
    if found == NOBODY:
        for piece in each_in(w, PieceList, non_pawn_group(side)):
            if non_pawn_attacks(w, piece, tile) and (found == NOBODY or piece_value(w, piece) < piece_value(w, found)):
                found = piece
    return found


@kernel
def static_exchange(w: World, piece: int, tile: int) -> int:
    """What the other side could win by captures on the tile, once the piece has gone there. Pins are ignored."""
    source = Position(w, piece).tile
    Tile(w, source).unit = EMPTY
    taker = least_valuable_attacker(w, tile, 1 - Unit(w, piece).side)
    loss = 0 if taker == NOBODY else max(0, piece_value(w, piece) - static_exchange(w, taker, tile))
    Tile(w, source).unit = piece
    return loss


@inline
def is_direct_check(w: World, piece: int, target: int) -> bool:
    side, square = Unit(w, piece).side, TileInfo(w, target)
    throne = king_tile(w, 1 - side)
    if Unit(w, piece).kind == PAWN:
        return abs(throne - target - SideInfo(w, side).forward) == SideInfo(w, side).across
    step = step_towards(w, Unit(w, piece).kind, square.x, square.y, throne)
    return step != 0 and first_blocker(w, target, step, throne) == throne


@gives_check.rule()
def chess_gives_check(w: World, action: int) -> bool:
    return verb_of(action) == VERB_MOVE and is_direct_check(w, Tile(w, source_of(action)).unit, target_of(action))


@move_order_score.rule()
def order_chess_move(w: World, action: int) -> int:
    """Above 0 for a sound capture or a check, and below for a move that gives material away."""
    if verb_of(action) != VERB_MOVE:
        return PAWN_VALUE * (verb_of(action) == VERB_EN_PASSANT)
    target, piece = target_of(action), Tile(w, source_of(action)).unit
    victim, mine = Tile(w, target).unit, piece_value(w, piece)
    prize = 0 if victim == EMPTY else piece_value(w, victim) if has(w, Piece, victim) else PAWN_VALUE
    if promotion_of(action):
        if promotion_of(action) != QUEEN:
            return -PAWN_VALUE
        prize += PieceValue(w, QUEEN).value - mine
    if prize == 0:
        if is_direct_check(w, piece, target):
            return 0 if static_exchange(w, piece, target) else CHECK_BONUS
        return -static_exchange(w, piece, target)
    net = prize - static_exchange(w, piece, target) if prize < mine else 0
    return net if net < 0 else prize - min(mine, PieceValue(w, QUEEN).value) // 32
