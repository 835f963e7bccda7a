"""The interval on the rating that wins half covers the true one. ROGUEBOARD_TRIALS raises the number of trials."""

import os

import numpy as np
import pytest

from rogueboard.lab.statistics.crossing import ABOVE, BELOW, Tally, estimate_crossing, ratings_to_play
from rogueboard.lab.studies.rating import Design
from tests.lab.pretend_games import logistic

TRIALS = int(os.environ.get("ROGUEBOARD_TRIALS", "60"))
CURVES = {
    "chess": logistic(1290),
    "shallow": logistic(1130, 0.0015),
    "near the bottom": logistic(630),
    "just beyond the top": logistic(2230),
    "levels off at 60%": logistic(1000, top=0.6),
    "levels off at 47%": logistic(900, top=0.47),
    "flat at 49%": lambda rating: 0.49,
    "flat at 55%": lambda rating: 0.55,
    "jumps": lambda rating: 0.3 if rating < 1410 else 0.7,
}


def search(curve, most, dice):
    design = Design.focused(most) if most > 40 else Design.for_stage(most * 4)
    tallies = {rating: Tally(dice.binomial(games, curve(rating)), games) for rating, games in design.survey.items()}
    for games in design.looks:
        while ratings := ratings_to_play(tallies, games):
            for rating in ratings:
                wins, played = tallies.get(rating, (0, 0))
                tallies[rating] = Tally(wins + dice.binomial(games - played, curve(rating)), games)
    return estimate_crossing(tallies)


@pytest.mark.parametrize("most", [40, 160, 640])
@pytest.mark.parametrize("name", CURVES)
def test_the_interval_holds_the_true_rating_95_times_in_100(name, most):
    curve, dice = CURVES[name], np.random.default_rng(1)
    truth = next((rating for rating in range(BELOW, ABOVE) if curve(rating) >= 0.5), ABOVE)
    found = [search(curve, most, dice) for _ in range(TRIALS)]
    assert all(each.low <= each.value <= each.high for each in found)
    misses = sum(not each.low <= truth <= each.high for each in found)
    assert misses <= 0.05 * TRIALS + 2 * (0.05 * TRIALS) ** 0.5, misses


def test_the_interval_is_narrow_enough_to_be_of_use():
    dice = np.random.default_rng(1)
    found = [search(CURVES["chess"], 160, dice) for _ in range(20)]
    assert np.median([each.high - each.low for each in found]) < 130


@pytest.mark.parametrize("risk", [0.05, 0.001])
def test_a_weak_rating_that_clearly_loses_closes_the_interval_at_any_risk(risk):
    for wins in range(150, 200):
        tallies = {600: Tally(50, 400), 800: Tally(wins, 400), 1000: Tally(260, 400)}
        assert estimate_crossing(tallies, risk).low > 600
