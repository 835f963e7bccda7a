"""The system scheduler, which runs the schedule of systems until a side must decide.

A native call stack cannot pause, so unfinished work waits on a stack of continuations in the state. That is why a game
can be copied or saved in the middle of a round.
"""

from collections.abc import Callable
from enum import IntEnum

from rogueboard.ecs.columns import I8, I16, I32, I64, Column, Flag, Scratch, State
from rogueboard.ecs.events import MAX_CODES, EventCount, EventLog
from rogueboard.ecs.kernels import Rule, hook, inline, kernel
from rogueboard.ecs.primitives import call_hook_at, count_rules, rows, run_rule
from rogueboard.ecs.rng import RngState, seed_game
from rogueboard.ecs.snapshots import INITIAL_SNAPSHOT, Speculation, restore_snapshot, save_snapshot
from rogueboard.ecs.world import World


class Phase(IntEnum):
    """The phases of a round, in the order in which their systems run."""

    DECIDE = 0
    RESOLVE = 1
    JUDGE_MOVE = 2
    RESPOND = 3
    CLOSE = 4


class SchedulerState(State, slot=7, rewinds=False):
    """Where the game is in its schedule."""

    decisions: I32  # The actions applied so far
    system: I16  # The index of the next system to run
    depth: I8  # The number of pending continuations
    over: Flag


class Continuation(State, slot=8, rewinds=False):
    """A pending call to the hook in the slot `task`. With a `menu`, it waits for `side` to choose the last argument."""

    task: I16
    menu: I16
    side: I8
    a: I32
    b: I32


class ActionList(Scratch, slot=9):
    """A stack of generated actions."""

    action: I64


class ActionGen(Scratch, slot=10):
    """The top of the `ActionList` stack. A rule may use the rows from `count` on, if it restores `count`."""

    count: I32
    noisy_only: Flag  # Set when a search needs only captures and promotions. A menu may still list more.
    may_defer: Flag  # Set by `count_actions`. A rule that reads other rules' rows must clear it before they run.
    deferred: I8  # How many groups of rows a menu has counted and left to `write_deferred`


class Unrolled(Scratch, slot=590):
    """Marks a world whose rounds are short and many, as a duel's frames are. Only its presence is used.

    Its specialized code has the schedule and each loop over a few rows unrolled, and the systems inlined.
    """

    unused: I8


CORE_COLUMNS: dict[type[Column], int] = {
    SchedulerState: 1,
    Continuation: 6,
    RngState: 1,
    ActionGen: 1,
    EventLog: 1,
    EventCount: MAX_CODES * MAX_CODES,
    Speculation: 1,
}
SCHEDULE = 11
UNROLLED_SYSTEMS = 16


@hook(SCHEDULE)
def schedule(w: World) -> None:
    """Run the systems of a round. Each system is a rule of this hook."""


@hook(12)
def on_world_init(w: World) -> None:
    """Fill a blank world with what every game of the scenario starts from."""


@hook(13)
def on_new_game(w: World) -> None:
    """Set up the random part of the starting position."""


@hook(18)
def write_deferred(w: World, row: int) -> None:
    """Write that row of `ActionList`, if it is among those that were only counted."""


def system(phase: Phase, priority: int = 0) -> Callable[[Callable[[World], None]], Rule[[], None]]:
    """Declare a system. Within a phase, lower priorities (0 to 999) run first."""
    return schedule.rule(phase * 1000 + priority)


