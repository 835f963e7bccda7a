"""The components of the animation world: unit sprites, tweens, the board's particle system and cues."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.view import Telegraph, Unit

SHAKE_SECONDS, FADE_SECONDS, TOPPLE_SECONDS, BANNER_SECONDS = 0.38, 0.34, 0.55, 1.1

Easing = Callable[[float], float]


def ease_in_out(t: float) -> float:
    """Return the smoothstep easing of `t`, which starts and ends slowly."""
    return t * t * (3 - 2 * t)


def ease_in(t: float) -> float:
    """Return the quadratic easing of `t`, which starts slowly."""
    return t * t


def ease_out(t: float) -> float:
    """Return the cubic easing of `t`, which ends slowly."""
    return 1 - (1 - t) ** 3


@dataclass(slots=True)
class UnitSprite:
    """A unit as it is drawn, which lags behind the game's state during an animation."""

    unit: Unit
    x: float
    y: float
    height: float = 0.0  # Above the floor, in tiles
    shake: float = 0.0  # A sideways offset, in tiles
    angle: float = 0.0  # In radians
    alpha: float = 1.0
    tint: palette.Colour = palette.WHITE
    wash: float = 0.0  # How much of `tint` is mixed in


@dataclass(slots=True)
class Tween:
    """An animation that runs for `seconds` from the time `start`."""

    start: float
    seconds: float

    def progress(self, now: float) -> float:
        """Return how much of the animation is done, from 0 to 1."""
        return min(1.0, max(0.0, (now - self.start) / self.seconds))


@dataclass(slots=True)
class MoveTween(Tween):
    """Moves a sprite from `origin` to `goal`, in an arc that is `hop` tiles high."""

    origin: Point
    goal: Point
    ease: Easing = ease_in_out
    hop: float = 0.0


@dataclass(slots=True)
class Flash(Tween):
    """Tints a sprite with a colour that fades."""

    colour: palette.Colour


@dataclass(slots=True)
class Dying(Tween):
    """Shakes a sprite in red, then fades it out and deletes it."""


@dataclass(slots=True)
class Toppling(Tween):
    """Throws a sprite up by about `leap` tiles, tumbles it out of sight and deletes it."""

    leap: float


@dataclass(slots=True)
class Spinning(Tween):
    """Rotates a sprite by whole turns."""

    turns: int


@dataclass(slots=True)
class ScreenShake(Tween):
    """Shakes the whole board."""

    strength: float  # In tiles


@dataclass(slots=True)
class Banner(Tween):
    """A band across the board that names a cheat or a spell. `moment` picks its title, icon and colour."""

    moment: str
    words: str = ""  # If set, `words` and `picture` replace the moment's title and icon.
    picture: str = ""


@dataclass(slots=True)
class Arriving(Tween):
    """Fades a sprite in as it drops onto its tile."""


@dataclass(slots=True)
class Particle(Tween):
    """A picture that flies from `origin` to `goal`. If `picture` is empty, it is the text `words`."""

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
    """A telegraph that has been showing from the time `since`. `order` is its place among the strikes."""

    telegraph: Telegraph
    order: int
    since: float


@dataclass(slots=True, order=True)
class Cue:
    """A callback that is scheduled for `time`. `number` keeps simultaneous cues in their order."""

    time: float
    number: int
    callback: Callable[[], object] = field(compare=False)
    vital: bool = field(default=False, compare=False)  # A vital cue runs even if the animation is skipped.
