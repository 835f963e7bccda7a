"""Skeletal animation of one fighter, and the effects that show what the fighter is doing."""

import math
from collections import deque
from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.rig.costumes import Costume
from rogueboard.renderers.window.arena.rig.poses import HEIGHT, READY, is_thrust, move_progress, pose_of, roll_progress
from rogueboard.renderers.window.arena.rig.skeleton import Skeleton
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.scenarios.arena.view import Box, Fighter, Move

SIDE_COLOURS = {"white": palette.BLUE, "black": palette.RED}
TELEPORT_DISTANCE = 60  # Pixels per frame. Any faster movement is a teleport, and is not interpolated.

_STONE = 92, 90, 104
_EASING = 38  # The rate, per second, at which a pose approaches its target
_FLASH_SECONDS, _SMEAR_SECONDS, _TOPPLE_SECONDS = 0.16, 0.11, 0.45
_AFTERIMAGE_SECONDS, _AFTERIMAGE_GAP = 0.16, 0.05


class FighterAnimator:
    """Eases a skeleton from pose to pose, with hit flashes, afterimages and weapon smears."""

    def __init__(self, fighter: Fighter, costume: Costume) -> None:
        self.fighter = fighter
        self.move: Move | None = None
        self.skeleton = Skeleton(costume, READY, (fighter.x, fighter.y), fighter.facing)
        self._clock = self._state_seconds = 0.0  # Seconds since the start, and in the current state
        self._flash_colour, self._flash_time = palette.WHITE, -math.inf
        self._smear: tuple[float, Box, int, Move] | None = None  # The last active hitbox: time, box, facing and move
        self._afterimages: deque[tuple[float, Skeleton]] = deque(
            maxlen=4
        )  # Each with the time at which it starts to fade
        self._rising, self._direction = False, 1

    def flash(self, colour: palette.Colour) -> None:
        """Tint the fighter briefly."""
        self._flash_colour, self._flash_time = colour, self._clock

    def update(self, fighter: Fighter, move: Move | None, seconds: float, frozen: bool = False) -> None:
        """Advance the animation to the fighter's latest state. `frozen` is set during hitstop."""
        before, skeleton = self.fighter, self.skeleton
        self._clock += seconds
        if fighter.state != before.state:
            self._state_seconds = 0
        elif not frozen:
            self._state_seconds += seconds
        dx, dy = fighter.x - before.x, fighter.y - before.y
        if dy:
            self._rising = dy > 0
        if dx:
            self._direction = 1 if dx > 0 else -1
        last = self._afterimages[-1][0] if self._afterimages else -math.inf
        if abs(dx) > TELEPORT_DISTANCE:
            for share in 0, 0.33, 0.66:
                at = before.x + share * dx, before.y + share * dy
                self._afterimages.append((self._clock + 0.15 * share, replace(skeleton, at=at)))
        elif roll_progress(fighter, move) and "invulnerable" in fighter.marks and self._clock > last + _AFTERIMAGE_GAP:
            self._afterimages.append((self._clock, replace(skeleton)))
        if move and fighter.hitbox:
            self._smear = self._clock, fighter.hitbox, fighter.facing, move
        self.fighter, self.move = fighter, move
        self._update_pose(seconds)
        if seconds:
            wind = 8 + 4 * math.sin(7 * self._clock) + min(50, (abs(dx) + max(0, -dy)) / seconds / 7)
            skeleton.wind += (wind - skeleton.wind) * min(1, 12 * seconds)
        self._update_tint()

    def _update_pose(self, seconds: float) -> None:
        """Ease the skeleton towards the pose for the fighter's state, and place it."""
        fighter, move, skeleton = self.fighter, self.move, self.skeleton
        skeleton.size, outfit = fighter.height / HEIGHT, skeleton.costume.outfit
        pose = pose_of(fighter, move, outfit.blade, self._clock, self._rising, outfit.shield)
        if fighter.state in ("idle", "walk"):
            pose = pose._replace(blade=pose.blade + outfit.rest)
        snap = fighter.state in ("active", "hurt") or not seconds  # Snap, so that the weapon never lags its hitbox.
        skeleton.pose = pose if snap else skeleton.pose.towards(pose, 1 - math.exp(-_EASING * seconds))
        skeleton.at, skeleton.facing = (fighter.x, fighter.y), fighter.facing
        skeleton.spin = -360 * roll_progress(fighter, move) * self._direction * fighter.facing
        skeleton.drinking = bool(move and move.kind == "flask")
        if fighter.state == "down":
            progress = min(1.0, self._state_seconds / _TOPPLE_SECONDS)
            spin, drop = skeleton.fallen
            skeleton.spin = spin * progress
            skeleton.at = fighter.x, fighter.y + 130 * progress * (1 - progress) - drop * skeleton.size * progress

    def _update_tint(self) -> None:
        """Tint the skeleton for a recent hit, for invulnerability or for burning."""
        skeleton, marks = self.skeleton, self.fighter.marks
        skeleton.alpha = 1.0
        if (strength := 1 - (self._clock - self._flash_time) / _FLASH_SECONDS) > 0:
            skeleton.colour, skeleton.wash = self._flash_colour, 0.85 * strength
        elif "invulnerable" in marks:
            skeleton.colour, skeleton.wash = (200, 225, 255), 0.45
        elif "burning" in marks:
            skeleton.colour, skeleton.wash = palette.AMBER, 0.35
        else:
            skeleton.wash = 0

    def draw(self, viewport: Viewport) -> None:
        """Draw the fighter, with its afterimages and the effects of its move."""
        fighter, move = self.fighter, self.move
        if not viewport.canvas.reduced_motion:
            for born, afterimage in self._afterimages:
                if (strength := min(1, 1 - (self._clock - born) / _AFTERIMAGE_SECONDS)) > 0:
                    replace(afterimage, colour=SIDE_COLOURS[fighter.side], wash=1, alpha=0.22 * strength).draw(viewport)
        if move and move.kind == "flight":
            viewport.put(fx.GLOW, (fighter.x, fighter.y + 30), size=(2, 2.2), colour=palette.PURPLE, alpha=0.7)
            viewport.put(fx.RING, (fighter.x, fighter.y - 4), size=(0.55, 0.14), colour=palette.PAPER)
        stonewall = self._stonewall_share()
        if stonewall and self.skeleton.costume.is_creature:  # It turns to stone in its own shape.
            stone = self.skeleton if self.skeleton.wash else replace(self.skeleton, colour=_STONE, wash=0.6 * stonewall)
            stone.draw(viewport)
            stonewall = 0
        elif stonewall < 1:
            self.skeleton.draw(viewport)
        if stonewall:
            size, skeleton = self.skeleton.size, self.skeleton
            colour = skeleton.colour if skeleton.wash else palette.WHITE
            viewport.put(
                fx.STONEWALL, skeleton.at, 0, skeleton.facing, (size, size * stonewall), colour, wash=skeleton.wash
            )
        self._draw_state_effects(viewport)
        self._draw_smear(viewport)

    def _stonewall_share(self) -> float:
        """Return how far the fighter has turned into a stone wall, from 0 to 1."""
        fighter, move = self.fighter, self.move
        if not move or move.kind != "stance":
            return 0
        if fighter.state == "active":
            return 1.0
        progress = move_progress(fighter, move)
        return progress if fighter.state == "windup" else 1 - progress

    def _draw_state_effects(self, viewport: Viewport) -> None:
        """Draw the guard, the stun stars, the wind-up glint and the glow of a buffed weapon."""
        fighter, move, skeleton = self.fighter, self.move, self.skeleton
        if fighter.state == "block":
            parrying, at = "parrying" in fighter.marks, skeleton.place((25, 48))
            colour, size = (palette.YELLOW, 1.15) if parrying else (palette.STEEL, 0.95)
            viewport.put(fx.GUARD, at, 0, fighter.facing, (size, size * skeleton.size), colour, 1 if parrying else 0.8)
        elif fighter.state == "stunned":
            for star in range(3):
                turn = 9 * self._clock + star * math.tau / 3
                at = fighter.x + 24 * math.cos(turn), fighter.y + fighter.height + 8 + 6 * math.sin(turn)
                viewport.put(fx.STAR, at, 60 * turn, colour=palette.YELLOW)
        elif move and fighter.state == "windup" and move.kind in ("strike", "shot", "pillar", "blink"):
            progress = move_progress(fighter, move)
            if move.unblockable:
                colour = palette.RED
            elif move.hits > 1:
                colour = palette.PURPLE
            else:
                colour = palette.YELLOW
            if move.look == "flame":
                size = 0.6 + 1.2 * fighter.charge
                if not viewport.canvas.reduced_motion:
                    size += 0.06 * math.sin(40 * self._clock)
                viewport.put(fx.GLOW, skeleton.tip, size=(size, size), colour=palette.AMBER)
                viewport.put(fx.SHOTS["flame"], skeleton.tip, -90, size=(0.45 * size, 0.45 * size))
                viewport.put(
                    fx.RING, skeleton.tip, size=(0.9 - 0.55 * fighter.charge,) * 2, alpha=min(1, 4 * fighter.charge)
                )
            else:
                viewport.put(fx.GLOW, skeleton.tip, size=(0.4 + 0.6 * progress,) * 2, colour=colour)
                viewport.put(fx.SPARK, skeleton.tip, 90 * progress, size=(0.3 + 0.6 * progress,) * 2)
        for mark, colour in ("empowered", palette.YELLOW), ("flame", palette.AMBER):
            if mark in fighter.marks:
                viewport.put(fx.GLOW, skeleton.tip, size=(0.8, 0.8), colour=colour, alpha=0.8)

    def _draw_smear(self, viewport: Viewport) -> None:
        """Draw the fading trail of the last attack over its hitbox."""
        if self._smear and (strength := 1 - (self._clock - self._smear[0]) / _SMEAR_SECONDS) > 0:
            _, box, facing, move = self._smear
            if move.unblockable:
                colour = palette.ROSE
            elif move.hits > 1:
                colour = (230, 200, 255)
            else:
                colour = palette.WHITE
            low = max(box.bottom, self.fighter.y + 20)
            if is_thrust(move):
                y = self.skeleton.tip[1]
                viewport.fill(fx.STREAK, box._replace(bottom=y - 20, top=y + 20), facing, colour, 0.8 * strength)
            else:
                viewport.fill(
                    fx.ARC, box._replace(bottom=low, top=max(box.top, low + 84)), facing, colour, 0.9 * strength
                )
