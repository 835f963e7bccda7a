"""A save finds everything by its name."""

from collections import Counter

import pytest

import rogueboard as rb
from rogueboard.ecs import serialize
from rogueboard.ecs.columns import State
from rogueboard.scenarios.config import rule_sets
from tests.mixed_rules.test_soak import ALL_CHEATS, SWITCHES

SHORT = {"duel.seconds": 1, "souls.seconds": 1}  # So that the odds are quick to measure


def descendants(kind):
    return {found for child in kind.__subclasses__() for found in (child, *descendants(child))}


def twice(names):
    return [name for name, count in Counter(names).items() if count > 1]


def resumed(game, folder):
    game.save(folder / "save.json")
    return rb.restore(folder / "save.json")


def test_no_two_columns_of_state_share_a_name():
    assert rule_sets.RULE_SETS
    ours = [kind for kind in descendants(State) if kind.__module__.startswith("rogueboard.") and "title_" in vars(kind)]
    assert len(ours) > 50
    assert twice(kind.title_ for kind in ours if "/" not in kind.title_) == []


@pytest.mark.parametrize("name", ["chess", "souls/entity", "bloody/training"])
def test_no_two_hooks_or_systems_share_a_name(name):
    everything = {key: value for switch in SWITCHES.values() for key, value in switch.items()} | ALL_CHEATS | SHORT
    world = rb.load(name, 1, everything if name == "chess" else {}).world
    assert [twice(words.values()) for words in serialize._symbols(world).values()] == [[], [], []]


def test_a_charge_of_horses_and_the_charges_of_spells_are_both_kept(tmp_path):
    game = rb.load("bosses/kings-son", 1, {"spells.draft": 4, "spells.pool": ["youmu"], "cheats.horses.first": 1})
    assert "cheat" in [event.kind for event in game.play(game.suggest("random"))]
    assert resumed(game, tmp_path).digest() == game.digest()


@pytest.mark.parametrize(
    "idle",
    [
        {"enemy.flea.move": [[0, -9]], "enemies.enabled": False},
        {"character.flea": {"piece": "rook", "moves": {"leaps": [[0, 7]]}}, "spells.enabled": False},
    ],
)
def test_a_long_leap_in_a_rule_set_that_is_off_does_not_spoil_a_save(idle, tmp_path):
    game = rb.load("chess", 1, idle)
    game.play("e4")
    assert resumed(game, tmp_path).digest() == game.digest()
