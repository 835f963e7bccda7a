"""The ways that a batch counts a game's end. A timeout is never hidden among the draws."""

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows
from rogueboard.systems.board.components import NO_WINNER, SIDES
from rogueboard.systems.board.vocabulary import TIMEOUT

OUTCOMES = (*SIDES, "draw", "timeout")


def outcome_codes(results: Rows) -> NDArray[np.int64]:
    """Each game's index in OUTCOMES."""
    undecided = np.where(results["reason"] == TIMEOUT, OUTCOMES.index("timeout"), OUTCOMES.index("draw"))
    return np.where(results["winner"] == NO_WINNER, undecided, results["winner"]).astype(np.int64)
