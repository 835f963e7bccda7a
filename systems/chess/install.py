"""Checks an opening position by the laws of chess, and adds those laws to a plan."""

from functools import lru_cache, partial

import numpy as np

from rogueboard.ecs.world import Rows, World
from rogueboard.systems.board.components import PIECES, SIDES, Capturable, Match
from rogueboard.systems.board.geometry import Geometry, tile_name, tile_xy
from rogueboard.systems.board.opening import FLOOR, Opening
from rogueboard.systems.board.plan import MOVEMENT, Plan, RuleSet
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.chess import components as c
from rogueboard.systems.chess import interludes, network, referee, regicide, terms, tilesets
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.chess.evaluation import evaluate_chess
from rogueboard.systems.chess.exchanges import gives_check, promise_in_chess
from rogueboard.systems.chess.judgement import nothing_to_take, refine_chess
from rogueboard.systems.chess.legality import check_or_mate, offer_legal_moves
from rogueboard.systems.chess.settings import ChessSettings

_NARROWEST_FOR_DEAD_POSITIONS = 4  # Between closer edges, a lone knight or bishop can mate.


def install(plan: Plan, settings: ChessSettings) -> None:
    board, start = plan.geometry, plan.opening
    check_opening(start)
    plan.sealed &= len(plan.sides) == 2
    open_board = not plan.walls.any() and min(board.width, board.height) >= _NARROWEST_FOR_DEAD_POSITIONS
    add_lines(plan, _passed_tile(start, board), settings.chess.draws == "automatic", open_board and plan.sealed)
    plan.tables |= {
        c.Placement: terms.placements(board).view(c.Placement.dtype_),
        c.Role: terms.ROLES,
        c.Weight: terms.WEIGHTS.view(c.Weight.dtype_),
    }
    plan.sizes |= {c.Scoresheet: 1, c.Seen: c.QUIET_LIMIT + 1, c.Reached: board.size}
    plan.sizes |= {c.Troop: 2 * terms.TROOPS, c.Force: 2}
    plan.rules += [referee.open_scoresheet, referee.referee, referee.hand_over, offer_legal_moves]
    bound = len(plan.sides) == 2 and not plan.duels  # Whether kings must keep out of check
    if bound:
        plan.rules += [promise_in_chess]
        plan.vetoes.append(partial(check_waiting_king, start.key))
    else:
        plan.components.append(Capturable)
        plan.rules += [regicide.unbind_kings, regicide.fall_of_a_king]
    if plan.interludes:
        plan.rules += [interludes.open_interlude, interludes.close_interlude]
        plan.rules += [interludes.exposes_black] * (len(plan.sides) == 2)
    if len(plan.sides) > 2:
        _add_melee(plan, settings)
    else:
        plan.rules += [evaluate_chess, gives_check]
    if open_board and board.width == board.height == 8 and bound:
        plan.tables[c.Lesson] = network.lessons()
        plan.sizes |= {c.View: 2 * network.PAIRS, c.Viewed: network.PAIRS * network.KINDS}
        plan.tables[c.Pattern] = tilesets.patterns().view(c.Pattern.dtype_)
        plan.rules += [refine_chess, network.consult_network]
        plan.rules += (
            [] if plan.spells or plan.enemies else [nothing_to_take]
        )  # It knows only of moves that take pieces.
    plan.kernels.append(check_or_mate)
    plan.goal = plan.goal or "Checkmate the other king."
    settings.players.black = settings.players.black or "medium"
    if plan.sealed and not plan.boss and "max_turns" not in settings.model_fields_set:
        settings.max_turns, plan.max_turns = "none", None


def add_lines(plan: Plan, passed: int = 0, ends_in_draws: bool = False, can_die: bool = False) -> None:
    """The tables that say what attacks what."""
    board, span = plan.geometry, 2 * plan.geometry.width - 1
    centre = (board.height - 1) * span + board.width - 1
    laws = plan.opening.move, passed, span, centre, ends_in_draws, can_die, plan.duels
    plan.tables |= {c.Laws: [laws], c.Line: _lines(board)}


def _add_melee(plan: Plan, settings: ChessSettings) -> None:
    plan.rules += [regicide.abdicate, regicide.evaluate_melee, *[regicide.promise_in_melee] * (not plan.duels)]
    plan.goal, plan.events = "Take the other kings, and keep your own.", plan.events + plan.units
    players = settings.players
    players.red, players.blue = players.red or "medium", players.blue or "medium"


def check_opening(start: Opening) -> None:
    if start.rights is not None and start.drawn_width == 8 != start.drawn_height and not start.sized:
        problem = f"the piece placement has {start.drawn_height} ranks, not 8; if that is meant, give board.height too"
        raise SettingError(start.key, problem)
    for side, letter in zip(SIDES, "Kk" if start.sides == 2 else "K", strict=False):
        kings = [tile_name(*cell) for cell in start.find(letter) if cell not in start.commoners]
        if len(kings) != 1:
            has = f"{len(kings)} kings ({', '.join(kings[:4])})" if kings else "no king"
            raise SettingError(start.key, f"in the piece placement, {side.title()} has {has}; chess needs exactly one")


def _passed_tile(start: Opening, board: Geometry) -> int:
    if start.passed == "-":
        return 0
    pawn, forward, rank = ("p", -1, board.height - 3) if start.side == "w" else ("P", 1, 2)
    x, y = tile_xy(start.passed)
    skipped = board.holds(x, y) and y == rank and board.holds(x, y + forward)
    if not skipped or [start.cells[y + step * forward, x] for step in (-1, 0, 1)] != [FLOOR, FLOOR, pawn]:
        raise SettingError(start.key, f"the en passant field has {start.passed}, which no pawn can have just skipped")
    return board.tile(x, y)


def check_waiting_king(key: str, w: World) -> None:
    if in_check(w, waiting := 1 - Match(w).side):
        mover, other = SIDES[Match(w).side].title(), SIDES[waiting].title()
        raise SettingError(key, f"the side to move is {mover}, who could take the king, since {other} is in check")


@lru_cache(8)
def _lines(board: Geometry) -> Rows:
    lines = np.zeros((2 * board.height - 1, 2 * board.width - 1), c.Line.dtype_)
    for kind, name in enumerate(PIECES):
        steps, slides = MOVEMENT[name]
        for dx, dy in steps:
            far = np.arange(1, max(board.width, board.height) if slides else 2)
            far = far[(far * abs(dx) < board.width) & (far * abs(dy) < board.height)]
            cells = board.height - 1 + far * dy, board.width - 1 + far * dx
            lines["kinds"][cells] |= 1 << kind
            lines["step"][cells] = dy * board.stride + dx
    around = np.lib.stride_tricks.sliding_window_view(np.pad(lines["kinds"], 1), (3, 3))
    lines["near"] = np.bitwise_or.reduce(around, axis=(2, 3))
    return lines.ravel()


def _applies(start: Opening, settings: ChessSettings) -> bool:
    return start.has_rivals(settings.players)


CHESS = RuleSet(ChessSettings, install, _applies)
