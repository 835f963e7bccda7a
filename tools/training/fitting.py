"""Fits the network to games, so that it supplies what the written terms of the evaluation miss."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from scipy.special import expit

from rogueboard.ecs.primitives import LANE_CAP
from rogueboard.systems.board.components import KING
from rogueboard.systems.chess.components import LANES
from rogueboard.systems.chess.evaluation import FULL_WEIGHT
from rogueboard.systems.chess.network import KINDS, MOST_MEN, ODDS_UNIT, VERDICT_UNIT, VERDICTS

F = np.float32

FORESIGHT = 0.8  # How much of a position's target is the next position's, and not its own search's
LOPSIDED = 1500
BATCH, RATE, DECAY, WARM_UP = 2048, 3e-3, 0.15, 200
HELD_OUT = 25  # One part in so many
LARGEST = 127 / VERDICT_UNIT
BIAS = VERDICTS + 4  # The row that every view starts from


class Lessons(NamedTuple):
    rows: NDArray[np.int16]  # For each position and view, the row of each piece
    men: NDArray[np.int8]
    written: NDArray[np.float32]  # What the written terms say, as the logarithm of odds
    weights: NDArray[np.float32]
    targets: NDArray[np.float32]


@numba.njit
def _look_ahead(chances: NDArray[np.float64], last: NDArray[np.bool_]) -> None:
    for row in range(len(chances) - 2, -1, -1):
        if not last[row]:
            chances[row] += FORESIGHT * (1 - chances[row + 1] - chances[row])


@numba.njit
def _rows_of(troops: NDArray[np.int64], movers: NDArray[np.int8]) -> tuple[NDArray[np.int16], NDArray[np.int8]]:
    rows, men = np.zeros((len(troops), 2, MOST_MEN + 2), np.int16), np.zeros(len(troops), np.int8)
    for number, tiles in enumerate(troops):
        for turn in range(2):
            side, count = movers[number] ^ turn, 0
            turned = 56 * side ^ 7 * (trailing_zeros(tiles[6 * side + KING]) >> 2 & 1)
            for kind, left in enumerate(tiles):
                while left:
                    rows[number, turn, count] = 64 * ((kind + 6 * side) % KINDS) + (trailing_zeros(left) ^ turned)
                    count, left = count + 1, left & left - 1
            men[number] = count
    return rows, men


def prepare(samples: NDArray[np.void], troops: NDArray[np.int64]) -> Lessons:
    chances = expit(samples["score"] / ODDS_UNIT)
    _look_ahead(chances, samples["last"])
    kept = samples["quiet"] & (abs(samples["score"]) < LOPSIDED)
    samples = samples[kept]
    written, weights = (samples["plain"] + samples["fine"]) / ODDS_UNIT, samples["weight"] / FULL_WEIGHT
    return Lessons(
        *_rows_of(troops[kept], samples["side"]), written.astype(F), weights.astype(F), chances[kept].astype(F)
    )


@numba.njit(fastmath=True)
def _study(lessons: Lessons, chosen: NDArray[np.int64], net: NDArray[np.float32], slopes: NDArray[np.float32]) -> float:
    """Add to the slopes of the squared error over those positions, and answer with that error."""
    views, blame, total = np.empty((2, LANES), F), np.empty(LANES, F), 0.0
    for number in chosen:
        rows, men, verdict = lessons.rows[number], lessons.men[number], F(0)
        full = F((men - 2) / MOST_MEN)
        for turn in range(2):
            views[turn] = net[BIAS]
            for place in range(men):
                for lane in range(LANES):
                    views[turn, lane] += net[rows[turn, place], lane]
            for lane in range(LANES):
                views[turn, lane] = seen = min(max(views[turn, lane], F(0)), F(1))
                verdict += (
                    seen * seen * (net[VERDICTS + turn, lane] * full + net[VERDICTS + 2 + turn, lane] * (F(1) - full))
                )
        chance = 1 / (1 + np.exp(-lessons.written[number] - verdict * lessons.weights[number]))
        error = chance - lessons.targets[number]
        total, slope = total + error * error, F(error * chance * (1 - chance) * lessons.weights[number])
        for turn in range(2):
            for lane in range(LANES):
                seen, early, late = views[turn, lane], slope * full, slope * (F(1) - full)
                slopes[VERDICTS + turn, lane] += early * seen * seen
                slopes[VERDICTS + 2 + turn, lane] += late * seen * seen
                weight = net[VERDICTS + turn, lane] * early + net[VERDICTS + 2 + turn, lane] * late
                blame[lane] = F(2) * seen * weight if seen < 1 else F(0)
                slopes[BIAS, lane] += blame[lane]
            for place in range(men):
                row = slopes[rows[turn, place]]
                for lane in range(LANES):
                    row[lane] += blame[lane]
    return total


@numba.njit(fastmath=True)
def _step(net: NDArray[np.float32], slopes: NDArray[np.float32], moments: NDArray[np.float32], rate: float) -> None:
    """One step of AdamW."""
    for place, slope in enumerate(slopes):
        moments[0, place] += F(0.1) * (slope - moments[0, place])
        moments[1, place] += F(0.001) * (slope * slope - moments[1, place]) + F(1e-20)
        change = DECAY * net[place] + moments[0, place] / (np.sqrt(moments[1, place]) + F(1e-6))
        net[place], slopes[place] = min(LARGEST, max(-LARGEST, net[place] - rate * change)), 0


def fit(lessons: Lessons, epochs: int, report: Callable[[str], None]) -> NDArray[np.int16]:
    """The rows of the network, as the engine reads them. The last games are held out, to measure it by."""
    dice, count = np.random.default_rng(0), len(lessons.men)
    net = dice.normal(0, 0.03, (BIAS + 1, LANES)).astype(F)
    net[VERDICTS:BIAS], net[BIAS] = np.outer([1, -1, 1, -1], dice.normal(0, 0.1, LANES)), 0.3
    slopes, moments = np.zeros_like(net), np.array([np.zeros(net.size), np.full(net.size, 1e-4)], F)
    taught, held = count - count // HELD_OUT, np.arange(count - count // HELD_OUT, count)
    batches = -(-taught // BATCH)
    unaided = np.mean((expit(lessons.written) - lessons.targets)[held] ** 2)
    report(f"{count:,} positions. Mean squared error of the written terms alone: {unaided:.6f}")
    for epoch in range(epochs):
        for number, chosen in enumerate(np.array_split(dice.permutation(taught), batches), epoch * batches + 1):
            _study(lessons, chosen, net, slopes)
            _step(
                net.ravel(),
                slopes.ravel(),
                moments,
                RATE * min(number / WARM_UP, max(0.01, 1 - number / (epochs * batches))),
            )
        report(f"After pass {epoch + 1}: {_study(lessons, held, net, slopes.copy()) / len(held):.6f}")
    net[64 * KING : 64 * (KING + 1)] += net[BIAS]  # Every view has exactly one king of its own.
    return np.rint(np.concatenate([net[:VERDICTS] * LANE_CAP, net[VERDICTS:BIAS] * VERDICT_UNIT])).astype(np.int16)
