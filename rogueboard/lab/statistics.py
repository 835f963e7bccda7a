"""Estimates with 95% intervals."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

_UPPER = 0.975
_Z = NormalDist().inv_cdf(_UPPER)


@dataclass(frozen=True)
class Estimate:
    """The interval is None where too few games were played to give one."""

    value: float | None
    low: float | None
    high: float | None


def rate(count: int, games: int) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100%."""
    if not games:
        return Estimate(None, None, None)
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Estimate(count / games, centre - spread if count else 0.0, centre + spread if count < games else 1.0)


class Moments:
    """Running sums of whole numbers. They are exact, so the order of adding cannot change a result."""

    def __init__(self) -> None:
        self.count = self.total = self.squares = 0

    def add(self, values: ArrayLike) -> None:
        numbers = np.asarray(values, np.int64)
        self.count += len(numbers)
        self.total += int(numbers.sum())
        self.squares += int(numbers @ numbers)

    def mean(self) -> Estimate:
        """Student's interval."""
        from scipy.special import stdtrit

        n = self.count
        if n < 2:
            return Estimate(self.total if n else None, None, None)
        spread = float(stdtrit(n - 1, _UPPER)) * sqrt((n * self.squares - self.total**2) / (n * n * (n - 1)))
        return Estimate(self.total / n, self.total / n - spread, self.total / n + spread)

    def rate_difference(self) -> Estimate:
        """For paired differences of -1, 0 or 1: Agresti and Min's interval, which has width even if all are 0."""
        if not self.count:
            return Estimate(None, None, None)
        n = self.count + 2
        centre, spread = self.total / n, _Z * sqrt(self.squares + 1 - self.total**2 / n) / n
        return Estimate(self.total / self.count, max(-1.0, centre - spread), min(1.0, centre + spread))
