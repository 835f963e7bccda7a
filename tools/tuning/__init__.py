"""Fits the chess evaluation's weights to Rogueboard's own games, and rewrites systems/chess/weights.py.

python -m tools.tuning play games.npz --minutes 10
python -m tools.tuning fit games.npz [more.npz ...]
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from rogueboard.ecs import driver
from rogueboard.ecs.columns import I16, I64, Workspace
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.snapshots import rewind
from rogueboard.ecs.world import SNAPSHOTS, SnapshotWord, World
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.ai.components import Search
from rogueboard.systems.ai.deepening import best_action
from rogueboard.systems.ai.ordering import is_loud
from rogueboard.systems.board.components import BLACK, NO_WINNER, WHITE, Match
from rogueboard.systems.chess import terms
from rogueboard.systems.chess.components import Placement, Weight
from rogueboard.systems.chess.evaluation import count_army, phase_of, weight_of_lead
from rogueboard.systems.chess.judgement import finer_points

NODES, RANDOM_TURNS, DECIDED = 2500, 8, 900
SCALE = 190  # Hundredths of a pawn that multiply the odds of winning by e
TRUST_IN_SCORES = 0.8  # A position's target is this much the search's score, and the rest the game's result.
STIFFNESS = 5e-3  # Holds a weight that few positions bear on near its old value
AT_ONCE, CHUNK = 7, 20_000


class Reading(Workspace, slot=235):
    total: I64
    phase: I16
    weight: I16


@kernel
def read_positions(w: World, lead_is_whites: int) -> None:
    for row in range(rows(w, Reading)):
        rewind(w, SNAPSHOTS + row)
        reading = Reading(w, row)
        reading.total = count_army(w, WHITE) - count_army(w, BLACK)
        reading.total += finer_points(w, WHITE)
        reading.phase, reading.weight = phase_of(w), weight_of_lead(w, WHITE if lead_is_whites else BLACK)


def play_until(scenario: Scenario, deadline: float) -> list[tuple[np.ndarray, int, float]]:
    """Quiet positions, each with the search's score and the game's result, both for White."""
    world, found = scenario.world(searching=True), []
    while time.monotonic() < deadline:
        driver.begin(world, 0, 0)
        driver.advance(world)
        seen, score, lopsided, match = [], 0, 0, Match(world)
        while not driver.Flow(world).over and lopsided < 4:
            if match.turn < RANDOM_TURNS:
                action = driver.Offer(world, random.randrange(driver.list_actions(world, 0))).action
            else:
                action = best_action(world, random.getrandbits(60), NODES, 0)
                if Search(world).choices > 1:
                    score = Search(world).score * (1 if match.side == WHITE else -1)
                    lopsided = lopsided + 1 if abs(score) > DECIDED else 0
                    if not (match.check or is_loud(world, action) or lopsided):
                        seen.append((world.state.copy(), score))
            driver.decide(world, action)
            driver.advance(world)
        result = (
            float(score > 0) if not driver.Flow(world).over else 0.5 if match.winner == NO_WINNER else 1 - match.winner
        )
        found += [(state, score, result) for state, score in seen]
    return found


def count_terms(
    scenario: Scenario, states: np.ndarray, scores: np.ndarray
) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
    """How often each weight counts in each position; and each position's phase, and the weight of its lead.

    The sum is linear, so with a few weights set to powers of 256 and the rest to 0, it spells out their counts.
    """
    world = World(scenario.layout, {Reading: len(states)}, SNAPSHOTS + len(states))
    world.columns[SnapshotWord]["value"][-states.size :] = states.ravel()
    counts, readings = np.zeros((len(terms.WEIGHTS) + AT_ONCE, len(states)), np.int8), world.columns[Reading]
    for first in range(0, len(terms.WEIGHTS), AT_ONCE):
        probe = np.zeros(len(counts), np.int64)
        probe[first : first + AT_ONCE] = 256 ** np.arange(AT_ONCE)
        world.columns[Weight]["score"] = probe[:-AT_ONCE]
        world.columns[Placement]["score"] = terms.placements(scenario.plan.geometry, probe)
        read_positions(world, 1)
        left = readings["total"].copy()
        for place in range(first, first + AT_ONCE):
            counts[place] = left.astype(np.int8)
            left = left - counts[place] >> 8
    whites = readings["weight"].copy()
    read_positions(world, 0)
    weights = np.where(scores > 0, whites, readings["weight"]) / 64
    return sparse.csr_array(counts[:-AT_ONCE].T), readings["phase"] / terms.FULL_PHASE, weights


def fit(scenario: Scenario, games: list[Path]) -> np.ndarray:
    states, scores, results = (
        np.concatenate([np.load(path)[name] for path in games]) for name in ("states", "scores", "results")
    )
    parts = [count_terms(scenario, states[n : n + CHUNK], scores[n : n + CHUNK]) for n in range(0, len(states), CHUNK)]
    counts, phase, weight = (
        sparse.vstack([part[0] for part in parts]).astype(float),
        *(np.concatenate([p[n] for p in parts]) for n in (1, 2)),
    )
    stages = np.stack([phase, 1 - phase], axis=1) * weight[:, None] / SCALE
    target = TRUST_IN_SCORES * special.expit(scores / SCALE) + (1 - TRUST_IN_SCORES) * results
    old, held_out = (
        np.stack([terms.MIDDLE, terms.END], axis=1).astype(float),
        np.arange(len(target)) >= 0.9 * len(target),
    )
    steps = 1 / np.sqrt(counts.power(2).T @ stages**2 / 8 + STIFFNESS)  # So that common and rare terms settle alike

    def errors(change: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        guess = special.expit((counts @ (old + change) * stages).sum(axis=1))
        return guess - target, guess * (1 - guess)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        change = flat.reshape(old.shape) * steps
        error, slope = errors(change)
        error[held_out] = 0
        gradient = 2 * (counts.T @ (stages * (error * slope)[:, None]) + STIFFNESS * change)
        return error @ error + STIFFNESS * (change**2).sum(), (gradient * steps).ravel()

    found = optimize.minimize(loss, np.zeros(old.size), jac=True, method="L-BFGS-B", options={"maxiter": 150})
    change = found.x.reshape(old.shape) * steps
    before, after = ((errors(tried)[0][held_out] ** 2).mean() for tried in (0 * change, change))
    print(f"{len(target):,} positions. Mean squared error on those held out: {before:.5f} before, {after:.5f} after")
    return np.rint(old + change).astype(int)


def write(weights: np.ndarray) -> None:
    lines = [
        '"""Each term\'s weights on a full board, and on a bare one. tools/tuning writes this file."""',
        "",
        "TUNED = {",
    ]
    for name, start in terms.STARTS.items():
        stages = [" ".join(map(str, stage)) for stage in weights[start : start + terms.SIZES[name]].T]
        if len(name + "".join(stages)) < 95:
            lines.append(f'    "{name}": ("{stages[0]}", "{stages[1]}"),')
            continue
        lines.append(f'    "{name}": (')
        for stage in stages:
            cut = stage.rindex(" ", 0, 100) + 1 if len(stage) > 105 else 0
            lines += [f'        "{stage[:cut]}"'] * bool(cut) + [f'        "{stage[cut:]}",']
        lines.append("    ),")
    Path(terms.__file__).with_name("weights.py").write_text("\n".join([*lines, "}", ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["play", "fit"])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--workers", type=int, default=2)
    asked, scenario = parser.parse_args(), Scenario.load("chess")
    if asked.job == "fit":
        write(fit(scenario, asked.files))
        return
    deadline = time.monotonic() + 60 * asked.minutes
    with ThreadPoolExecutor(asked.workers) as pool:
        found = [
            row for part in pool.map(lambda _: play_until(scenario, deadline), range(asked.workers)) for row in part
        ]
    states, scores, results = map(np.array, zip(*found, strict=True))
    np.savez(asked.files[0], states=states, scores=scores, results=results)
    print(f"{len(found):,} positions")
