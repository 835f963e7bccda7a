"""How a boss's army arrives and is routed, by the names that `boss.entrance` and `boss.defeat` take."""

import math
from collections.abc import Callable
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.animation.components import ease_in, ease_out
from rogueboard.renderers.window.board.cutscenes.cutscene import Motion, Pose
from rogueboard.scenarios.view import Unit

_CONFETTI = palette.GOLD, palette.ROSE, palette.STEEL, palette.GREEN


class Routine(NamedTuple):
    """What an army does. Pieces that `order` ranks alike move together, each for `seconds`."""

    motion: Motion
    seconds: float
    order: Callable[[Unit, float], float]  # Takes a piece and its distance from its king
    sound: str  # For each group of pieces
    particle: str
    colours: tuple[palette.Colour, ...] = (palette.PAPER,)
    shake: float = 0.0  # For each group, in tiles


def _march(t: float, direction: int) -> Pose:
    return Pose(0, 1.5 * (1 - t), 0.12 * math.sin(4 * math.pi * t), min(1, 4 * t))


def _gallop(t: float, direction: int) -> Pose:
    stride = math.sin(3 * math.pi * t)
    return Pose(3 * direction * (1 - t), 0.55 * abs(stride), 0.25 * direction * stride, min(1, 5 * t))


def _sail(t: float, direction: int) -> Pose:
    swell = math.sin(4 * math.pi * t) * (1 - t)
    return Pose(6 * (1 - ease_out(t)), 0.22 * swell, 0.35 * swell, min(1, 5 * t))


def _tumble(t: float, direction: int) -> Pose:
    fall, bounce = min(1, t / 0.7), max(0, (t - 0.7) / 0.3)
    height = 3 * (1 - ease_in(fall)) + bounce * (1 - bounce)
    return Pose(0, height, direction * math.tau * (1 - fall), min(1, 5 * t))


def _descend(t: float, direction: int) -> Pose:
    return Pose(0, 1.2 * (1 - ease_out(t)), 0, min(1, 2 * t))


def _topple(t: float, direction: int) -> Pose:
    return fall_over(min(1, 1.6 * t), direction)._replace(alpha=min(1, 3 * (1 - t)))


def _fling(t: float, direction: int) -> Pose:
    return Pose(2.2 * direction * t, t * (5 - 8 * t), 8 * direction * t, 1 - t**3)


def _sink(t: float, direction: int) -> Pose:
    return Pose(0.06 * math.sin(12 * t), -0.45 * ease_in(t), 0.9 * direction * t, 1 - ease_in(t))


def _vanish(t: float, direction: int) -> Pose:
    return Pose(0, 0.6 * ease_out(t), direction * math.tau * ease_in(t), 1 - t**4)


def _shatter(t: float, direction: int) -> Pose:
    return Pose(3.5 * direction * ease_out(t), 1.6 * t * (1 - t), 3 * direction * t, 1 - ease_in(t))


def fall_over(t: float, direction: int) -> Pose:
    """Return the pose of a piece that trembles, and then falls on its side."""
    fall = ease_in(max(0, t - 0.6) / 0.4)
    tremble = 0.05 * math.sin(60 * t) if t < 0.6 else 0
    return Pose(tremble + 0.08 * direction * fall, -0.14 * fall, direction * math.pi / 2 * fall)


def cheer(t: float, direction: int) -> Pose:
    """Return the pose of a piece that jumps for joy."""
    return Pose(0, 0.3 * abs(math.sin(4 * math.pi * t)), 0.1 * direction * math.sin(4 * math.pi * t))


ENTRANCES = {
    "march": Routine(_march, 0.9, lambda unit, _: unit.y, "step", "dust"),
    "gallop": Routine(_gallop, 0.8, lambda unit, far: -99 if unit.kind == "knight" else round(far), "gallop", "dust"),
    "sail": Routine(_sail, 1.6, lambda unit, _: unit.x, "roll", "bubble", (palette.STEEL,)),
    "tumble": Routine(_tumble, 0.7, lambda unit, _: unit.y + unit.x % 2 / 2, "smash", "star", _CONFETTI, 0.04),
    "descend": Routine(_descend, 1.0, lambda _, far: -round(far), "bump", "spark", (palette.GOLD,)),
}
DEFEATS = {
    "topple": Routine(_topple, 0.9, lambda _, far: round(far), "bump", "dust"),
    "tantrum": Routine(_fling, 0.9, lambda unit, _: unit.id % 4, "rumble", "dust", shake=0.16),
    "sink": Routine(_sink, 1.3, lambda unit, _: unit.x, "roll", "bubble", (palette.WHITE, palette.STEEL), 0.03),
    "vanish": Routine(_vanish, 0.45, lambda unit, _: unit.id % 7, "warp", "star", _CONFETTI),
    "shatter": Routine(_shatter, 0.8, lambda _, far: round(far), "blast", "spark", (palette.GOLD, palette.PAPER), 0.1),
}