def phase_of(rule: Rule[..., None]) -> Phase:
    """Return the phase in which a system runs."""
    return Phase(rule.priority // 1000)


@inline
def request_decision(w: World, side: int, menu: int, task: int, a: int, b: int) -> None:
    """Pause until `side` picks an action listed by `menu(w, a, b, side)`, then run `task(w, a, b, action)`."""
    scheduler = SchedulerState(w)
    if scheduler.depth == rows(w, Continuation):
        raise RecursionError("too much work is waiting: a chain of rules may never end")
    continuation = Continuation(w, scheduler.depth)
    continuation.task, continuation.menu, continuation.side, continuation.a, continuation.b = task, menu, side, a, b
    scheduler.depth += 1


@inline
def defer(w: World, task: int, a: int, b: int) -> None:
    """Have the scheduler run `task(w, a, b, 0)` before the next system. The last deferred runs first."""
    request_decision(w, 0, 0, task, a, b)


@inline
def should_yield(w: World) -> bool:
    """Return whether work is pending, and if so have the current system run again after that work.

    A system calls this between two units, and returns at once if it is true.
    """
    scheduler = SchedulerState(w)
    if scheduler.depth == 0:
        return False
    scheduler.system = (scheduler.system if scheduler.system else count_rules(w, SCHEDULE)) - 1
    return True


@inline
def restart_round(w: World) -> None:
    """Go back to the first system, skipping the rest of the schedule."""
    SchedulerState(w).system = 0


@inline
def push_action(w: World, action: int) -> None:
    """Add an action to `ActionList`."""
    generator = ActionGen(w)
    ActionList(w, generator.count).action = action
    generator.count += 1


@inline
def push_action_if(w: World, action: int, allowed: bool) -> None:
    """Add the action if it is allowed. This is deliberately branch-free, for conditions that are hard to predict."""
    generator = ActionGen(w)
    ActionList(w, generator.count).action = action
    generator.count += allowed


@inline
def deciding_side(w: World) -> int:
    """Return the side whose decision the game waits for."""
    return Continuation(w, SchedulerState(w).depth - 1).side


@inline
def resume_continuation(w: World, action: int) -> None:
    """Pop the top continuation and run its task. Its row is cleared, so that it leaves no trace in the digest."""
    scheduler = SchedulerState(w)
    scheduler.depth -= 1
    continuation = Continuation(w, scheduler.depth)
    task, a, b = continuation.task, continuation.a, continuation.b
    continuation.task = continuation.menu = continuation.side = continuation.a = continuation.b = 0
    call_hook_at(w, task, a, b, action)


@inline
def run_deferred(w: World) -> bool:
    """Run the deferred tasks. Return False if the game has ended or waits for a decision."""
    scheduler = SchedulerState(w)
    while scheduler.depth > 0 and not scheduler.over:
        if Continuation(w, scheduler.depth - 1).menu:
            return False
        resume_continuation(w, 0)
    return not scheduler.over


@inline
def run_next_system(w: World) -> None:
    """Run the next system of the schedule. After the last one, the schedule starts over."""
    scheduler = SchedulerState(w)
    index = scheduler.system
    scheduler.system = index + 1 if index + 1 < count_rules(w, SCHEDULE) else 0
    run_rule(w, SCHEDULE, index)


@inline
def run_if_next(w: World, index: int) -> bool:
    """Run the system at `index` if it is next. Return False if that leaves work pending, or ends the game."""
    scheduler, count = SchedulerState(w), count_rules(w, SCHEDULE)
    if index >= count or scheduler.system != index:
        return True
    scheduler.system = index + 1 if index + 1 < count else 0
    run_rule(w, SCHEDULE, index)
    return scheduler.depth == 0 and not scheduler.over


@inline
def run_four(w: World, first: int) -> bool:
    """Do as `run_if_next` does for four systems, until it returns False."""
    if not (run_if_next(w, first) and run_if_next(w, first + 1)):
        return False
    return run_if_next(w, first + 2) and run_if_next(w, first + 3)


@kernel
def run_unrolled(w: World) -> bool:
    """Do as `run_if_next` does for the first UNROLLED_SYSTEMS. It is written out, since LLVM will not unroll it."""
    return run_four(w, 0) and run_four(w, 4) and run_four(w, 8) and run_four(w, 12)


@kernel
def advance(w: World) -> None:
    """Run systems until the game ends or waits for a decision."""
    while run_deferred(w):
        if rows(w, Unrolled) and SchedulerState(w).system < UNROLLED_SYSTEMS:
            run_unrolled(w)
        else:
            run_next_system(w)


@kernel
def step_system(w: World, index: int) -> bool:
    """Run the system at `index` if it is next. Return whether the game can go on without a decision."""
    while run_deferred(w) and SchedulerState(w).system == index:
        run_next_system(w)
    return run_deferred(w)


@kernel
def list_actions(w: World, start: int) -> int:
    """Write the deciding side's actions to `ActionList` from the row `start`. Return the row after the last."""
    ActionGen(w).count = start
    if not SchedulerState(w).over:
        continuation = Continuation(w, SchedulerState(w).depth - 1)
        call_hook_at(w, continuation.menu, continuation.a, continuation.b, continuation.side)
    return ActionGen(w).count


@inline
def count_actions(w: World, start: int) -> int:
    """Do `list_actions`, but let the menu leave rows unwritten. Read a row with `counted_action`."""
    ActionGen(w).may_defer, ActionGen(w).deferred = True, 0
    end = list_actions(w, start)
    ActionGen(w).may_defer = False
    return end


@inline
def counted_action(w: World, row: int) -> int:
    """Return the action in a row that the last `count_actions` counted."""
    write_deferred(w, row)
    return ActionList(w, row).action


@kernel
def apply_action(w: World, action: int) -> None:
    """Make the pending decision with one of its listed actions. Call `advance` next."""
    SchedulerState(w).decisions += 1
    resume_continuation(w, action)


@kernel
def init_world(w: World) -> None:
    """Fill a blank world and save its initial snapshot. Call it once, before any `reset_game`."""
    on_world_init(w)
    save_snapshot(w, INITIAL_SNAPSHOT)


@kernel
def reset_game(w: World, seed: int, game: int) -> None:
    """Restore the initial state and set up the game of that number under that seed."""
    restore_snapshot(w, INITIAL_SNAPSHOT)
    seed_game(w, seed, game)
    on_new_game(w)
