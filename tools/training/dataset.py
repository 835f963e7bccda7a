"""Turns self-play games into training examples: positions, each with a target chance of winning."""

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

# `classical` is all of the evaluation but the network, as the logarithm of the mover's odds.
EXAMPLE_DTYPE = np.dtype(
    [("bitboards", "i8", PIECE_PLANES), ("classical", "f4"), ("weight", "f4"), ("target", "f4"), ("side", "i4")]
)


@numba.njit
def _apply_td_lambda(chances: NDArray[np.float64], last: NDArray[np.bool_]) -> None:
    """Blend each position's chance of winning with the next position's, in place, as TD(lambda) does."""
    for row in range(len(chances) - 2, -1, -1):
        if not last[row]:
            chances[row] += TD_LAMBDA * (1 - chances[row + 1] - chances[row])


def training_examples(games: Mapping[str, NDArray[Any]]) -> NDArray[np.void]:
    """Return the quiet, undecided positions of a file of games, as an array of `EXAMPLE_DTYPE`."""
    samples = games["samples"]
    chances = expit(samples["score"] / EVAL_SCALE)
    _apply_td_lambda(chances, samples["last"])
    kept = samples["quiet"] & (abs(samples["score"]) < MAX_SCORE)
    samples, examples = samples[kept], np.zeros(kept.sum(), EXAMPLE_DTYPE)
    examples["bitboards"] = games["troops"][kept]
    examples["target"], examples["side"] = chances[kept], samples["side"]
    examples["classical"] = samples["plain"] / EVAL_SCALE + samples["fine"] / EVAL_SCALE
    examples["weight"] = samples["weight"] / SCALE_NORMAL
    return examples
