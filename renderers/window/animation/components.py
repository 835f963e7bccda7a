"""What the theatre is made of: figures, tweens, particles and cues."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.view import Telegraph, Unit

SHAKE_SECONDS, FADE_SECONDS, TOPPLE_SECONDS, BANNER_SECONDS = 0.38, 0.34, 0.55, 1.1

Easing = Callable[[float], float]


def ease_in_out(t: float) -> float:
    return t * t * (3 - 2 * t)


def ease_in(t: float) -> float:
    return t * t


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


@dataclass(slots=True)
class UnitSprite:
    """A unit as it is drawn, which lags behind the rules while a round plays out."""

    unit: Unit
    x: float
    y: float
    height: float = 0.0  # Above the floor, in tiles
    shake: float = 0.0
    angle: float = 0.0
    alpha: float = 1.0
    tint: palette.Colour = palette.WHITE
    wash: float = 0.0


@dataclass(slots=True)
class Tween:
    start: float
    seconds: float

    def progress(self, now: float) -> float:
        return min(1.0, max(0.0, (now - self.start) / self.seconds))


@dataclass(slots=True)
class MoveTween(Tween):
    origin: Point
    goal: Point
    ease: Easing = ease_in_out
    hop: float = 0.0


@dataclass(slots=True)
class Flash(Tween):
    colour: palette.Colour


@dataclass(slots=True)
class Dying(Tween):
    """Shakes red, then fades away."""


@dataclass(slots=True)
class Toppling(Tween):
    """Is thrown up by `leap` tiles, and tumbles out of sight."""

    leap: float


@dataclass(slots=True)
class Spinning(Tween):
    turns: int


@dataclass(slots=True)
class ScreenShake(Tween):
    strength: float  # In tiles


@dataclass(slots=True)
class Banner(Tween):
    moment: str
    words: str = ""  # These two stand in for the moment's own.
    picture: str = ""


@dataclass(slots=True)
class Arriving(Tween):
    pass


@dataclass(slots=True)
class Particle(Tween):
    """A picture, or with none `words`, that flies from `origin` to `goal`."""

    picture: str
    origin: Point
    goal: Point
    size: float
    colour: palette.Colour = palette.WHITE
    angle: float = 0.0
    fades: bool = True
    words: str = ""
    spin: float = 0.0


@dataclass(slots=True)
class TelegraphMarker:
    """A telegraph on show."""

    telegraph: Telegraph
    order: int
    since: float


@dataclass(slots=True, order=True)
class Cue:
    time: float
    number: int
    deed: Callable[[], object] = field(compare=False)
    vital: bool = field(default=False, compare=False)  # It happens even if the round is skipped.
