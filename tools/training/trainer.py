"""Fits the network to the error of the classical evaluation."""

from collections.abc import Callable

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from rogueboard.ecs.primitives import ACTIVATION_MAX
from rogueboard.systems.board.components import KING
from rogueboard.systems.chess.components import HIDDEN_SIZE
from rogueboard.systems.chess.evaluation.nnue import MAX_PIECES, OUTPUT_QUANTIZATION, OUTPUT_ROW, PIECE_PLANES

F = np.float32
Numbers = NDArray[np.float32]

BATCH, RATE, DECAY, WARM_UP = 4096, 2e-3, 0.03, 100
MAX_ERROR = F(0.04)  # Errors are clipped to this, since a larger one mostly comes from a blunder later in the game.
HELD_OUT = 100  # One example in this many is kept for validation.
MAX_WEIGHT = F(127 / OUTPUT_QUANTIZATION)
# The stored integer that stands for a weight of 1, in each row
QUANTIZATION = np.array([ACTIVATION_MAX] * OUTPUT_ROW + [OUTPUT_QUANTIZATION] * 4, F)[:, None]


@numba.njit(inline="always")
def _active_features(bitboards: NDArray[np.int64], side: int, rows: NDArray[np.int64]) -> int:
    """Write the network row of each active feature, from the side's perspective, into `rows`. Return their count."""
    flip, count = 56 * side ^ 7 * (trailing_zeros(bitboards[6 * side + KING]) >> 2 & 1), 0
    for kind in range(PIECE_PLANES):
        left = bitboards[kind]
        while left:
            rows[count] = 64 * ((kind + 6 * side) % PIECE_PLANES) + (trailing_zeros(left) ^ flip)
            count, left = count + 1, left & left - 1
    return count


@numba.njit(fastmath=True, error_model="numpy")
def _backpropagate(examples: NDArray[np.void], net: Numbers, gradients: Numbers) -> float:
    """Return the examples' total squared error, and add the gradient of the loss to `gradients`."""
    accumulators = np.empty((2, HIDDEN_SIZE), F)
    hidden_gradient = np.empty(HIDDEN_SIZE, F)
    rows = np.empty((2, 64), np.int64)
    total = 0.0
    for example in examples:
        for perspective in range(2):
            piece_count = _active_features(example["bitboards"], example["side"] ^ perspective, rows[perspective])
        phase, output = F((piece_count - 2) / MAX_PIECES), F(0)
        for perspective in range(2):
            accumulator, early, late = (
                accumulators[perspective],
                net[OUTPUT_ROW + perspective],
                net[OUTPUT_ROW + 2 + perspective],
            )
            accumulator[:] = 0
            for place in range(piece_count):
                row = net[rows[perspective, place]]
                for lane in range(HIDDEN_SIZE):
                    accumulator[lane] += row[lane]
            for lane in range(HIDDEN_SIZE):
                accumulator[lane] = activation = min(max(accumulator[lane], F(0)), F(1))
                output += activation * activation * (early[lane] * phase + late[lane] * (F(1) - phase))
        chance = F(1) / (F(1) + np.exp(-example["classical"] - output * example["weight"]))
        error = chance - example["target"]
        total += error * error
        gradient = min(MAX_ERROR, max(-MAX_ERROR, error)) * chance * (F(1) - chance) * example["weight"]
        for perspective in range(2):
            accumulator = accumulators[perspective]
            hidden_gradient[:] = 0
            for output_row, share in (
                (OUTPUT_ROW + perspective, gradient * phase),
                (OUTPUT_ROW + 2 + perspective, gradient * (F(1) - phase)),
            ):
                weights, row = net[output_row], gradients[output_row]
                for lane in range(HIDDEN_SIZE):
                    row[lane] += share * accumulator[lane] * accumulator[lane]
                    hidden_gradient[lane] += F(2) * share * accumulator[lane] * weights[lane] * F(accumulator[lane] < 1)
            for place in range(piece_count):
                row = gradients[rows[perspective, place]]
                for lane in range(HIDDEN_SIZE):
                    row[lane] += hidden_gradient[lane]
    return total


@numba.njit(fastmath=True, error_model="numpy")
def _adamw_step(net: Numbers, gradients: Numbers, means: Numbers, squares: Numbers, rate: F) -> None:
    """Apply one step of AdamW, and clear the gradients. The tiny terms avoid slow subnormal numbers."""
    for place in range(len(net)):
        means[place] += F(0.1) * (gradients[place] - means[place]) + F(1e-20)
        squares[place] += F(0.001) * (gradients[place] ** 2 - squares[place]) + F(1e-20)
        change = F(DECAY) * net[place] + means[place] / (np.sqrt(squares[place]) + F(1e-6))
        net[place], gradients[place] = min(MAX_WEIGHT, max(-MAX_WEIGHT, net[place] - rate * change)), 0


def fit(
    start: NDArray[np.int16], examples: NDArray[np.void], epochs: int, report: Callable[[str], None]
) -> NDArray[np.int16]:
    """Return the quantised weights after training from `start`. The last examples are held out for validation."""
    rng, net = np.random.default_rng(0), start / QUANTIZATION
    gradients, means, squares = np.zeros_like(net), np.zeros(net.size, F), np.full(net.size, 1e-4, F)
    training, validation = np.split(examples, [len(examples) - len(examples) // HELD_OUT])
    batches = -(-len(training) // BATCH)
    for epoch in range(epochs + 1):
        error = _backpropagate(validation, net, gradients.copy()) / len(validation)
        report(f"After {epoch} passes over {len(training):,} positions, the mean squared error is {error:.6f}")
        order = np.array_split(rng.permutation(len(training)), batches) if epoch < epochs else []
        for number, chosen in enumerate(order, epoch * batches + 1):
            rate_scale = min(number / WARM_UP, max(0.005, 1 - number / (epochs * batches)))
            _backpropagate(training.take(chosen), net, gradients)
            _adamw_step(net.ravel(), gradients.ravel(), means, squares, F(RATE * rate_scale))
    return np.rint(net * QUANTIZATION).astype(np.int16)
