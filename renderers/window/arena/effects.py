"""Sparks, dust and words that fly off a fight. None of it touches the rules."""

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
    """`size` runs from the first of its pair to the second. With no `angle`, it points the way that it flies."""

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
    words: str
    at: Point
    colour: palette.Colour
    age: float = 0


class Effects:
    def __init__(self) -> None:
        self.particles: list[Particle] = []
        self.words: list[FloatingText] = []

    def flare(self, sprite: Sprite, at: Point, colour: palette.Colour, seconds: float, size: Point) -> None:
        self.particles.append(Particle(sprite, at, colour, seconds, size, angle=random.uniform(-20, 20)))

    def spray(
        self, sprite: Sprite, at: Point, colour: palette.Colour, count: int, way: int = 0, weight: float = 0
    ) -> None:
        """Towards the left or right if `way` is -1 or 1, and otherwise all round."""
        for _ in range(count):
            angle = random.uniform(-0.4, 1.1) if way else random.uniform(0, math.tau)
            pace, size = random.uniform(160, 420), random.uniform(0.5, 1)
            speed = (way or 1) * pace * math.cos(angle), pace * math.sin(angle)
            self.particles.append(Particle(sprite, at, colour, random.uniform(0.22, 0.42), (size, 0.3), speed, weight))

    def puff(self, at: Point) -> None:
        for way in -1, 1:
            spot = at[0] + 14 * way, at[1] + 6
            self.particles.append(Particle(DUST, spot, (214, 204, 220), 0.3, (0.5, 0.9), (90 * way, 22), angle=0))

    def say(self, words: str, at: Point, colour: palette.Colour) -> None:
        """It pushes up any that it would cover."""
        self.words = [word for word in self.words if word.words != words or words.isdigit()]
        for word in self.words:
            if abs(word.at[0] - at[0]) < 70 and word.age < 0.45:
                word.at = word.at[0], word.at[1] + 18
        self.words.append(FloatingText(words, at, colour))

    def update(self, seconds: float) -> None:
        for mote in self.particles:
            mote.age += seconds
            mote.speed = mote.speed[0], mote.speed[1] - mote.weight * seconds
            mote.at = mote.at[0] + mote.speed[0] * seconds, max(0, mote.at[1] + mote.speed[1] * seconds)
        for word in self.words:
            word.age += seconds
        self.particles = [mote for mote in self.particles if mote.age < mote.seconds]
        self.words = [word for word in self.words if word.age < _TEXT_SECONDS]

    def draw(self, ground: Viewport) -> None:
        calm = ground.canvas.reduced_motion
        for mote in [] if calm else self.particles:
            done = mote.age / mote.seconds
            size = mote.size[0] + (mote.size[1] - mote.size[0]) * (1 - (1 - done) ** 2)
            angle = math.degrees(math.atan2(mote.speed[1], mote.speed[0])) if mote.angle is None else mote.angle
            ground.put(mote.sprite, mote.at, angle, mote.facing, (size, size), mote.colour, min(1, 2 - 2 * done))
        for word in self.words:
            done = word.age / _TEXT_SECONDS
            x, y = ground.point(word.at[0], word.at[1] + 30 * (1 if calm else math.sqrt(done)))
            at = min(max(x, 90), ground.canvas.whole.width - 90), y
            draw_outlined_text(ground.canvas, word.words, at, TEXT_SIZE, word.colour, min(1, 4 - 4 * done))
