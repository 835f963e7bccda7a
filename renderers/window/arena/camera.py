"""The camera that follows a fight. It pans and zooms about the floor, which keeps its height in the window."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.arena.view import DuelInfo, Fighter, Move, Shot

_CLOSEST, _CLOSEST_TO_BOSS = 2.0, 1.7  # The greatest zooms, in points for an arena pixel
_MARGIN = 135  # Arena pixels that it tries to show to either side of the action
_DEAD_ZONE = 30  # How much more it may show before it closes in
_HUD_HEIGHT = 120  # Points at the top that it tries to keep the action out of
_HUD_OVERLAP = 40  # Arena pixels by which a sudden rise may pass into the HUD
_BEYOND = 50  # Arena pixels of a wall that it shows from close by
_PILLAR_HEIGHT = 160  # How much of a pillar is kept in view, which includes its warning sign
_REACH_FRAMES = 12  # It takes in the far end of a wind-up's reach over so many frames, or a long one would jolt it.
_NARROWING, _EASING = 1.6, 7.0  # The rates, per second, at which the target tightens and the camera nears it


class Extent(NamedTuple):
    """A part of the arena, from its floor up."""

    left: float
    right: float
    top: float

    def joined(self, other: "Extent") -> "Extent":
        """Return the least extent that holds both."""
        return Extent(min(self.left, other.left), max(self.right, other.right), max(self.top, other.top))

    def narrowed(self, other: "Extent", share: float) -> "Extent":
        """Return the extent that is `share` of the way to `other`, except at an edge that is in the dead zone."""
        return Extent._make(
            a if abs(b - a) < _DEAD_ZONE else a + (b - a) * share for a, b in zip(self, other, strict=True)
        )

    def towards(self, other: "Extent", share: float) -> "Extent":
        """Return the extent that is `share` of the way to `other`. It arrives once it is within a tenth of a pixel."""
        return Extent._make(b if abs(b - a) < 0.1 else a + (b - a) * share for a, b in zip(self, other, strict=True))


class Camera:
    """Frames the action with a margin. It backs off quickly and closes in slowly, so that a fight does not jerk it."""

    def __init__(self, ring: DuelInfo) -> None:
        """Begin with the whole arena in view."""
        self.ring, self.whole = ring, Extent(0, ring.width, ring.height)
        self._action = self._target = self._shown = self.whole

    def follow(self, fighters: Sequence[Fighter], shots: Sequence[Shot], seconds: float, is_wide: bool = False) -> None:
        """Move on by `seconds` towards the fight, or with `is_wide` towards the whole arena. Infinity is a cut."""
        parts = [extent for fighter in fighters for extent in self._extents_of(fighter)]
        parts += [_shot_extent(shot) for shot in shots if _is_threat(shot, fighters)]
        lefts, rights, tops = zip(*parts, strict=True)
        self._action = left, right, top = Extent(max(0, min(lefts)), min(self.ring.width, max(rights)), max(tops))
        wanted = Extent(max(left - _MARGIN, -_BEYOND), min(right + _MARGIN, self.ring.width + _BEYOND), top)
        if is_wide or any(self._is_about_to_range(fighter) for fighter in fighters):
            wanted = wanted.joined(self.whole)
        self._target = self._target.narrowed(wanted, 1 - math.exp(-_NARROWING * seconds)).joined(wanted)
        eased = self._shown.towards(self._target, 1 - math.exp(-_EASING * seconds))
        self._shown = eased.joined(Extent(left, right, top - _HUD_OVERLAP))  # However sudden a move is, it is seen.

    def viewport(self, canvas: Canvas, shake_offset: Point = (0, 0)) -> Viewport:
        """Return the viewport that it sees through. With reduced motion, that is always the whole arena."""
        widest = Viewport.fitted(canvas, self.ring, shake_offset)
        if canvas.reduced_motion:
            return widest
        (left, right, top), across, floor = self._shown, canvas.whole.width, widest.origin[1] - shake_offset[1]
        closest = max(widest.zoom, min(_CLOSEST_TO_BOSS if self.ring.boss else _CLOSEST, 2.5 * widest.zoom))
        fitting = min(across / max(1, right - left), (floor - _HUD_HEIGHT) / max(1, top))
        zoom = min(closest, max(widest.zoom, fitting))
        half, middle = across / zoom / 2, self.ring.width / 2
        beyond = across / widest.zoom / 2 - middle  # What the widest view shows past each wall
        beyond += (_BEYOND - beyond) * min(1, 2 * (zoom / widest.zoom - 1))
        slack = max(0, middle + beyond - half)
        centre = min(max((left + right) / 2, self._action.right - half), self._action.left + half)
        centre = min(max(centre, middle - slack), middle + slack)
        return Viewport(canvas, (across / 2 - centre * zoom + shake_offset[0], widest.origin[1]), zoom, closest)

    def _move_of(self, fighter: Fighter) -> Move | None:
        return self.ring.moves.get(fighter.move or "")

    def _is_about_to_range(self, fighter: Fighter) -> bool:
        """Return whether the fighter is raising pillars, which may appear anywhere."""
        return bool((move := self._move_of(fighter)) and move.kind == "pillar")

    def _extents_of(self, fighter: Fighter) -> Iterator[Extent]:
        """Yield what must be seen of a fighter: its body, a boss's warning sign, and the reach of its move."""
        half, is_boss = fighter.width / 2 + 12, self.ring.boss and fighter.side == "black"
        height = 1.15 * fighter.height + 50 if is_boss else fighter.height + 20
        yield Extent(fighter.x - half, fighter.x + half, fighter.y + height)
        if box := fighter.hitbox:
            yield Extent(box.left, box.right, 0)
        if fighter.state == "windup" and (move := self._move_of(fighter)) and move.kind in ("strike", "blink"):
            share = min(1, fighter.age / max(1, min(move.startup, _REACH_FRAMES)))
            end = fighter.x + fighter.facing * (fighter.width / 2 + share * (move.reach + move.travel))
            yield Extent(end, end, 0)


def _is_threat(shot: Shot, fighters: Sequence[Fighter]) -> bool:
    """Return whether a shot matters: it is a pillar, or it has not yet passed every foe."""
    tail = shot.box.left if shot.direction > 0 else shot.box.right
    return any((foe.x - tail) * shot.direction > -foe.width for foe in fighters if foe.side != shot.side)


def _shot_extent(shot: Shot) -> Extent:
    """Return what must be seen of a shot or a pillar."""
    box = shot.box
    return Extent(box.left, box.right, box.top if shot.direction else min(box.top, _PILLAR_HEIGHT))
