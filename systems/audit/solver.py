"""An exhaustive AND/OR search, which proves that a side can or cannot avoid a loss, or force a win.

It prunes nothing but transpositions, which it knows by a hash of the whole state. It keeps its own stack of states, so
the rules run exactly as they do in a game, outside any speculation.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, hash_mix, rows
from rogueboard.ecs.rng import RngState
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    SchedulerState,
    advance,
    apply_action,
    deciding_side,
    list_actions,
)
from rogueboard.ecs.snapshots import hash_words
from rogueboard.ecs.world import HashedWord, StateWord, World
from rogueboard.systems.ai.components import StopFlag
from rogueboard.systems.audit.components import (
    AVOID_LOSS,
    FORCE_WIN,
    KEEP_HOPE,
    MAX_PLY,
    TABLE_ENTRIES,
    SolvedPosition,
    SolverAction,
    SolverInfo,
    SolverState,
)
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_WIN
from rogueboard.systems.board.components import NO_WINNER, Army, Board, GameState


@inline
def has_won(w: World, side: int) -> bool:
    """Return whether the game is over, and the side has won it."""
    return SchedulerState(w).over and GameState(w).winner == side


@inline
def has_lost(w: World, side: int) -> bool:
    """Return whether another side has won, or the side is out of a game of four."""
    if SchedulerState(w).over and GameState(w).winner != NO_WINNER:
        return GameState(w).winner != side
    return Board(w).sides > 2 and Army(w, side).royals_lost > 0


@inline
def is_move_of(w: World, side: int) -> bool:
    """Return whether the pending decision counts as one of the side's moves. A duel or a further pick does not."""
    return deciding_side(w) == side and not (GameState(w).chance_node or GameState(w).sub_decision)


@inline
def favours_player(w: World) -> bool:
    """Return whether the pending decision is assumed to go the player's way.

    A proof must hold however a duel ends. One opponent plays its best, unless the question is whether any win exists.
    Three do not gang up, so a game of four is lost only if it is lost whatever anyone does.
    """
    info = SolverInfo(w)
    if GameState(w).chance_node:
        return info.aim != FORCE_WIN
    return deciding_side(w) == info.player or info.aim == KEEP_HOPE or (info.aim == AVOID_LOSS and Board(w).sides > 2)


@inline
def stack_actions(w: World, first: int) -> int:
    """Write the choices to `SolverAction` from the row `first`, and return the row after the last, or 0 if it is full.

    A duel's choices are its two results.
    """
    count = 2 if GameState(w).chance_node else list_actions(w, 0)
    ActionGen(w).count = 0
    if first + count > rows(w, SolverAction):
        return 0
    if GameState(w).chance_node:
        SolverAction(w, first).action, SolverAction(w, first + 1).action = CHANCE_WIN, CHANCE_LOSS
    else:
        copy_rows(w, SolverAction, first, ActionList, 0, count)
    return first + count


@kernel
def solve(w: World, moves: int, ply: int, first: int) -> bool:
    """Return whether the player meets `SolverInfo.aim` with so many moves of their own. It leaves the state as it was.

    The answer means nothing if the solver `gave_up`. `first` is the first free row of `SolverAction`.
    """
    info = SolverInfo(w)
    if has_lost(w, info.player):
        return False
    if SchedulerState(w).over:
        return info.aim == AVOID_LOSS or has_won(w, info.player)
    left = moves - is_move_of(w, info.player)
    if left < 0:
        return info.aim != FORCE_WIN
    key = hash_words(w, hash_mix(0, moves), 0, rows(w, HashedWord))
    entry = SolvedPosition(
        w, key & TABLE_ENTRIES - 1
    )  # The salt must not move it, or earlier work would change `nodes`.
    key ^= info.salt
    if entry.key == key:
        return entry.succeeds
    end = stack_actions(w, first) if ply < MAX_PLY else 0
    if end == 0:
        info.gave_up = True
        return False
    words, rolls, wanted = rows(w, StateWord), RngState(w).rolls, favours_player(w)
    copy_rows(w, SolverState, ply * words, StateWord, 0, words)
    succeeds = not wanted
    for row in range(first, end):
        info.nodes += 1
        info.gave_up |= info.nodes > info.budget or StopFlag(w).now
        if info.gave_up:
            return False
        apply_action(w, SolverAction(w, row).action)
        advance(w)
        rolled = RngState(w).rolls != rolls
        info.rolled |= rolled
        succeeds = not (rolled and info.distrusts_dice) and solve(w, left, ply + 1, end)
        copy_rows(w, StateWord, 0, SolverState, ply * words, words)
        if succeeds == wanted:
            info.best_move = SolverAction(w, row).action if ply == 0 else 0
            break
        info.best_move = 0
    entry.key, entry.succeeds = key, succeeds
    return succeeds
