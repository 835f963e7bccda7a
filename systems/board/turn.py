"""The opening position, the player's turn, and the end of the game."""

from rogueboard.ecs.driver import Flow, Phase, ask, lay_out, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CASTLES, MOVES, PASSES, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    NO_WINNER,
    PAWN,
    WALL,
    WHITE,
    Board,
    Match,
    Piece,
    Royal,
    Square,
    Starter,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import contest_capture, offer_actions, take_action
from rogueboard.systems.board.units import create, promote, remove, shift
from rogueboard.systems.board.vocabulary import BY_MOVE, CASTLE, END, MOVE, PASS, TIMEOUT

_MENU, _TASK = offer_actions.slot, take_action.slot


@lay_out.rule()
def lay_out_board(w: World) -> None:
    for tile in range(rows(w, Tile)):
        Tile(w, tile).unit = WALL if Square(w, tile).wall else EMPTY
    for row in range(rows(w, Starter)):
        starter = Starter(w, row)
        piece = create(w, starter.kind, starter.side, starter.tile)
        mark(w, Piece, piece, True)
        mark(w, Royal, piece, starter.kind == KING)
    Match(w).castling, Match(w).quiet = Board(w).castling, Board(w).quiet


@system(Phase.DECIDE)
def turn(w: World) -> None:
    ask(w, WHITE, _MENU, _TASK, 0, 0)


@kernel
def land(w: World, piece: int, action: int) -> None:
    """Finish a move whose target is empty by now."""
    if Unit(w, piece).kind == PAWN:
        Match(w).quiet = 0
    shift(w, piece, target_of(action), MOVE, BY_MOVE)
    if promotion_of(action):
        promote(w, piece, promotion_of(action))


@inline
def castle(w: World, source: int, target: int) -> None:
    step = (target - source) >> 1
    corner = target
    while Tile(w, corner).unit == EMPTY:
        corner += step
    shift(w, Tile(w, source).unit, target, CASTLE, BY_MOVE)
    shift(w, Tile(w, corner).unit, source + step, MOVE, BY_MOVE)


@take_action.rule()
def make_move(w: World, a: int, b: int, action: int) -> int:
    verb = verb_of(action)
    if verb > PASSES:
        return 0
    Match(w).turn += 1
    Match(w).quiet += 1
    if verb == MOVES:
        piece, victim = Tile(w, source_of(action)).unit, Tile(w, target_of(action)).unit
        if victim != EMPTY:
            if contest_capture(w, piece, victim, action):
                return 1
            remove(w, victim, piece, BY_MOVE)
        land(w, piece, action)
    elif verb == CASTLES:
        castle(w, source_of(action), target_of(action))
    else:
        emit(w, PASS, BY_MOVE, NOBODY, NOBODY, NOWHERE, NOWHERE, 0)
    return 1


@kernel
def finish(w: World, winner: int, reason: int) -> None:
    Flow(w).over = True
    Match(w).winner, Match(w).reason = winner, reason
    emit(w, END, reason, NOBODY, NOBODY, NOWHERE, NOWHERE, winner)


@system(Phase.CLOSE, 900)
def time_limit(w: World) -> None:
    if Match(w).turn >= Board(w).max_turns:
        finish(w, NO_WINNER, TIMEOUT)
