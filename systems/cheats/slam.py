"""Rookie Mistake! The boss's rooks on the top rank slam down their files, and return."""

from rogueboard.ecs.columns import I32, Static
from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    PAWN_VALUE,
    ROOK,
    WALL,
    Board,
    GameState,
    Invulnerable,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, finish_triggers, hash_rule_state
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import is_immobile, remove_unit
from rogueboard.systems.cheats.common import countdown_key, emit_cheat_event, turns_until
from rogueboard.systems.cheats.events import BY_SLAM, CHEAT, FIZZLE, SLAM

OPEN_FILE_VALUE = 35
THREAT_DIVISOR = 3  # Divides the worth of a piece in a rook's way, while there is still time to move it


class SlamRules(Static, slot=153):
    first: I32
    every: I32


@inline
def top_tile(w: World, x: int) -> int:
    return tile_at(w, x, Board(w).height - 1)


@inline
def slam_rook(w: World, x: int) -> int:
    """The rook that would slam that file, or NOBODY."""
    unit = Tile(w, top_tile(w, x)).unit
    manned = unit >= 0 and Unit(w, unit).kind == ROOK and Unit(w, unit).side == BLACK
    return unit if manned and not is_immobile(w, unit) else NOBODY


@inline
def slam_end(w: World, x: int) -> int:
    """The lowest tile that the rook reaches. Its own side, White's king and an invulnerable piece stop it."""
    tile = top_tile(w, x)
    while True:
        unit = Tile(w, tile - Board(w).stride).unit
        stands_firm = has(w, Royal, unit) or has(w, Invulnerable, unit)
        if unit == WALL or stands_firm or (unit != EMPTY and Unit(w, unit).side == BLACK):
            return tile
        tile -= Board(w).stride


@kernel
def slam_files(w: World, files: int) -> None:
    """`files` has a bit for each. What happens on one file cannot change another."""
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
    begin_legality_test(w)
    slam_files(w, files)
    return end_fairness_test(w)


@kernel
def files_to_slam(w: World) -> int:
    """All that have a rook, less any that must be held back."""
    manned = allowed = 0
    for x in range(Board(w).width):
        manned |= (slam_rook(w, x) != NOBODY) << x
    if may_slam(w, manned):
        return manned
    before = -1
    while allowed != before:  # One file's slam can make another's safe.
        before = allowed
        for x in range(Board(w).width):
            if (manned & ~allowed) >> x & 1 and may_slam(w, allowed | 1 << x):
                allowed |= 1 << x
    return allowed


@system(Phase.RESPOND, 50)
def slam(w: World) -> None:
    if turns_until(black_turn_number(w), SlamRules(w).first, SlamRules(w).every) == 0:
        files = files_to_slam(w)
        emit_cheat_event(w, CHEAT if files else FIZZLE, BY_SLAM)
        slam_files(w, files)


@hash_rule_state.rule()
def slam_position_key(w: World) -> int:
    return countdown_key(w, BY_SLAM, SlamRules(w).first, SlamRules(w).every)


@evaluate.rule()
def evaluate_open_files(w: World, side: int) -> int:
    score = 0
    too_late = (
        GameState(w).side == BLACK and turns_until(black_turn_number(w), SlamRules(w).first, SlamRules(w).every) == 0
    )
    for x in range(Board(w).width):
        if slam_rook(w, x) != NOBODY:
            top, end = top_tile(w, x), slam_end(w, x)
            score += OPEN_FILE_VALUE * (2 * (top - end) > Board(w).height * Board(w).stride)
            for tile in range(end, top, Board(w).stride):
                if Tile(w, tile).unit != EMPTY:
                    score += PAWN_VALUE * Unit(w, Tile(w, tile).unit).worth // (1 if too_late else THREAT_DIVISOR)
    return score if side == BLACK else -score
