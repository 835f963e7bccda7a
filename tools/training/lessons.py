"""Turns games into positions to learn from, each with the chance of winning that it should be given."""

from collections.abc import Mapping
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from rogueboard.systems.chess.endgames import FULL_WEIGHT
from rogueboard.systems.chess.network import KINDS, ODDS_UNIT

FORESIGHT = 0.7  # How much of a position's target is the next position's, and not its own search's
LOPSIDED = 1500

# `written` is all of the evaluation but the network, as the logarithm of the mover's odds.
LESSON = np.dtype([("troops", "i8", KINDS), ("written", "f4"), ("weight", "f4"), ("target", "f4"), ("side", "i4")])


@numba.njit
def _look_ahead(chances: NDArray[np.float64], last: NDArray[np.bool_]) -> None:
    for row in range(len(chances) - 2, -1, -1):
        if not last[row]:
            chances[row] += FORESIGHT * (1 - chances[row + 1] - chances[row])


def lessons_in(games: Mapping[str, NDArray[Any]]) -> NDArray[np.void]:
    samples = games["samples"]
    chances = expit(samples["score"] / ODDS_UNIT)
    _look_ahead(chances, samples["last"])
    kept = samples["quiet"] & (abs(samples["score"]) < LOPSIDED)
    samples, lessons = samples[kept], np.zeros(kept.sum(), LESSON)
    lessons["troops"], lessons["target"], lessons["side"] = games["troops"][kept], chances[kept], samples["side"]
    lessons["written"] = samples["plain"] / ODDS_UNIT + samples["fine"] / ODDS_UNIT
    lessons["weight"] = samples["weight"] / FULL_WEIGHT
    return lessons
