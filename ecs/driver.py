"""Runs the schedule until someone must decide.

A native call stack cannot pause, so unfinished work waits on a stack of frames in the state. That is why a game can be
copied or saved in the middle of a round.
"""

from collections.abc import Callable
from enum import IntEnum

from rogueboard.ecs.chance import Chance, seed_game
from rogueboard.ecs.columns import I8, I16, I32, I64, Column, Flag, State, Workspace
from rogueboard.ecs.events import CODES, Log, Tally
from rogueboard.ecs.kernels import Rule, hook, inline, kernel
from rogueboard.ecs.primitives import count_rules, rows, run_rule, run_task
from rogueboard.ecs.snapshots import OPENING, Trials, keep, rewind
from rogueboard.ecs.world import World


class Phase(IntEnum):
    """The parts of a round, in order."""

    DECIDE = 0
    RESOLVE = 1
    JUDGE_MOVE = 2
    RESPOND = 3
    CLOSE = 4


class Flow(State, slot=7, rewinds=False):
    decisions: I32
    system: I16  # The next to run
    depth: I8
    over: Flag


class Frame(State, slot=8, rewinds=False):
    """A call to the hook in the slot `task`. If it has a `menu`, it waits for `side` to choose the last argument."""

    task: I16
    menu: I16
    side: I8
    a: I32
    b: I32


class Offer(Workspace, slot=9):
    action: I64


class Offers(Workspace, slot=10):
    """The rows of Offer are a stack. A rule may borrow those from `count` on, if it puts `count` back."""

    count: I32
    loud: Flag  # A search wants only the actions that take something. A menu is free to offer more.


COLUMNS: dict[type[Column], int] = {Flow: 1, Frame: 6, Chance: 1, Offers: 1, Log: 1, Tally: CODES * CODES, Trials: 1}
SCHEDULE = 11


@hook(SCHEDULE)
def schedule(w: World) -> None:
    """The systems of a round."""


@hook(12)
def lay_out(w: World) -> None:
    """Fill a blank world with what every game of the scenario starts from."""


@hook(13)
def set_up(w: World) -> None:
    """Make the random part of the opening."""


def system(phase: Phase, priority: int = 0) -> Callable[[Callable[[World], None]], Rule[[], None]]:
    """Declare a system. Within a phase, lower priorities (0 to 999) run first."""
    return schedule.rule(phase * 1000 + priority)


def phase_of(rule: Rule[..., None]) -> Phase:
    return Phase(rule.priority // 1000)


@inline
def ask(w: World, side: int, menu: int, task: int, a: int, b: int) -> None:
    """Pause until `side` picks an action offered by `menu(w, a, b, side)`, then run `task(w, a, b, action)`."""
    flow = Flow(w)
    if flow.depth == rows(w, Frame):
        raise RecursionError("too much work is waiting: a chain of rules may never end")
    frame = Frame(w, flow.depth)
    frame.task, frame.menu, frame.side, frame.a, frame.b = task, menu, side, a, b
    flow.depth += 1


@inline
def defer(w: World, task: int, a: int, b: int) -> None:
    """Have the driver run `task(w, a, b, 0)` before the next system. The last deferred runs first."""
    ask(w, 0, 0, task, a, b)


@inline
def yields(w: World) -> bool:
    """Ask between two units: if work is waiting, return at once, and the driver runs this system again after it."""
    flow = Flow(w)
    if flow.depth == 0:
        return False
    flow.system = (flow.system if flow.system else count_rules(w, SCHEDULE)) - 1
    return True


@inline
def restart_round(w: World) -> None:
    """Go back to the first system, and leave the rest of the schedule out."""
    Flow(w).system = 0


@inline
def offer(w: World, action: int) -> None:
    offers = Offers(w)
    Offer(w, offers.count).action = action
    offers.count += 1


@inline
def offer_if(w: World, action: int, allowed: bool) -> None:
    """Quicker than a branch, where that would be hard to predict."""
    offers = Offers(w)
    Offer(w, offers.count).action = action
    offers.count += allowed


@inline
def decider(w: World) -> int:
    return Frame(w, Flow(w).depth - 1).side


@inline
def run_top_frame(w: World, action: int) -> None:
    flow = Flow(w)
    flow.depth -= 1
    frame = Frame(w, flow.depth)
    task, a, b = frame.task, frame.a, frame.b
    frame.task = frame.menu = frame.side = frame.a = frame.b = 0
    run_task(w, task, a, b, action)


@inline
def ready(w: World) -> bool:
    """Finish deferred work. False if the game has ended or waits for a decision."""
    flow = Flow(w)
    while flow.depth > 0 and not flow.over:
        if Frame(w, flow.depth - 1).menu:
            return False
        run_top_frame(w, 0)
    return not flow.over


@inline
def run_next_system(w: World) -> None:
    flow = Flow(w)
    index = flow.system
    flow.system = index + 1 if index + 1 < count_rules(w, SCHEDULE) else 0
    run_rule(w, SCHEDULE, index)


@kernel
def advance(w: World) -> None:
    while ready(w):
        run_next_system(w)


@kernel
def take_turn(w: World, index: int) -> bool:
    """Run the system at `index` if it is next. Answers whether the game can go on without a decision."""
    while ready(w) and Flow(w).system == index:
        run_next_system(w)
    return ready(w)


@kernel
def list_actions(w: World, start: int) -> int:
    """Write the decider's actions to `Offer` from the row `start`, and answer with the row after the last."""
    Offers(w).count = start
    if not Flow(w).over:
        frame = Frame(w, Flow(w).depth - 1)
        run_task(w, frame.menu, frame.a, frame.b, frame.side)
    return Offers(w).count


@kernel
def decide(w: World, action: int) -> None:
    """Answer the open question with one of its listed actions."""
    Flow(w).decisions += 1
    run_top_frame(w, action)


@kernel
def prepare(w: World) -> None:
    """Call once on a blank world, before any `begin`."""
    lay_out(w)
    keep(w, OPENING)


@kernel
def begin(w: World, seed: int, game: int) -> None:
    rewind(w, OPENING)
    seed_game(w, seed, game)
    set_up(w)
