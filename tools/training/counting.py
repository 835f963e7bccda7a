"""Finds out how often each weight of the written evaluation counts in a position, by asking the evaluation itself."""

import numba
import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import I64, Workspace
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.chess import terms
from rogueboard.systems.chess.components import Force, Troop, Weight
from rogueboard.systems.chess.judgement import finer_points
from rogueboard.systems.chess.terms import TROOPS
from tools.training.games import SampleTroop

FIRST = terms.BAD_BISHOP  # The weights before this one are for any board, and are left alone.
MOST_TERMS = 80  # That count in one position
CHUNK, AT_ONCE = 4096, 8


class Reading(Workspace, slot=237):
    total: I64


@kernel
def read_positions(w: World) -> None:
    for row in range(rows(w, Reading)):
        for side in range(2):
            Force(w, side).tiles = 0
            for kind in range(6):
                Troop(w, TROOPS * side + kind).tiles = SampleTroop(w, 12 * row + 6 * side + kind).tiles
                Force(w, side).tiles |= SampleTroop(w, 12 * row + 6 * side + kind).tiles
        Reading(w, row).total = finer_points(w, WHITE)


@numba.njit
def _pack(dense: NDArray[np.int8], which: NDArray[np.int16], counts: NDArray[np.int8]) -> None:
    for row in range(len(which)):
        found = 0
        for term in range(len(dense) * AT_ONCE):
            count = dense[term // AT_ONCE, row, term % AT_ONCE]
            if count and found < MOST_TERMS:
                which[row, found], counts[row, found], found = FIRST + term, count, found + 1


def count_terms(troops: NDArray[np.int64]) -> tuple[NDArray[np.int16], NDArray[np.int8]]:
    """For each position, the weights that count and how often, White's less Black's.

    The sum is linear, so with a few weights set to powers of 256 and the rest to 0, it spells out their counts.
    """
    world = Scenario.load("chess").world({Reading: CHUNK, SampleTroop: 12 * CHUNK})
    which, counts = np.zeros((len(troops), MOST_TERMS), np.int16), np.zeros((len(troops), MOST_TERMS), np.int8)
    starts, weights = range(FIRST, len(terms.WEIGHTS), AT_ONCE), world.columns[Weight]["score"]
    dense, halves = np.zeros((len(starts), CHUNK), np.uint64), np.uint64(0x8080808080808080)
    for first in range(0, len(troops), CHUNK):
        part = slice(first, first + CHUNK)
        world.columns[SampleTroop]["tiles"] = np.resize(troops[part], 12 * CHUNK)
        for probe, start in enumerate(starts):
            weights[:] = 0
            weights[start : start + AT_ONCE] = (256 ** np.arange(AT_ONCE))[: len(weights) - start]
            read_positions(world)
            dense[probe] = world.columns[Reading]["total"].view(np.uint64) + halves ^ halves  # Undoes the borrows.
        _pack(dense.view(np.int8).reshape(len(starts), CHUNK, AT_ONCE), which[part], counts[part])
    return which, counts
