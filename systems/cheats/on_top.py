"""Look Who's on Top Now! The boss's pawns are kings, and only kings move. When they fall, the game starts over."""

from rogueboard.ecs.columns import I8, I16, I32, Flag, Scratch, Static
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, has, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, on_world_init, push_action, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, source_of, verb_of
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    KING,
    PAWN,
    WHITE,
    Army,
    Board,
    GameState,
    Piece,
    PieceList,
    Position,
    Royal,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, on_remove, on_restart, on_search_start
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import create_piece, despawn_unit, non_pawn_group, remove_without_triggers
from rogueboard.systems.cheats.common import emit_cheat_event
from rogueboard.systems.cheats.components import BossState
from rogueboard.systems.cheats.events import BY_BACK_OFF, BY_ON_TOP, CHEAT, RESET
from rogueboard.systems.chess.components import ChessState
from rogueboard.systems.chess.legal_movegen import forbids
from rogueboard.systems.chess.referee import clear_en_passant, is_mate_or_stalemate

PRETENDER_RANK_VALUE = 14  # For each rank that a pretender has come
PRETENDER_VALUE = 250  # Beyond its worth as a piece, since the phase lasts only as long as they do
PHASE_WON_VALUE = 6000  # More than any lead that the reset takes away


class OnTopRules(Static, slot=155):
    castling: I8
    revives_officers: Flag


class SecondPhasePiece(Static, slot=156):
    """A piece of the second phase's opening."""

    tile: I32
    kind: I8
    side: I8
    royal: Flag
    row: I16


class SearchRootPhase(Scratch, slot=157):
    from_first_phase: Flag


@inline
def is_pretender(w: World, piece: int) -> bool:
    return Unit(w, piece).kind == KING and not has(w, Royal, piece)


@inline
def has_pretenders(w: World) -> bool:
    for piece in each_in(w, PieceList, non_pawn_group(BLACK)):  # noqa: SIM110
        if is_pretender(w, piece):
            return True
    return False


@on_world_init.rule(21)
def start_first_phase(w: World) -> None:
    BossState(w).in_first_phase = has_pretenders(w)


@forbids.rule(20)
def only_kings_move(w: World, action: int, side: int) -> bool:
    if side != BLACK or not BossState(w).in_first_phase:
        return False
    return verb_of(action) != VERB_MOVE or Unit(w, Tile(w, source_of(action)).unit).kind != KING


@kernel
def start_second_phase(w: World) -> None:
    first, match, boss = ActionGen(w).count, GameState(w), BossState(w)
    for row in range(rows(w, SecondPhasePiece)):
        piece = SecondPhasePiece(w, row)
        if OnTopRules(w).revives_officers or piece.kind == PAWN or piece.royal or has(w, Piece, piece.row):
            push_action(w, row)
    for unit in each(w, Piece):
        despawn_unit(w, unit)
        match.no_triggers_for = unit + 1
        on_remove(w, unit, NOBODY, BY_ON_TOP)
    match.no_triggers_for = 0
    match.castling = OnTopRules(w).castling
    for row in range(first, ActionGen(w).count):
        piece = SecondPhasePiece(w, ActionList(w, row).action)
        if Tile(w, piece.tile).unit != EMPTY:  # An enemy is in the way.
            remove_without_triggers(w, Tile(w, piece.tile).unit, BY_ON_TOP)
        create_piece(w, piece.row, piece.kind, piece.side, piece.tile, piece.royal)
    for row in range(rows(w, SecondPhasePiece)):
        if not has(w, Piece, SecondPhasePiece(w, row).row):
            match.castling &= ~TileInfo(w, SecondPhasePiece(w, row).tile).castling
    ActionGen(w).count = first
    clear_en_passant(w)
    match.turn += match.side == BLACK  # The boss's turn goes on the reset.
    match.side, ChessState(w).move = WHITE, 1
    boss.in_first_phase, boss.turns_to_skip, boss.second_phase = False, 0, black_turn_number(w)
    emit_cheat_event(w, CHEAT, BY_BACK_OFF)
    emit_cheat_event(w, RESET, BY_ON_TOP)
    on_restart(w)


@system(Phase.DECIDE, 200)
def on_top(w: World) -> None:
    if BossState(w).in_first_phase:
        stands = has_pretenders(w) and has(w, Piece, Army(w, BLACK).king)
        if not stands or (GameState(w).side == BLACK and is_mate_or_stalemate(w, BLACK)):
            start_second_phase(w)


@on_remove.rule(800)
def survive_king_capture(w: World, unit: int, by: int, cause: int) -> None:
    """Where the true king can be taken, that only ends the first phase."""
    if BossState(w).in_first_phase:
        Army(w, BLACK).royals_lost = 0


@on_search_start.rule()
def record_root_phase(w: World) -> None:
    SearchRootPhase(w).from_first_phase = BossState(w).in_first_phase


@evaluate.rule()
def evaluate_phase(w: World, side: int) -> int:
    score = 0
    if BossState(w).in_first_phase:
        for piece in each_in(w, PieceList, non_pawn_group(BLACK)):
            if is_pretender(w, piece):
                score += PRETENDER_VALUE + PRETENDER_RANK_VALUE * (Board(w).height - 1 - Position(w, piece).y)
    elif SearchRootPhase(w).from_first_phase:
        score = -PHASE_WON_VALUE
    return score if side == BLACK else -score
