"""Validates a start position by the laws of chess, and installs those laws in a scenario."""

from functools import lru_cache, partial

import numpy as np

from rogueboard.ecs.world import Rows, World
from rogueboard.systems.bitboards.components import SQUARES
from rogueboard.systems.bitboards.install import add_bitboards, fits_bitboards
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.components import SIDES, Capturable, GameState
from rogueboard.systems.board.geometry import Geometry, tile_name, tile_xy
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import FLOOR, StartPosition
from rogueboard.systems.chess import components as c
from rogueboard.systems.chess import environment_phase, king_capture, referee
from rogueboard.systems.chess.attacks import in_check, shields_king
from rogueboard.systems.chess.bitboard_movegen import find_any_from_bitboards, generate_from_bitboards
from rogueboard.systems.chess.evaluation import nnue, terms
from rogueboard.systems.chess.evaluation.material import evaluate_chess, update_placement
from rogueboard.systems.chess.evaluation.pawns import PAWN_ENTRIES
from rogueboard.systems.chess.evaluation.positional import evaluate_classical, has_no_good_capture
from rogueboard.systems.chess.legal_movegen import check_or_mate, generate_legal_moves
from rogueboard.systems.chess.mailbox_movegen import find_any_from_mailbox, generate_from_mailbox
from rogueboard.systems.chess.move_sets import write_deferred_move
from rogueboard.systems.chess.see import chess_gives_check, order_chess_move
from rogueboard.systems.chess.settings import ChessSettings

_DEFAULT_OPPONENT = "elo-1200"
_MIN_DEAD_POSITION_WIDTH = 4  # Between closer edges, a lone knight or bishop can mate.
_LAST_KIND_BIT = 15  # The sign of `LineTable.kinds`, which a shift extends, so that all later kinds share it


def install(builder: BoardBuilder, settings: ChessSettings) -> None:
    """Add the columns, tables and rules of chess to the builder."""
    board, start = builder.geometry, builder.opening
    validate_start_position(start)
    builder.no_spawns &= len(builder.sides) == 2
    open_board = not builder.walls.any() and min(board.width, board.height) >= _MIN_DEAD_POSITION_WIDTH
    add_attack_tables(
        builder, _en_passant_tile(start, board), settings.chess.draws == "automatic", open_board and builder.no_spawns
    )
    builder.tables |= {
        c.PieceSquareTable: terms.piece_square_tables(board, builder.own_kinds).view(c.PieceSquareTable.dtype_),
        c.PieceValue: terms.piece_values(builder.own_kinds),
        c.EvalWeight: terms.WEIGHTS.view(c.EvalWeight.dtype_),
    }
    builder.sizes |= {c.ChessState: 1, c.RepetitionKey: c.FIFTY_MOVE_PLIES + 1, c.KingReach: board.size}
    builder.sizes |= {c.PieceBitboards: 2 * terms.ROLE_COUNT, c.EvalInfo: 2}
    builder.rules += [referee.init_chess_state, referee.referee, referee.end_turn, generate_legal_moves]
    _add_move_generator(builder)
    check_applies = len(builder.sides) == 2 and not builder.duels
    if check_applies:
        builder.rules += [order_chess_move]
        builder.validators.append(partial(validate_waiting_king, start.key))
    else:
        builder.components.append(Capturable)
        builder.rules += [king_capture.make_kings_capturable, king_capture.eliminate_side]
    if builder.has_environment_phase:
        builder.rules += [environment_phase.begin_environment_phase, environment_phase.end_environment_phase]
        if len(builder.sides) == 2:
            builder.rules.append(environment_phase.exposes_black)
    if len(builder.sides) > 2:
        _add_four_player(builder, settings)
    else:
        builder.rules += [evaluate_chess, chess_gives_check]
    # The network and the positional terms know only the usual pieces.
    if (
        open_board
        and fits_bitboards(builder)
        and board.width == board.height == 8
        and check_applies
        and not builder.own_kinds
    ):
        builder.tables[c.NnueWeights] = nnue.load_weights()
        builder.sizes |= {
            c.Placement: 2,
            c.PawnEntry: PAWN_ENTRIES,
            c.Accumulator: 2 * nnue.ACCUMULATOR_PAIRS,
            c.AccumulatorCache: nnue.ACCUMULATOR_PAIRS * nnue.PIECE_PLANES,
        }
        builder.rules += [update_placement, evaluate_classical, nnue.evaluate_nnue]
        odd_captures = any(mechanic.changes_captures for mechanic in builder.mechanics)
        if not (builder.spells or builder.enemies or odd_captures):  # It knows only of moves that capture pieces.
            builder.rules.append(has_no_good_capture)
    builder.kernels.append(check_or_mate)
    builder.goal = builder.goal or "Checkmate the other king."
    settings.players.black = settings.players.black or _DEFAULT_OPPONENT
    if builder.no_spawns and not builder.boss and "max_turns" not in settings.model_fields_set:
        settings.max_turns, builder.max_turns = "none", None


