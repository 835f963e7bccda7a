"""Times bots, ticks and systems with the processor's cycle counter, without leaving compiled code."""

from rogueboard.ecs.kernels import hot_kernel, inline, kernel
from rogueboard.ecs.primitives import count_rules, cycle_counter, hash_mix
from rogueboard.ecs.scheduler import (
    SCHEDULE,
    SchedulerState,
    advance,
    apply_action,
    deciding_side,
    reset_game,
    run_deferred,
    run_next_system,
)
from rogueboard.ecs.snapshots import digest
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import MoveTiming, SystemTiming
from rogueboard.systems.ai.selfplay import seated_bot_action
from rogueboard.systems.board.components import GameState

MAX_EMPTY_GAMES = 1000


class NothingToTime(Exception):
    """Game after game has ended before its first move."""


@kernel
def find_open_game(w: World, seed: int, game: int) -> int:
    """Start the next game for as long as the present one is over, and return the number of the one that is open."""
    for _ in range(MAX_EMPTY_GAMES):
        if not SchedulerState(w).over:
            return game
        game += 1
        reset_game(w, seed, game)
        advance(w)
    raise NothingToTime("every game ends before its first move, so there is nothing to time")


@inline
def time_move(w: World, row: int, action: int) -> None:
    """Play the action, and fill all of that row of `MoveTiming` but its `thinking`."""
    timing = MoveTiming(w, row)
    timing.side, timing.action = deciding_side(w), action
    apply_action(w, action)
    start = cycle_counter()
    advance(w)
    timing.tick = cycle_counter() - start
    timing.digest = hash_mix(digest(w) if SchedulerState(w).over else GameState(w).key, action)


@hot_kernel
def time_given_move(w: World, row: int, action: int) -> None:
    """Run `time_move` on an action that was chosen in Python."""
    time_move(w, row, action)


@hot_kernel
def time_ticks(w: World, seed: int, game: int, moves: int) -> int:
    """Let the bots play so many moves, writing a `MoveTiming` for each. Return the number of the game reached."""
    for row in range(moves):
        game = find_open_game(w, seed, game)
        start = cycle_counter()
        action = seated_bot_action(w)
        MoveTiming(w, row).thinking = cycle_counter() - start
        time_move(w, row, action)
    return game


@inline
def add_system_time(w: World, row: int, start: int) -> None:
    """Add one run, and the cycles since `start`, to a row of `SystemTiming`."""
    counts = cycle_counter() - start
    SystemTiming(w, row).counts += counts
    SystemTiming(w, row).runs += 1


@hot_kernel
def time_systems(w: World, seed: int, game: int, moves: int) -> None:
    """Play the first moves of `MoveTiming` again from their start, adding each system's time to `SystemTiming`."""
    for row in range(moves):
        game = find_open_game(w, seed, game)
        apply_action(w, MoveTiming(w, row).action)
        while run_deferred(w):
            index, start = SchedulerState(w).system, cycle_counter()
            run_next_system(w)
            add_system_time(w, index, start)
        add_system_time(w, count_rules(w, SCHEDULE), cycle_counter())


@kernel
def read_cycle_counter(w: World) -> int:
    """Return the CPU's cycle counter to a caller in Python."""
    return cycle_counter()
