"""The statistics, on draws whose truth is known. `-s` prints what each test measured."""

import math

import numpy as np
import pytest
from scipy import stats

import rogueboard as rb
from rogueboard.lab.statistics.intervals import (
    Moments,
    PairedMoments,
    elo_difference,
    games_for_precision,
    interim_looks,
    wilson_interval,
)
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.comparison import difference_verdict
from tests.lab.helpers import EVEN_ODDS, LEVEL, deterministic_results

TRIALS = 2000


def share(happened):
    print(f"{(found := np.mean(happened)):.1%} of {len(happened):,}")
    return found


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def moments(values):
    (sums := Moments()).add(values)
    return sums


def sequential(differences, interval):
    """The verdict, and the games that it took."""
    for games, risk in interim_looks(len(differences)):
        if (verdict := difference_verdict(interval(moments(differences[:games]), risk))) != "undecided":
            break
    return verdict, games


@pytest.mark.parametrize(("truth", "games"), [(0.02, 1000), (0.13, 200), (0.5, 1000), (0.9, 5000)])
def test_the_interval_on_a_rate_covers_it_95_times_in_100(truth, games):
    counts = np.random.default_rng(1).binomial(games, truth, 5 * TRIALS).tolist()
    assert 0.94 < share([covers(wilson_interval(count, games), truth) for count in counts]) < 0.965


@pytest.mark.parametrize("precision", [0.01, 0.05])
@pytest.mark.parametrize("truth", [0.01, 0.1, 0.5, 0.8])
def test_stopping_at_a_precision_keeps_the_coverage(truth, precision):
    rng, covered = np.random.default_rng(1), []
    for _ in range(2 * TRIALS):
        wins = games = 0
        while (wanted := games_for_precision(wins, games, precision)) > games:
            wins, games = wins + int(rng.binomial(wanted - games, truth)), wanted
        covered.append(covers(wilson_interval(wins, games), truth))
    assert share(covered) > 0.935


@pytest.mark.slow
@pytest.mark.parametrize("truth", [0.02, 0.2, 0.5])
def test_equal_rates_are_called_different_at_most_5_times_in_100_despite_early_stopping(truth):
    rng = np.random.default_rng(1)
    draws = (np.subtract(*(rng.random((2, 10_000)) < truth).astype(int)) for _ in range(TRIALS))
    assert share([sequential(each, Moments.rate_difference)[0] != "undecided" for each in draws]) <= 0.05


@pytest.mark.slow
def test_equal_means_of_skewed_lengths_are_called_different_at_most_5_times_in_100():
    rng = np.random.default_rng(1)
    draws = (np.subtract(*rng.geometric(0.05, (2, 2000))) for _ in range(TRIALS))
    assert share([sequential(each, Moments.mean)[0] != "undecided" for each in draws]) <= 0.05


