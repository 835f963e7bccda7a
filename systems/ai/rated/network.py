"""The policy network's integer arithmetic. `tools/policy` writes its weights.

A move's hidden layer is the sum of the rows of its position's, its piece's and its own inputs. Its logit is that
layer's squared clipped ReLU times the output weights.
"""

from functools import cache
from importlib import resources

import numpy as np

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import ACTIVATION_MAX, add_rows, copy_rows, rows, screlu_dot
from rogueboard.ecs.world import Rows, World, shared_table
from rogueboard.systems.ai.rated.components import (
    InputLog,
    ListedInput,
    Outlook,
    PolicyAccumulator,
    PolicyNetwork,
    RatingInput,
)
from rogueboard.systems.ai.rated.inputs import BIAS, LOWEST_FITTED_RATING, RATING, RATING_ROWS

OF_POSITION, OF_PIECE, OF_MOVE, OF_BOARD = range(4)  # The rows of PolicyAccumulator
ACCUMULATORS = 4
MAX_INPUTS = 128  # Of one accumulator. A chessboard's has one for each piece.
OUTPUT_QUANTIZATION = 32  # An output weight of 1
NAT = 256  # The difference of logits that multiplies a chance by e
RATING_STEP = 10
WEIGHTS_FILE = "policy.npy"


@cache
def load_weights() -> Rows:
    """Return the rows of PolicyNetwork."""
    with (resources.files(__package__) / WEIGHTS_FILE).open("rb") as file:
        return shared_table(np.load(file).ravel().view(PolicyNetwork.dtype_))


@cache
def load_rating_inputs() -> Rows:
    """Return the rows of RatingInput.

    The network has a row for each hundred points. They are interpolated, or a level's wins would jump at each hundred.
    """
    hundreds = load_weights()[RATING : RATING + RATING_ROWS].view(np.int16).reshape(RATING_ROWS, -1)
    parts = 100 // RATING_STEP
    totals = np.cumsum(np.repeat(hundreds, parts, axis=0), axis=0) // parts
    return np.asarray(np.insert(totals, 0, 0, axis=0).astype(np.int16).ravel().view(RatingInput.dtype_))


@inline
def log_input(w: World, row: int) -> None:
    """Add the row to `InputLog`, if training has installed it."""
    if rows(w, InputLog):
        InputLog(w, Outlook(w).log_length).row = row
        Outlook(w).log_length += 1


@inline
def start_with_rating(w: World, rating: int) -> None:
    """Set the position's accumulator to its bias and the player's rating. Training sees only the whole hundreds."""
    above_lowest = max(0, rating - LOWEST_FITTED_RATING)
    copy_rows(w, PolicyAccumulator, OF_POSITION, RatingInput, above_lowest // RATING_STEP, 1)
    Outlook(w).inputs = 0
    add_input(w, BIAS)
    for hundred in range(above_lowest // 100):
        log_input(w, RATING + hundred)


@inline
def start_with(w: World, accumulator: int, row: int) -> None:
    """Set an accumulator to one input."""
    log_input(w, row)
    copy_rows(w, PolicyAccumulator, accumulator, PolicyNetwork, row, 1)
    Outlook(w).inputs = 0


@inline
def continue_from(w: World, accumulator: int, marker: int) -> None:
    """Set the accumulator of a piece or a move to the one before it. `marker` says which in the log."""
    log_input(w, marker)
    copy_rows(w, PolicyAccumulator, accumulator, PolicyAccumulator, accumulator - 1, 1)
    Outlook(w).inputs = 0


@inline
def add_input(w: World, row: int) -> None:
    """List an input for the accumulator that was last set. Adding them all at once lets their loads overlap."""
    log_input(w, row)
    ListedInput(w, Outlook(w).inputs).row = row
    Outlook(w).inputs += 1


@inline
def sum_inputs(w: World, accumulator: int) -> None:
    """Add the listed inputs to the accumulator."""
    add_rows(w, PolicyAccumulator, accumulator, PolicyNetwork, ListedInput, Outlook(w).inputs)


@inline
def read_output(w: World, accumulator: int, row: int) -> int:
    """Return the logit that a row of output weights makes of an accumulator."""
    log_input(w, row)
    total = screlu_dot(w, PolicyAccumulator, accumulator, PolicyNetwork, row)
    return total * NAT // (ACTIVATION_MAX * ACTIVATION_MAX * OUTPUT_QUANTIZATION)
