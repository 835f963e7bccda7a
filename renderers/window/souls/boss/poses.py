"""A boss's key poses, and the blending between them. All face right."""

from typing import NamedTuple

from rogueboard.renderers.window.arena.rig.poses import move_progress
from rogueboard.scenarios.arena.view import Fighter, Move


class BossPose(NamedTuple):
    """The position of a boss's body and weapon.

    The hand is `ahead` and `up`, in body heights. `blade` is the weapon's angle in degrees up from ahead, `lean` is
    degrees forwards and `stretch` scales the height.
    """

    ahead: float = 0.3
    up: float = 0.44
    blade: float = 0
    lean: float = 0
    stretch: float = 1

    def towards(self, other: "BossPose", share: float) -> "BossPose":
        """Return the pose that is `share` of the way to `other`, with `share` clamped to 0..1."""
        share = min(1.0, max(0.0, share))
        return BossPose._make(a + (b - a) * share for a, b in zip(self, other, strict=True))


# (wind-up, strike) poses. Every strike's wind-up has its own silhouette, so that the player can tell them apart.
_POINT = BossPose(-0.1, 0.7, 100, -8, 1.03), BossPose(0.36, 0.52, 4, 7)
_INVOKE = BossPose(0.16, 0.92, 90, -5, 1.08), BossPose(0.36, 0.7, -80, 8, 0.92)
_KEYFRAMES = {
    "cleave": (BossPose(-0.12, 0.98, 140, -13, 1.05), BossPose(0.42, 0.4, -14, 17, 0.94)),
    "sweep": (BossPose(-0.32, 0.26, 186, -7, 0.86), BossPose(0.42, 0.18, -5, 13, 0.86)),
    "thrust": (BossPose(-0.42, 0.52, 2, -13), BossPose(0.5, 0.46, 0, 17, 0.96)),
    "slam": (BossPose(0.04, 1.16, 96, -4, 1.16), BossPose(0.42, 0.28, -20, 22, 0.8)),
    "rush": (BossPose(-0.3, 0.34, 168, 18, 0.82), BossPose(0.4, 0.42, 0, 26, 0.92)),
    "lunge": (BossPose(-0.3, 0.7, -14, -16, 0.86), BossPose(0.46, 0.46, -4, 24, 0.95)),
    "grab": (BossPose(-0.36, 0.4, 215, -12, 1.08), BossPose(-0.26, 0.42, 205, 20, 0.95)),
    "uppercut": (BossPose(0.1, 0.3, -25, 14, 0.76), BossPose(0.22, 0.98, 78, -10, 1.16)),
    "guard": (BossPose(0.36, 0.3, 92, -6, 0.94),) * 2,
    "backstep": (BossPose(0.3, 0.4, 30, -16, 0.9),) * 2,
    "wave": (BossPose(0.3, 1.0, -88, -4, 1.08), BossPose(0.42, 0.58, -84, 12, 0.86)),
}
_BY_KIND = {"shot": _POINT, "pillar": _INVOKE, "counter": _KEYFRAMES["guard"], "roll": _KEYFRAMES["backstep"]}
_STATIC_POSES = {
    "hurt": BossPose(0.1, 0.55, 110, -14),
    "stunned": BossPose(0.28, 0.26, -20, 16, 0.86),
    "down": BossPose(0.3, 0.2, -14, 14, 0.8),
    "block": _KEYFRAMES["guard"][0],
    "won": BossPose(0.22, 0.8, 86, -5, 1.04),
}
_RAISED_BY, _SPENT_UNTIL = 0.45, 0.6  # Fractions of the wind-up and of the recovery


def boss_pose(fighter: Fighter, move: Move | None, rest: float) -> BossPose:
    """Return the pose for a boss's state and move. `rest` is the weapon's angle when idle."""
    ready = BossPose(blade=rest)
    if not move or fighter.state not in ("windup", "active", "recovery"):
        if fighter.state == "walk":
            return ready._replace(lean=5)
        return _STATIC_POSES.get(fighter.state, ready)
    raised, struck = _KEYFRAMES.get(move.look) or _BY_KIND.get(move.kind, _KEYFRAMES["cleave"])
    progress = move_progress(fighter, move)
    if fighter.state == "windup":
        return ready.towards(raised, progress / _RAISED_BY)
    return (
        struck if fighter.state == "active" else struck.towards(ready, (progress - _SPENT_UNTIL) / (1 - _SPENT_UNTIL))
    )
