"""Fits the weights of the written terms and the network together, so that each supplies what the other misses."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from scipy.special import expit

from rogueboard.ecs.primitives import LANE_CAP
from rogueboard.systems.board.components import KING
from rogueboard.systems.chess import terms
from rogueboard.systems.chess.components import LANES
from rogueboard.systems.chess.evaluation import FULL_WEIGHT
from rogueboard.systems.chess.network import KINDS, MOST_MEN, ODDS_UNIT, VERDICT_UNIT, VERDICTS
from tools.training.counting import FIRST, MOST_TERMS, count_terms

F = np.float32
Numbers = NDArray[np.float32]

FORESIGHT = 0.8  # How much of a position's target is the next position's, and not its own search's
LOPSIDED = 1500
BATCH, RATE, WRITTEN_RATE, DECAY, WARM_UP = 2048, 3e-3, 2e-4, 0.15, 200
HELD_OUT = 25  # One part in so many
LARGEST = 127 / VERDICT_UNIT
BIAS = VERDICTS + 4  # The row that every view starts from


class Lessons(NamedTuple):
    rows: NDArray[np.int16]  # For each position and view, the row of each piece
    men: NDArray[np.int8]
    plain: NDArray[np.float32]  # What material and placement say, as the logarithm of odds
    which: NDArray[np.int16]  # The written terms that count, and how often for the mover
    counts: NDArray[np.int8]
    phases: NDArray[np.float32]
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
    samples, troops = samples[kept], troops[kept]
    which, counts = count_terms(troops)
    counts *= 1 - 2 * samples["side"][:, None]
    shares = np.array([share for share, _ in terms.ROLES[: KING + 1]] * 2, np.uint8)
    phases = np.minimum(np.bitwise_count(troops.view(np.uint64)) @ shares, terms.FULL_PHASE) / F(terms.FULL_PHASE)
    numbers = samples["plain"] / F(ODDS_UNIT), which, counts, phases, samples["weight"] / F(FULL_WEIGHT)
    return Lessons(*_rows_of(troops, samples["side"]), *numbers, chances[kept].astype(F))


@numba.njit(fastmath=True)
def _study(
    lessons: Lessons, chosen: NDArray[np.int64], net: Numbers, slopes: Numbers, written: Numbers, tilts: Numbers
) -> float:
    """Answer with the squared error over those positions, and add its slopes to `slopes` and `tilts`."""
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
        which, counts, phase = lessons.which[number], lessons.counts[number], lessons.phases[number]
        for term in range(MOST_TERMS):
            verdict += counts[term] * (written[which[term], 0] * phase + written[which[term], 1] * (F(1) - phase))
        chance = 1 / (1 + np.exp(-lessons.plain[number] - verdict * lessons.weights[number]))
        error = chance - lessons.targets[number]
        total, slope = total + error * error, F(error * chance * (1 - chance) * lessons.weights[number])
        for term in range(MOST_TERMS):
            if counts[term] == 0:
                break
            tilts[which[term], 0] += slope * counts[term] * phase
            tilts[which[term], 1] += slope * counts[term] * (F(1) - phase)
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
def _step(net: NDArray[np.float32], slopes: NDArray[np.float32], moments: Numbers, rate: float, decay: float) -> None:
    """One step of AdamW."""
    for place, slope in enumerate(slopes):
        moments[0, place] += F(0.1) * (slope - moments[0, place])
        moments[1, place] += F(0.001) * (slope * slope - moments[1, place]) + F(1e-20)
        change = decay * net[place] + moments[0, place] / (np.sqrt(moments[1, place]) + F(1e-6))
        net[place], slopes[place] = min(LARGEST, max(-LARGEST, net[place] - rate * change)), 0


def fit(lessons: Lessons, epochs: int, report: Callable[[str], None]) -> tuple[NDArray[np.int16], NDArray[np.int64]]:
    """The network's rows, and each written weight's two values. The last games are held out, to measure them by."""
    dice, count = np.random.default_rng(0), len(lessons.men)
    net = dice.normal(0, 0.03, (BIAS + 1, LANES)).astype(F)
    net[VERDICTS:BIAS], net[BIAS] = np.outer([1, -1, 1, -1], dice.normal(0, 0.1, LANES)), 0.3
    written = np.stack([terms.MIDDLE, terms.END], axis=1).astype(F) / F(ODDS_UNIT)
    slopes, tilts = np.zeros_like(net), np.zeros_like(written)
    net_moments, written_moments = (np.array([0 * part.ravel(), 0 * part.ravel() + 1e-4], F) for part in (net, written))
    taught, held = count - count // HELD_OUT, np.arange(count - count // HELD_OUT, count)
    batches = -(-taught // BATCH)
    for epoch in range(epochs):
        for number, chosen in enumerate(np.array_split(dice.permutation(taught), batches), epoch * batches + 1):
            pace = min(number / WARM_UP, max(0.01, 1 - number / (epochs * batches)))
            _study(lessons, chosen, net, slopes, written, tilts)
            _step(net.ravel(), slopes.ravel(), net_moments, RATE * pace, DECAY)
            _step(written.ravel(), tilts.ravel(), written_moments, WRITTEN_RATE * pace, 0.0)
        error = _study(lessons, held, net, slopes.copy(), written, tilts.copy()) / len(held)
        report(f"Pass {epoch + 1} over {taught:,} positions. Mean squared error on those held out: {error:.6f}")
    net[64 * KING : 64 * (KING + 1)] += net[BIAS]  # Every view has exactly one king of its own.
    rows = np.rint(np.concatenate([net[:VERDICTS] * LANE_CAP, net[VERDICTS:BIAS] * VERDICT_UNIT])).astype(np.int16)
    weights = np.rint(written * ODDS_UNIT).astype(np.int64)
    weights[:FIRST] = np.stack([terms.MIDDLE, terms.END], axis=1)[:FIRST]
    return rows, weights
