"""A fighter as a jointed figure, drawn from separate sprites. One set of poses moves every kind of body."""

import math
from dataclasses import dataclass
from itertools import product

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.rig.costumes import Costume
from rogueboard.renderers.window.arena.rig.poses import READY, Pose
from rogueboard.renderers.window.arena.sprites import Sprite, Surface
from rogueboard.renderers.window.drawing.rects import Point

FLASK = Sprite("fighter-flask", -12, -18, 24, 32)
_LIMB_DRAWN = 20  # The length of the bone in the limb sprite
_ARM, _LEG = 13, 9.5  # The length of each of a limb's two bones
_SHOULDER = 22  # Above the hip
_PIVOT_HEIGHT = 34  # The height that a skeleton spins about
_MAX_STRIDE = 13  # How far a beast's foot goes from under its hip


def rotate_point(point: Point, degrees: float, about: Point = (0, 0)) -> Point:
    """Return the offset `point`, rotated anticlockwise by `degrees`, added to `about`."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return about[0] + point[0] * cos - point[1] * sin, about[1] + point[0] * sin + point[1] * cos


@dataclass
class Skeleton:
    """A fighter in one pose, ready to draw.

    `spin` rotates it backwards and `wind` lifts its cloth, both in degrees. `wash` is how much of `colour` is mixed in.
    """

    costume: Costume
    pose: Pose
    at: Point
    facing: int = 1
    size: float = 1.0
    spin: float = 0.0
    wind: float = 0.0
    drinking: bool = False
    colour: palette.Colour = palette.WHITE
    wash: float = 0.0
    alpha: float = 1.0

    def place(self, point: Point) -> Point:
        """Convert a point of the pose to arena coordinates."""
        x, y = rotate_point((point[0], point[1] - _PIVOT_HEIGHT), self.spin, (0, _PIVOT_HEIGHT)) if self.spin else point
        return self.at[0] + x * self.facing * self.size, self.at[1] + y * self.size

    @property
    def tip(self) -> Point:
        """The arena position of the weapon's tip, or of a beast's snout."""
        outfit = self.costume.outfit
        if outfit.trunk:
            return self.place((READY.hand[0] + self._lunge + outfit.blade, 42))
        return self.place(rotate_point((outfit.blade, 0), self.pose.blade, self.pose.hand))

    @property
    def fallen(self) -> tuple[float, float]:
        """The spin with which it lies on the floor, and how far it must sink to rest there."""
        outfit = self.costume.outfit
        if not outfit.trunk:
            return 88, 19
        return (
            (180, 2 * _PIVOT_HEIGHT - outfit.trunk[1] - outfit.neck[1] - 24)
            if "head" in self.costume.parts
            else (88, 0)
        )

    @property
    def _lunge(self) -> float:
        """How far a beast has thrown itself forwards. It goes where a hand would, but draws back less."""
        ahead = self.pose.hand[0] - READY.hand[0]
        return ahead if ahead > 0 else 0.45 * ahead

    def draw(self, surface: Surface) -> None:
        """Draw the parts from back to front."""
        if trunk := self.costume.outfit.trunk:
            self._draw_beast(surface, trunk)
        else:
            self._draw_upright(surface)

    def _draw_upright(self, surface: Surface) -> None:
        """Draw a figure that has arms."""
        pose, outfit = self.pose, self.costume.outfit
        neck = rotate_point(outfit.neck, -pose.lean, pose.hip)
        front, back = (rotate_point((way * outfit.shoulders, _SHOULDER), -pose.lean, pose.hip) for way in (1, -1))
        lift = self.wind + max(0, pose.lean) + (45 if outfit.cloth == "scarf" else 0)
        self._draw_part(surface, "cloth", (neck[0] - 7, neck[1] - 2), -lift)
        for direction, foot in (-1, pose.back_foot), (1, pose.front_foot):
            self._draw_leg(surface, (pose.hip[0] + 0.7 * direction * outfit.shoulders, pose.hip[1] - 2), foot, _LEG, 1)
        self._draw_limb(surface, front, pose.hand, _ARM, -1)
        if behind := pose.blade > 100:  # A weapon raised over the shoulder must not hide the face.
            self._draw_weapon(surface)
        self._draw_part(surface, "body", pose.hip, -pose.lean)
        self._draw_part(surface, "head", neck, -pose.lean - pose.nod)
        if not behind:
            self._draw_weapon(surface)
        self._draw_limb(surface, back, pose.off_hand, _ARM, -1)
        if self.drinking:
            self._put(surface, FLASK, (pose.off_hand[0] + 3, pose.off_hand[1] + 6), 115)
        self._draw_part(surface, "shield" if outfit.shield and not self.drinking else "glove", pose.off_hand)

    def _draw_beast(self, surface: Surface, trunk: Point) -> None:
        """Draw a figure that has no arms. It crouches and stretches as the hip moves, and hops if it has no legs."""
        pose, outfit, lunge = self.pose, self.costume.outfit, self._lunge
        crouch, pitch = pose.hip[1] - READY.hip[1], -0.55 * (pose.lean - READY.lean)
        leap = 0.14 * max(0, lunge - 12)
        rise = 1.1 * crouch if outfit.legs else 0.5 * crouch + pose.front_foot[1] + pose.back_foot[1]
        hip, tall = (trunk[0] + lunge, trunk[1] + rise + leap), 1 + crouch * (0.012 if outfit.legs else 0.028)

        for is_near, (number, ahead) in product((False, True), enumerate(outfit.legs)):
            foot = pose.front_foot if (number % 2 == 0) == is_near else pose.back_foot
            root = rotate_point((ahead + (-3 if is_near else 5), -6), pitch, hip)
            stride = min(max(0.7 * foot[0], -_MAX_STRIDE), _MAX_STRIDE) + math.copysign(2 * leap, ahead)
            self._draw_leg(surface, root, (root[0] + stride, foot[1] + leap), trunk[1] / 2 - 5, -1 if ahead < 0 else 1)
        self._put(surface, self.costume.parts["body"], hip, pitch, (1 / tall, tall))
        neck, gape = rotate_point(outfit.neck, pitch, hip), min(26, 0.5 * abs(pose.hand[0] - READY.hand[0])) - 8
        self._draw_part(surface, "jaw", neck, pitch - pose.nod - gape)
        self._draw_part(surface, "head", neck, pitch - pose.nod)

    def _draw_weapon(self, surface: Surface) -> None:
        """Draw the weapon, and the glove that holds it."""
        self._draw_part(surface, "weapon", self.pose.hand, self.pose.blade)
        self._draw_part(surface, "glove", self.pose.hand)

    def _draw_leg(self, surface: Surface, hip: Point, foot: Point, bone: float, bend: int) -> None:
        """Draw a leg and its boot. A figure without boots floats."""
        if "boot" in self.costume.parts:
            self._draw_limb(surface, hip, (foot[0], foot[1] + 7), bone, bend)
            self._draw_part(surface, "boot", (foot[0], foot[1] + 1), -2 * foot[1])

    def _draw_limb(self, surface: Surface, root: Point, end: Point, bone: float, bend: int) -> None:
        """Draw two bones from `root` to `end`, stretched if they are too short. `bend` picks the joint's side."""
        dx, dy = end[0] - root[0], end[1] - root[1]
        half = max(0.1, math.hypot(dx, dy) / 2)
        out = bend * math.sqrt(max(0, bone**2 - half**2)) / (2 * half)
        joint = root[0] + dx / 2 - dy * out, root[1] + dy / 2 + dx * out
        for start, stop in (root, joint), (joint, end):
            angle = math.degrees(math.atan2(stop[1] - start[1], stop[0] - start[0]))
            self._put(surface, self.costume.parts["limb"], start, angle, (math.dist(start, stop) / _LIMB_DRAWN, 1))

    def _draw_part(self, surface: Surface, part: str, at: Point, angle: float = 0) -> None:
        """Draw a part of the costume, if it has that part."""
        if sprite := self.costume.parts.get(part):
            self._put(surface, sprite, at, angle)

    def _put(self, surface: Surface, sprite: Sprite, at: Point, angle: float, stretch: Point = (1, 1)) -> None:
        """Draw a sprite at a point of the pose, with the skeleton's size, spin and tint."""
        size = self.size * stretch[0], self.size * stretch[1]
        colour = self.colour if self.wash else palette.WHITE
        surface.put(sprite, self.place(at), angle + self.spin, self.facing, size, colour, self.alpha, self.wash)
