"""Estimates with intervals, and the looks at which a test may stop early."""

from dataclasses import dataclass
from math import ceil, log, sqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

RISK = 0.05  # Of an interval that misses the truth

_FIRST_LOOK, _GROWTH = 40, 1.6
_ELO = 400 / log(10)


@dataclass(frozen=True)
class Estimate:
    """The interval is None where too few games were played to give one."""

    value: float | None
    low: float | None
    high: float | None

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(*(None if number is None else number * factor for number in (self.value, self.low, self.high)))


UNKNOWN = Estimate(None, None, None)


def _z(risk: float) -> float:
    return float(ndtri(1 - risk / 2))


def rate(count: int, games: int, risk: float = RISK) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100%."""
    if not games:
        return UNKNOWN
    z = _z(risk)
    centre = (count + z**2 / 2) / (games + z**2)
    spread = z * sqrt(count * (games - count) / games + z**2 / 4) / (games + z**2)
    return Estimate(count / games, centre - spread if count else 0.0, centre + spread if count < games else 1.0)


def games_for_precision(count: int, games: int, precision: float) -> int:
    """How many games to have played before looking again; `games` itself, if the interval is tight enough."""
    found = rate(count, games)
    if found.low is None or found.high is None:
        return ceil(min(100, 2 / precision))
    excess = (found.high - found.low) / 2 / precision
    return games if excess <= 1 else min(4 * games, ceil(games * max(1.02, excess**2)))


def looks(most: int) -> list[tuple[int, float]]:
    """The numbers of games after which a test may stop, each with its risk. The risks add up to RISK.

    So the chance that any of those intervals misses is at most RISK, whichever of them a test stops at.
    """
    early = [round(_FIRST_LOOK * _GROWTH**step) for step in range(100) if _FIRST_LOOK * _GROWTH ** (step + 0.5) < most]
    return [*((games, RISK / 2 / len(early)) for games in early), (most, RISK / 2 if early else RISK)]


class Moments:
    """Running sums of whole numbers. They are exact, so the order of adding cannot change a result."""

    def __init__(self) -> None:
        self.count = self.total = self.squares = 0

    def add(self, values: ArrayLike) -> None:
        numbers = np.asarray(values, np.int64)
        self.count += len(numbers)
        self.total += int(numbers.sum())
        self.squares += int(numbers @ numbers)

    @property
    def variance(self) -> float:
        n = self.count
        return (n * self.squares - self.total**2) / (n * (n - 1))

    def mean(self, risk: float = RISK) -> Estimate:
        """Student's interval."""
        n = self.count
        if n < 2:
            return Estimate(self.total if n else None, None, None)
        spread = float(stdtrit(n - 1, 1 - risk / 2)) * sqrt(self.variance / n)
        return Estimate(self.total / n, self.total / n - spread, self.total / n + spread)

    def mean_count(self, risk: float = RISK) -> Estimate:
        """For what cannot be negative. A few games' interval would reach below 0."""
        found = self.mean(risk)
        return found if found.low is None else Estimate(found.value, max(0.0, found.low), found.high)

    def wary_mean(self, risk: float = RISK) -> Estimate:
        """For counts. Student's interval is sure of a run of zeros, so this leaves room for what has yet to be seen."""
        found, room = self.mean(risk), _z(risk) ** 2 / max(1, self.count)
        if found.low is None or found.high is None:
            return found
        return Estimate(found.value, max(0.0, found.low - room), found.high + room)

    def rate_difference(self, risk: float = RISK) -> Estimate:
        """For paired differences of -1, 0 or 1: Agresti and Min's interval, which has width even if all are 0."""
        if not self.count:
            return UNKNOWN
        n = self.count + 2
        centre, spread = self.total / n, _z(risk) * sqrt(self.squares + 1 - self.total**2 / n) / n
        return Estimate(self.total / self.count, max(-1.0, centre - spread), min(1.0, centre + spread))


def elo_difference(before: Moments, after: Moments, change: Moments, risk: float = RISK) -> Estimate:
    """From paired scores in half points, by the delta method. A side that won or lost every game has no rating."""
    n = change.count
    if n < 2 or not all(0 < scores.total < 2 * n for scores in (before, after)):
        return UNKNOWN
    old, new = before.total / (2 * n), after.total / (2 * n)
    value = _ELO * (log(new / (1 - new)) - log(old / (1 - old)))
    a, b = _ELO / (2 * old * (1 - old)), _ELO / (2 * new * (1 - new))
    twice_covariance = before.variance + after.variance - change.variance
    spread = _z(risk) * sqrt(max(0, a * a * before.variance + b * b * after.variance - a * b * twice_covariance) / n)
    return Estimate(value, value - spread, value + spread)
