"""New content is rows of numbers, so it runs on the kernels that other content with the same parts has compiled."""

from rogueboard.scenarios import modes
from tests.enemies.helpers import chaser, settings_for


def kernels(name, settings=None):
    scenario = modes.load(name, settings)
    return {kernel.symbol for kernel in [*scenario.layout.kernels, *scenario.builder.kernels]}


def test_a_new_enemy_terrain_and_goal_need_no_new_kernel():
    first = {
        "ability.spit": {"shape": "around", "cooldown": 1, "effects": "damage"},
        "ability.pop": {"trigger": "removed", "shape": "around", "effects": "damage"},
        "terrain.hole": {"zone": "b3", "deadly": True},
        "goal": {"reach": "a8", "survive": 4},
    }
    second = {
        "ability.sting": {"shape": "line", "cooldown": 3, "effects": [{"do": "damage", "amount": 2}]},
        "ability.burst": {"trigger": "removed", "shape": [[0, 2], [2, 0]], "effects": "damage"},
        "terrain.tar": {"zone": "c3:d3", "deadly": True},
        "goal": {"reach": "g7", "survive": 9},
    }
    toad = chaser("d6", abilities=["spit", "pop"])
    wasp = chaser("e5", hp=5, size=[2, 1], move="knight", abilities=["sting", "burst"])
    cached = kernels("enemies/level-1", settings_for("Ke1 Nb1", toad, **first))
    assert kernels("enemies/level-1", settings_for("Ka1 Rb1", wasp, size=(9, 7), **second)) == cached
    assert cached - kernels("enemies/level-4")  # A plain level has not paid for those parts.
