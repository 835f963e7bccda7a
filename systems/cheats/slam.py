"""Rookie Mistake! The boss's rooks on the top rank slam down their files, and return."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from rogueboard.ecs.columns import I32, Scratch, Static
from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has
from rogueboard.ecs.rng import seed_game
from rogueboard.ecs.scheduler import (
    SCHEDULE,
    ActionGen,
    ActionList,
    Phase,
    SchedulerState,
    apply_action,
    list_actions,
    run_deferred,
    run_next_system,
    system,
)
from rogueboard.ecs.snapshots import Speculation, begin_speculation, end_speculation, pop_speculation, rollback
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_WIN
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    PAWN_VALUE,
    ROOK,
    WALL,
    WHITE,
    Board,
    Danger,
    GameState,
    Invulnerable,
    PieceList,
    Royal,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.geometry import Geometry, tile_name
from rogueboard.systems.board.hooks import evaluate, finish_triggers, hash_rule_state, mark_dangers
from rogueboard.systems.board.planes import observe, show_tile
from rogueboard.systems.board.settings import CaseInsensitive
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.start_position import FLOOR, StartPosition
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import is_immobile, non_pawn_group, remove_unit
from rogueboard.systems.cheats.cheat import (
    EVERY,
    FIRST_OR_EVERY,
    NEW,
    Cheat,
    CheatTable,
    CheatTables,
    Turns,
)
from rogueboard.systems.cheats.common import (
    cheat_timer,
    countdown_key,
    emit_cheat_event,
    has_black_pawn,
    next_boss_turn,
    show_cheat_countdown,
    turns_until,
)
from rogueboard.systems.cheats.components import BossState
from rogueboard.systems.cheats.events import CHEAT, FIZZLE
from rogueboard.systems.cheats.start_position import BOARD_SIZE

SLAM = NEW.event("slam")
BY_SLAM = NEW.cause("slam")
COUNTDOWN, IN_REACH = NEW.plane("countdown:slam"), NEW.plane("slam")

OPEN_FILE_VALUE = 35
THREAT_DIVISOR = 3  # Divides the worth of a piece in a rook's way, while there is still time to move it
MAX_POSITIONS = 30_000  # Of a forecast. Two moves of plain chess make about 1,500, and spells can make far more.
MAX_SEARCH_DEPTH = 7  # The world's other snapshots are left to the rules.


class SlamTable(CheatTable):
    """The [cheats.slam] table."""

    every: Turns = Field(3, description=EVERY)
    first: Turns | None = Field(None, description=FIRST_OR_EVERY)
    pawns: Annotated[Literal["shift", "overwrite"], CaseInsensitive] = Field(
        "shift", description="shift, if the pawns make way for the back rank, or overwrite"
    )


class SlamRules(Static, slot=NEW.slot()):
    """The cheat's settings, for compiled code."""

    first: I32
    every: I32


class SlamForecast(Scratch, slot=NEW.slot()):
    """The node budget of the search in `forecast_slam`."""

    positions_left: I32


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until the cheat is due."""
    return turns_until(turn, SlamRules(w).first, SlamRules(w).every)


@inline
def top_tile(w: World, x: int) -> int:
    """Return the top tile of file `x`."""
    return tile_at(w, x, Board(w).height - 1)


@inline
def slam_rook(w: World, x: int) -> int:
    """Return the rook that would slam that file, or NOBODY."""
    unit = Tile(w, top_tile(w, x)).unit
    is_black_rook = unit >= 0 and Unit(w, unit).kind == ROOK and Unit(w, unit).side == BLACK
    return unit if is_black_rook and not is_immobile(w, unit) else NOBODY


@inline
def slam_end(w: World, x: int) -> int:
    """Return the lowest tile that the rook reaches. Its side, White's king and an invulnerable piece stop it."""
    tile = top_tile(w, x)
    while True:
        unit = Tile(w, tile - Board(w).stride).unit
        stands_firm = has(w, Royal, unit) or has(w, Invulnerable, unit)
        if unit == WALL or stands_firm or (unit != EMPTY and Unit(w, unit).side == BLACK):
            return tile
        tile -= Board(w).stride


@kernel
def slam_files(w: World, files: int) -> None:
    """Slam each file that has a bit in `files`. What happens on one file cannot change another."""
    for x in range(Board(w).width):
        if files >> x & 1:
            rook, top, end = slam_rook(w, x), top_tile(w, x), slam_end(w, x)
            if end != top:
                emit(w, SLAM, BY_SLAM, rook, NOBODY, top, end, 0)
            for tile in range(end, top, Board(w).stride):
                if Tile(w, tile).unit != EMPTY:
                    remove_unit(w, Tile(w, tile).unit, rook, BY_SLAM)
    finish_triggers(w)


