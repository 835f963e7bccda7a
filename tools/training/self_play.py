"""Plays quick games of chess against itself, and keeps each position with what the search and the game made of it."""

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
    """Scores are the mover's."""

    plain: I16  # What `evaluate` said
    fine: I16  # What the written terms added
    score: I16  # What the search said
    side: I8
    weight: I8
    quiet: Flag
    last: Flag  # Of its game. Its score is then the result.


class SampleTroop(Scratch, slot=236):
    """Twelve rows for each Sample: White's six kinds, and then Black's."""

    tiles: I64


@inline
def record_sample(w: World, row: int, score: int, quiet: bool, last: bool) -> None:
    sample, side = Sample(w, row), GameState(w).side
    sample.plain, sample.score = evaluate(w, side), max(-3 * ADJUDICATION_SCORE, min(3 * ADJUDICATION_SCORE, score))
    sample.side, sample.weight, sample.quiet, sample.last = side, EvalInfo(w, side).weight, quiet, last
    sample.fine = evaluate_classical(w, side)
    for place in range(12):
        SampleTroop(w, 12 * row + place).tiles = pieces_bb(w, place // 6, place % 6)


@hot_kernel
def play_game(w: World, key: int, nodes: int) -> int:
    """Each search goes on to the end of the depth in which it passes `nodes`. Answers with the number of Samples."""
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
            row, lopsided = row + 1, lopsided + 1 if abs(score) > ADJUDICATION_SCORE else 0
        apply_action(w, action)
        advance(w)
    drawn = GameState(w).winner == NO_WINNER if SchedulerState(w).over else lopsided == 0
    record_sample(w, row, 0 if drawn else -score, False, True)
    return row + 1


def play(seed: int, nodes: int, seconds: float) -> tuple[NDArray[np.void], NDArray[np.int64]]:
    room = {Sample: MAX_GAME, SampleTroop: 12 * MAX_GAME}
    world = BoardScenario.load("chess", {"players.black": "human"}).world(room, searching=True)
    samples, troops, deadline = [], [], time.monotonic() + seconds
    while time.monotonic() < deadline:
        count = play_game(world, hash_mix(seed, len(samples)), nodes)
        samples.append(world.columns[Sample][:count].copy())
        troops.append(world.columns[SampleTroop]["tiles"][: 12 * count].copy())
    return np.concatenate(samples), np.concatenate(troops).reshape(-1, 12)
