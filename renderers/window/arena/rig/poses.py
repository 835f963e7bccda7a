"""A fighter's key poses, and the blending between them. All face right, with the origin between the feet."""

import math
from typing import NamedTuple

from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.arena.view import Fighter, Move


class Pose(NamedTuple):
    """The positions of a skeleton's joints.

    `lean` and `nod` are degrees forwards, and `blade` is the weapon's angle in degrees up from straight ahead.
    """

    hip: Point = (-2, 22)
    lean: float = 4
    nod: float = 0
    hand: Point = (25, 35)
    blade: float = 48
    off_hand: Point = (-14, 31)
    front_foot: Point = (11, 0)
    back_foot: Point = (-14, 0)

    def towards(self, other: "Pose", share: float) -> "Pose":
        """Return the pose that is `share` of the way to `other`, with `share` clamped to 0..1."""
        share = min(1.0, max(0.0, share))
        return Pose._make(
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)  # type: ignore[index]
            if isinstance(a, tuple)
            else a + (b - a) * share  # type: ignore[operator]
            for a, b in zip(self, other, strict=True)
        )


READY = Pose()
_RAISED = Pose((-8, 21), -16, 8, (-14, 80), 148, (14, 42), (15, 0), (-18, 0))
_SWUNG = Pose((11, 17), 22, -10, (44, 38), 3, (-12, 38), (30, 0), (-18, 0))
_SPENT = Pose((10, 14), 28, 0, (38, 27), -9, (-10, 34), (30, 0), (-18, 0))
_DRAWN = Pose((-11, 19), -10, 10, (-22, 40), 7, (14, 44), (14, 0), (-22, 0))
_THRUST = Pose((13, 16), 20, -14, (44, 41), 5, (-20, 52), (33, 0), (-22, 0))
_WITHDRAWN = Pose((9, 16), 22, 0, (36, 34), -14, (-16, 42), (30, 0), (-20, 0))
_GATHERED = Pose((-6, 20), -10, 6, (14, 46), 72, (26, 54), (14, 0), (-18, 0))
_CAST = Pose((3, 20), 14, -8, (26, 48), 12, (-18, 44), (19, 0), (-18, 0))
_GUARD = Pose((-6, 17), 8, 10, (24, 30), 92, (24, 46), (13, 0), (-20, 0))
_SHIELDED = _GUARD._replace(hand=(-14, 36), blade=118)
_RISING = Pose((0, 26), 2, -6, (24, 48), 70, (-20, 44), (12, 15), (-9, 2))
_FALLING = Pose((0, 25), 8, 6, (28, 46), 38, (-24, 52), (9, 1), (-14, 9))
_FLYING = Pose((0, 26), 12, -8, (26, 40), -35, (-26, 46), (-2, 1), (-13, 6))
_TUCKED = Pose((-8, 18), 48, 35, (12, 24), 185, (8, 26), (10, 12), (2, 7))
_HURT = Pose((-6, 22), -26, -20, (16, 44), 8, (-30, 50), (15, 7), (-12, 0))
_DAZED = Pose((-3, 17), 14, 20, (20, 19), -2, (-12, 16), (12, 0), (-13, 0))
_FALLEN = Pose((0, 22), -3, -12, (-4, 62), 100, (-10, 20), (7, 0), (-5, -1))
_DRINKING = Pose((-3, 22), -10, -24, (-18, 28), 195, (17, 66))
_CHEERING = Pose((0, 24), -4, -10, (24, 78), 80, (-17, 30), (10, 0), (-12, 0))
_STATIC_POSES = {"hurt": _HURT, "down": _FALLEN, "won": _CHEERING}

HEIGHT = 90  # Of the fighter that the poses are measured on

_THRUSTS = ("lance", "rapier", "flurry", "blink")
_ARM_REACH, _MAX_REACH = 60, 150  # How far ahead the hand goes without a step, and with one
_STRIDE = 96  # Pixels walked in two steps


def pose_of(fighter: Fighter, move: Move | None, blade: float, clock: float, rising: bool, shield: bool) -> Pose:
    """Return the pose for a fighter's state and move. `blade` is as in `Outfit`, and `clock` is in seconds."""
    if move and fighter.state in ("windup", "active", "recovery"):
        pose = _move_pose(fighter, move, blade, clock)
        if fighter.y > 0 and move.kind in ("strike", "shot"):
            pose = pose._replace(front_foot=_RISING.front_foot, back_foot=_FALLING.back_foot)
        return pose
    match fighter.state:
        case "walk":
            return _walk_pose(fighter.x * fighter.facing / _STRIDE * math.tau)
        case "air":
            return _RISING if rising else _FALLING
        case "block":
            return _SHIELDED if shield else _GUARD
        case "stunned":
            return _DAZED._replace(lean=14 + 9 * math.sin(16 * clock))
    if fighter.state in _STATIC_POSES:
        pose = _STATIC_POSES[fighter.state]
    elif "exhausted" in fighter.marks:
        pose = READY.towards(_DAZED, 0.6)
    else:
        pose = READY
    return pose if fighter.state == "down" else add_breathing(pose, clock + fighter.id)