@inline
def may_slam(w: World, files: int) -> bool:
    """Return whether slamming those files leaves a fair position."""
    begin_legality_test(w)
    slam_files(w, files)
    return end_fairness_test(w)


@kernel
def files_to_slam(w: World) -> int:
    """Return a bit for each file that has a rook, less any whose slam would be unfair."""
    with_rooks = allowed = 0
    for x in range(Board(w).width):
        with_rooks |= (slam_rook(w, x) != NOBODY) << x
    if may_slam(w, with_rooks):
        return with_rooks
    before = -1
    while allowed != before:  # One file's slam can make another's safe.
        before = allowed
        for x in range(Board(w).width):
            if (with_rooks & ~allowed) >> x & 1 and may_slam(w, allowed | 1 << x):
                allowed |= 1 << x
    return allowed


@system(Phase.RESPOND, 50)
def slam(w: World) -> None:
    """Slam every file that may be slammed, if the cheat is due."""
    if turns_to_wait(w, black_turn_number(w)) == 0:
        files = files_to_slam(w)
        emit_cheat_event(w, CHEAT if files else FIZZLE, BY_SLAM)
        slam_files(w, files)


@hash_rule_state.rule()
def slam_position_key(w: World) -> int:
    """Return a hash of the countdown."""
    return countdown_key(BY_SLAM, turns_to_wait(w, next_boss_turn(w)))


@evaluate.rule()
def evaluate_open_files(w: World, side: int) -> int:
    """Score the files that are open to a rook, and the pieces that stand in its way."""
    score = 0
    too_late = GameState(w).side == BLACK and turns_to_wait(w, black_turn_number(w)) == 0
    for x in range(Board(w).width):
        if slam_rook(w, x) != NOBODY:
            top, end = top_tile(w, x), slam_end(w, x)
            score += OPEN_FILE_VALUE * (2 * (top - end) > Board(w).height * Board(w).stride)
            for tile in range(end, top, Board(w).stride):
                if Tile(w, tile).unit != EMPTY:
                    score += PAWN_VALUE * Unit(w, Tile(w, tile).unit).worth // (1 if too_late else THREAT_DIVISOR)
    return score if side == BLACK else -score


@mark_dangers.rule()
def mark_slam(w: World, side: int) -> None:
    """Mark the tiles in the rooks' way, if they slam before White moves again."""
    if side == WHITE and turns_to_wait(w, next_boss_turn(w)) == 0:
        for x in range(Board(w).width):
            if slam_rook(w, x) != NOBODY:
                for tile in range(slam_end(w, x), top_tile(w, x), Board(w).stride):
                    Danger(w, tile).marked = True


@inline
def can_slam_again(w: World) -> bool:
    """Return whether the boss has a rook, or can get one from a pawn or his second phase."""
    for piece in each_in(w, PieceList, non_pawn_group(BLACK)):
        if Unit(w, piece).kind == ROOK:
            return True
    return has_black_pawn(w) or BossState(w).in_first_phase


@observe.rule()
def observe_slam(w: World) -> None:
    """Write the countdown and the threatened tiles into an agent's observation."""
    if SchedulerState(w).over:
        return
    if can_slam_again(w):
        show_cheat_countdown(w, COUNTDOWN, turns_to_wait(w, next_boss_turn(w)))
    files = files_to_slam(w)
    for x in range(Board(w).width):
        if files >> x & 1:
            for tile in range(slam_end(w, x), top_tile(w, x), Board(w).stride):
                show_tile(w, IN_REACH, tile, 1)


@inline
def tiles_in_reach(w: World) -> int:
    """Return the tiles that a slam would sweep in this position, on the files where it would take something."""
    tiles = 0
    for x in range(Board(w).width):
        if slam_rook(w, x) != NOBODY:
            swept, takes = 0, False
            for tile in range(slam_end(w, x), top_tile(w, x), Board(w).stride):
                swept |= 1 << Board(w).width * TileInfo(w, tile).y + x
                takes = takes or Tile(w, tile).unit != EMPTY
            tiles |= swept if takes else 0
    return tiles


@kernel
def search_slam_reach(w: World, slam_system: int) -> int:
    """Return the tiles in reach of the slam after any of the lines that go on from here."""
    SlamForecast(w).positions_left -= 1
    while run_deferred(w) and SchedulerState(w).system != slam_system:
        run_next_system(w)
    if SchedulerState(w).over:
        return 0
    if run_deferred(w) or Speculation(w).open == MAX_SEARCH_DEPTH:
        return tiles_in_reach(w)
    first, is_chance_node, tiles = ActionGen(w).count, GameState(w).chance_node, 0
    choices = 2 if is_chance_node else list_actions(w, first) - first
    begin_speculation(w)
    for choice in range(choices):
        if SlamForecast(w).positions_left <= 0:
            break
        list_actions(w, first)  # Afresh, since the stack has room for only one side's actions
        duel_result = CHANCE_WIN if choice else CHANCE_LOSS
        action = duel_result if is_chance_node else ActionList(w, first + choice).action
        ActionGen(w).count = first
        apply_action(w, action)
        tiles |= search_slam_reach(w, slam_system)
        rollback(w)
    pop_speculation(w)
    ActionGen(w).count = first
    return tiles


