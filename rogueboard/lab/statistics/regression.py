"""Least squares, with confidence intervals that do not assume the same variance in every row."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from rogueboard.lab.statistics.intervals import ALPHA, UNKNOWN, Estimate, t_quantile

Floats = NDArray[np.float64]

_TOLERANCE = 1e-6
_FEWEST_ROWS = 5  # With fewer rows that have a term, its residuals say too little of its variance.


class Regression:
    """A linear fit of `outcomes` to the columns of `design`. The errors are MacKinnon and White's HC3."""

    def __init__(self, design: Floats, outcomes: Floats) -> None:
        self._design, self._outcomes = design, outcomes
        self._inverse = np.linalg.pinv(design)
        leverage = np.einsum("ij,ji->i", design, self._inverse)
        self._errors = (outcomes - design @ (self._inverse @ outcomes)) / np.maximum(1 - leverage, _TOLERANCE)
        self._freedom = len(design) - round(float(leverage.sum()))

    def estimate(self, weights: Floats) -> Estimate:
        """Return a weighted sum of the coefficients. It is UNKNOWN if the rows cannot tell those terms from others."""
        of_rows = weights @ self._inverse
        if not weights.any() or not np.allclose(of_rows @ self._design, weights, atol=_TOLERANCE):
            return UNKNOWN
        value = float(of_rows @ self._outcomes)
        rows = int(np.count_nonzero(self._design @ np.abs(weights)))
        error = sqrt(float(np.sum((of_rows * self._errors) ** 2)))
        if rows < _FEWEST_ROWS or self._freedom < 1 or error < _TOLERANCE:
            return Estimate(value, None, None)
        spread = t_quantile(ALPHA, min(rows - 1, self._freedom)) * error
        return Estimate(value, value - spread, value + spread)
