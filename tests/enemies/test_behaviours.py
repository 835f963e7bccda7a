"""A level installs the behaviours that it uses and no others, and each one's declaration fits its module."""

from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

import pytest

from rogueboard.ecs.columns import Column, Static
from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS
from rogueboard.ecs.kernels import Rule
from rogueboard.scenarios import modes
from rogueboard.systems.enemies import behaviours
from rogueboard.systems.enemies.behaviours import knockback, retreat
from rogueboard.systems.enemies.settings import EnemyTable
from tests.enemies.helpers import archer, chaser, guard, settings_for

MODULES = [import_module(found.name) for found in iter_modules(behaviours.__path__, f"{behaviours.__name__}.")]
ALWAYS = {"knockback", "pursuit"}


def scenario(*spawns, position="Ka1", **settings):
    return modes.load("enemies/level-1", settings_for(position, *spawns, **settings))


@pytest.mark.parametrize(
    ("enemy", "installed"),
    [
        (chaser(), {"melee"}),
        (archer(), {"ranged"}),
        (guard(attack="both"), {"melee", "ranged"}),
        (archer(ai="keep-distance"), {"ranged", "retreat"}),
        (archer(ai="keep-distance", move="none"), {"ranged"}),
        (guard(strike=[3, 3]), {"melee", "strike-pattern"}),
        (guard(turn=2), {"melee", "wave"}),
    ],
)
def test_a_level_installs_only_the_behaviours_that_it_uses(enemy, installed):
    assert {mechanic.key for mechanic in scenario(enemy).builder.mechanics} == installed | ALWAYS


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.MECHANIC.key)
def test_a_behaviour_names_real_keys_events_and_causes(module):
    behaviour = module.MECHANIC
    own_keys = behaviour.settings.known_keys() if behaviour.settings else {}
    assert {*own_keys, *behaviour.off} <= EnemyTable.known_keys().keys()
    for key, choices in behaviour.choices.items():
        for choice in choices:
            assert behaviour.uses(dict(EnemyTable.model_validate({key: choice})))
    for kind, cause in map(str.split, behaviour.crowd_verbs):
        assert kind in EVENT_KINDS.values() and cause in EVENT_CAUSES.values()
    assert {*behaviour.attack_causes, *behaviour.step_causes, *behaviour.arrival_causes} <= {*EVENT_CAUSES.values()}
    for cause in behaviour.attack_causes:
        assert f"strike {cause}" in behaviour.sentences and f"capture {cause}" in behaviour.recaps
    for cause in behaviour.step_causes:
        assert f"move {cause}" in behaviour.sentences


def test_no_two_behaviours_add_the_same_key():
    keys = [key for module in MODULES if module.MECHANIC.settings for key in module.MECHANIC.settings.known_keys()]
    assert len(keys) == len(set(keys))


def test_the_behaviours_of_a_level_install_all_that_they_define():
    enemy = guard("e5", attack="both", ai="keep-distance", strike=[3, 3], turn=2)
    level = scenario(enemy, position="4k3/8/8/8/8/8/8/K7 w - - 0 1")
    for module in MODULES:
        if module.MECHANIC not in level.builder.mechanics:
            continue
        for value in vars(module).values():
            if isinstance(value, Rule) and value.module == module.__name__:
                assert value in level.layout.kernels
            elif isinstance(value, type) and issubclass(value, Column) and value.__module__ == module.__name__:
                assert value in (level.layout.tables if issubclass(value, Static) else level.layout.sizes)
    assert len(level.builder.mechanics) >= 7


def test_a_behaviour_has_a_switch_for_each_spawned_type_that_uses_it():
    settings = scenario(archer(ai="keep-distance"), chaser(), archer(ai="keep-distance", count=0)).resolved
    switches = replace(retreat.MECHANIC, off={"ai": "chase"}).switches(settings)
    assert list(switches) == [("foe1's retreat", {"enemy.foe1.ai": "chase"})]


def test_the_numbers_that_saves_hold_stay_the_same():
    stored = "knockback strike pursuit retreat melee ranged wave"
    assert [EVENT_CAUSES[code] for code in range(16, 23)] == stored.split()
    assert knockback.PendingKnockback.slot_ == 82
