"""A mod's rules under real clicks."""

import pytest

import rogueboard as rb
from tests.mods.conftest import enable_mods, example
from tests.mods.test_failures import COMPILED
from tests.window.conftest import display, launch  # noqa: F401

pytestmark = pytest.mark.window


def test_a_mods_rule_ends_a_game_in_the_window(launch):  # noqa: F811
    example("hill")
    player = launch("hill/race", {"board.fen": "7k/p7/8/8/8/4K3/8/8 w - - 0 1"})
    for move in ("e3", "e4"), ("e4", "d5"):
        player.until(lambda: player.game.to_move == "white", 0.1)
        player.settle()
        player.click(*move)
    player.until(lambda: "Play again" in player.labels, 0.1)
    assert player.game.outcome == rb.Outcome("white", "hill/conquest")


def test_a_rule_that_fails_under_a_bot_is_told_and_the_game_stays_open(launch, written):  # noqa: F811
    written(COMPILED)
    player = launch("chess", enable_mods("mine") | {"players.black": "medium"})  # It searches as far as turn 3.
    player.click("e2", "e4")
    player.until(lambda: "rule divide of the mod mine" in player.app.ui.toast.words + player.app.dialogs.error, 0.1)
    assert [decision.san for decision in player.game.history] == ["e4"]
