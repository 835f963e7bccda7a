"""A guess at a chess move's worth, from the captures that could follow on its tile."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import MOVES, TAKES_IN_PASSING, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    PAWN_VALUE,
    QUEEN,
    Piece,
    Position,
    Roster,
    Side,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import presses, promise
from rogueboard.systems.board.units import officers
from rogueboard.systems.chess.attacks import attacking_pawn, first_stop, king_tile, officer_attacks, step_towards
from rogueboard.systems.chess.components import Role
from rogueboard.systems.chess.evaluation import role_of

GIVES_CHECK = 40


@inline
def value_of(w: World, piece: int) -> int:
    return Role(w, role_of(w, piece)).value


@inline
def cheapest_attacker(w: World, tile: int, side: int) -> int:
    found = attacking_pawn(w, tile, side)
    if found == NOBODY:
        for piece in each_in(w, Roster, officers(side)):
            if officer_attacks(w, piece, tile) and (found == NOBODY or value_of(w, piece) < value_of(w, found)):
                found = piece
    return found


@kernel
def reprisal(w: World, piece: int, tile: int) -> int:
    """What the other side could win by captures on the tile, once the piece has gone there. Pins are ignored."""
    source = Position(w, piece).tile
    Tile(w, source).unit = EMPTY
    taker = cheapest_attacker(w, tile, 1 - Unit(w, piece).side)
    loss = 0 if taker == NOBODY else max(0, value_of(w, piece) - reprisal(w, taker, tile))
    Tile(w, source).unit = piece
    return loss


@inline
def aims_at_king(w: World, piece: int, target: int) -> bool:
    side, square = Unit(w, piece).side, Square(w, target)
    throne = king_tile(w, 1 - side)
    if Unit(w, piece).kind == PAWN:
        return abs(throne - target - Side(w, side).forward) == Side(w, side).across
    step = step_towards(w, Unit(w, piece).kind, square.x, square.y, throne)
    return step != 0 and first_stop(w, target, step, throne) == throne


@presses.rule()
def gives_check(w: World, action: int) -> bool:
    return verb_of(action) == MOVES and aims_at_king(w, Tile(w, source_of(action)).unit, target_of(action))


@promise.rule()
def promise_in_chess(w: World, action: int) -> int:
    """Above 0 for a sound capture or a check, and below for a move that gives material away."""
    if verb_of(action) != MOVES:
        return PAWN_VALUE * (verb_of(action) == TAKES_IN_PASSING)
    target, piece = target_of(action), Tile(w, source_of(action)).unit
    victim, mine = Tile(w, target).unit, value_of(w, piece)
    prize = 0 if victim == EMPTY else value_of(w, victim) if has(w, Piece, victim) else PAWN_VALUE
    if promotion_of(action):
        if promotion_of(action) != QUEEN:
            return -PAWN_VALUE
        prize += Role(w, QUEEN).value - mine
    if prize == 0:
        if aims_at_king(w, piece, target):
            return 0 if reprisal(w, piece, target) else GIVES_CHECK
        return -reprisal(w, piece, target)
    net = prize - reprisal(w, piece, target) if prize < mine else 0
    return net if net < 0 else prize - min(mine, Role(w, QUEEN).value) // 32
