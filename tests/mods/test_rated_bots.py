"""A rated bot's play changes by what a mod does, and not by a mod's being on."""

import pytest

import rogueboard as rb
from tests.mods.conftest import enable_mods

IDLE = """
class Count(State, mod=mine):
    removals: int

@mine.on_removal
def count(w: World, unit: int, by: int) -> None:
    Count(w).removals += 1
"""


def chances(game):
    return {str(action): chance for action, chance in game.policy("elo-900").items()}


@pytest.mark.parametrize("scenario", ["goals/protect", "bosses/queen"])
def test_a_mod_that_changes_no_rule_changes_no_chance(written, scenario):
    written(IDLE)
    plain, modded = (rb.load(scenario, 1, settings).copy() for settings in ({}, enable_mods("mine")))
    for _ in range(8):
        assert chances(modded) == chances(plain)
        action = str(plain.suggest("elo-1400"))
        plain.step(action)
        modded.step(action)


def test_a_capture_that_a_mod_makes_costly_is_avoided():
    settings = {"board.fen": "7k/6pp/8/3p4/8/8/6PP/3Q2K1 w - - 0 1"}
    plain, atomic = (chances(rb.load(name, 1, settings))["d1d5"] for name in ("chess", "variants/atomic"))
    assert atomic < 0.001 < 0.5 < plain
