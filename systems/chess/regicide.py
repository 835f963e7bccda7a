"""Kings that are taken, not mated, and the game of four armies that has only such kings."""

from rogueboard.ecs.driver import lay_out
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import MOVES, RESIGNS, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    PAWN,
    PAWN_VALUE,
    Army,
    Board,
    Capturable,
    Kind,
    Match,
    Piece,
    Position,
    Royal,
    Side,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, promise, removed, take_action
from rogueboard.systems.board.turn import finish, spend_turn
from rogueboard.systems.board.units import remove, retire
from rogueboard.systems.board.vocabulary import RESIGNATION
from rogueboard.systems.chess.attacks import attacked_by_any, king_tile
from rogueboard.systems.chess.vocabulary import BY_DEFEAT, KING_TAKEN

CROWN = 3000  # To a bot: of being in the game at all
HUNT = 3  # For each step that an officer stands nearer to some other king


@lay_out.rule(11)
def unbind_kings(w: World) -> None:
    for king in each(w, Royal):
        mark(w, Capturable, king, True)


@removed.rule(900)
def fall_of_a_king(w: World, king: int, by: int, cause: int) -> None:
    """The last king wins. While others play on, a fallen king's army leaves the board."""
    side, left, winner = Unit(w, king).side, 0, 0
    if king != Army(w, side).king or not has(w, Capturable, king) or Army(w, side).royals_lost == 0:
        return
    for other in range(Board(w).sides):
        if Army(w, other).royals_lost == 0:
            left, winner = left + 1, other
    if left == 1:
        finish(w, winner, RESIGNATION if cause == RESIGNATION else KING_TAKEN)
    for piece in each(w, Piece):
        if Unit(w, piece).side == side and left > 1:
            retire(w, piece, BY_DEFEAT)


@take_action.rule(1)
def abdicate(w: World, a: int, b: int, action: int) -> int:
    if verb_of(action) != RESIGNS:
        return 0
    spend_turn(w)
    remove(w, Army(w, Match(w).side).king, NOBODY, RESIGNATION)
    return 1


@evaluate.rule()
def evaluate_melee(w: World, side: int) -> int:
    """The side's army, less an average rival's."""
    score, last = 0, Board(w).width - 1
    for piece in each(w, Piece):
        unit, here = Unit(w, piece), Position(w, piece)
        worth, way = PAWN_VALUE * unit.worth, Side(w, unit.side)
        if unit.kind == PAWN:
            rank = (way.dx * (2 * here.x - last) + way.dy * (2 * here.y - last) + last) >> 1
            worth += rank * rank * 2
        elif unit.kind != KING:
            nearest = 2 * last
            for rival in range(Board(w).sides):
                if rival != unit.side and Army(w, rival).royals_lost == 0:
                    king = Position(w, Army(w, rival).king)
                    nearest = min(nearest, abs(king.x - here.x) + abs(king.y - here.y))
            worth -= HUNT * nearest + abs(2 * here.x - last) + abs(2 * here.y - last)
        elif has(w, Royal, piece):
            worth = CROWN
        score += worth * (Board(w).sides - 1 if unit.side == side else -1)
    return score // (Board(w).sides - 1) - CROWN * 4 * Army(w, side).royals_lost


@promise.rule()
def promise_in_melee(w: World, action: int) -> int:
    if verb_of(action) != MOVES:
        return 0
    piece, victim = Tile(w, source_of(action)).unit, Tile(w, target_of(action)).unit
    side, prize = Unit(w, piece).side, 0 if victim == EMPTY else Unit(w, victim).worth
    prize += Kind(w, promotion_of(action)).worth - 1  # No promotion is to a pawn.
    risk = Unit(w, piece).worth * attacked_by_any(w, target_of(action), side)
    flees = has(w, Royal, piece) and attacked_by_any(w, king_tile(w, side), side)
    return PAWN_VALUE * (prize - risk + flees)
