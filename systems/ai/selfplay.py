"""Plays whole games between bots (self-play), without leaving compiled code."""

from rogueboard.ecs.kernels import hot_kernel, inline, kernel
from rogueboard.ecs.primitives import hash_mix, rows
from rogueboard.ecs.scheduler import (
    SchedulerState,
    advance,
    apply_action,
    deciding_side,
    reset_game,
)
from rogueboard.ecs.snapshots import hash_words
from rogueboard.ecs.world import HashedWord, World
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import GameResult, Seat, StopFlag
from rogueboard.systems.ai.game_stats import LeadTracker, update_game_stats
from rogueboard.systems.board.batch_stats import GameRecorder, finish_record
from rogueboard.systems.board.components import BLACK, WHITE, Army, GameState


@inline
def seated_bot_action(w: World) -> int:
    """Return the action that the deciding side's bot chooses."""
    return choose_action(w, Seat(w, deciding_side(w)).bot)


@kernel
def begin_game(w: World, seed: int, game: int) -> None:
    """Reset the world to a new game, run it to its first decision, and start its statistics."""
    reset_game(w, seed, game)
    advance(w)
    if rows(w, GameRecorder):
        GameRecorder(w).moves = GameState(w).key
    if rows(w, LeadTracker):
        update_game_stats(w, True, False)


@inline
def step_game(w: World, action: int) -> None:
    """Apply the action, run the game to its next decision, and update its statistics."""
    apply_action(w, action)
    advance(w)
    if rows(w, GameRecorder):
        GameRecorder(w).moves = hash_mix(GameRecorder(w).moves, action)
    if rows(w, LeadTracker):
        update_game_stats(w, False, SchedulerState(w).over)


@kernel
def step_game_kernel(w: World, action: int) -> None:
    """Run `step_game` compiled, for callers in Python."""
    step_game(w, action)


@kernel
def record_result(w: World, row: int) -> None:
    """Write the finished game to a row of `GameResult`."""
    result, state = GameResult(w, row), GameState(w)
    # One pass over the state gives both the hash of the position and, carried on to the end, the digest.
    words = GameRecorder(w).position_words if rows(w, GameRecorder) else 0
    position = hash_words(w, 0, 0, words)
    result.digest = hash_words(w, position, words, rows(w, HashedWord))
    if rows(w, GameRecorder):
        finish_record(w, row, hash_mix(position, GameRecorder(w).moves))
    result.winner, result.reason = state.winner, state.reason
    result.turns, result.steps = state.turn, SchedulerState(w).decisions
    result.pieces_lost, result.enemies_killed = Army(w, WHITE).lost, Army(w, BLACK).lost
    if rows(w, LeadTracker):
        result.margin, result.lead_changes = LeadTracker(w).margin, min(LeadTracker(w).changes, 0x7FFF)


@hot_kernel
def play_games(w: World, seed: int, first: int, count: int) -> bool:
    """Play `count` games from the number `first`, writing a `GameResult` for each. Return False if it was stopped."""
    for row in range(count):
        begin_game(w, seed, first + row)
        while not SchedulerState(w).over:
            action = seated_bot_action(w)
            if StopFlag(w).now:
                return False
            step_game(w, action)
        record_result(w, row)
    return True
