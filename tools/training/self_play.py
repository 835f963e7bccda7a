"""Plays quick games of chess against itself, and records each position with its evaluation and search score."""

import time

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import I8, I16, I64, Flag, Scratch
from rogueboard.ecs.kernels import hot_kernel, inline
from rogueboard.ecs.primitives import hash_mix, rows
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import ActionList, SchedulerState, advance, apply_action, list_actions, reset_game
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.ai.components import SearchInfo
from rogueboard.systems.ai.move_ordering import is_noisy
from rogueboard.systems.ai.root_search import (
    FIRST_ITERATION_NODES,
    MAX_DEPTH,
    aspiration_search,
    begin_search,
    clear_tables,
    end_search,
    has_final_score,
)
from rogueboard.systems.board.components import NO_WINNER, GameState
from rogueboard.systems.board.hooks import evaluate
from rogueboard.systems.chess.components import EvalInfo
from rogueboard.systems.chess.evaluation.bitboards import pieces_bb
from rogueboard.systems.chess.evaluation.positional import evaluate_classical

MAX_GAME = 260
ADJUDICATION_SCORE = 1100  # A game is given up when the score has been past this for a few turns.
NOISY_TURNS, ROOT_NOISE = 16, 50


class Sample(Scratch, slot=235):
    """One position of a game. Scores are from the point of view of the side to move."""

    plain: I16  # The result of `evaluate`
    fine: I16  # The result of `evaluate_classical`
    score: I16  # The result of the search
    side: I8
    weight: I8
    quiet: Flag
    last: Flag  # Of its game. Its score is then the result.


class SampleBitboard(Scratch, slot=236):
    """The bitboards of each Sample, in twelve rows: White's six kinds, and then Black's."""

    tiles: I64


@inline
def record_sample(w: World, row: int, score: int, quiet: bool, last: bool) -> None:
    """Store the current position as sample `row`."""
    sample, side = Sample(w, row), GameState(w).side
    sample.plain, sample.score = evaluate(w, side), max(-3 * ADJUDICATION_SCORE, min(3 * ADJUDICATION_SCORE, score))
    sample.side, sample.weight, sample.quiet, sample.last = side, EvalInfo(w, side).weight, quiet, last
    sample.fine = evaluate_classical(w, side)
    for plane in range(12):
        SampleBitboard(w, 12 * row + plane).tiles = pieces_bb(w, plane // 6, plane % 6)


@hot_kernel
def play_game(w: World, key: int, nodes: int) -> int:
    """Play one game from a random opening, and return the number of samples recorded.

    Each search finishes the depth in which it passes `nodes`.
    """
    reset_game(w, key, 0)
    advance(w)
    clear_tables(w)
    row = lopsided = score = 0
    while not SchedulerState(w).over and row < rows(w, Sample) - 1 and lopsided < 4:
        turn = GameState(w).turn
        if turn < 2 + random_below(key, -1, 8):
            action = ActionList(w, random_below(key, turn, list_actions(w, 0))).action
        else:
            begin_search(w, hash_mix(key, turn), nodes + FIRST_ITERATION_NODES, ROOT_NOISE * (turn < NOISY_TURNS))
            for depth in range(1, MAX_DEPTH):
                if not aspiration_search(w, depth) or has_final_score(w, depth) or SearchInfo(w).nodes > nodes:
                    break
            end_search(w)
            action, score = SearchInfo(w).best_move, SearchInfo(w).score
            record_sample(w, row, score, not (GameState(w).check or is_noisy(w, action)), False)
            row += 1
            lopsided = lopsided + 1 if abs(score) > ADJUDICATION_SCORE else 0
        apply_action(w, action)
        advance(w)
    drawn = GameState(w).winner == NO_WINNER if SchedulerState(w).over else lopsided == 0
    record_sample(w, row, 0 if drawn else -score, False, True)
    return row + 1


def play(seed: int, nodes: int, seconds: float) -> tuple[NDArray[np.void], NDArray[np.int64]]:
    """Play games for that many seconds, and return their samples and the samples' bitboards."""
    scratch_rows = {Sample: MAX_GAME, SampleBitboard: 12 * MAX_GAME}
    world = BoardScenario.load("chess", {"players.black": "human"}).world(scratch_rows, bots=["strong"])
    samples, bitboards, deadline = [], [], time.monotonic() + seconds
    while time.monotonic() < deadline:
        count = play_game(world, hash_mix(seed, len(samples)), nodes)
        samples.append(world.columns[Sample][:count].copy())
        bitboards.append(world.columns[SampleBitboard]["tiles"][: 12 * count].copy())
    return np.concatenate(samples), np.concatenate(bitboards).reshape(-1, 12)