def add_attack_tables(
    builder: BoardBuilder, en_passant: int = 0, ends_in_draws: bool = False, detects_dead_positions: bool = False
) -> None:
    """Add ChessRules and LineTable, which attack detection needs."""
    board, span = builder.geometry, 2 * builder.geometry.width - 1
    centre = (board.height - 1) * span + board.width - 1
    rules = builder.opening.move, en_passant, span, centre, ends_in_draws, detects_dead_positions, builder.duels
    moves = tuple(tuple(kind.ranges.items()) for kind in builder.piece_kinds)
    builder.tables |= {c.ChessRules: [rules], c.LineTable: _line_table(board, moves)}


def _add_move_generator(builder: BoardBuilder) -> None:
    """Add the bitboards where they fit, and the rules that generate legal moves."""
    if fits_bitboards(builder):
        add_bitboards(builder)
    # With more units, the order of the mailbox's moves depends on how their rows share bits.
    if fits_bitboards(builder) and builder.units <= SQUARES and all(r.hook is not shields_king for r in builder.rules):
        builder.sizes |= {c.KingSafety: 1, c.MoveSet: SQUARES}
        builder.rules += [generate_from_bitboards, find_any_from_bitboards, write_deferred_move]
    else:
        builder.rules += [generate_from_mailbox, find_any_from_mailbox]


def _add_four_player(builder: BoardBuilder, settings: ChessSettings) -> None:
    """Add resignation, the evaluation and the default bots of a four-player game."""
    builder.rules += [king_capture.execute_resignation, king_capture.evaluate_four_player]
    if not builder.duels:
        builder.rules.append(king_capture.order_four_player_move)
    builder.goal, builder.events = "Take the other kings, and keep your own.", builder.events + builder.units
    players = settings.players
    players.red, players.blue = players.red or _DEFAULT_OPPONENT, players.blue or _DEFAULT_OPPONENT


def validate_start_position(start: StartPosition) -> None:
    """Raise SettingError unless each side has one royal king and the FEN has the ranks that it should."""
    if start.rights is not None and start.drawn_width == 8 != start.drawn_height and not start.sized:
        problem = f"the piece placement has {start.drawn_height} ranks, not 8; if that is meant, give board.height too"
        raise SettingError(start.key, problem)
    for side, letter in zip(SIDES, "Kk" if start.sides == 2 else "K", strict=False):
        kings = [tile_name(*cell) for cell in start.find(letter) if cell not in start.non_royal_kings]
        if len(kings) != 1:
            has = f"{len(kings)} kings ({', '.join(kings[:4])})" if kings else "no king"
            raise SettingError(start.key, f"in the piece placement, {side.title()} has {has}; chess needs exactly one")


def _en_passant_tile(start: StartPosition, board: Geometry) -> int:
    """Return the FEN's en passant tile, or 0. Raises SettingError if no pawn can have skipped it."""
    if start.en_passant == "-":
        return 0
    pawn, forward, rank = ("p", -1, board.height - 3) if start.side == "w" else ("P", 1, 2)
    x, y = tile_xy(start.en_passant)
    skipped = board.contains(x, y) and y == rank and board.contains(x, y + forward)
    if not skipped or [start.cells[y + step * forward, x] for step in (-1, 0, 1)] != [FLOOR, FLOOR, pawn]:
        raise SettingError(
            start.key, f"the en passant field has {start.en_passant}, which no pawn can have just skipped"
        )
    return board.tile(x, y)


def validate_waiting_king(key: str, w: World) -> None:
    """Raise SettingError if the side that is not to move is in check."""
    if in_check(w, waiting := 1 - GameState(w).side):
        mover, other = SIDES[GameState(w).side].title(), SIDES[waiting].title()
        raise SettingError(key, f"the side to move is {mover}, who could take the king, since {other} is in check")


@lru_cache(8)
def _line_table(board: Geometry, moves: tuple[tuple[tuple[tuple[int, int], int], ...], ...]) -> Rows:
    """Return the rows of LineTable for a board of that size. `moves` has each kind's steps, with their ranges."""
    lines = np.zeros((2 * board.height - 1, 2 * board.width - 1), c.LineTable.dtype_)
    for kind, ranges in reversed(list(enumerate(moves))):  # So that the usual pieces' steps are the ones kept
        for (dx, dy), reach in ranges:
            far = np.arange(1, min(reach, max(board.width, board.height)) + 1)
            far = far[(far * abs(dx) < board.width) & (far * abs(dy) < board.height)]
            cells = board.height - 1 + far * dy, board.width - 1 + far * dx
            lines["kinds"][cells] |= np.int16(1) << min(kind, _LAST_KIND_BIT)
            lines["step"][cells] = dy * board.stride + dx
    around = np.lib.stride_tricks.sliding_window_view(np.pad(lines["kinds"], 1), (3, 3))
    lines["near"] = np.bitwise_or.reduce(around, axis=(2, 3))
    return lines.ravel()


def _applies(start: StartPosition, settings: ChessSettings) -> bool:
    """Return whether the laws of chess apply, which they do if there is an opposing army."""
    return start.has_opponent_army(settings.players)


CHESS = RuleSet(ChessSettings, install, _applies)
