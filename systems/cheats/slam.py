"""Rookie Mistake! The boss's rooks on the top rank slam down their files, and return."""

from rogueboard.ecs.columns import I32, Fixed
from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    PAWN_VALUE,
    ROOK,
    WALL,
    Board,
    Invulnerable,
    Match,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import aftermath, evaluate, fingerprint
from rogueboard.systems.board.rehearsal import begin_luckless_trial, ends_fairly
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.board.turn import black_turn
from rogueboard.systems.board.units import is_held, remove
from rogueboard.systems.cheats.fair_play import announce, schedule_print, turns_until
from rogueboard.systems.cheats.vocabulary import BY_SLAM, CHEAT, FIZZLE, SLAM

OPEN_FILE = 35
LIKELY_LOSS = 3  # Divides the worth of a piece in a rook's way, while there is still time to move it


class Slam(Fixed, slot=153):
    first: I32
    every: I32


@inline
def top_of(w: World, x: int) -> int:
    return tile_at(w, x, Board(w).height - 1)


@inline
def slam_rook(w: World, x: int) -> int:
    """The rook that would slam that file, or NOBODY."""
    unit = Tile(w, top_of(w, x)).unit
    manned = unit >= 0 and Unit(w, unit).kind == ROOK and Unit(w, unit).side == BLACK
    return unit if manned and not is_held(w, unit) else NOBODY


@inline
def slam_end(w: World, x: int) -> int:
    """The lowest tile that the rook reaches. Its own side, White's king and an invulnerable piece stop it."""
    tile = top_of(w, x)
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
            rook, top, end = slam_rook(w, x), top_of(w, x), slam_end(w, x)
            if end != top:
                emit(w, SLAM, BY_SLAM, rook, NOBODY, top, end, 0)
            for tile in range(end, top, Board(w).stride):
                if Tile(w, tile).unit != EMPTY:
                    remove(w, Tile(w, tile).unit, rook, BY_SLAM)
    aftermath(w)


@inline
def may_slam(w: World, files: int) -> bool:
    begin_luckless_trial(w)
    slam_files(w, files)
    return ends_fairly(w)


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
    if turns_until(black_turn(w), Slam(w).first, Slam(w).every) == 0:
        files = files_to_slam(w)
        announce(w, CHEAT if files else FIZZLE, BY_SLAM)
        slam_files(w, files)


@fingerprint.rule()
def fingerprint_slam(w: World) -> int:
    return schedule_print(w, BY_SLAM, Slam(w).first, Slam(w).every)


@evaluate.rule()
def evaluate_open_files(w: World, side: int) -> int:
    score = 0
    too_late = Match(w).side == BLACK and turns_until(black_turn(w), Slam(w).first, Slam(w).every) == 0
    for x in range(Board(w).width):
        if slam_rook(w, x) != NOBODY:
            top, end = top_of(w, x), slam_end(w, x)
            score += OPEN_FILE * (2 * (top - end) > Board(w).height * Board(w).stride)
            for tile in range(end, top, Board(w).stride):
                if Tile(w, tile).unit != EMPTY:
                    score += PAWN_VALUE * Unit(w, Tile(w, tile).unit).worth // (1 if too_late else LIKELY_LOSS)
    return score if side == BLACK else -score
