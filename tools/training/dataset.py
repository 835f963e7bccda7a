"""Turns games into positions to learn from, each with the chance of winning that it should be given."""

from collections.abc import Mapping
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from rogueboard.systems.chess.evaluation.endgames import SCALE_NORMAL
from rogueboard.systems.chess.evaluation.nnue import EVAL_SCALE, PIECE_PLANES

TD_LAMBDA = 0.7  # How much of a position's target is the next position's, and not its own search's
MAX_SCORE = 1500

# `written` is all of the evaluation but the network, as the logarithm of the mover's odds.
EXAMPLE_DTYPE = np.dtype(
    [("troops", "i8", PIECE_PLANES), ("written", "f4"), ("weight", "f4"), ("target", "f4"), ("side", "i4")]
)


@numba.njit
def _look_ahead(chances: NDArray[np.float64], last: NDArray[np.bool_]) -> None:
    for row in range(len(chances) - 2, -1, -1):
        if not last[row]:
            chances[row] += TD_LAMBDA * (1 - chances[row + 1] - chances[row])


def training_examples(games: Mapping[str, NDArray[Any]]) -> NDArray[np.void]:
    samples = games["samples"]
    chances = expit(samples["score"] / EVAL_SCALE)
    _look_ahead(chances, samples["last"])
    kept = samples["quiet"] & (abs(samples["score"]) < MAX_SCORE)
    samples, lessons = samples[kept], np.zeros(kept.sum(), EXAMPLE_DTYPE)
    lessons["troops"], lessons["target"], lessons["side"] = games["troops"][kept], chances[kept], samples["side"]
    lessons["written"] = samples["plain"] / EVAL_SCALE + samples["fine"] / EVAL_SCALE
    lessons["weight"] = samples["weight"] / SCALE_NORMAL
    return lessons
