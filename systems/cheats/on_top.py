"""Look Who's on Top Now! The boss's pawns are kings, and only kings move. When they fall, the game starts over."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from rogueboard.ecs.columns import I8, Flag, Scratch, Static
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, has, mark, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, on_world_init, push_action, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, source_of, verb_of
from rogueboard.systems.board.builder import BoardBuilder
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
from rogueboard.systems.board.mechanic import Timer, UnitMark
from rogueboard.systems.board.reasons import declare_reason, refuses
from rogueboard.systems.board.settings import CaseInsensitive, SettingError, as_setting_error
from rogueboard.systems.board.start_position import StartPosition, check_pawns, read_fen
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import create_piece, despawn_unit, non_pawn_group, remove_without_triggers
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.cheats.cheat import NEW, Cheat, CheatTable, CheatTables, is_enabled
from rogueboard.systems.cheats.common import emit_cheat_event
from rogueboard.systems.cheats.components import BossState, Charging, HorsesRules, HorsesState, SecondPhasePiece
from rogueboard.systems.cheats.events import CHEAT, RESET
from rogueboard.systems.cheats.slam import add_slam_rooks
from rogueboard.systems.cheats.start_position import BOARD_SIZE, check_board
from rogueboard.systems.chess.components import ChessState
from rogueboard.systems.chess.install import validate_start_position, validate_waiting_king
from rogueboard.systems.chess.legal_movegen import forbids
from rogueboard.systems.chess.referee import clear_en_passant, is_mate_or_stalemate
from rogueboard.systems.chess.settings import STANDARD_FEN

BY_ON_TOP = NEW.cause("on-top")
BY_BACK_OFF = NEW.cause("back-off")  # The second phase is announced under that cheat's title.
ONLY_KINGS = declare_reason("only-kings", "only kings may move while the extra kings stand")

PRETENDER_RANK_VALUE = 14  # For each rank that a pretender has come
PRETENDER_VALUE = 250  # Beyond its worth as a piece, since the phase lasts only as long as they do
PHASE_WON_VALUE = 6000  # More than any lead that the reset takes away


class OnTopTable(CheatTable):
    """The [cheats.on-top] table."""

    revive: Annotated[Literal["all", "pawns_only"], CaseInsensitive] = Field(
        "all", description="who comes back for the second phase: all or pawns_only"
    )
    fen: str = Field(STANDARD_FEN, description="the second phase's opening, as FEN")


class OnTopRules(Static, slot=NEW.slot()):
    """How the second phase starts: its castling rights, and whether captured pieces other than pawns come back."""

    castling: I8
    revives_officers: Flag


class SearchRootPhase(Scratch, slot=NEW.slot()):
    """The phase in which the running search began."""

    from_first_phase: Flag


@inline
def is_pretender(w: World, piece: int) -> bool:
    """Return whether the piece is an extra king, and not the true one."""
    return Unit(w, piece).kind == KING and not has(w, Royal, piece)


@inline
def has_pretenders(w: World) -> bool:
    """Return whether Black still has an extra king."""
    for piece in each_in(w, PieceList, non_pawn_group(BLACK)):  # noqa: SIM110
        if is_pretender(w, piece):
            return True
    return False


@on_world_init.rule(21)
def start_first_phase(w: World) -> None:
    """Begin the game in the first phase, if Black has extra kings."""
    BossState(w).in_first_phase = has_pretenders(w)


@refuses(ONLY_KINGS)
@forbids.rule(20)
def only_kings_move(w: World, action: int, side: int) -> bool:
    """Return whether the first phase forbids the action, since it is not a move of a black king."""
    if side != BLACK or not BossState(w).in_first_phase:
        return False
    return verb_of(action) != VERB_MOVE or Unit(w, Tile(w, source_of(action)).unit).kind != KING


@kernel
def start_second_phase(w: World) -> None:
    """Clear the board, set up the second phase's opening, and give White the move."""
    first, state, boss = ActionGen(w).count, GameState(w), BossState(w)
    for row in range(rows(w, SecondPhasePiece)):
        piece = SecondPhasePiece(w, row)
        if OnTopRules(w).revives_officers or piece.kind == PAWN or piece.royal or has(w, Piece, piece.row):
            push_action(w, row)
    for unit in each(w, Piece):
        despawn_unit(w, unit)
        state.no_triggers_for = unit + 1
        on_remove(w, unit, NOBODY, BY_ON_TOP)
    state.no_triggers_for = 0
    state.castling = OnTopRules(w).castling
    for row in range(first, ActionGen(w).count):
        piece = SecondPhasePiece(w, ActionList(w, row).action)
        if Tile(w, piece.tile).unit != EMPTY:  # An enemy is in the way.
            remove_without_triggers(w, Tile(w, piece.tile).unit, BY_ON_TOP)
        create_piece(w, piece.row, piece.kind, piece.side, piece.tile, piece.royal)
    for row in range(rows(w, SecondPhasePiece)):
        if not has(w, Piece, SecondPhasePiece(w, row).row):
            state.castling &= ~TileInfo(w, SecondPhasePiece(w, row).tile).castling
    ActionGen(w).count = first
    clear_en_passant(w)
    state.turn += state.side == BLACK  # The boss's turn goes on the reset.
    state.side, ChessState(w).move = WHITE, 1
    boss.in_first_phase, boss.turns_to_skip, boss.second_phase = False, 0, black_turn_number(w)
    emit_cheat_event(w, CHEAT, BY_BACK_OFF)
    emit_cheat_event(w, RESET, BY_ON_TOP)
    on_restart(w)


