"""Runs the schedule until someone must decide.

A native call stack cannot pause, so unfinished work waits on a stack of frames in the state. That is why a game can be
copied or saved in the middle of a round.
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
    """The parts of a round, in order."""

    DECIDE = 0
    RESOLVE = 1
    JUDGE_MOVE = 2
    RESPOND = 3
    CLOSE = 4


class SchedulerState(State, slot=7, rewinds=False):
    decisions: I32
    system: I16  # The next to run
    depth: I8
    over: Flag


class Continuation(State, slot=8, rewinds=False):
    """A call to the hook in the slot `task`. If it has a `menu`, it waits for `side` to choose the last argument."""

    task: I16
    menu: I16
    side: I8
    a: I32
    b: I32


class ActionList(Scratch, slot=9):
    action: I64


class ActionGen(Scratch, slot=10):
    """The rows of Offer are a stack. A rule may borrow those from `count` on, if it puts `count` back."""

    count: I32
    noisy_only: Flag  # A search wants only the actions that take something. A menu is free to offer more.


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


@hook(SCHEDULE)
def schedule(w: World) -> None:
    """The systems of a round."""


@hook(12)
def on_world_init(w: World) -> None:
    """Fill a blank world with what every game of the scenario starts from."""


@hook(13)
def on_new_game(w: World) -> None:
    """Make the random part of the opening."""


def system(phase: Phase, priority: int = 0) -> Callable[[Callable[[World], None]], Rule[[], None]]:
    """Declare a system. Within a phase, lower priorities (0 to 999) run first."""
    return schedule.rule(phase * 1000 + priority)


def phase_of(rule: Rule[..., None]) -> Phase:
    return Phase(rule.priority // 1000)


@inline
def request_decision(w: World, side: int, menu: int, task: int, a: int, b: int) -> None:
    """Pause until `side` picks an action offered by `menu(w, a, b, side)`, then run `task(w, a, b, action)`."""
    flow = SchedulerState(w)
    if flow.depth == rows(w, Continuation):
        raise RecursionError("too much work is waiting: a chain of rules may never end")
    frame = Continuation(w, flow.depth)
    frame.task, frame.menu, frame.side, frame.a, frame.b = task, menu, side, a, b
    flow.depth += 1


@inline
def defer(w: World, task: int, a: int, b: int) -> None:
    """Have the driver run `task(w, a, b, 0)` before the next system. The last deferred runs first."""
    request_decision(w, 0, 0, task, a, b)


@inline
def should_yield(w: World) -> bool:
    """Ask between two units: if work is waiting, return at once, and the driver runs this system again after it."""
    flow = SchedulerState(w)
    if flow.depth == 0:
        return False
    flow.system = (flow.system if flow.system else count_rules(w, SCHEDULE)) - 1
    return True


@inline
def restart_round(w: World) -> None:
    """Go back to the first system, and leave the rest of the schedule out."""
    SchedulerState(w).system = 0


@inline
def push_action(w: World, action: int) -> None:
    offers = ActionGen(w)
    ActionList(w, offers.count).action = action
    offers.count += 1


@inline
def push_action_if(w: World, action: int, allowed: bool) -> None:
    """Quicker than a branch, where that would be hard to predict."""
    offers = ActionGen(w)
    ActionList(w, offers.count).action = action
    offers.count += allowed


@inline
def deciding_side(w: World) -> int:
    return Continuation(w, SchedulerState(w).depth - 1).side


@inline
def resume_continuation(w: World, action: int) -> None:
    flow = SchedulerState(w)
    flow.depth -= 1
    frame = Continuation(w, flow.depth)
    task, a, b = frame.task, frame.a, frame.b
    frame.task = frame.menu = frame.side = frame.a = frame.b = 0
    call_hook_at(w, task, a, b, action)


@inline
def run_deferred(w: World) -> bool:
    """Finish deferred work. False if the game has ended or waits for a decision."""
    flow = SchedulerState(w)
    while flow.depth > 0 and not flow.over:
        if Continuation(w, flow.depth - 1).menu:
            return False
        resume_continuation(w, 0)
    return not flow.over


@inline
def run_next_system(w: World) -> None:
    flow = SchedulerState(w)
    index = flow.system
    flow.system = index + 1 if index + 1 < count_rules(w, SCHEDULE) else 0
    run_rule(w, SCHEDULE, index)


@kernel
def advance(w: World) -> None:
    while run_deferred(w):
        run_next_system(w)


@kernel
def step_system(w: World, index: int) -> bool:
    """Run the system at `index` if it is next. Answers whether the game can go on without a decision."""
    while run_deferred(w) and SchedulerState(w).system == index:
        run_next_system(w)
    return run_deferred(w)


@kernel
def list_actions(w: World, start: int) -> int:
    """Write the decider's actions to `ActionList` from the row `start`, and answer with the row after the last."""
    ActionGen(w).count = start
    if not SchedulerState(w).over:
        frame = Continuation(w, SchedulerState(w).depth - 1)
        call_hook_at(w, frame.menu, frame.a, frame.b, frame.side)
    return ActionGen(w).count


@kernel
def apply_action(w: World, action: int) -> None:
    """Answer the open question with one of its listed actions."""
    SchedulerState(w).decisions += 1
    resume_continuation(w, action)


@kernel
def init_world(w: World) -> None:
    """Call once on a blank world, before any `reset_game`."""
    on_world_init(w)
    save_snapshot(w, INITIAL_SNAPSHOT)


@kernel
def reset_game(w: World, seed: int, game: int) -> None:
    restore_snapshot(w, INITIAL_SNAPSHOT)
    seed_game(w, seed, game)
    on_new_game(w)
