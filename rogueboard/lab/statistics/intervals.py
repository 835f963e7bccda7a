"""Estimates with confidence intervals, and the interim looks at which a sequential test may stop early."""

from dataclasses import dataclass
from math import ceil, inf, log, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

ALPHA = 0.05  # The significance level: the risk that a confidence interval misses the true value

_FIRST_LOOK, _GROWTH = 40, 1.6
_ELO = 400 / log(10)


@dataclass(frozen=True)
class Estimate:
    """A value and its confidence interval. The ends are None if too few games were played to give one."""

    value: float | None
    low: float | None
    high: float | None

    def scaled(self, factor: float) -> "Estimate":
        """Return the estimate with its value and bounds multiplied by `factor`."""
        return Estimate(*(None if number is None else number * factor for number in (self.value, self.low, self.high)))


UNKNOWN = Estimate(None, None, None)


def z_quantile(risk: float) -> float:
    """Return the normal distribution's critical value for a two-sided test."""
    return NormalDist().inv_cdf(1 - risk / 2)


def t_quantile(risk: float, degrees_of_freedom: int) -> float:
    """Return Student's critical value for a two-sided test."""
    from scipy.special import stdtrit  # Playing a game imports this module, and must not need scipy.

    return float(stdtrit(degrees_of_freedom, 1 - risk / 2))


def wilson_interval(count: int, games: int, risk: float = ALPHA) -> Estimate:
    """Return a rate with Wilson's interval, which is still valid at 0% and 100%."""
    if not games:
        return UNKNOWN
    z = z_quantile(risk)
    centre = (count + z**2 / 2) / (games + z**2)
    spread = z * sqrt(count * (games - count) / games + z**2 / 4) / (games + z**2)
    return Estimate(count / games, centre - spread if count else 0.0, centre + spread if count < games else 1.0)


def difference_verdict(difference: Estimate) -> str:
    """Return higher or lower if the whole interval is on that side of 0, or else undecided."""
    if (difference.low or 0) > 0:
        return "higher"
    return "lower" if (difference.high or 0) < 0 else "undecided"


def games_for_precision(count: int, games: int, precision: float) -> int:
    """Return how many games to have played before looking again, or `games` if the interval is tight enough."""
    found = wilson_interval(count, games)
    if found.low is None or found.high is None:
        return ceil(min(100, 2 / precision))
    excess = (found.high - found.low) / 2 / precision
    return games if excess <= 1 else min(4 * games, ceil(games * max(1.02, excess**2)))


def likely_games_for_precision(count: int, games: int, precision: float) -> float:
    """Return about how many games the precision will take in all, going by the rate so far."""
    rate = (count + 1) / (games + 2)
    return rate * (1 - rate) * (z_quantile(ALPHA) / precision) ** 2


def interim_looks(most: int) -> list[tuple[int, float]]:
    """Return the numbers of games after which a test may stop, each with its share of the risk ALPHA.

    So the chance that any of those intervals misses is at most ALPHA, whichever of them a test stops at. This is a
    group sequential design with Bonferroni alpha spending.
    """
    early = [round(_FIRST_LOOK * _GROWTH**step) for step in range(100) if _FIRST_LOOK * _GROWTH ** (step + 0.5) < most]
    return [*((games, ALPHA / 2 / len(early)) for games in early), (most, ALPHA / 2 if early else ALPHA)]


