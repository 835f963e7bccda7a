"""The columns, hooks and endings of goals."""

from rogueboard.ecs.columns import I8, I32, Component, Flag, Static
from rogueboard.ecs.events import EVENT_CAUSES
from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World

SURVIVED = EVENT_CAUSES.declare(99, "survived")
REACHED = EVENT_CAUSES.declare(100, "reached")
SLAIN = EVENT_CAUSES.declare(101, "slain")
UNPROTECTED = EVENT_CAUSES.declare(102, "unprotected")
TOO_SLOW = EVENT_CAUSES.declare(103, "too-slow")
BARE_KING = EVENT_CAUSES.declare(45, "bare-king")

NO_TARGET = -1


class GoalRules(Static, slot=292):
    """The [goal] table. A number is 0 where its goal is not set."""

    survive: I32
    within: I32
    protected: I32  # The number of pieces to protect
    target: I8  # The kind of enemy to slay, or NO_TARGET
    slays_all: Flag  # Whether slaying every enemy wins
    needs_runner: Flag  # Whether `reach` is the only way to win


class GoalTile(Static, slot=293):
    """What each tile means to the goals."""

    is_goal: Flag
    has_runner: Flag  # At the start
    has_protected: Flag


class Runner(Component, slot=294):
    """A piece that wins by reaching the goal."""


class Protected(Component, slot=295):
    """A piece whose loss loses the game."""


class GoalDistance(Static, slot=296):
    """For each kind of piece and then each tile, the moves from there to the goal."""

    moves: I32


@hook(297)
def judge_position(w: World) -> bool:
    """End the game, and return True, if the position meets or breaks a goal."""
    return False


@hook(298)
def judge_round(w: World) -> bool:
    """End the game, and return True, if the round that has just ended was the last that a goal counts."""
    return False