@kernel
def forecast_slam(w: World, slam_system: int) -> int:
    """Return a bit for each tile, from a1 rank by rank, that this round's slam could sweep to take a piece.

    `slam_system` is the slam's place in the schedule. A duel may end either way, and the game's own dice are not used.
    """
    first = ActionGen(w).count
    ActionGen(w).count = 0
    SlamForecast(w).positions_left = MAX_POSITIONS
    begin_legality_test(w)
    seed_game(w, 0, 0)
    tiles = search_slam_reach(w, slam_system)
    end_speculation(w)
    ActionGen(w).count = first
    return tiles


def read_lanes(w: World, board: Geometry) -> dict[str, Any]:
    """Return the ends of each open slam, and of each that could still open, as fields of `Status`."""
    files = files_to_slam(w)
    ends = [(top_tile(w, x), slam_end(w, x)) for x in range(board.width) if files >> x & 1]
    return {
        "slams": tuple((board.names[top], board.names[end]) for top, end in ends if top != end),
        "possible_slams": tuple(possible_slams(w, board, files)),
    }


def possible_slams(w: World, board: Geometry, open_files: int) -> Iterator[tuple[str, str]]:
    """Yield the first and last tile of each stretch that this round's slam could reach, beyond what is open already."""
    if turns_to_wait(w, next_boss_turn(w)):
        return
    place = w.layout.rules[SCHEDULE].index(slam)
    if GameState(w).environment_phase and not 0 < SchedulerState(w).system <= place:  # It has just fired.
        return
    tiles = forecast_slam(w, place)
    for x in range(board.width):
        below = board.xy(slam_end(w, x))[1] if open_files >> x & 1 else board.height
        if ranks := [y for y in range(below) if tiles >> board.width * y + x & 1]:
            yield tile_name(x, ranks[-1]), tile_name(x, ranks[0])


def add_slam_rooks(start: StartPosition, table: SlamTable) -> None:
    """Put a rank of rooks behind Black's army, if that stands behind a full rank of pawns and can make way."""
    front, pawns, back = start.cells[-3:].copy()
    if (front == FLOOR).all() and (pawns == "p").all() and not np.char.isupper(back).any():
        start.cells[-3:] = pawns if table.pawns == "shift" else front, back, ["r"] * BOARD_SIZE
        start.shifted = {(x, y): (x, y - 1) for x in range(BOARD_SIZE) for y in (BOARD_SIZE - 2, BOARD_SIZE - 1)}
        start.extras = {(x, BOARD_SIZE - 1) for x in range(BOARD_SIZE)}
        if start.rights:
            start.rights = start.rights.replace("k", "").replace("q", "")


def install(builder: BoardBuilder, table: SlamTable, cheats: CheatTables) -> None:
    """Fill in `SlamRules`, and have the forecast compiled with the scenario."""
    builder.tables[SlamRules] = [(table.first or table.every, table.every)]
    builder.kernels.append(forecast_slam)


def warnings(builder: BoardBuilder, table: SlamTable, cheats: CheatTables) -> Iterator[str]:
    """Yield a warning if no rook starts where it could slam."""
    if not (builder.opening.cells[-1] == "r").any():
        yield "no black rook starts on the top rank"


MECHANIC = Cheat(
    key="slam",
    title="Rookie Mistake!",
    rule_text="Each rook on the top rank slams down its file and takes your pieces there. Black's pieces and your "
    "king stop it.",
    settings=SlamTable,
    arrange=add_slam_rooks,
    install=install,
    warnings=warnings,
    columns=[SlamForecast],
    rules=[slam, slam_position_key, evaluate_open_files, mark_slam, observe_slam],
    sentences={
        "fizzle slam": "No rook can slam",
        "slam": "The rook on {source} slams down to {target}",
        "capture slam": "The slam crushes {side}'s {name} on {source}",
    },
    recaps={
        "slam": "{who} slammed down the file from {source} to {target}",
        "capture slam": "{who} on {source} was in the way, and was crushed",
    },
    timers=[cheat_timer("slam", COUNTDOWN)],
    extra_planes=[IN_REACH],
    status=read_lanes,
)