@system(Phase.DECIDE, 200)
def on_top(w: World) -> None:
    """End the first phase when the pretenders or the true king have fallen, or Black has no move."""
    if BossState(w).in_first_phase:
        stands = has_pretenders(w) and has(w, Piece, Army(w, BLACK).king)
        if not stands or (GameState(w).side == BLACK and is_mate_or_stalemate(w, BLACK)):
            start_second_phase(w)


@on_remove.rule(800)
def survive_king_capture(w: World, unit: int, by: int, cause: int) -> None:
    """Keep the game going when the true king is taken in the first phase."""
    if BossState(w).in_first_phase:
        Army(w, BLACK).royals_lost = 0


@on_search_start.rule()
def record_root_phase(w: World) -> None:
    """Note the phase at the root of a search, so that the evaluation can tell when a line ends it."""
    SearchRootPhase(w).from_first_phase = BossState(w).in_first_phase


@evaluate.rule()
def evaluate_phase(w: World, side: int) -> int:
    """Score the extra kings and how far they have advanced, or else the end of the phase during this search."""
    score = 0
    if BossState(w).in_first_phase:
        for piece in each_in(w, PieceList, non_pawn_group(BLACK)):
            if is_pretender(w, piece):
                score += PRETENDER_VALUE + PRETENDER_RANK_VALUE * (Board(w).height - 1 - Position(w, piece).y)
    elif SearchRootPhase(w).from_first_phase:
        score = -PHASE_WON_VALUE
    return score if side == BLACK else -score


@on_remove.rule(9)
def call_off_charge(w: World, unit: int, by: int, cause: int) -> None:
    """End a charge that the second phase interrupts, at no cost to the boss. It is installed only with the horses."""
    if cause == BY_ON_TOP and has(w, Charging, unit):
        mark(w, Charging, unit, False)
        charge = HorsesState(w)
        charge.running = charge.cancelled = False
        charge.due = black_turn_number(w) + HorsesRules(w).every


def pretenders(w: World) -> list[int]:
    """Return the extra kings that must fall before the first phase ends."""
    if not BossState(w).in_first_phase:
        return []
    return [piece for piece in w.entities(Piece).tolist() if is_pretender(w, piece)]


