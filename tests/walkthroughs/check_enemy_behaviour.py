"""The regeneration of CONTRIBUTING.md works in every part of the program. `test_walkthroughs.py` runs this."""

import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.lab.report.replay_data import SpriteTable, board_replay_data
from rogueboard.scenarios.text.tooltips import tile_tooltip
from tests.envs import helpers as agents
from tests.window.conftest import display, launch  # noqa: F401

LEVEL = "enemies/level-1"
SETTINGS = {
    "board.fen": "8/8/8/8/8/8/8/K3R3",
    "enemy.grunt.regenerate": 2,
    "enemy.grunt.attack": "ranged",
    "enemy.grunt.ai": "hold",
    "spawn.1.count": 1,
    "spawn.1.tile": "e5",
}
HIT, DODGE = "e1e5", "e5e1"  # The hit pushes the grunt to e6.
RECOVERED = "Grunt on e6 regains 1 HP"
BATCH = {"enemy.grunt.regenerate": 2, "enemy.grunt.hp": 4}


def test_the_window_marks_the_tile_and_shows_the_recovery(launch):  # noqa: F811
    player = launch(LEVEL, SETTINGS)
    player.game.step(HIT)
    player.settle()
    assert player.screen.view.scene.marked_tiles == {"e6"}
    marked = player.colour("e6")
    player.game.step(DODGE)
    player.settle()
    assert player.colour("e6") != marked
    assert player.screen.view.scene.occupants[4, 5].hp == 2


def test_the_terminal_marks_the_tile_and_tells_what_happens(command):
    options = [part for key, value in SETTINGS.items() for part in ("--set", f"{key}={value}")]
    shown = command("play", LEVEL, "--renderer", "terminal", *options, typed=f"{HIT}\n{DODGE}\nquit\n").stdout
    assert "Recovering: e6" in shown
    assert RECOVERED in shown


def test_a_stored_replay_has_the_card_the_tooltip_and_the_marks_of_the_viewer(tmp_path):
    game = rb.load(LEVEL, 1, SETTINGS)
    game.play(HIT)
    game.play(DODGE)
    game.replay().save(tmp_path / "game.json")
    replay = rb.read_replay(tmp_path / "game.json")
    _, (hurt, _), _ = replay.scenes()
    tooltip = str(tile_tooltip(hurt, (4, 5)))
    assert "Holds its ground. Regains 1 HP every 2 rounds." in tooltip
    assert "Recovering: This enemy regains" in tooltip
    step = board_replay_data(replay, SpriteTable())["steps"][-1]
    assert RECOVERED in step["lines"]
    assert (4, 5) in [(x, y) for x, y, _ in step["effects"]]


def test_a_batch_counts_it():
    summary = rb.simulate(LEVEL, 20, 1, BATCH, bot="random", workers=1)
    assert summary.events["recover"]["regeneration"] > 0


def test_ablate_prices_it():
    parts = rb.ablate(LEVEL, games=20, seed=1, settings=BATCH, bot="greedy", workers=1).parts
    (part,) = (part for part in parts if part.kind == "behaviour")
    assert part.name == "grunt's regeneration"
    assert part.changed_games


def test_agents_observe_it_only_where_it_is_used():
    env = envs.aec_env(LEVEL, SETTINGS)
    env.reset(seed=1)
    agents.play(env, HIT)
    assert agents.plane(env, env.last()[0], "recovering") == {"e6": 1}
    assert "recovering" not in envs.aec_env(LEVEL).features


def test_its_key_is_checked_and_stays_out_of_other_levels():
    with pytest.raises(rb.ScenarioError, match=r"enemy\.grunt\.regenerate"):
        rb.load(LEVEL, 1, {"enemy.grunt.regenerate": -1})
    assert "regenerate" not in rb.load(LEVEL, 1).settings["enemy"]["grunt"]
