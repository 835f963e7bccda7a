"""Adds a boss fight's details to a frame's render state."""

from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import FPS
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.render_state import BURNING, FLAME, HEAVY, WARY, Pose, Scoreboard, extend_render_state
from rogueboard.systems.souls.components import (
    NONE,
    PLAYER,
    BossBodyState,
    BossFightState,
    Gear,
    Lapses,
    RiddleState,
    SoulsRules,
)
from rogueboard.systems.souls.gear import weapon_of
from rogueboard.systems.souls.recklessness import is_wary


@extend_render_state.rule()
def pose_boss(w: World) -> None:
    """Add the phase, the open riddle, and each fighter's marks for burning, wariness and its weapon."""
    scoreboard, riddle, limit = Scoreboard(w), RiddleState(w), SoulsRules(w).riddle_seconds * FPS
    scoreboard.phase, scoreboard.riddle, scoreboard.shuffle = BossFightState(w).phase + 1, riddle.riddle, riddle.shuffle
    scoreboard.riddle_left = limit - riddle.waited if limit else -1
    for fighter in range(rows(w, Pose)):
        pose, weapon = Pose(w, fighter), weapon_of(w, fighter)
        pose.marks |= BURNING * (now(w) < BossBodyState(w, fighter).burns_until)
        pose.marks |= WARY * (fighter != PLAYER and rows(w, Lapses) != 0 and is_wary(w))
        if weapon != NONE:
            pose.marks |= FLAME * (Gear(w, weapon).burn > 0) | HEAVY * (Gear(w, weapon).slowness > 0)
