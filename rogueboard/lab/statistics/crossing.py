"""Finds the rating at which a rising win rate crosses one half, and chooses the ratings to play next.

No shape of curve is assumed, only that it is straight between neighbouring ratings. The interval holds each rating at
which a score test cannot tell the interpolated win rate from one half.
"""

from collections.abc import Mapping
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

import numpy as np

from rogueboard.lab.statistics.intervals import ALPHA, Estimate, z_quantile
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

STEP = 200
LADDER = range(MIN_RATING, MAX_RATING + 1, STEP)
BELOW, ABOVE = MIN_RATING - 1, MAX_RATING + 1  # Each stands for every rating beyond that end of the bots' range.

# A rating is set aside on stronger evidence than an interval asks for, or the repeated looks would add to its risk.
_CLEAR_RISK = 0.005
_RISK_SHARE = 0.6  # The rest of an interval's risk allows for bends in the curve, and for choosing where to play.
_STEEP_RISE = 2.5  # In standard errors. Across such a rise, a straight line could be wrong by more than the noise.
_SMALLEST_STEP = 25


class Tally(NamedTuple):
    """The wins of one rating."""

    wins: int
    games: int

    @property
    def rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / self.games

    @property
    def z_score(self) -> float:
        """How many standard errors the rate is above one half."""
        return (2 * self.wins - self.games) / sqrt(self.games)


Tallies = Mapping[int, Tally]  # By rating


def bracket(tallies: Tallies, risk: float = ALPHA) -> list[int]:
    """Return the ratings around the crossing, in order.

    They end with the lowest that clearly wins more than half, and start with the highest under it that clearly wins
    less.
    """
    ratings, clear = sorted(tallies), _clear_z_score(risk)
    top = next((index for index, rating in enumerate(ratings) if tallies[rating].z_score > clear), len(ratings) - 1)
    bottom = max((index for index in range(top + 1) if tallies[ratings[index]].z_score < -clear), default=0)
    return ratings[bottom : top + 1]


def ratings_to_play(tallies: Tallies, games: int, risk: float = ALPHA) -> list[int]:
    """Return the ratings that should next be played up to `games`, or none once the crossing has all that it needs."""
    near, clear = bracket(tallies, risk), _clear_z_score(risk)
    outside = []
    if near[0] > MIN_RATING and tallies[near[0]].z_score >= -clear:
        outside.append(max(MIN_RATING, near[0] - STEP))
    if near[-1] < MAX_RATING and tallies[near[-1]].z_score <= clear:
        outside.append(min(MAX_RATING, near[-1] + STEP))
    if len(near) == 1:
        return outside
    if short := [rating for rating in near if tallies[rating].games < games]:
        return short[:1]  # The lowest may settle that the others, which are slower, need not play.
    found = estimate_crossing(tallies, risk)
    assert found.low and found.high
    return outside + [
        (lower + upper) // 2
        for lower, upper in pairwise(near)
        if lower < found.high and found.low < upper
        if upper - lower > _SMALLEST_STEP and _is_steep(tallies[lower], tallies[upper])
    ]


def estimate_crossing(tallies: Tallies, risk: float = ALPHA) -> Estimate:
    """Return the rating that wins half, with its confidence interval. Any of the three may be BELOW or ABOVE."""
    near, critical = bracket(tallies, risk), z_quantile(risk * _RISK_SHARE)
    ratings = np.arange(near[0], near[-1] + 1)
    weights = np.array([np.interp(ratings, near, row) for row in np.eye(len(near))]).T
    excess = weights @ [tallies[rating].rate - 0.5 for rating in near]
    errors = np.sqrt(weights**2 @ [0.25 / tallies[rating].games for rating in near])
    not_weaker, not_stronger = ratings[excess >= -critical * errors], ratings[excess <= critical * errors]
    low = int(not_weaker[0]) if len(not_weaker) else near[-1] + 1
    high = int(not_stronger[-1]) if len(not_stronger) else near[0] - 1
    low, high = BELOW if low == near[0] else low, ABOVE if high == near[-1] else high
    for lower, upper in pairwise(near):
        # The wins jump somewhere in this gap, and nothing says where.
        if upper - lower <= _SMALLEST_STEP and _is_steep(tallies[lower], tallies[upper]):
            low, high = lower if lower < low <= upper else low, upper if lower <= high < upper else high
    return Estimate(min(high, max(low, _best_crossing(tallies, near))), low, high)


def _best_crossing(tallies: Tallies, near: list[int]) -> int:
    """Return where the best rising fit to the win rates (isotonic regression) crosses one half."""
    losing = int(np.cumsum([0, *(2 * tallies[rating].wins - tallies[rating].games for rating in near)]).argmin())
    if losing in (0, len(near)):
        return ABOVE if losing else BELOW
    pair = near[losing - 1 : losing + 1]
    return round(float(np.interp(0.5, [tallies[rating].rate for rating in pair], pair)))


def _is_steep(lower: Tally, upper: Tally) -> bool:
    """Return whether the win rate rises by many standard errors between two ratings."""
    return upper.rate - lower.rate > _STEEP_RISE * sqrt(0.25 / lower.games + 0.25 / upper.games)


def _clear_z_score(risk: float) -> float:
    """Return the z-score beyond which a rating is clearly on one side of the crossing."""
    return z_quantile(min(risk * _RISK_SHARE, _CLEAR_RISK))
