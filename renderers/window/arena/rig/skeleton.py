"""A piece as a jointed figure: its parts, and how they hang together in a pose."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.rig.poses import Pose
from rogueboard.renderers.window.arena.sprites import Sprite, Surface
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.arena.view import Fighter

FLASK = Sprite("fighter-flask", -12, -18, 24, 32)
_LIMB, _BOOT = Sprite("fighter-limb", -6, -7, 32, 14), Sprite("fighter-boot", -10, -12, 26, 16)
_GLOVE, _SHIELD = Sprite.centred("fighter-glove", 18), Sprite.centred("fighter-shield", 32, 48)
_LIMB_DRAWN, _ARM, _LEG, _NECK = 20, 13, 9.5, 29
_PIVOT_HEIGHT = 34  # The height that a figure turns about


class Outfit(NamedTuple):
    """`blade` is the length of the weapon beyond the hand, and `rest` how it is turned when idle."""

    weapon: str
    blade: float
    cloth: str = ""
    shield: bool = False
    shoulders: float = 7
    rest: float = 0


OUTFITS = {
    "pawn": Outfit("sword", 56, "scarf", shield=True),
    "knight": Outfit("lance", 57, "scarf", rest=-30),
    "bishop": Outfit("staff", 48, rest=30),
    "rook": Outfit("hammer", 77, shoulders=16, rest=18),
    "queen": Outfit("rapier", 68, "cape", rest=-22),
    "king": Outfit("greatsword", 75, "cape", shield=True, shoulders=11, rest=12),
}


def piece_of(fighter: Fighter) -> str:
    return fighter.piece if fighter.piece in OUTFITS else "pawn"


def head_sprite(piece: str, side: str) -> Sprite:
    return Sprite(f"fighter-{piece}-head", -38, -54, 76, 68).of(side)


def rotate_point(point: Point, degrees: float, about: Point = (0, 0)) -> Point:
    """`point` is measured from `about`."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return about[0] + point[0] * cos - point[1] * sin, about[1] + point[0] * sin + point[1] * cos


@dataclass
class Skeleton:
    """One drawing of a piece. `spin` turns all of it backwards, and `wind` lifts its cloth; both are in degrees."""

    piece: str
    side: str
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
        """Where a point of the pose is in the arena."""
        x, y = rotate_point((point[0], point[1] - _PIVOT_HEIGHT), self.spin, (0, _PIVOT_HEIGHT)) if self.spin else point
        return self.at[0] + x * self.facing * self.size, self.at[1] + y * self.size

    @property
    def tip(self) -> Point:
        return self.place(rotate_point((OUTFITS[self.piece].blade, 0), self.pose.blade, self.pose.hand))

    def draw(self, ground: Surface) -> None:
        pose, outfit = self.pose, OUTFITS[self.piece]
        neck = rotate_point((0, _NECK), -pose.lean, pose.hip)
        front, back = (rotate_point((way * outfit.shoulders, _NECK - 7), -pose.lean, pose.hip) for way in (1, -1))
        if outfit.cloth:
            cloth = Sprite(f"fighter-{outfit.cloth}", -30, -6, 42, 56)
            self._part(
                ground,
                cloth,
                (neck[0] - 7, neck[1] - 2),
                -self.wind - max(0, pose.lean) - 45 * (outfit.cloth == "scarf"),
            )
        for way, foot in (-1, pose.back_foot), (1, pose.front_foot):
            hip = pose.hip[0] + 0.7 * way * outfit.shoulders, pose.hip[1] - 2
            self._limb(ground, hip, (foot[0], foot[1] + 7), _LEG, 1)
            self._part(ground, _BOOT, (foot[0], foot[1] + 1), -2 * foot[1])
        self._limb(ground, front, pose.hand, _ARM, -1)
        if behind := pose.blade > 100:  # Raised over the shoulder, it must not hide the face.
            self._weapon(ground)
        self._part(ground, Sprite(f"fighter-{self.piece}-body", -30, -40, 60, 56), pose.hip, -pose.lean)
        self._put(ground, head_sprite(self.piece, self.side), neck, -pose.lean - pose.nod)
        if not behind:
            self._weapon(ground)
        self._limb(ground, back, pose.off_hand, _ARM, -1)
        if self.drinking:
            self._put(ground, FLASK, (pose.off_hand[0] + 3, pose.off_hand[1] + 6), 115)
        self._part(ground, _SHIELD if outfit.shield and not self.drinking else _GLOVE, pose.off_hand)

    def _weapon(self, ground: Surface) -> None:
        weapon = Sprite(f"fighter-{OUTFITS[self.piece].weapon}", -26, -24, 110, 48)
        self._part(ground, weapon, self.pose.hand, self.pose.blade)
        self._part(ground, _GLOVE, self.pose.hand)

    def _limb(self, ground: Surface, root: Point, end: Point, bone: float, bend: int) -> None:
        """Two bones, which stretch if they must."""
        dx, dy = end[0] - root[0], end[1] - root[1]
        half = max(0.1, math.hypot(dx, dy) / 2)
        out = bend * math.sqrt(max(0, bone**2 - half**2)) / (2 * half)
        joint = root[0] + dx / 2 - dy * out, root[1] + dy / 2 + dx * out
        for start, stop in (root, joint), (joint, end):
            angle = math.degrees(math.atan2(stop[1] - start[1], stop[0] - start[0]))
            self._put(ground, _LIMB.of(self.side), start, angle, math.dist(start, stop) / _LIMB_DRAWN)

    def _part(self, ground: Surface, sprite: Sprite, at: Point, angle: float = 0) -> None:
        self._put(ground, sprite.of(self.side), at, angle)

    def _put(self, ground: Surface, sprite: Sprite, at: Point, angle: float, stretch: float = 1) -> None:
        size, colour = (self.size * stretch, self.size), self.colour if self.wash else palette.WHITE
        ground.put(sprite, self.place(at), angle + self.spin, self.facing, size, colour, self.alpha, self.wash)
