"""A duel's cosmetic effects: its particle system and floating text."""

import math
import random
from dataclasses import dataclass

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Point

BURST, RING, GLOW = Sprite.centred("fx-burst", 90), Sprite.centred("fx-ring", 120), Sprite.centred("glow", 64)
SPARK, DUST, STAR = Sprite.centred("spark", 40), Sprite.centred("dust", 32), Sprite.centred("star", 16)
DROP, GUARD = Sprite.centred("fx-drop", 20), Sprite.centred("fx-guard", 40, 110)
ARC, STREAK = Sprite.centred("fx-arc", 110), Sprite.centred("fx-streak", 110, 40)
SHOTS = {"flame": Sprite("fx-flame", -54, -25, 76, 50), "dart": Sprite("fx-dart", -54, -25, 76, 50)}
STONEWALL = Sprite("fx-stonewall", -36, -106, 72, 112)
SPRITES = BURST, RING, GLOW, SPARK, DUST, STAR, DROP, GUARD, ARC, STREAK, STONEWALL, *SHOTS.values()

TEXT_SIZE = 22
_TEXT_SECONDS = 0.8


@dataclass
class Particle:
    """A sprite that moves, scales and fades for `seconds`.

    `size` is the scale at the start and at the end, and `weight` is the gravity. With no `angle`, the sprite points
    along its velocity.
    """

    sprite: Sprite
    at: Point
    colour: palette.Colour
    seconds: float
    size: Point = (1, 1)
    speed: Point = (0, 0)
    weight: float = 0
    angle: float | None = None
    facing: int = 1
    age: float = 0


@dataclass
class FloatingText:
    """A damage number or a word that rises and fades."""

    words: str
    at: Point
    colour: palette.Colour
    age: float = 0


class Effects:
    """The live particles and floating texts of one duel, in arena coordinates."""

    def __init__(self) -> None:
        self.particles: list[Particle] = []
        self.words: list[FloatingText] = []

    def flare(self, sprite: Sprite, at: Point, colour: palette.Colour, seconds: float, size: Point) -> None:
        """Add one stationary particle that scales from `size[0]` to `size[1]`."""
        self.particles.append(Particle(sprite, at, colour, seconds, size, angle=random.uniform(-20, 20)))

    def spray(
        self, sprite: Sprite, at: Point, colour: palette.Colour, count: int, direction: int = 0, weight: float = 0
    ) -> None:
        """Emit `count` particles: to the left or right if `direction` is -1 or 1, and all round if it is 0."""
        for _ in range(count):
            angle = random.uniform(-0.4, 1.1) if direction else random.uniform(0, math.tau)
            velocity, size = random.uniform(160, 420), random.uniform(0.5, 1)
            speed = (direction or 1) * velocity * math.cos(angle), velocity * math.sin(angle)
            self.particles.append(Particle(sprite, at, colour, random.uniform(0.22, 0.42), (size, 0.3), speed, weight))

    def puff(self, at: Point) -> None:
        """Emit dust to both sides of a fighter's feet."""
        for direction in -1, 1:
            spot = at[0] + 14 * direction, at[1] + 6
            self.particles.append(Particle(DUST, spot, (214, 204, 220), 0.3, (0.5, 0.9), (90 * direction, 22), angle=0))

    def say(self, words: str, at: Point, colour: palette.Colour) -> None:
        """Add a floating text, pushing up any that it would cover. It replaces an equal word, but not a number."""
        self.words = [text for text in self.words if text.words != words or words.isdigit()]
        for text in self.words:
            if abs(text.at[0] - at[0]) < 70 and text.age < 0.45:
                text.at = text.at[0], text.at[1] + 18
        self.words.append(FloatingText(words, at, colour))

    def update(self, seconds: float) -> None:
        """Advance every effect and drop those that have expired."""
        for particle in self.particles:
            particle.age += seconds
            particle.speed = particle.speed[0], particle.speed[1] - particle.weight * seconds
            particle.at = (
                particle.at[0] + particle.speed[0] * seconds,
                max(0, particle.at[1] + particle.speed[1] * seconds),
            )
        for text in self.words:
            text.age += seconds
        self.particles = [particle for particle in self.particles if particle.age < particle.seconds]
        self.words = [text for text in self.words if text.age < _TEXT_SECONDS]

    def draw(self, viewport: Viewport) -> None:
        """Draw the effects. With reduced motion, the particles are left out."""
        reduced_motion = viewport.canvas.reduced_motion
        if not reduced_motion:
            for particle in self.particles:
                progress = particle.age / particle.seconds
                size = particle.size[0] + (particle.size[1] - particle.size[0]) * (1 - (1 - progress) ** 2)
                angle = (
                    math.degrees(math.atan2(particle.speed[1], particle.speed[0]))
                    if particle.angle is None
                    else particle.angle
                )
                viewport.put(
                    particle.sprite,
                    particle.at,
                    angle,
                    particle.facing,
                    size=(size, size),
                    colour=particle.colour,
                    alpha=min(1, 2 - 2 * progress),
                )
        for text in self.words:
            progress = text.age / _TEXT_SECONDS
            x, y = viewport.point(text.at[0], text.at[1] + 30 * (1 if reduced_motion else math.sqrt(progress)))
            at = min(max(x, 90), viewport.canvas.whole.width - 90), y
            draw_outlined_text(viewport.canvas, text.words, at, TEXT_SIZE, text.colour, min(1, 4 - 4 * progress))