def describe_phase(w: World) -> str:
    """Return how many extra kings are left, as a timer's note."""
    return f"{pluralize(len(pretenders(w)), 'king')} left" if BossState(w).in_first_phase else "over"


def turn_pawns_into_kings(start: StartPosition, table: OnTopTable) -> None:
    """Make pretenders of Black's pawns. Of several kings in a written position, the one at home is the true one."""
    kings, home = start.find("k"), (BOARD_SIZE // 2, BOARD_SIZE - 1)
    if len(kings) > 1 and home not in kings:
        problem = "in the piece placement, Black has several kings and none on e8; write all but the true one as pawns"
        raise SettingError(start.key, problem)
    start.non_royal_kings = {*start.find("p"), *kings} - {home if len(kings) > 1 else kings[0]}
    start.cells[start.cells == "p"] = "k"
    if start.side == "w":
        start.en_passant = "-"


def install(builder: BoardBuilder, table: OnTopTable, cheats: CheatTables) -> None:
    """Install the cheat: validate the second phase's start position, and fill in its tables."""
    with as_setting_error("cheats.on-top.fen"):
        second = read_fen(table.fen, "cheats.on-top.fen", builder.piece_kinds)
    if builder.opening.castles_to:
        raise SettingError("cheats.on-top.enabled", "its second phase needs the usual castling, which [board] changes")
    check_board(second)
    if second.side != "w":
        raise SettingError(second.key, "the side to move must be White")
    if is_enabled(cheats, "slam"):
        add_slam_rooks(second, cheats["slam"])
    check_pawns(second)
    validate_start_position(second)
    builder.validators.append(partial(_check_second_opening, second.key))
    builder.tables[SecondPhasePiece] = _match_piece_rows(builder, second)
    builder.tables[OnTopRules] = [(builder.allow_castling(second), table.revive == "all")]
    if is_enabled(cheats, "horses"):
        builder.rules.append(call_off_charge)


def _check_second_opening(key: str, w: World) -> None:
    """Raise SettingError if Black's king is attacked as the second phase opens."""
    start_second_phase(w)
    validate_waiting_king(key, w)


def _match_piece_rows(builder: BoardBuilder, second: StartPosition) -> list[tuple[int, ...]]:
    """Return the second opening's pieces, each with the row that it had in the first, if it was there."""
    earlier = {
        row: (tile, PAWN if kind == KING and not royal else kind, side)
        for row, (tile, kind, side, royal) in enumerate(builder.start_pieces(builder.opening))
    }
    later, rows = builder.start_pieces(second), {}
    for compared in slice(0, 3), slice(1, 3):  # On the same tile, or else of the same kind
        for piece in later:
            matches = [row for row, known in earlier.items() if known[compared] == piece[compared]]
            if matches and piece not in rows:
                rows[piece] = matches[0]
                del earlier[matches[0]]
    return [(*piece, rows[piece] if piece in rows else builder.spare_rows(1)) for piece in later]


MECHANIC = Cheat(
    key="on-top",
    title="Look Who's on Top Now!",
    rule_text="Black's pawns are kings, and he moves only kings while he can. Take all the extra ones, and the game "
    "starts over.",
    settings=OnTopTable,
    arrange=turn_pawns_into_kings,
    install=install,
    install_priority=-1,  # Other cheats read the second phase's opening.
    has_taunts=False,
    columns=[SearchRootPhase],
    rules=[start_first_phase, only_kings_move, on_top, survive_king_capture, record_root_phase, evaluate_phase],
    sentences={
        "death on-top": "{name} on {source} is crushed by the returning army",
        "reset": "The armies return to the start",
    },
    recaps={"capture on-top": "{who} on {source} was crushed by the returning army"},
    timers=[Timer("on-top", note=describe_phase)],
    unit_marks=[UnitMark("pretender", "'", "It is not the true king. Take it like any other piece.", pretenders)],
)
