"""Batches, comparisons and their statistics."""

import json
import signal
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pyarrow.parquet as pq
import pytest
from scipy import stats

import rogueboard as rb
from rogueboard.lab.execution.study_folder import MANIFEST
from rogueboard.lab.statistics.intervals import Moments, PairedMoments, wilson_interval


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_rows_events_and_digest():
    first, *others = (rb.simulate("enemies/level-9", games=300, seed=7, workers=workers) for workers in (1, 2, 5))
    for other in others:
        assert (other.digest, other.events, other.turns) == (first.digest, first.events, first.turns)
        assert other.table.equals(first.table)
    assert first.table["game"].to_pylist() == list(range(300))
    assert len(set(first.table["turns"].to_pylist())) > 10
    assert rb.simulate("enemies/level-9", games=300, seed=8).digest != first.digest


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_a_batch_is_the_sum_of_its_games_played_alone(bot):
    settings = {"players.white": bot, "max_turns": 22}
    summary, events, rows = rb.simulate("enemies/level-9", games=40, seed=7, settings=settings), Counter(), []
    for index in range(40):
        game = rb.load("enemies/level-9", seed=7, settings=settings, game=index)
        events["spawn", "setup"] += game.scene().status.enemies_left
        played = Counter((event.kind, event.cause) for event in game.play())
        events += played
        winner, reason = game.outcome.winner, game.outcome.reason
        lost, killed = played["capture", "melee"] + played["capture", "ranged"], played["death", "move"]
        rows.append((index, winner or "timeout", reason, game.turn, len(game.history), lost, killed, game.digest()))
    assert [tuple(row.values())[:8] for row in summary.table.to_pylist()] == rows
    assert {(kind, cause): n for kind, causes in summary.events.items() for cause, n in causes.items()} == events
    assert Counter(summary.outcomes) == Counter(row[1] for row in rows)
    assert (summary.steps, summary.turns.value) == (sum(row[4] for row in rows), np.mean([row[3] for row in rows]))


def test_the_bot_takes_only_human_seats():
    assert rb.simulate("enemies/level-1", 1).bots == {"white": "elo-1200"}
    assert rb.simulate("enemies/level-1", 1, bot="random").bots == {"white": "random"}
    assert rb.simulate("enemies/level-1", 1, settings={"players.white": "random"}).bots == {"white": "random"}


@pytest.mark.slow
def test_rows_streamed_to_a_folder_match_those_kept_in_memory(tmp_path):
    kept = rb.simulate("enemies/level-1", games=40_000, seed=1, bot="random")
    written = rb.simulate("enemies/level-1", games=40_000, seed=1, bot="random", out=tmp_path / "out")
    assert pq.read_table(tmp_path / "out" / "games.parquet").equals(written.table)
    assert written.table.select(kept.table.column_names).equals(kept.table)
    assert [path.name for path in (tmp_path / "out").glob(".*")] == [MANIFEST]
    assert json.loads((tmp_path / "out" / "summary.json").read_text())["outcomes"] == kept["outcomes"]


@pytest.mark.parametrize("options", [{"games": 0}, {"games": 10**13}, {"workers": 0}, {"workers": 999}, {"bot": "x"}])
def test_a_senseless_batch_is_refused_before_it_touches_its_folder(options, tmp_path):
    with pytest.raises(rb.ScenarioError, match=next(iter(options))):
        rb.simulate("enemies/level-1", out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["enemies/level-4", "enemies/horde-256"])
