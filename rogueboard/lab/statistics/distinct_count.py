"""Counts distinct hashes in bounded memory."""

import numpy as np
from numpy.typing import NDArray

EXACT_UP_TO = 16_384

_MARGIN = 3 / EXACT_UP_TO**0.5  # Three standard errors of an estimate


class DistinctCounter:
    """A k-minimum-values sketch. It keeps the smallest hashes, so the order of adding cannot change the count."""

    def __init__(self) -> None:
        self._smallest = np.empty(0, np.uint64)
        self._added = 0

    def add(self, hashes: NDArray[np.int64]) -> None:
        """Merge in more hashes, and keep only the smallest distinct ones (a k-minimum-values sketch)."""
        self._added += len(hashes)
        new = hashes.astype(np.uint64)
        if len(self._smallest) > EXACT_UP_TO:
            new = new[new < self._smallest[-1]]
        if len(new):
            merged = np.sort(np.concatenate([self._smallest, new]), kind="stable")
            self._smallest = merged[np.append(True, merged[1:] != merged[:-1])][: EXACT_UP_TO + 1]

    def count(self) -> int:
        """Return the number of distinct hashes. Above EXACT_UP_TO it is an estimate, with a standard error of 0.8%."""
        if len(self._smallest) <= EXACT_UP_TO:
            return len(self._smallest)
        estimate = max(EXACT_UP_TO + 1, round(EXACT_UP_TO * 2**64 / int(self._smallest[-1])))
        # Chance alone must not suggest that a few games were repeated.
        return self._added if estimate > self._added * (1 - _MARGIN) else estimate
