"""Passes the turn on, and ends the game by mate or by a draw."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import ActionGen, Phase, SchedulerState, on_world_init, restart_round, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    NO_WINNER,
    WHITE,
    Army,
    Board,
    Capturable,
    EnPassant,
    GameState,
    MovementOverride,
    SideInfo,
)
from rogueboard.systems.board.events import BY_MOVE, TIMEOUT
from rogueboard.systems.board.turn import allow_en_passant, finish_game, out_of_time
from rogueboard.systems.board.units import position_key
from rogueboard.systems.chess.attacks import in_check, king_tile
from rogueboard.systems.chess.components import FIFTY_MOVE_PLIES, ChessRules, ChessState, PiecesReturn, RepetitionKey
from rogueboard.systems.chess.dead_positions import dead_position_reason
from rogueboard.systems.chess.events import CHECK, CHECKMATE, FIFTY_MOVES, REPETITION, STALEMATE
from rogueboard.systems.chess.legal_movegen import (
    generate_any_legal,
    has_legal_en_passant,
    has_legal_move,
    has_move_at_full_range,
)


@hook(133)
def can_act(w: World, side: int) -> bool:
    """Return whether a side that has no move has some other legal action."""
    return False


@on_world_init.rule(10)
def init_chess_state(w: World) -> None:
    """Set the move number and the en passant right of the start position."""
    ChessState(w).move = ChessRules(w).first_move
    if ChessRules(w).en_passant:
        allow_en_passant(w, ChessRules(w).en_passant, GameState(w).side)


@inline
def clear_en_passant(w: World) -> None:
    """Clear the en passant target, so that no such capture is possible."""
    en_passant = EnPassant(w)
    en_passant.tile = en_passant.left = en_passant.right = en_passant.side = 0


@system(Phase.JUDGE_MOVE, 900)
def end_turn(w: World) -> None:
    """Pass the turn to the next side. The rest of the schedule runs once a round, after the last side's turn."""
    state = GameState(w)
    if EnPassant(w).side == state.side:
        clear_en_passant(w)
    state.side, state.must_pass = SideInfo(w, state.side).next, False
    new_round = state.side == WHITE
    while Army(w, state.side).royals_lost and Board(w).sides > 2:
        state.side = SideInfo(w, state.side).next
        new_round |= state.side == WHITE
    if new_round:
        ChessState(w).move += 1
    else:
        restart_round(w)


@inline
def may_pass(w: World, side: int, check: bool) -> bool:
    """Return whether a side that has no legal action passes, instead of being mated or stalemated."""
    capturable = has(w, Capturable, Army(w, side).king)
    return capturable or (not check and rows(w, MovementOverride) > 0 and has_move_at_full_range(w, side))


@kernel
def is_mate_or_stalemate(w: World, side: int) -> bool:
    """Return whether it would be mate or stalemate, with that side to move."""
    return not (has_legal_move(w, side) or can_act(w, side) or may_pass(w, side, in_check(w, side)))


@kernel
def adjudicate_no_moves(w: World) -> None:
    """End the game by mate or stalemate, unless the side to move has another action or may pass."""
    state = GameState(w)
    if EnPassant(w).tile:
        clear_en_passant(w)
    if can_act(w, state.side):
        return
    state.must_pass = may_pass(w, state.side, state.check)
    if not state.must_pass:
        finish_game(w, 1 - state.side if state.check else NO_WINNER, CHECKMATE if state.check else STALEMATE)


@inline
def adjudicate_mate(w: World) -> None:
    """Set `GameState.check`, and adjudicate if the side to move has no legal move."""
    state, first = GameState(w), ActionGen(w).count
    state.check = generate_any_legal(w, state.side)
    if ActionGen(w).count == first:
        adjudicate_no_moves(w)
    ActionGen(w).count = first


@inline
def count_repetitions(w: World) -> int:
    """Record this position, and return how often it has occurred before."""
    chess, key, repeats = ChessState(w), position_key(w, GameState(w).side), 0
    seen = min(chess.seen, GameState(w).halfmove_clock, FIFTY_MOVE_PLIES)
    if rows(w, PiecesReturn):
        seen = min(chess.seen, FIFTY_MOVE_PLIES)
        for row in range(seen if chess.seen > seen else 0):  # Forget the oldest position.
            RepetitionKey(w, row).key = RepetitionKey(w, row + 1).key
    for row in range(seen):
        repeats += RepetitionKey(w, row).key == key
    RepetitionKey(w, seen).key, chess.seen = key, seen + 1
    return repeats


@system(Phase.DECIDE, 500)
def referee(w: World) -> None:
    """Before each turn, announce check, and end the game by mate, a draw or the turn limit.

    The draws include threefold repetition, the fifty-move rule and dead positions.
    """
    state, chess = GameState(w), ChessState(w)
    # A right that cannot be used must not make two positions differ.
    if EnPassant(w).tile and not has_legal_en_passant(w, state.side):
        clear_en_passant(w)
    adjudicate_mate(w)
    if SchedulerState(w).over:
        return
    if state.check:
        emit(w, CHECK, BY_MOVE, Army(w, state.side).king, NOBODY, NOWHERE, king_tile(w, state.side), 0)
    if ChessRules(w).detects_dead_positions and (state.halfmove_clock == 0 or state.turn == 0):
        chess.dead = dead_position_reason(w)
    repeats = count_repetitions(w)
    draw = chess.dead
    if not draw and repeats >= 2:
        draw = REPETITION
    elif not draw and state.halfmove_clock >= FIFTY_MOVE_PLIES and not rows(w, PiecesReturn):
        draw = FIFTY_MOVES
    state.drawn = draw != 0 or repeats > 0
    if draw and ChessRules(w).ends_in_draws:
        finish_game(w, NO_WINNER, draw)
    elif out_of_time(w):
        finish_game(w, NO_WINNER, TIMEOUT)
