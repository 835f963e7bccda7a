"""A Ctrl-C that falls between two batches of a study keeps those that had finished."""

import json
import signal

import pytest

import rogueboard as rb
from rogueboard.cli.print_results import print_result
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.studies import ablation
from rogueboard.systems.board.wording import pluralize
from tests.lab.helpers import EVEN_ODDS, LEVEL, ctrl_c

VARY = {"enemy.grunt.hp": "1..4"}


@pytest.fixture
def stopped(monkeypatch, tmp_path, capsys):
    """Runs a study with a Ctrl-C just after its nth batch, and returns what it published."""

    def run(study, kind, batches):
        play, played = StudyRunner.play, []

        def play_then_interrupt(*arguments):
            play(*arguments)
            played.append(True)
            if len(played) == batches:
                signal.raise_signal(signal.SIGINT)

        monkeypatch.setattr(StudyRunner, "play", play_then_interrupt)
        with pytest.raises(KeyboardInterrupt) as caught:
            study(seed=1, settings=EVEN_ODDS, out=tmp_path)
        print_result(caught.value.result)
        assert "seed 1" in capsys.readouterr().out and "interrupted" in (tmp_path / "report.html").read_text("utf-8")
        return json.loads((tmp_path / f"{kind}.json").read_text())

    return run


def test_a_sweep_reports_its_finished_points(stopped):
    found = stopped(lambda **options: rb.sweep(LEVEL, VARY, games=10, **options), "sweep", 2)
    assert [point["games"] for point in found["points"]] == [10, 10]


def test_an_ablation_reports_its_finished_parts(stopped, monkeypatch):
    monkeypatch.setattr(ablation, "_VARIANTS_AT_ONCE", 1)
    found = stopped(lambda **options: rb.ablate("enemies/level-9", games=5, **options), "ablation", 2)
    assert [part["games"] for part in found["parts"]] == [5, 5]


def test_a_comparison_reports_its_finished_pairs(stopped):
    assert stopped(lambda **options: rb.compare(LEVEL, LEVEL, **options), "comparison", 1)["games"] == 40


@pytest.mark.parametrize(("target", "batches", "tries"), [("turns>=50", 2, 2), ("white>=1%", 1, 1)])
def test_a_tuning_reports_its_finished_tries_and_writes_no_scenario(target, batches, tries, stopped, tmp_path):
    file = tmp_path / "tuned.toml"
    found = stopped(lambda **options: rb.tune(LEVEL, target, VARY, games=10, file=file, **options), "tuning", batches)
    assert (len(found["tries"]), found["verdict"], file.exists()) == (tries, "undecided", False)


def test_a_point_that_was_cut_short_says_so(capsys):
    with pytest.raises(rb.Interrupted) as caught:
        rb.sweep(LEVEL, VARY, games=600, seed=1, settings={"max_turns": 1}, workers=1, progress=ctrl_c(1, plays=2))
    print_result(result := caught.value.result)
    assert f"stopped after {pluralize(result.points[1].games, 'game')} of the last point" in capsys.readouterr().out