class Moments:
    """Running sums of whole numbers. They are exact, so the order of adding cannot change a result."""

    def __init__(self) -> None:
        self.count = self.total = self.squares = 0
        self.least, self.most = inf, -inf

    def add(self, values: ArrayLike) -> None:
        """Add integer samples to the count, sum, sum of squares, minimum and maximum."""
        numbers = np.asarray(values, np.int64)
        if len(numbers):
            self.count += len(numbers)
            self.total += int(numbers.sum())
            self.squares += int(numbers @ numbers)
            self.least, self.most = min(self.least, int(numbers.min())), max(self.most, int(numbers.max()))

    @property
    def variance(self) -> float:
        """The unbiased sample variance. It needs at least two samples."""
        n = self.count
        return (n * self.squares - self.total**2) / (n * (n - 1))

    def mean(self, risk: float = ALPHA) -> Estimate:
        """Return the mean with a score interval, which allows for rare values that the sample has too few of.

        If the true mean is `d` away because values `jump` away are commoner than they seem, then the true variance is
        larger by `d * jump`. Each end is the `d` that Student's test just accepts with that variance. So the interval
        tends to Student's as the sample grows, and is close to Wilson's for a run of zeros.
        """
        n = self.count
        if n < 2:
            return Estimate(self.total if n else None, None, None)
        mean, t = self.total / n, t_quantile(risk, n - 1)

        def distance(jump: float) -> float:
            shift = t**2 * max(jump, self._least_jump()) / (2 * n)
            return shift + sqrt(shift**2 + t**2 * self.variance / n)

        return Estimate(mean, mean - distance(mean - self.least), mean + distance(self.most - mean))

    def _least_jump(self) -> float:
        """Return the least distance from the mean at which `mean` allows for unseen values."""
        return 1

    def mean_count(self, risk: float = ALPHA) -> Estimate:
        """Return the mean of numbers that cannot be negative, with the interval cut off at 0."""
        found = self.mean(risk)
        return found if found.low is None else Estimate(found.value, max(0.0, found.low), found.high)

    def rate_difference(self, risk: float = ALPHA) -> Estimate:
        """Return the mean of paired differences of -1, 0 or 1.

        The interval is Agresti and Min's, which has width even if all are 0.
        """
        if not self.count:
            return UNKNOWN
        n = self.count + 2
        centre, spread = self.total / n, z_quantile(risk) * sqrt(self.squares + 1 - self.total**2 / n) / n
        return Estimate(self.total / self.count, max(-1.0, centre - spread), min(1.0, centre + spread))


class PairedMoments(Moments):
    """Running sums of the differences within pairs of games."""

    def __init__(self) -> None:
        super().__init__()
        self._before, self._after = Moments(), Moments()

    def add_pairs(self, before: ArrayLike, after: ArrayLike) -> None:
        """Add paired samples: each side's values, and their differences (after minus before)."""
        self._before.add(before)
        self._after.add(after)
        self.add(np.subtract(after, before))

    def _least_jump(self) -> float:
        """Return the spread of two unrelated games, since a pair that a change does affect differs by that much."""
        return max(1, sqrt(self._before.variance + self._after.variance))


def elo_difference(before: Moments, after: Moments, change: Moments, risk: float = ALPHA) -> Estimate:
    """Return the change in Elo, from paired scores in half points. A side that won or lost every game has no rating.

    The interval is the delta method's. As in Agresti and Coull's, a few imaginary pairs are added, evenly of the four
    kinds that wins and losses make, so that it has width even if every game was drawn.
    """
    if change.count < 2 or not all(0 < scores.total < 2 * change.count for scores in (before, after)):
        return UNKNOWN
    value = _rating(after.total / change.count) - _rating(before.total / change.count)
    z = z_quantile(risk)
    n = change.count + z**2
    # An imaginary score has a mean of 1 and a mean square of 2, and an imaginary change 0 and 2.
    old, new = ((scores.total + z**2) / n for scores in (before, after))
    old_variance, new_variance, change_variance = (
        (scores.squares + 2 * z**2) / n - mean**2 for scores, mean in ((before, old), (after, new), (change, new - old))
    )
    a, b = (2 * _ELO / (score * (2 - score)) for score in (old, new))
    twice_covariance = old_variance + new_variance - change_variance
    spread = z * sqrt((a * a * old_variance + b * b * new_variance - a * b * twice_covariance) / n)
    centre = _rating(new) - _rating(old)
    return Estimate(value, min(value, centre) - spread, max(value, centre) + spread)


def _rating(half_points: float) -> float:
    """Return the Elo difference at which a side's mean score is so many half points."""
    return _ELO * log(half_points / (2 - half_points))
