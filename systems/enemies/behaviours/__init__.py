"""What enemies do, a module each. An [enemy.NAME] table switches them on."""

from rogueboard.systems.board.mechanic import load_mechanics
from rogueboard.systems.enemies.behaviour import Behaviour

BEHAVIOURS: list[Behaviour] = load_mechanics(
    __name__,
    [
        "knockback",
        "melee",
        "ranged",
        "strike_pattern",
        "pursuit",
        "retreat",
        "waves",
        "unarmed",
        "charge",
        "push",
        "rotation",
        "detour",
        "friendly_fire",
        "collision_damage",
        "hazards",
        # Add a new behaviour last, since the order gives out the numbers that saves hold.
    ],
)

ATTACK_CAUSES = tuple(cause for behaviour in BEHAVIOURS for cause in behaviour.attack_causes)
STEP_CAUSES = tuple(cause for behaviour in BEHAVIOURS for cause in behaviour.step_causes)
ARRIVAL_CAUSES = tuple(cause for behaviour in BEHAVIOURS for cause in behaviour.arrival_causes)
CROWD_VERBS = {event: verb for behaviour in BEHAVIOURS for event, verb in behaviour.crowd_verbs.items()}
