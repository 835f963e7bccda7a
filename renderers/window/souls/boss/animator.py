"""Animates one body of a boss: a single sprite that leans and stretches, and a weapon in a floating hand."""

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

FADE_SECONDS = 1.3  # How long a defeated body takes to fade out

_GREAVE, _IRIS = Sprite("souls-greave", -22, -44, 48, 48), Sprite.centred("souls-iris", 36)
_EASING = 30  # The rate, per second, at which a pose approaches its target
_STRIDE = 110  # Pixels walked in two steps
_GLITCH_STRIPS = 9


class BossAnimator:
    """Eases one boss body from pose to pose, and draws it in its current phase's skin."""

    def __init__(self, look: str, phase: int, fighter: Fighter) -> None:
        self.key, self.fighter = skin_key(look), fighter
        self.look = BOSS_SKINS[self.key]
        self.phase_skin = self.look.phase_skin(phase)
        self.pose = BossPose(blade=self.look.rest)
        self.gaze = 0.0  # The angle to the player, in degrees up from ahead
        self.offset, self.opacity = (0.0, 0.0), 1.0  # For cutscenes. The offset is in arena pixels.
        self.is_lingering = False  # Whether a defeated body waits to fade out
        self._clock, self._seconds_down = 1.7 * fighter.id, 0.0

    @classmethod
    def posed(cls, look: str, phase: int = 1, clock: float = 0) -> "BossAnimator":
        """Return an idle boss for use outside a fight: at the origin, facing left and 100 pixels tall."""
        body = Fighter(0, "black", look, None, 0, 0, 60, 100, -1, 1, 1, 0, 0)
        animator = cls(look, phase, body)
        animator.update(body, None, phase, clock)
        return animator

    def update(self, fighter: Fighter, move: Move | None, phase: int, seconds: float) -> None:
        """Advance the animation to the body's latest state."""
        self.fighter, self.phase_skin = fighter, self.look.phase_skin(phase)
        self._clock += seconds
        if not self.is_lingering:
            self._seconds_down = self._seconds_down + seconds if fighter.state == "down" else 0
        pose = boss_pose(fighter, move, self.look.rest)
        if self.look.gait != "float":  # Lean less, or a robe's hem would leave the floor.
            pose = pose._replace(lean=0.6 * pose.lean)
        if box := fighter.hitbox:  # Put the weapon's tip at the end of the hitbox.
            reach = (box.right - fighter.x if fighter.facing > 0 else fighter.x - box.left) / fighter.height
            if abs(pose.blade) < 30:
                pose = pose._replace(ahead=reach - BLADE_LENGTH)
        snap = fighter.state == "active" or not seconds
        self.pose = pose if snap else self.pose.towards(pose, 1 - math.exp(-_EASING * seconds))

    def sprites(self) -> list[Sprite]:
        """Return every sprite that this boss uses in any phase, for preloading."""
        sprites = [_GREAVE, _IRIS]
        for phase_skin in self.look.phase_skins:
            sprites += [phase_skin.body, self.look.weapon_sprite(phase_skin)]
        return sprites

    @property
    def presence(self) -> float:
        """The body's opacity, which falls from 1 to 0 once it is defeated."""
        return self.opacity * max(0.0, 1 - self._seconds_down / FADE_SECONDS)

    @property
    def tip(self) -> Point:
        """The arena position of the weapon's tip."""
        return self._place(rotate_point((BLADE_LENGTH * 0.9, 0), self.pose.blade, self._hand))

    @property
    def _hand(self) -> Point:
        """Return the hand's position in the current pose, with a slight bob."""
        return self.pose.ahead, self.pose.up + 0.012 * math.sin(3 * self._clock + 1)

    def _place(self, point: Point) -> Point:
        """Convert an offset from the feet, in body heights, to arena coordinates."""
        body, (dx, dy) = self.fighter, self.offset
        return body.x + dx + point[0] * body.height * body.facing, body.y + dy + point[1] * body.height

    def draw(
        self, viewport: Viewport, colour: palette.Colour = palette.WHITE, wash: float = 0, alpha: float = 1
    ) -> None:
        """Draw the body and its weapon. `wash` is how much of `colour` is mixed in."""
        body, pose, phase_skin = self.fighter, self.pose, self.phase_skin
        if self._seconds_down:
            colour, wash = phase_skin.colour, min(1.0, 2 * self._seconds_down)
        alpha *= self.presence
        if not alpha:
            return
        scale, step = body.height / phase_skin.height, body.x / _STRIDE * math.tau * body.facing
        walking, stretch = body.state == "walk", pose.stretch + 0.012 * math.sin(3 * self._clock)

        def put(sprite: Sprite, at: Point, angle: float, size: Point, tint: palette.Colour = palette.WHITE) -> None:
            size = size[0] * scale, size[1] * scale
            viewport.put(sprite, self._place(at), angle, body.facing, size, colour if wash else tint, alpha, wash)

        lift = 0.02 * abs(math.cos(step)) if walking else 0.0
        if self.look.gait == "float":
            lift = 0.04 + 0.025 * math.sin(2.4 * self._clock)
        elif self.look.gait == "march":
            for direction in -1, 1:
                swing = direction * math.sin(step) if walking else 0.0
                rise = max(0, direction * math.cos(step)) if walking else 0.0
                foot = 0.1 * direction + 0.13 * swing + pose.lean / 260, 0.05 * rise
                put(_GREAVE, foot, 12 * swing, (phase_skin.height / 130, stretch))
        weapon_tint = (
            phase_skin.colour if self.key == "watcher" else palette.WHITE
        )  # The art of the Watcher's weapon is white.
        weapon = self.look.weapon_sprite(phase_skin), self._hand, pose.blade, (1, 1), weapon_tint
        if behind := pose.blade > 95:  # A weapon raised over the shoulder must not hide the face.
            put(*weapon)
        if phase_skin.art == "entity-3" and not wash:
            self._draw_glitched(viewport, lift, stretch, alpha)
        else:
            put(phase_skin.body, (0, lift), -pose.lean, (stretch**-0.5, stretch))
        if self.key == "watcher":
            middle = rotate_point((0, 97 / BODY_UNITS * stretch), -pose.lean, (0, lift))
            pupil = 0.8 if body.state == "windup" else 1
            put(_IRIS, rotate_point((0.07, 0), self.gaze, middle), 0, (pupil, pupil), phase_skin.colour)
        if not behind:
            put(*weapon)
        if body.state == "stunned":
            for star in range(3):
                turn = 9 * self._clock + star * math.tau / 3
                at = self._place((0.12 + 0.26 * math.cos(turn), 0.98 + 0.05 * math.sin(turn)))
                viewport.put(fx.STAR, at, 60 * turn, colour=palette.YELLOW)

    def _draw_glitched(self, viewport: Viewport, lift: float, stretch: float, alpha: float) -> None:
        """Draw the body in strips that slip sideways, like the picture on a failing screen."""
        body, sprite = self.fighter, self.phase_skin.body
        rng = random.Random(0 if viewport.canvas.reduced_motion else int(9 * self._clock))
        scale, slant = body.height / self.phase_skin.height, math.tan(math.radians(self.pose.lean))
        width, strip = sprite.width * scale, sprite.height * scale * stretch / _GLITCH_STRIPS
        top, region = lift * body.height - sprite.top * scale * stretch, viewport.texture_region(sprite)
        for row in range(_GLITCH_STRIPS):
            slip = rng.uniform(-15, 15)
            if rng.random() >= 0.35:
                slip = 0
            y = top - row * strip
            x = body.x + slip + body.facing * slant * y
            part = region.part(body.facing < 0, row / _GLITCH_STRIPS, body.facing > 0, (row + 1) / _GLITCH_STRIPS)
            rect = viewport.rect(Box(x - width / 2, body.y + y - strip, x + width / 2, body.y + y))
            if slip:
                viewport.canvas.put(part, rect._replace(x=rect.x - slip), (64, 240, 255), 0.6 * alpha, wash=1)
            viewport.canvas.put(part, rect, alpha=alpha)
