"""The sinkhole of CONTRIBUTING.md works in every part of the program. `test_walkthroughs.py` runs this in its copy."""

import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.lab.report import page
from rogueboard.lab.report.replay_data import SpriteTable, board_replay_data
from rogueboard.scenarios.text.tooltips import tile_tooltip
from tests.cheats.helpers import play
from tests.envs import helpers as agents
from tests.window.conftest import display, launch  # noqa: F401

SETTINGS = {"cheats.sinkhole.every": 2, "players.black": "human"}
MOVES = "e2e4 a7a6 a2a3 a6a5"
SWALLOWED = "White's pawn on e4 falls into the sinkhole"
BATCH = {"cheats.sinkhole.every": 1, "players.black": "random", "max_turns": 40}


def test_the_window_marks_the_tile_and_counts_down(launch):  # noqa: F811
    player = launch("chess", SETTINGS)
    assert player.colour("e4") != player.colour("c4") == player.colour("g4")
    player.point_at("Mind the Gap!")
    assert player.app.ui.shown_tip.words.startswith("In 2 turns. The floor opens on e4")
    for move in MOVES.split():
        player.game.step(move)
    player.settle()
    assert "sinkhole" in player.screen.view.animation.remarks
    assert not player.screen.view.scene.occupants.get((4, 3))


def test_the_terminal_marks_the_tile_and_tells_what_happens(command):
    options = [part for key, value in SETTINGS.items() for part in ("--set", f"{key}={value}")]
    shown = command(
        "play", "chess", "--renderer", "terminal", *options, typed=MOVES.replace(" ", "\n") + "\nquit\n"
    ).stdout
    for words in "Mind the Gap! (next turn)", "Sinkhole: e4", "{P }", "The floor gives way on e4", SWALLOWED:
        assert words in shown


def test_a_stored_replay_has_the_tooltip_the_recap_and_the_marks_of_the_viewer(tmp_path):
    game = rb.load("chess", 1, SETTINGS)
    play(game, MOVES)
    game.replay().save(tmp_path / "game.json")
    replay = rb.read_replay(tmp_path / "game.json")
    *_, (scene, _) = replay.scenes()
    assert "Sinkhole: A piece of White's" in str(tile_tooltip(scene, (4, 3)))
    assert any("cheated: Mind the Gap!" in cause.words for cause in replay.deaths()[0].causes)
    step = board_replay_data(replay, SpriteTable())["steps"][-1]
    assert SWALLOWED in step["lines"]
    ((_, marked, tooltip),) = step["marked"]
    assert marked == [(4, 3)] == [(x, y) for x, y, _ in step["effects"]]
    assert tooltip == "Sinkhole. A piece of White's that stands here when it opens is lost."


def test_a_report_counts_it():
    summary = rb.simulate("chess", 20, 1, BATCH, bot="random", workers=1)
    assert summary.events["cheat"]["sinkhole"] == summary.events["collapse"]["sinkhole"] > 0
    assert b"Mind the Gap!" in page.render(summary)


def test_ablate_prices_it():
    (part,) = rb.ablate("chess", games=20, seed=1, settings=BATCH, bot="random", workers=1).parts
    assert (part.kind, part.name) == ("cheat", "sinkhole")
    assert part.changed_games


def test_agents_observe_it_only_where_it_is_enabled():
    env = envs.aec_env("chess", SETTINGS)
    env.reset(seed=1)
    agents.play(env, "e2e4", "a7a6")
    observation = env.last()[0]
    assert agents.plane(env, observation, "sinkhole") == {"e4": 1}
    assert set(agents.plane(env, observation, "countdown:sinkhole").values()) == {1}
    assert "sinkhole" not in envs.aec_env("chess", {"boss.name": "Fair"}).features


def test_its_settings_are_checked():
    with pytest.raises(rb.ScenarioError, match=r"cheats\.sinkhole\.tile"):
        rb.load("chess", 1, {"cheats.sinkhole.tile": "z9"})
