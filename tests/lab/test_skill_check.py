"""`compare` and `ablate` say when a weak and a strong player disagree. ROGUEBOARD_TRIALS sets the number of trials."""

import json
import os
from types import SimpleNamespace

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.lab.output.formatting import RATED_BOTS_NOTE
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.base import StudyInput
from rogueboard.lab.studies.skill_check import check_skill
from rogueboard.scenarios.batch.job import Chunk
from rogueboard.systems.ai.components import GameResult
from rogueboard.systems.board.components import BLACK, WHITE
from tests.lab.helpers import LEVEL
from tests.lab.pretend_games import pretend_games
from tests.lab.test_comparison import words_of

TRIALS = int(os.environ.get("ROGUEBOARD_TRIALS", "60"))
CHANGE = {"enemy.grunt.hp": 3}


def pretend_effect(monkeypatch, weak, strong, is_changed=lambda settings: settings["enemy"]["grunt"]["hp"] == 3):
    def chance(rating, settings):
        return 0.5 + is_changed(settings) * np.interp(rating, [800, 1800], [weak, strong])

    return pretend_games(monkeypatch, chance)


def test_a_change_that_hurts_the_weak_and_helps_the_strong_is_told_everywhere(monkeypatch, cli, tmp_path):
    pretend_effect(monkeypatch, -0.1, 0.1)
    printed = cli(f"compare {LEVEL} --change enemy.grunt.hp=3 --seed 1 --out o").stdout
    check = json.loads((tmp_path / "o" / "comparison.json").read_text())["skill_check"]
    assert (check["weak"]["verdict"], check["strong"]["verdict"], check["differs"]) == ("lower", "higher", True)
    for words in printed, words_of(tmp_path / "o" / "report.html"):
        assert "The verdict depends on the player: White's win rate falls for a weak player (elo-800" in words
        assert "but rises for a strong one (elo-1800" in words


def test_an_effect_that_differs_only_in_size_has_one_verdict(monkeypatch, cli):
    pretend_effect(monkeypatch, 0.1, 0.4)
    assert "The verdict is higher for both" in cli(f"compare {LEVEL} --change enemy.grunt.hp=3 --seed 1").stdout


def test_ablate_names_only_the_part_whose_verdict_differs(monkeypatch, cli, tmp_path):
    def is_without_archers(settings):
        return not any(table["count"] for table in settings["spawn"] if table["enemy"] == "archer")

    played = pretend_effect(monkeypatch, -0.15, 0.15, is_without_archers)
    printed = cli("ablate enemies/level-9 --games 800 --seed 1 --out o").stdout
    parts = json.loads((tmp_path / "o" / "ablation.json").read_text())["parts"]
    assert [part["name"] for part in parts if part["skill_check"]["differs"]] == ["archer"]
    for words in printed, words_of(tmp_path / "o" / "report.html"):
        assert words.count("the verdict depends on the player") == 1 and "Without enemy archer, the verdict" in words
    assert "differs_by_skill" in (tmp_path / "o" / "ablation.csv").read_text("utf-8")
    assert len(played["elo-800"]) == len(played["elo-1800"]) <= len(played["elo-1200"]) / 4


@pytest.mark.parametrize(
    ("options", "is_checked"),
    [
        ({"bot": "elo-900"}, True),
        ({"bot": "greedy"}, False),
        ({"bot": "greedy", "skill_check": True}, True),
        ({"skill_check": False}, False),
        ({"settings": {"players.white": "greedy"}}, False),
    ],
)
def test_who_gets_a_check(options, is_checked, monkeypatch):
    pretend_effect(monkeypatch, 0, 0)
    found = rb.compare(LEVEL, change=CHANGE, games=40, seed=1, **options)
    assert bool(found.skill_check) == is_checked
    assert (RATED_BOTS_NOTE.split(".")[1] in found._repr_html_()) == (is_checked or found.bots["white"] != "greedy")


def test_a_check_that_has_no_seat_is_refused(cli):
    line = f"compare {LEVEL} --change max_turns=3 --set players.white=greedy --skill-check"
    assert "no seat is a human's" in cli(line, 2).stderr


def test_the_arena_is_checked_with_its_own_bots():
    check = rb.compare("bloody/duel", change={"duel.seconds": 2}, settings={"duel.seconds": 1}, games=40).skill_check
    assert (check.bots, check.games) == (("novice", "expert"), 10)


@pytest.mark.parametrize(("effect", "parts"), [(0, 1), (0.08, 1), (0.08, 6)])
def test_an_effect_that_is_the_same_for_both_raises_at_most_one_false_alarm_in_twenty_studies(effect, parts):
    """At 8 points each verdict is a toss-up, so the two often differ by chance."""
    job, dice = StudyInput(LEVEL).job, np.random.default_rng(1)

    def play(jobs, games, take):
        results = np.zeros((len(jobs), len(games)), GameResult.dtype_)
        chances = np.array([0.5, 0.5, *[0.5 + effect] * (len(jobs) - 2)])
        results["winner"] = np.where(dice.random(results.shape) < chances[:, None], WHITE, BLACK)
        take([Chunk(games.start, rows, {}) for rows in results])

    runner = SimpleNamespace(play=play, stopped=False)
    studies = (check_skill(job, [job] * parts, runner, 400, Metric("win-rate"), parts) for _ in range(TRIALS))
    alarms = sum(any(check.differs for check in checks) for checks in studies)
    assert alarms <= TRIALS / 20, alarms