def test_ctrl_c_keeps_the_finished_games_which_are_exactly_a_shorter_batch(name, tmp_path):
    arguments = ["simulate", name, "--games", "1000000000", "--seed", "1", "--json", "--out", tmp_path]
    arguments += ["--bot", "greedy"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    talkative = "from rogueboard.cli import main, output; output._SECONDS_BETWEEN_LINES = 0.2; main()"
    with subprocess.Popen([sys.executable, "-c", talkative, *arguments], **pipes) as process:
        try:
            next(line for line in process.stderr if line.startswith("Playing") and " 0 of" not in line)
            time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            printed, complaints = process.communicate(timeout=60)
        finally:
            process.kill()
    summary = json.loads(printed)
    assert (process.returncode, summary["interrupted"], "Stopped early" in complaints) == (130, True, True)
    assert pq.read_metadata(tmp_path / "games.parquet").num_rows == summary["games"] > 0
    assert summary["digest"] == rb.simulate(name, games=summary["games"], seed=1, bot="greedy").digest


def test_a_batch_that_is_stopped_before_any_game_ends_leaves_older_results_alone(tmp_path):
    older = rb.simulate("enemies/level-1", games=np.int64(10), workers=np.int64(2), seed=1, out=tmp_path)
    with pytest.raises(rb.Interrupted) as stopped:
        rb.simulate("enemies/level-1", games=10, out=tmp_path, progress=lambda *_: signal.raise_signal(signal.SIGINT))
    assert stopped.value.result.games == 0
    assert json.loads((tmp_path / "summary.json").read_text())["digest"] == older.digest
    assert pq.read_table(tmp_path / "games.parquet").equals(older.table)
    assert len({path.stat().st_mode for path in tmp_path.iterdir() if path.is_file()}) == 1


def test_a_summary_keeps_its_own_rows_when_its_folder_is_reused(tmp_path):
    first = rb.simulate("enemies/level-1", 10, out=tmp_path)
    rb.simulate("enemies/level-1", 20, out=tmp_path)
    assert first.table.num_rows == 10


def test_a_change_that_cannot_matter_is_pointed_out():
    comparison = rb.compare("enemies/level-5", change={"enemy.ogre.hp": np.int64(9)}, games=2)
    assert (comparison.before.warnings, comparison.after.warnings) == ([], ["enemy.ogre: no [[spawn]] uses this type"])
    assert "takes none" in rb.simulate("enemies/level-1", 1, 1, {"players.white": "greedy"}, bot="random").warnings[0]


def test_greedy_still_moves_against_millions_of_hp():
    settings = {"board.width": 64, "board.height": 64, "enemy.grunt": {"hp": 9999, "size": (1, 1)}}
    game = rb.load("enemies/level-1", 1, settings | {"spawn": [{"zone": "a10:bl64", "count": 1900}]})
    assert game.suggest() in game.legal_actions()


@pytest.mark.slow
def test_compare_pairs_games_by_seed():
    change = {"enemy.grunt.hp": 4}
    comparison = rb.compare("enemies/level-4", change=change, games=400, seed=2, metric="turns")
    before, after = (rb.simulate("enemies/level-4", 400, 2, settings).table["turns"] for settings in ({}, change))
    (paired := PairedMoments()).add_pairs(before, after)
    assert comparison.difference == paired.mean()
    students = stats.ttest_rel(after, before).confidence_interval()
    assert comparison.difference.low < students.low < students.high < comparison.difference.high
    assert comparison.difference.high - comparison.difference.low < 1.25 * (students.high - students.low)
    assert comparison.verdict == "higher"


def test_a_change_that_changes_nothing_is_undecided_but_not_certain():
    comparison = rb.compare("enemies/level-1", "enemies/level-2", games=100, seed=2)
    assert comparison.verdict == "undecided"
    assert comparison.difference.low < comparison.difference.value == 0 < comparison.difference.high


@pytest.mark.parametrize(("count", "games"), [(0, 10), (10, 10), (1, 1), (37, 200), (99_995, 100_000)])
def test_rates_have_wilson_intervals(count, games):
    estimate = wilson_interval(count, games)
    assert (estimate.low, estimate.high) == pytest.approx(stats.binomtest(count, games).proportion_ci(method="wilson"))


def test_the_interval_on_a_difference_of_rates_covers_the_truth_95_times_in_100():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(2000):
        moments = Moments()
        moments.add(rng.choice([-1, 0, 1], 200, p=[0.05, 0.8, 0.15]))
        covered += moments.rate_difference().low <= 0.1 <= moments.rate_difference().high
    assert 0.935 < covered / 2000 < 0.965


def test_one_game_has_a_mean_but_no_interval():
    turns = rb.simulate("enemies/level-1", games=1, seed=1).turns
    assert (turns.value > 0, turns.low, turns.high) == (True, None, None)