def add_breathing(pose: Pose, clock: float) -> Pose:
    """Return `pose` with the idle breathing motion at time `clock`."""
    breath = math.sin(4.5 * clock)
    return pose._replace(hip=(pose.hip[0], pose.hip[1] + 1.1 * breath), blade=pose.blade + 2.5 * breath)


def is_thrust(move: Move) -> bool:
    """Return whether a move is drawn as a thrust. A move whose key ends in "cut" is a swing with any weapon."""
    return move.look in _THRUSTS and not move.key.endswith("cut")


def move_progress(fighter: Fighter, move: Move) -> float:
    """Return how much of the current phase (wind-up, active or recovery) has passed, from 0 to 1."""
    if fighter.state == "windup":
        before, length = 0, move.startup
    elif fighter.state == "active":
        before, length = move.startup, move.active
    else:
        before, length = move.startup + move.active, move.recovery
    return min(1.0, max(0.0, (fighter.age - before) / max(1, length)))


def _walk_pose(cycle: float) -> Pose:
    """Return the pose at `cycle` radians into the walk cycle."""
    sin, cos = math.sin(cycle), math.cos(cycle)
    return READY._replace(
        hip=(0, 22 + 2.5 * abs(cos)),
        lean=9,
        hand=(25 - 3 * sin, 36),
        off_hand=(-13 + 5 * sin, 32),
        front_foot=(17 * sin - 1, 9 * max(0, cos)),
        back_foot=(-17 * sin - 3, 9 * max(0, -cos)),
    )


def _move_pose(fighter: Fighter, move: Move, blade: float, clock: float) -> Pose:
    """Return the pose of a fighter in the middle of a move."""
    match move.kind:
        case "roll":
            return _TUCKED.towards(READY, 4 * fighter.age / _move_frames(move) - 3)
        case "flight":
            return _FLYING._replace(hip=(0, 26 + 2 * math.sin(9 * clock)))
        case "stance" | "counter":
            return _GUARD
        case "flask":
            return _DRINKING
        case "warp":
            return _RISING
        case "shot" | "pillar":
            return _blend_attack(fighter, move, _GATHERED, _CAST, _CAST)
    windup, strike, follow_through = (_DRAWN, _THRUST, _WITHDRAWN) if is_thrust(move) else (_RAISED, _SWUNG, _SPENT)
    if move.kind == "strike":  # The point of the weapon goes to the end of the hitbox.
        strike = _reaching(strike, (fighter.width / 2 + move.reach) * HEIGHT / max(1, fighter.height) - blade)
    if move.hits > 1 and fighter.state == "active":
        jab, part = divmod((fighter.age - move.startup - 1) * move.hits / max(1, move.active), 1)
        return strike._replace(blade=(0, 16, -14)[int(jab) % 3]).towards(windup, 0.7 * part)
    return _blend_attack(fighter, move, windup, strike, follow_through)


def _reaching(pose: Pose, ahead: float) -> Pose:
    """Return the pose with its hand so far ahead. It steps in if that is more than an arm's length."""
    ahead = min(_MAX_REACH, max(28, ahead))
    step = max(0, ahead - _ARM_REACH)
    return pose._replace(
        hand=(ahead, pose.hand[1]),
        hip=(pose.hip[0] + step, pose.hip[1]),
        off_hand=(pose.off_hand[0] + step, pose.off_hand[1]),
        front_foot=(pose.front_foot[0] + step, 0),
        back_foot=(pose.back_foot[0] + 0.8 * step, 0),
    )


def _blend_attack(fighter: Fighter, move: Move, windup: Pose, strike: Pose, follow_through: Pose) -> Pose:
    """Return an attack's pose, blended from its three key poses.

    The wind-up is reached early and held, so that the opponent can read it. The follow-through lingers, so that the
    opening is plain to see.
    """
    progress = move_progress(fighter, move)
    if fighter.state == "windup":
        return READY.towards(windup, 1 - (1 - progress) ** 3)
    if fighter.state == "active":
        return strike
    return strike.towards(follow_through, 4 * progress).towards(READY, 3 * progress - 2)


def _move_frames(move: Move) -> int:
    """Return the move's length in frames: startup, active and recovery, and at least 1."""
    return max(1, move.startup + move.active + move.recovery)


def roll_progress(fighter: Fighter, move: Move | None) -> float:
    """Return how much of a roll's rotation is done, from 0 to 1. It is 0 for any other move."""
    return min(1.0, 1.3 * fighter.age / _move_frames(move)) if move and move.kind == "roll" else 0.0
