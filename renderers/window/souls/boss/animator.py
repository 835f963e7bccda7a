"""One body of a boss: a drawing that leans and stretches, and a weapon in a floating hand."""

import math
import random

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.rig.skeleton import rotate_point
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.souls.boss.poses import BossPose, boss_pose
from rogueboard.renderers.window.souls.boss.skins import BLADE_LENGTH, BODY_UNITS, BOSS_SKINS, skin_key
from rogueboard.scenarios.arena.view import Box, Fighter, Move

FADE_SECONDS = 1.3  # Seconds that a beaten body takes to go

_GREAVE, _IRIS = Sprite("souls-greave", -22, -44, 48, 48), Sprite.centred("souls-iris", 36)
_EASING, _STRIDE, _SLICES = 30, 110, 9


class BossAnimator:
    def __init__(self, look: str, phase: int, fighter: Fighter) -> None:
        self.key, self.fighter = skin_key(look), fighter
        self.look = BOSS_SKINS[self.key]
        self.phase_skin = self.look.phase_skin(phase)
        self.stance = BossPose(blade=self.look.rest)
        self.gaze = 0.0  # Degrees up from ahead, to whoever it is watching
        self._clock, self._fallen = 1.7 * fighter.id, 0.0

    @classmethod
    def posed(cls, look: str, phase: int = 1, clock: float = 0) -> "BossAnimator":
        """Outside a fight: at the origin, facing left, and a hundred pixels tall."""
        body = Fighter(0, "black", look, None, 0, 0, 60, 100, -1, 1, 1, 0, 0)
        figure = cls(look, phase, body)
        figure.update(body, None, phase, clock)
        return figure

    def update(self, fighter: Fighter, move: Move | None, phase: int, seconds: float) -> None:
        self.fighter, self.phase_skin = fighter, self.look.phase_skin(phase)
        self._clock += seconds
        self._fallen = self._fallen + seconds if fighter.state == "down" else 0
        stance = boss_pose(fighter, move, self.look.rest)
        if self.look.gait != "float":  # A hem would leave the floor.
            stance = stance._replace(lean=0.6 * stance.lean)
        if box := fighter.hitbox:  # The tip shows how far the blow really reaches.
            far = (box.right - fighter.x if fighter.facing > 0 else fighter.x - box.left) / fighter.height
            stance = stance._replace(ahead=far - BLADE_LENGTH) if abs(stance.blade) < 30 else stance
        sudden = fighter.state == "active" or not seconds
        self.stance = stance if sudden else self.stance.towards(stance, 1 - math.exp(-_EASING * seconds))

    def sprites(self) -> list[Sprite]:
        return [
            _GREAVE,
            _IRIS,
            *(s for guise in self.look.phase_skins for s in (guise.body, self.look.weapon_sprite(guise))),
        ]

    @property
    def presence(self) -> float:
        return max(0.0, 1 - self._fallen / FADE_SECONDS)

    @property
    def tip(self) -> Point:
        return self._place(rotate_point((BLADE_LENGTH * 0.9, 0), self.stance.blade, self._hand))

    @property
    def _hand(self) -> Point:
        return self.stance.ahead, self.stance.up + 0.012 * math.sin(3 * self._clock + 1)

    def _place(self, point: Point) -> Point:
        """From body heights to the arena."""
        body = self.fighter
        return body.x + point[0] * body.height * body.facing, body.y + point[1] * body.height

    def draw(self, ground: Viewport, colour: palette.Colour = palette.WHITE, wash: float = 0, alpha: float = 1) -> None:
        """`wash` is how much of `colour` is mixed in."""
        body, stance, guise = self.fighter, self.stance, self.phase_skin
        if self._fallen:
            colour, wash, alpha = guise.colour, min(1.0, 2 * self._fallen), alpha * self.presence
        if not alpha:
            return
        scale, step = body.height / guise.height, body.x / _STRIDE * math.tau * body.facing
        walking, stretch = body.state == "walk", stance.stretch + 0.012 * math.sin(3 * self._clock)

        def put(sprite: Sprite, at: Point, angle: float, size: Point, tint: palette.Colour = palette.WHITE) -> None:
            size = size[0] * scale, size[1] * scale
            ground.put(sprite, self._place(at), angle, body.facing, size, colour if wash else tint, alpha, wash)

        lift = 0.02 * abs(math.cos(step)) * walking
        if self.look.gait == "float":
            lift = 0.04 + 0.025 * math.sin(2.4 * self._clock)
        elif self.look.gait == "march":
            for way in -1, 1:
                swing, rise = way * math.sin(step) * walking, max(0, way * math.cos(step)) * walking
                foot = 0.1 * way + 0.13 * swing + stance.lean / 260, 0.05 * rise
                put(_GREAVE, foot, 12 * swing, (guise.height / 130, stretch))
        steel = guise.colour if self.key == "watcher" else palette.WHITE  # Its cursor is drawn white.
        weapon = self.look.weapon_sprite(guise), self._hand, stance.blade, (1, 1), steel
        if behind := stance.blade > 95:  # Raised over the shoulder, it must not hide the face.
            put(*weapon)
        if guise.art == "entity-3" and not wash:
            self._draw_torn(ground, lift, stretch, alpha)
        else:
            put(guise.body, (0, lift), -stance.lean, (stretch**-0.5, stretch))
        if self.key == "watcher":
            middle = rotate_point((0, 97 / BODY_UNITS * stretch), -stance.lean, (0, lift))
            pupil = 0.8 if body.state == "windup" else 1
            put(_IRIS, rotate_point((0.07, 0), self.gaze, middle), 0, (pupil, pupil), guise.colour)
        if not behind:
            put(*weapon)
        if body.state == "stunned":
            for star in range(3):
                turn = 9 * self._clock + star * math.tau / 3
                at = self._place((0.12 + 0.26 * math.cos(turn), 0.98 + 0.05 * math.sin(turn)))
                ground.put(fx.STAR, at, 60 * turn, colour=palette.YELLOW)

    def _draw_torn(self, ground: Viewport, lift: float, stretch: float, alpha: float) -> None:
        """In strips that slip sideways, like a picture on a failing screen."""
        body, sprite = self.fighter, self.phase_skin.body
        dice = random.Random(0 if ground.canvas.reduced_motion else int(9 * self._clock))
        scale, slant = body.height / self.phase_skin.height, math.tan(math.radians(self.stance.lean))
        width, strip = sprite.width * scale, sprite.height * scale * stretch / _SLICES
        top, stamp = lift * body.height - sprite.top * scale * stretch, ground.texture_region(sprite)
        for row in range(_SLICES):
            slip, y = dice.uniform(-15, 15) * (dice.random() < 0.35), top - row * strip
            x = body.x + slip + body.facing * slant * y
            part = stamp.part(body.facing < 0, row / _SLICES, body.facing > 0, (row + 1) / _SLICES)
            rect = ground.rect(Box(x - width / 2, body.y + y - strip, x + width / 2, body.y + y))
            if slip:
                ground.canvas.put(part, rect._replace(x=rect.x - slip), (64, 240, 255), 0.6 * alpha, wash=1)
            ground.canvas.put(part, rect, alpha=alpha)
