"""The outcomes that a batch counts. A timeout is never hidden among the draws or the wins."""

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows
from rogueboard.systems.board.components import NO_WINNER, SIDES

OUTCOMES = (*SIDES, "draw", "timeout")


def outcome_codes(results: Rows) -> NDArray[np.int64]:
    """Return each game's index in OUTCOMES. A duel that was judged when its time ran out has its winner's."""
    undecided = np.where(results["timed_out"], OUTCOMES.index("timeout"), OUTCOMES.index("draw"))
    return np.where(results["winner"] == NO_WINNER, undecided, results["winner"]).astype(np.int64)


def has_outcome(results: Rows, outcome: str) -> NDArray[np.bool_]:
    """Return whether each game counts for the outcome. A judged duel counts both as a timeout and as a win."""
    if outcome == "timeout":
        return results["timed_out"]
    if outcome == "draw":
        return np.asarray((results["winner"] == NO_WINNER) & ~results["timed_out"])
    return np.asarray(results["winner"] == SIDES.index(outcome))
