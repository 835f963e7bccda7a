"""Games in which kings are captured and not mated, and the evaluation of the four-player game, which is one."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import on_world_init
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, VERB_RESIGN, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    PAWN,
    PAWN_VALUE,
    Army,
    Board,
    Capturable,
    GameState,
    Piece,
    Position,
    Royal,
    SideInfo,
    Tile,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.events import RESIGNATION
from rogueboard.systems.board.hooks import evaluate, execute_action, move_order_score, on_remove
from rogueboard.systems.board.turn import finish_game, spend_turn
from rogueboard.systems.board.units import remove_unit, remove_without_triggers
from rogueboard.systems.chess.attacks import is_attacked_by_any, king_tile
from rogueboard.systems.chess.events import BY_DEFEAT, KING_TAKEN

KING_VALUE = 3000  # What staying in the game is worth to a bot
KING_TROPISM = 3  # For each step that a non-pawn stands nearer to some other king


@on_world_init.rule(11)
def make_kings_capturable(w: World) -> None:
    """Free every king from the rule of check."""
    for king in each(w, Royal):
        mark(w, Capturable, king, True)


@on_remove.rule(900)
def eliminate_side(w: World, king: int, by: int, cause: int) -> None:
    """Eliminate a side whose king is captured. The last side wins; until then, a fallen army leaves the board."""
    side, survivors, winner = Unit(w, king).side, 0, 0
    if king != Army(w, side).king or not has(w, Capturable, king) or Army(w, side).royals_lost == 0:
        return
    for other in range(Board(w).sides):
        if Army(w, other).royals_lost == 0:
            survivors, winner = survivors + 1, other
    if survivors == 1:
        finish_game(w, winner, RESIGNATION if cause == RESIGNATION else KING_TAKEN)
    for piece in each(w, Piece):
        if Unit(w, piece).side == side and survivors > 1:
            remove_without_triggers(w, piece, BY_DEFEAT)


@execute_action.rule(1)
def execute_resignation(w: World, a: int, b: int, action: int) -> int:
    """Play a resignation, by removing the side's king."""
    if verb_of(action) != VERB_RESIGN:
        return 0
    spend_turn(w)
    remove_unit(w, Army(w, GameState(w).side).king, NOBODY, RESIGNATION)
    return 1


@evaluate.rule()
def evaluate_four_player(w: World, side: int) -> int:
    """Return the worth of the side's army, less that of an average rival's."""
    score, last = 0, Board(w).width - 1
    for piece in each(w, Piece):
        unit, here = Unit(w, piece), Position(w, piece)
        worth, facing = PAWN_VALUE * unit.worth, SideInfo(w, unit.side)
        if unit.kind == PAWN:
            rank = (facing.dx * (2 * here.x - last) + facing.dy * (2 * here.y - last) + last) >> 1
            worth += rank * rank * 2
        elif unit.kind != KING:
            nearest = 2 * last
            for rival in range(Board(w).sides):
                if rival != unit.side and Army(w, rival).royals_lost == 0:
                    king = Position(w, Army(w, rival).king)
                    nearest = min(nearest, abs(king.x - here.x) + abs(king.y - here.y))
            worth -= KING_TROPISM * nearest + abs(2 * here.x - last) + abs(2 * here.y - last)
        elif has(w, Royal, piece):
            worth = KING_VALUE
        score += worth * (Board(w).sides - 1 if unit.side == side else -1)
    return score // (Board(w).sides - 1) - KING_VALUE * 4 * Army(w, side).royals_lost


@move_order_score.rule()
def order_four_player_move(w: World, action: int) -> int:
    """Return the material that the move gains, less the mover's worth if its target is attacked."""
    if verb_of(action) != VERB_MOVE:
        return 0
    piece, victim = Tile(w, source_of(action)).unit, Tile(w, target_of(action)).unit
    side, gain = Unit(w, piece).side, 0 if victim == EMPTY else Unit(w, victim).worth
    gain += UnitKind(w, promotion_of(action)).worth - 1  # Without a promotion the kind is PAWN, which adds 0.
    risk = Unit(w, piece).worth if is_attacked_by_any(w, target_of(action), side) else 0
    flees = has(w, Royal, piece) and is_attacked_by_any(w, king_tile(w, side), side)
    return PAWN_VALUE * (gain - risk + flees)