def test_a_mean_of_rare_losses_is_not_taken_for_zero_at_any_look():
    rng = np.random.default_rng(1)
    draws = (rng.poisson(0.03, 2000) for _ in range(TRIALS // 2))
    held = [all(covers(moments(each[:n]).mean_count(risk), 0.03) for n, risk in interim_looks(2000)) for each in draws]
    assert share(held) >= 0.95


@pytest.mark.parametrize(
    ("chance", "size", "games"), [(0.0006, 1, 200), (0.0006, 1, 2000), (0.02, 1, 40), (0.05, 5, 200)]
)
def test_the_interval_on_a_rare_mean_covers_it_95_times_in_100(chance, size, games):
    draws = size * (np.random.default_rng(1).random((TRIALS // 2, games)) < chance)
    assert share([covers(moments(each).mean_count(), size * chance) for each in draws]) >= 0.95


def test_a_change_that_touches_few_games_is_not_taken_for_none():
    rng, covered = np.random.default_rng(1), []
    for _ in range(TRIALS // 2):
        before = rng.geometric(0.05, 100)
        after = np.where(rng.random(100) < 0.01, rng.geometric(0.025, 100), before)
        (changes := PairedMoments()).add_pairs(before, after)
        covered.append(covers(changes.mean(), 0.01 * (40 - 20)))
    assert share(covered) >= 0.95


def test_the_interval_on_a_mean_tends_to_students():
    values = np.random.default_rng(1).poisson(20, 100_000)
    found, students = moments(values).mean(), stats.ttest_1samp(values, 0).confidence_interval()
    assert found.high - found.low == pytest.approx(students.high - students.low, rel=0.02)


def test_a_batch_that_lost_no_piece_leaves_room_for_rare_losses():
    lost = rb.simulate("enemies/level-1", 200, seed=2, bot="greedy").pieces_lost
    assert lost.value == lost.low == 0 and 0.01 < lost.high < 0.03


def test_five_pairs_that_all_time_out_say_little_of_elo():
    found = rb.compare("enemies/level-9", change={"max_turns": 2}, settings={"max_turns": 1}, games=5, seed=1)
    assert found.before.outcomes["timeout"] == found.after.outcomes["timeout"] == 5
    assert found.elo.low < -200 and found.elo.value == 0 and found.elo.high > 200


def test_three_wins_in_four_are_191_elo_above_an_even_score():
    before, after = np.array([0, 2, 1, 1] * 50), np.array([2, 2, 2, 0] * 50)
    assert elo_difference(*map(moments, (before, after, after - before))).value == pytest.approx(190.85, abs=0.01)


@pytest.mark.parametrize("paired", [True, False])
def test_the_interval_on_elo_covers_it_95_times_in_100(paired):
    rng, truth, covered = np.random.default_rng(1), 400 * math.log10((0.7 / 0.3) / (0.4 / 0.6)), []
    for _ in range(2 * TRIALS):
        luck, other = rng.random((2, 400))
        before, after = np.digitize(luck, [0.5, 0.7]), np.digitize(luck if paired else other, [0.25, 0.35])
        covered.append(covers(elo_difference(*map(moments, (before, after, after - before))), truth))
    assert 0.935 < share(covered) < 0.965


def test_a_side_that_won_every_game_has_no_elo():
    assert rb.compare(LEVEL, change=EVEN_ODDS, games=50, seed=1).elo == rb.Estimate(None, None, None)


@pytest.mark.slow
def test_real_games_against_themselves_on_other_seeds_are_called_different_at_most_5_times_in_100():
    options = {"settings": EVEN_ODDS, "games": 130, "early": True, "paired": False, "workers": 1}
    found = [rb.compare(LEVEL, LEVEL, seed=seed, bot="greedy", **options) for seed in range(100)]
    assert all(each.before.digest != each.after.digest for each in found)
    assert share([each.verdict != "undecided" for each in found]) <= 0.05


def test_a_clear_difference_stops_the_test_early_unless_games_are_counted_out():
    early = rb.compare(LEVEL, change=EVEN_ODDS, seed=1)
    assert (early.verdict, early.most_games) == ("lower", 10_000) and early.games < 200
    assert rb.compare(LEVEL, change=EVEN_ODDS, seed=1, games=500).games == 500


@pytest.mark.slow
def test_a_batch_runs_until_it_has_its_precision_and_little_further():
    summary = rb.simulate(LEVEL, seed=1, settings=EVEN_ODDS, precision="2%")
    assert 0.018 < (summary.rates["white"].high - summary.rates["white"].low) / 2 <= 0.02
    assert summary.digest == rb.simulate(LEVEL, summary.games, 1, EVEN_ODDS).digest
    assert rb.simulate(LEVEL, 50, 1, EVEN_ODDS, precision=0.02).warnings == ["50 games were too few for that precision"]


@pytest.mark.parametrize(
    "study",
    [
        lambda **where: rb.simulate(LEVEL, settings=EVEN_ODDS, precision="3%", **where),
        lambda **where: rb.compare(LEVEL, change={"max_turns": 5}, settings=EVEN_ODDS, **where),
        lambda **where: rb.expect(LEVEL, settings=EVEN_ODDS | {"expect": [{"wins": "5..95%"}]}, **where),
    ],
    ids=["precision", "compare", "expect"],
)
def test_where_a_study_stops_depends_on_neither_workers_nor_chunks(study, monkeypatch):
    usual = deterministic_results(study(seed=3, workers=1))
    monkeypatch.setattr("rogueboard.scenarios.batch.runner.LARGEST_CHUNK", 7)
    assert deterministic_results(study(seed=3, workers=3)) == usual


def test_a_count_has_no_negative_bound_but_a_difference_may():
    losses, few = Metric("pieces-lost"), moments([0, 0, 1])
    assert losses.difference(few).low < 0 == losses.estimate(few).low
    batches = [rb.simulate("enemies/level-4", 2, seed=seed).pieces_lost for seed in range(8)]
    assert min(found.low for found in batches if found.value) == 0
