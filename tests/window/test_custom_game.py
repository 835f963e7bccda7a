"""What a custom game's switches come to. None of this opens a window."""

import pytest

from rogueboard.renderers.window.menus.custom_game_model import CHEATS, COUNT, DUELS, ENEMIES, SPELLS, CustomGame
from rogueboard.scenarios import modes

SLAM = "cheats.slam.enabled"


@pytest.mark.parametrize(
    ("name", "chosen"),
    [("enemies/level-1", {DUELS: True}), ("chess", {DUELS: True, ENEMIES: True}), ("bloody/board", {ENEMIES: True})],
)
def test_with_duels_enemies_that_name_no_fighter_duel_as_pawns(name, chosen):
    check = CustomGame(name, chosen).check()
    assert check.scenario.resolved["enemy"]["grunt"]["fighter"] == "pawn"
    assert "Note" not in check.message
    assert modes.load(check.save()).resolved == check.scenario.resolved


@pytest.mark.parametrize(
    ("name", "chosen", "words"),
    [
        (
            "enemies/level-1",
            {DUELS: True, SLAM: True, SPELLS: True},
            "“Rookie Mistake!” cannot be on here: only a boss with an army can cheat, and Black has none.",
        ),
        (
            "bosses/jester",
            {ENEMIES: True, COUNT: 16},
            "“Enemies” cannot be on here: only 8 of the 16 enemies would fit.",
        ),
        (
            "enemies/level-1",
            {ENEMIES: False},
            "“Enemies” cannot be off here: without its enemies, this level has nobody to play against.",
        ),
    ],
)
def test_a_refusal_names_the_switch_in_a_players_words(name, chosen, words):
    check = CustomGame(name, chosen).check()
    assert (check.scenario, check.message) == (None, words)


def test_the_goal_tells_of_the_extra_kings_before_the_game_begins():
    assert CustomGame("bosses/king").check().message.startswith("Take every extra king.")


@pytest.mark.parametrize("cheats", [*([key] for key in CHEATS), list(CHEATS)])
def test_everything_can_be_played_with_any_cheat(cheats):
    check = CustomGame("mix/everything", dict.fromkeys(cheats, True)).check()
    assert check.scenario, check.message
