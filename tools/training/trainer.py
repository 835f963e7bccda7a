"""Fits the network to what the written terms miss."""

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
BLUNDER = F(0.04)  # A larger error pulls no harder, as it is mostly a slip later in the game.
HELD_OUT = 100  # One part in so many
LARGEST = F(127 / OUTPUT_QUANTIZATION)
UNITS = np.array([ACTIVATION_MAX] * OUTPUT_ROW + [OUTPUT_QUANTIZATION] * 4, F)[
    :, None
]  # A weight of 1 in each row, as it is stored


@numba.njit(inline="always")
def _list_rows(troops: NDArray[np.int64], side: int, rows: NDArray[np.int64]) -> int:
    turned, count = 56 * side ^ 7 * (trailing_zeros(troops[6 * side + KING]) >> 2 & 1), 0
    for kind in range(PIECE_PLANES):
        left = troops[kind]
        while left:
            rows[count] = 64 * ((kind + 6 * side) % PIECE_PLANES) + (trailing_zeros(left) ^ turned)
            count, left = count + 1, left & left - 1
    return count


@numba.njit(fastmath=True, error_model="numpy")
def _study(lessons: NDArray[np.void], net: Numbers, slopes: Numbers) -> float:
    """Answer with the squared error, and add the slopes of the loss to `slopes`."""
    views, blame, rows, total = (
        np.empty((2, HIDDEN_SIZE), F),
        np.empty(HIDDEN_SIZE, F),
        np.empty((2, 64), np.int64),
        0.0,
    )
    for lesson in lessons:
        for turn in range(2):
            men = _list_rows(lesson["troops"], lesson["side"] ^ turn, rows[turn])
        full, verdict = F((men - 2) / MAX_PIECES), F(0)
        for turn in range(2):
            view, early, late = views[turn], net[OUTPUT_ROW + turn], net[OUTPUT_ROW + 2 + turn]
            view[:] = 0
            for place in range(men):
                row = net[rows[turn, place]]
                for lane in range(HIDDEN_SIZE):
                    view[lane] += row[lane]
            for lane in range(HIDDEN_SIZE):
                view[lane] = seen = min(max(view[lane], F(0)), F(1))
                verdict += seen * seen * (early[lane] * full + late[lane] * (F(1) - full))
        chance = F(1) / (F(1) + np.exp(-lesson["written"] - verdict * lesson["weight"]))
        error = chance - lesson["target"]
        total += error * error
        slope = min(BLUNDER, max(-BLUNDER, error)) * chance * (F(1) - chance) * lesson["weight"]
        for turn in range(2):
            view, blame[:] = views[turn], 0
            for verdicts, share in (OUTPUT_ROW + turn, slope * full), (OUTPUT_ROW + 2 + turn, slope * (F(1) - full)):
                weights, row = net[verdicts], slopes[verdicts]
                for lane in range(HIDDEN_SIZE):
                    row[lane] += share * view[lane] * view[lane]
                    blame[lane] += F(2) * share * view[lane] * weights[lane] * F(view[lane] < 1)
            for place in range(men):
                row = slopes[rows[turn, place]]
                for lane in range(HIDDEN_SIZE):
                    row[lane] += blame[lane]
    return total


@numba.njit(fastmath=True, error_model="numpy")
def _step(net: Numbers, slopes: Numbers, means: Numbers, squares: Numbers, rate: F) -> None:
    """One step of AdamW. The tiny terms keep the processor from slow, subnormal numbers."""
    for place in range(len(net)):
        means[place] += F(0.1) * (slopes[place] - means[place]) + F(1e-20)
        squares[place] += F(0.001) * (slopes[place] ** 2 - squares[place]) + F(1e-20)
        change = F(DECAY) * net[place] + means[place] / (np.sqrt(squares[place]) + F(1e-6))
        net[place], slopes[place] = min(LARGEST, max(-LARGEST, net[place] - rate * change)), 0


def fit(
    start: NDArray[np.int16], lessons: NDArray[np.void], epochs: int, report: Callable[[str], None]
) -> NDArray[np.int16]:
    """The rows, trained on from `start`. The last games are held out, to measure them by."""
    dice, net = np.random.default_rng(0), start / UNITS
    slopes, means, squares = np.zeros_like(net), np.zeros(net.size, F), np.full(net.size, 1e-4, F)
    taught, held = np.split(lessons, [len(lessons) - len(lessons) // HELD_OUT])
    batches = -(-len(taught) // BATCH)
    for epoch in range(epochs + 1):
        error = _study(held, net, slopes.copy()) / len(held)
        report(f"After {epoch} passes over {len(taught):,} positions, the mean squared error is {error:.6f}")
        order = np.array_split(dice.permutation(len(taught)), batches) if epoch < epochs else []
        for number, chosen in enumerate(order, epoch * batches + 1):
            pace = min(number / WARM_UP, max(0.005, 1 - number / (epochs * batches)))
            _study(taught.take(chosen), net, slopes)
            _step(net.ravel(), slopes.ravel(), means, squares, F(RATE * pace))
    return np.rint(net * UNITS).astype(np.int16)
