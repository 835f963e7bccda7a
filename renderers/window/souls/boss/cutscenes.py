"""A Souls boss's arrival before its fight, and its death after it. Both only move pictures."""

import math
import random

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.souls.boss import hazards
from rogueboard.renderers.window.souls.boss.animator import BossAnimator
from rogueboard.renderers.window.souls.boss.skins import boss_skin
from rogueboard.renderers.window.souls.boss.view import BossView

ARRIVAL_SECONDS, THROES_SECONDS = 0.9, 1.3

_REMAINS = {"dust": fx.DUST, "spark": fx.SPARK, "shard": hazards.SHARD, "tear": fx.DROP, "flame": hazards.FLAME}
_PULSES = 6  # Of particles, in each cutscene


class BossCutscenes:
    """Poses the boss's bodies as they arrive and as they die, with effects and sounds."""

    def __init__(self, view: BossView, arrives: bool) -> None:
        self._view, self._skin = view, boss_skin(view.foe.look)
        self._remains = _REMAINS[self._skin.remains]
        self.arrival = 0.0 if arrives else 1.0  # How far each has gone, from 0 to 1
        self.death = 0.0
        self.update(0)

    def finish_arrival(self) -> None:
        """Put the boss in its place at once."""
        self.arrival = 1.0

    def update(self, seconds: float) -> None:
        """Advance whichever cutscene is due, at the view's pace."""
        view, seconds = self._view, seconds * self._view.pace
        is_dying = bool(view.frame.outcome and view.frame.outcome.winner == "white")
        arrival, death = self.arrival, self.death
        self.arrival = min(1.0, arrival + seconds / ARRIVAL_SECONDS)
        self.death = min(1.0, death + seconds / THROES_SECONDS) if is_dying else 0.0
        for animator in view.boss_animators.values():
            if is_dying:
                self._die(animator, death)
            else:
                self._arrive(animator, arrival)

    def _arrive(self, animator: BossAnimator, before: float) -> None:
        """Drop the body, lower it, or gather it out of the air."""
        view, t, style = self._view, self.arrival, self._skin.arrival
        height = {"drop": 420 * (1 - t * t), "descend": 150 * (1 - t) ** 2}.get(style, 0.0)
        animator.offset = 0.0, 0.0 if view.reduced_motion else height
        animator.opacity = min(1.0, 4 * t) if style == "drop" else t * t
        if style == "gather" and t < 0.7 and math.ceil(_PULSES * t) > math.ceil(_PULSES * before):
            self._emit(animator, count=8, seconds=0.4, start=190, speed=-440)
        if before < t == 1:
            colour = view.phase_skin.colour
            view.effects.flare(fx.RING, _middle(animator), colour, 0.5, (0.5, 3))
            view.effects.puff((animator.fighter.x, 0))
            self._emit(animator, count=10, seconds=0.5, start=30, speed=260)
            view.shake(10 if style == "drop" else 3)
            view.play("smash" if style == "drop" else "phase")

    def _die(self, animator: BossAnimator, before: float) -> None:
        """Shake the body while light breaks out of it, and then burst it. One that fell earlier stays gone."""
        view, t, colour = self._view, self.death, self._view.phase_skin.colour
        animator.is_lingering = t < 1 and animator.presence > 0.5
        if before == 1 or animator.presence <= 0.5:
            return
        animator.offset = (0.0, 0.0) if view.reduced_motion else (6 * t * math.sin(70 * t), 26 * t * t)
        if t == 1:
            view.effects.flare(fx.BURST, _middle(animator), palette.WHITE, 0.35, (4, 1))
            view.effects.flare(fx.RING, _middle(animator), colour, 0.8, (0.5, 4.5))
            self._emit(animator, count=30, seconds=1.4, start=10, speed=330, weight=260)
            view.shake(14)
            view.play("blast")
        elif math.ceil(_PULSES * t) > math.ceil(_PULSES * before):
            (x, y), angle = _middle(animator), 137.5 * math.ceil(_PULSES * t)
            at = x + 85 * math.cos(math.radians(angle)), y + 85 * math.sin(math.radians(angle))
            left = (1 - t) * THROES_SECONDS + 0.3
            view.effects.particles.append(fx.Particle(fx.STREAK, at, colour, left, (1, 1.8), angle=angle + 180))
            self._emit(animator, count=4, seconds=0.5, start=20, speed=200)
            view.shake(3)
            view.play("ice")

    def _emit(
        self, animator: BossAnimator, count: int, seconds: float, start: float, speed: float, weight: float = 0
    ) -> None:
        """Send the boss's remains out from `start` pixels around its middle, or inwards if `speed` is negative."""
        (x, y), colour = _middle(animator), self._view.phase_skin.colour
        for _ in range(count):
            angle, pace = random.uniform(0, math.tau), speed * random.uniform(0.5, 1)
            across, up = math.cos(angle), math.sin(angle)
            at, velocity = (x + start * across, y + start * up), (pace * across, pace * up)
            self._view.effects.particles.append(
                fx.Particle(self._remains, at, colour, seconds, (0.8, 0.3), velocity, weight, angle=0)
            )


def _middle(animator: BossAnimator) -> Point:
    """Return the arena position of the middle of a body."""
    return animator.fighter.x, animator.fighter.y + animator.fighter.height / 2
