"""Plays one fighter: eases its puppet from pose to pose, and adds the glints and trails that show what it is doing."""

import math
from collections import deque
from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.rig.poses import READY, is_thrust, move_progress, pose_of, roll_progress
from rogueboard.renderers.window.arena.rig.skeleton import OUTFITS, Skeleton, piece_of
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.scenarios.arena.view import Box, Fighter, Move

SIDE_COLOURS = {"white": palette.BLUE, "black": palette.RED}
TELEPORT_DISTANCE = 60  # Pixels in a frame. Anything faster has not travelled.

_HEIGHT = 90  # Of a puppet at its own size
_EASING, _FLASH, _SMEAR, _TOPPLE = 38, 0.16, 0.11, 0.45
_AFTERIMAGE_SECONDS, _AFTERIMAGE_GAP = 0.16, 0.05


class FighterAnimator:
    def __init__(self, fighter: Fighter) -> None:
        self.fighter = fighter
        self.move: Move | None = None
        self.skeleton = Skeleton(piece_of(fighter), fighter.side, READY, (fighter.x, fighter.y), fighter.facing)
        self._clock = self._since = 0.0  # Seconds in all, and in the present state
        self._flash, self._flashed = palette.WHITE, -math.inf
        self._smear: tuple[float, Box, int, Move] | None = None
        self._ghosts: deque[tuple[float, Skeleton]] = deque(maxlen=4)
        self._rising, self._way = False, 1

    def flash(self, colour: palette.Colour) -> None:
        self._flash, self._flashed = colour, self._clock

    def update(self, fighter: Fighter, move: Move | None, seconds: float, frozen: bool = False) -> None:
        before, puppet = self.fighter, self.skeleton
        self._clock += seconds
        self._since = self._since + seconds * (not frozen) if fighter.state == before.state else 0
        dx, dy = fighter.x - before.x, fighter.y - before.y
        self._rising, self._way = dy > 0 if dy else self._rising, int(math.copysign(1, dx)) if dx else self._way
        last = self._ghosts[-1][0] if self._ghosts else -math.inf
        if abs(dx) > TELEPORT_DISTANCE:
            for share in 0, 0.33, 0.66:
                at = before.x + share * dx, before.y + share * dy
                self._ghosts.append((self._clock + 0.15 * share, replace(puppet, at=at)))
        elif roll_progress(fighter, move) and "invulnerable" in fighter.marks and self._clock > last + _AFTERIMAGE_GAP:
            self._ghosts.append((self._clock, replace(puppet)))
        if move and fighter.hitbox:
            self._smear = self._clock, fighter.hitbox, fighter.facing, move
        self.fighter, self.move = fighter, move
        self._pose(seconds)
        if seconds:
            wind = 8 + 4 * math.sin(7 * self._clock) + min(50, (abs(dx) + max(0, -dy)) / seconds / 7)
            puppet.wind += (wind - puppet.wind) * min(1, 12 * seconds)
        self._tint()

    def _pose(self, seconds: float) -> None:
        fighter, move, puppet = self.fighter, self.move, self.skeleton
        puppet.piece, puppet.size = piece_of(fighter), fighter.height / _HEIGHT
        outfit = OUTFITS[puppet.piece]
        pose = pose_of(fighter, move, outfit.blade * puppet.size, self._clock, self._rising, outfit.shield)
        if fighter.state in ("idle", "walk"):
            pose = pose._replace(blade=pose.blade + outfit.rest)
        sudden = fighter.state in ("active", "hurt") or not seconds  # A hitbox is never ahead of its weapon.
        puppet.pose = pose if sudden else puppet.pose.towards(pose, 1 - math.exp(-_EASING * seconds))
        puppet.at, puppet.facing = (fighter.x, fighter.y), fighter.facing
        puppet.spin = -360 * roll_progress(fighter, move) * self._way * fighter.facing
        puppet.drinking = bool(move and move.kind == "flask")
        if fighter.state == "down":
            done = min(1.0, self._since / _TOPPLE)
            puppet.spin, puppet.at = 88 * done, (fighter.x, fighter.y + 130 * done * (1 - done) - 19 * done)

    def _tint(self) -> None:
        puppet, marks = self.skeleton, self.fighter.marks
        puppet.alpha = 1.0
        if (left := 1 - (self._clock - self._flashed) / _FLASH) > 0:
            puppet.colour, puppet.wash = self._flash, 0.85 * left
        elif "invulnerable" in marks:
            puppet.colour, puppet.wash = (200, 225, 255), 0.45
        elif "burning" in marks:
            puppet.colour, puppet.wash = palette.AMBER, 0.35
        else:
            puppet.wash = 0

    def draw(self, ground: Viewport) -> None:
        fighter, move = self.fighter, self.move
        for born, ghost in () if ground.canvas.reduced_motion else self._ghosts:
            if (left := min(1, 1 - (self._clock - born) / _AFTERIMAGE_SECONDS)) > 0:
                replace(ghost, colour=SIDE_COLOURS[fighter.side], wash=1, alpha=0.22 * left).draw(ground)
        if move and move.kind == "flight":
            ground.put(fx.GLOW, (fighter.x, fighter.y + 30), size=(2, 2.2), colour=palette.PURPLE, alpha=0.7)
            ground.put(fx.RING, (fighter.x, fighter.y - 4), size=(0.55, 0.14), colour=palette.PAPER)
        walled = self._walled()
        if walled < 1:
            self.skeleton.draw(ground)
        if walled:
            size, puppet = self.skeleton.size, self.skeleton
            colour = puppet.colour if puppet.wash else palette.WHITE
            ground.put(fx.STONEWALL, puppet.at, 0, puppet.facing, (size, size * walled), colour, wash=puppet.wash)
        self._draw_signs(ground)
        self._draw_smear(ground)

    def _walled(self) -> float:
        fighter, move = self.fighter, self.move
        if not move or move.kind != "stance":
            return 0
        return {"windup": move_progress(fighter, move), "active": 1.0}.get(
            fighter.state, 1 - move_progress(fighter, move)
        )

    def _draw_signs(self, ground: Viewport) -> None:
        fighter, move, puppet = self.fighter, self.move, self.skeleton
        if fighter.state == "block":
            parrying, at = "parrying" in fighter.marks, puppet.place((25, 48))
            colour, size = (palette.YELLOW, 1.15) if parrying else (palette.STEEL, 0.95)
            ground.put(fx.GUARD, at, 0, fighter.facing, (size, size * puppet.size), colour, 1 if parrying else 0.8)
        elif fighter.state == "stunned":
            for star in range(3):
                turn = 9 * self._clock + star * math.tau / 3
                at = fighter.x + 24 * math.cos(turn), fighter.y + fighter.height + 8 + 6 * math.sin(turn)
                ground.put(fx.STAR, at, 60 * turn, colour=palette.YELLOW)
        elif move and fighter.state == "windup" and move.kind in ("strike", "shot", "pillar", "blink"):
            done = move_progress(fighter, move)
            colour = palette.RED if move.unblockable else palette.PURPLE if move.hits > 1 else palette.YELLOW
            if move.look == "flame":
                size = (
                    0.6 + 1.2 * fighter.charge + 0.06 * math.sin(40 * self._clock) * (not ground.canvas.reduced_motion)
                )
                ground.put(fx.GLOW, puppet.tip, size=(size, size), colour=palette.AMBER)
                ground.put(fx.SHOTS["flame"], puppet.tip, -90, size=(0.45 * size, 0.45 * size))
                ground.put(
                    fx.RING, puppet.tip, size=(0.9 - 0.55 * fighter.charge,) * 2, alpha=min(1, 4 * fighter.charge)
                )
            else:
                ground.put(fx.GLOW, puppet.tip, size=(0.4 + 0.6 * done,) * 2, colour=colour)
                ground.put(fx.SPARK, puppet.tip, 90 * done, size=(0.3 + 0.6 * done,) * 2)
        for mark, colour in ("empowered", palette.YELLOW), ("flame", palette.AMBER):
            if mark in fighter.marks:
                ground.put(fx.GLOW, puppet.tip, size=(0.8, 0.8), colour=colour, alpha=0.8)

    def _draw_smear(self, ground: Viewport) -> None:
        if self._smear and (left := 1 - (self._clock - self._smear[0]) / _SMEAR) > 0:
            _, box, facing, move = self._smear
            colour = palette.ROSE if move.unblockable else (230, 200, 255) if move.hits > 1 else palette.WHITE
            low = max(box.bottom, self.fighter.y + 20)
            if is_thrust(move):
                y = self.skeleton.tip[1]
                ground.fill(fx.STREAK, box._replace(bottom=y - 20, top=y + 20), facing, colour, 0.8 * left)
            else:
                ground.fill(fx.ARC, box._replace(bottom=low, top=max(box.top, low + 84)), facing, colour, 0.9 * left)
