"""The bounty of CONTRIBUTING.md works in every part of the program. `test_walkthroughs.py` runs this in its copy."""

import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.lab.report import page
from rogueboard.lab.report.replay_data import SpriteTable, board_replay_data
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.animation.sequencer import Sequencer
from rogueboard.scenarios.text.tooltips import tile_tooltip
from tests.envs import helpers as agents
from tests.window.conftest import display, launch  # noqa: F401

SCENARIO = """
extends = "chess"
max_turns = 30
players.black = "human"
characters.a1 = "sheriff"
character.sheriff = { piece = "rook", abilities = ["dead-or-alive"] }

[ability.dead-or-alive]
shape = "board"
pick = 1
side = "enemy"
look = "petal"
effects = [{ do = "bounty", reward = 4 }]
"""
CAST = "a1:dead-or-alive:d7"
TOLD = "Black's pawn on d7 has a bounty of 4 points"
BATCH = {"players.black": "random"}


@pytest.fixture
def scenario(tmp_path):
    path = tmp_path / "sheriff.toml"
    path.write_text(SCENARIO, encoding="utf-8")
    return str(path)


def test_the_card_tells_what_it_does(scenario):
    assert rb.load(scenario, 1).scene().stage.abilities["dead-or-alive"].rule == (
        "She puts a bounty of 4 points on one chosen enemy piece anywhere. "
        "The side that takes it earns the bounty. Kings are spared."
    )


def first_arguments(monkeypatch, cls, method):
    """Return a list that gathers the first argument of each call of the method."""
    seen, real = [], getattr(cls, method)

    def spy(self, first, *others, **keywords):
        seen.append(first)
        return real(self, first, *others, **keywords)

    monkeypatch.setattr(cls, method, spy)
    return seen


def test_the_window_shows_the_event_and_marks_the_piece(launch, scenario, monkeypatch):  # noqa: F811
    from rogueboard.renderers.window.drawing.canvas import Canvas  # This import needs the display.

    sparkled = first_arguments(monkeypatch, Sequencer, "_sparkle")
    pictures = first_arguments(monkeypatch, Canvas, "picture")
    player = launch(request=LaunchRequest(scenario, 1))
    player.reach("DraftScreen")
    player.click("Begin")
    player.reach("BoardPlayScreen")
    pictures.clear()
    player.settle()
    assert "star" not in pictures
    player.game.step(CAST)
    player.settle()
    assert [event.kind for event in sparkled] == ["bounty"]
    assert "star" in pictures
    assert "Wanted: The side that takes it earns spell points." in str(tile_tooltip(player.screen.view.scene, (3, 6)))


def test_the_terminal_marks_the_piece_and_tells_what_happens(command, scenario):
    shown = command("play", scenario, "--renderer", "terminal", typed=f"{CAST}\nquit\n").stdout
    assert TOLD in shown and "p$" in shown


def test_a_report_counts_it_and_its_viewer_tells_it(scenario):
    summary = rb.simulate(scenario, 20, 1, BATCH, bot="random", workers=1)
    assert summary.events["bounty"]["spell"] > 0
    assert b"Dead Or Alive" in page.render(summary)
    game = rb.load(scenario, 1)
    game.step(CAST)
    step = board_replay_data(game.replay(), SpriteTable())["steps"][-1]
    assert TOLD in step["lines"]
    assert (3, 6) in [(x, y) for x, y, _ in step["effects"]]


def test_ablate_prices_its_ability(scenario):
    (part,) = rb.ablate(scenario, games=20, seed=1, settings=BATCH, bot="random", workers=1).parts
    assert (part.kind, part.name) == ("spell", "dead-or-alive")
    assert part.changed_games


def test_agents_observe_it_only_where_an_ability_names_it(scenario):
    env = envs.aec_env(scenario)
    env.reset(seed=1)
    agents.play(env, CAST)
    assert agents.plane(env, env.last()[0], "bounty") == {"d7": 4}
    assert "bounty" not in envs.aec_env("gensou/standard").features


def test_its_key_is_checked(scenario):
    with pytest.raises(rb.ScenarioError, match="from 1 to 20"):
        rb.load(scenario, 1, {"ability.dead-or-alive.effects": [{"do": "bounty", "reward": 21}]})
