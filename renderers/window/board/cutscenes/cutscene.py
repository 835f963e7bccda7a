"""`Cutscene`: a timeline of poses, particles, sounds and a title card, which plays over a board and changes no game."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rogueboard.renderers.palette import Colour
from rogueboard.renderers.window.animation.components import Particle, Tween, UnitSprite


class Pose(NamedTuple):
    """How far a piece is from standing on its tile: `aside` and `height` in tiles, and `angle` in radians."""

    aside: float = 0.0
    height: float = 0.0
    angle: float = 0.0
    alpha: float = 1.0


Motion = Callable[[float, int], Pose]  # Takes the progress from 0 to 1, and the direction: -1 for left or 1 for right


@dataclass(slots=True)
class Act(Tween):
    """One piece's motion. It holds its first pose before it starts, and its last one afterwards."""

    motion: Motion
    direction: int = 1
    is_pawn_until: float = 0.0  # A pretender arrives as a pawn, and is then crowned.


class Beat(NamedTuple):
    """A sound at a time, with a shake of the board whose strength is in tiles."""

    time: float
    sound: str
    shake: float = 0.0


@dataclass(slots=True)
class TitleCard(Tween):
    """A band across the board with a boss's portrait, a heading over a headline, what it says and a note."""

    portrait: str
    colour: Colour
    heading: str
    headline: str
    speech: str
    note: str = ""


@dataclass
class Cutscene:
    """A cutscene and its clock. It ends with its card."""

    card: TitleCard
    is_opening: bool = False  # Whether it fades in from the dark, and hides the threats until it ends
    acts: dict[int, Act] = field(default_factory=dict)  # By unit id
    particles: list[Particle] = field(default_factory=list)
    beats: list[Beat] = field(default_factory=list)
    now: float = 0.0
    is_ready: bool = False  # Whether its pictures have been made. The clock waits for them.

    @property
    def seconds(self) -> float:
        return self.card.start + self.card.seconds

    @property
    def is_playing(self) -> bool:
        return self.now < self.seconds

    def advance(self, seconds: float) -> list[Beat]:
        """Advance the clock, and return the beats that it passes."""
        if not (self.is_ready and self.is_playing):
            return []
        before, self.now = self.now, self.now + seconds
        return [beat for beat in self.beats if before <= beat.time < self.now]

    def skip(self) -> None:
        """Jump to the end, in silence."""
        self.now = self.seconds

    def posed(self, sprite: UnitSprite) -> UnitSprite:
        """Return the sprite as its act has it now."""
        if not (act := self.acts.get(sprite.unit.id)):
            return sprite
        pose = act.motion(act.progress(self.now), act.direction)
        unit = replace(sprite.unit, kind="pawn", marks=()) if self.now < act.is_pawn_until else sprite.unit
        return replace(sprite, unit=unit, shake=pose.aside, height=pose.height, angle=pose.angle, alpha=pose.alpha)

    def live_particles(self) -> list[Particle]:
        """Return the particles that are in the air."""
        return [each for each in self.particles if self.is_playing and 0 < each.progress(self.now) < 1]
