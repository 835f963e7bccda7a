"""A chess piece as a jointed figure, drawn from separate sprites."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.arena.rig.poses import Pose
from rogueboard.renderers.window.arena.sprites import Sprite, Surface
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.arena.view import DuelInfo, Fighter
from rogueboard.systems.looks import ENEMY_LOOKS, PIECE_LOOKS

FLASK = Sprite("fighter-flask", -12, -18, 24, 32)
_LIMB, _BOOT = Sprite("fighter-limb", -6, -7, 32, 14), Sprite("fighter-boot", -10, -12, 26, 16)
_GLOVE, _SHIELD = Sprite.centred("fighter-glove", 18), Sprite.centred("fighter-shield", 32, 48)
_LIMB_DRAWN = 20  # The length of the bone in the limb sprite
_ARM, _LEG = 13, 9.5  # The length of each of a limb's two bones
_NECK = 29  # Above the hip
_PIVOT_HEIGHT = 34  # The height that a skeleton spins about


class Outfit(NamedTuple):
    """A piece's weapon and clothing.

    `blade` is the weapon's length beyond the hand, and `rest` is the degrees added to its angle when idle.
    """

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
    """Return the key in `OUTFITS` to draw a fighter with. The fallback is the pawn."""
    return fighter.piece if fighter.piece in OUTFITS else "pawn"


def look_of(fighter: Fighter, ring: DuelInfo) -> str:
    """Return the look that the scenario has given a fighter, or an empty string."""
    return kit.look if (kit := ring.kit_of(fighter)) else ""


def head_sprite(piece: str, side: str, look: str = "") -> Sprite:
    """Return the sprite of a fighter's head, for that side. Any `look` but a usual piece's takes the head's place."""
    if own := assets.own_sprite(look):
        return Sprite(own, -30, -52, 60, 60)
    if look not in OUTFITS and look in (*ENEMY_LOOKS, *PIECE_LOOKS):
        return Sprite(assets.piece_sprite(look, side if look in PIECE_LOOKS else None), -34, -54, 68, 68)
    return Sprite(f"fighter-{piece}-head", -38, -54, 76, 68).of(side)


def rotate_point(point: Point, degrees: float, about: Point = (0, 0)) -> Point:
    """Return the offset `point`, rotated anticlockwise by `degrees`, added to `about`."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return about[0] + point[0] * cos - point[1] * sin, about[1] + point[0] * sin + point[1] * cos


@dataclass
class Skeleton:
    """A piece in one pose, ready to draw.

    `spin` rotates it backwards and `wind` lifts its cloth, both in degrees. `wash` is how much of `colour` is mixed in.
    """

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
    look: str = ""

    def place(self, point: Point) -> Point:
        """Convert a point of the pose to arena coordinates."""
        x, y = rotate_point((point[0], point[1] - _PIVOT_HEIGHT), self.spin, (0, _PIVOT_HEIGHT)) if self.spin else point
        return self.at[0] + x * self.facing * self.size, self.at[1] + y * self.size

    @property
    def tip(self) -> Point:
        """The arena position of the weapon's tip."""
        return self.place(rotate_point((OUTFITS[self.piece].blade, 0), self.pose.blade, self.pose.hand))

    def draw(self, surface: Surface) -> None:
        """Draw the parts from back to front."""
        pose, outfit = self.pose, OUTFITS[self.piece]
        neck = rotate_point((0, _NECK), -pose.lean, pose.hip)
        front, back = (
            rotate_point((direction * outfit.shoulders, _NECK - 7), -pose.lean, pose.hip) for direction in (1, -1)
        )
        if outfit.cloth:
            cloth = Sprite(f"fighter-{outfit.cloth}", -30, -6, 42, 56)
            lift = self.wind + max(0, pose.lean)
            if outfit.cloth == "scarf":
                lift += 45
            self._draw_part(surface, cloth, (neck[0] - 7, neck[1] - 2), -lift)
        for direction, foot in (-1, pose.back_foot), (1, pose.front_foot):
            hip = pose.hip[0] + 0.7 * direction * outfit.shoulders, pose.hip[1] - 2
            self._draw_limb(surface, hip, (foot[0], foot[1] + 7), _LEG, 1)
            self._draw_part(surface, _BOOT, (foot[0], foot[1] + 1), -2 * foot[1])
        self._draw_limb(surface, front, pose.hand, _ARM, -1)
        if behind := pose.blade > 100:  # A weapon raised over the shoulder must not hide the face.
            self._draw_weapon(surface)
        self._draw_part(surface, Sprite(f"fighter-{self.piece}-body", -30, -40, 60, 56), pose.hip, -pose.lean)
        self._put(surface, head_sprite(self.piece, self.side, self.look), neck, -pose.lean - pose.nod)
        if not behind:
            self._draw_weapon(surface)
        self._draw_limb(surface, back, pose.off_hand, _ARM, -1)
        if self.drinking:
            self._put(surface, FLASK, (pose.off_hand[0] + 3, pose.off_hand[1] + 6), 115)
        self._draw_part(surface, _SHIELD if outfit.shield and not self.drinking else _GLOVE, pose.off_hand)

    def _draw_weapon(self, surface: Surface) -> None:
        """Draw the weapon, and the glove that holds it."""
        weapon = Sprite(f"fighter-{OUTFITS[self.piece].weapon}", -26, -24, 110, 48)
        self._draw_part(surface, weapon, self.pose.hand, self.pose.blade)
        self._draw_part(surface, _GLOVE, self.pose.hand)

    def _draw_limb(self, surface: Surface, root: Point, end: Point, bone: float, bend: int) -> None:
        """Draw two bones from `root` to `end`, stretched if they are too short. `bend` picks the joint's side."""
        dx, dy = end[0] - root[0], end[1] - root[1]
        half = max(0.1, math.hypot(dx, dy) / 2)
        out = bend * math.sqrt(max(0, bone**2 - half**2)) / (2 * half)
        joint = root[0] + dx / 2 - dy * out, root[1] + dy / 2 + dx * out
        for start, stop in (root, joint), (joint, end):
            angle = math.degrees(math.atan2(stop[1] - start[1], stop[0] - start[0]))
            self._put(surface, _LIMB.of(self.side), start, angle, math.dist(start, stop) / _LIMB_DRAWN)

    def _draw_part(self, surface: Surface, sprite: Sprite, at: Point, angle: float = 0) -> None:
        """Draw a sprite in this side's colours."""
        self._put(surface, sprite.of(self.side), at, angle)

    def _put(self, surface: Surface, sprite: Sprite, at: Point, angle: float, stretch: float = 1) -> None:
        """Draw a sprite at a point of the pose, with the skeleton's size, spin and tint."""
        size = self.size * stretch, self.size
        colour = self.colour if self.wash else palette.WHITE
        surface.put(sprite, self.place(at), angle + self.spin, self.facing, size, colour, self.alpha, self.wash)
