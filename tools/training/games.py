"""Plays quick games of chess against itself, and keeps each position with what the search and the game made of it."""

import time

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.chance import pick
from rogueboard.ecs.columns import I8, I16, I64, Flag, Workspace
from rogueboard.ecs.driver import Flow, Offer, advance, begin, decide, list_actions
from rogueboard.ecs.kernels import inline, workhorse
from rogueboard.ecs.primitives import mix, rows
from rogueboard.ecs.world import World
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.ai.components import Search
from rogueboard.systems.ai.deepening import FIRST_LOOK, MAX_DEPTH, close_search, deepen, forget, is_settled, open_search
from rogueboard.systems.ai.ordering import is_loud
from rogueboard.systems.board.components import NO_WINNER, Match
from rogueboard.systems.board.hooks import evaluate
from rogueboard.systems.chess.components import Force
from rogueboard.systems.chess.judgement import refine_chess
from rogueboard.systems.chess.tilesets import troop

LONGEST_GAME = 260
DECIDED = 1100  # A game is given up when the score has been past this for a few turns.
WHIMSICAL_TURNS, WHIM = 16, 50


class Sample(Workspace, slot=235):
    """Scores are the mover's."""

    plain: I16  # What `evaluate` said
    fine: I16  # What the written terms added
    score: I16  # What the search said
    side: I8
    weight: I8
    quiet: Flag
    last: Flag  # Of its game. Its score is then the result.


class SampleTroop(Workspace, slot=236):
    """Twelve rows for each Sample: White's six kinds, and then Black's."""

    tiles: I64


@inline
def note(w: World, row: int, score: int, quiet: bool, last: bool) -> None:
    sample, side = Sample(w, row), Match(w).side
    sample.plain, sample.score = evaluate(w, side), max(-3 * DECIDED, min(3 * DECIDED, score))
    sample.side, sample.weight, sample.quiet, sample.last = side, Force(w, side).weight, quiet, last
    sample.fine = refine_chess(w, side)
    for place in range(12):
        SampleTroop(w, 12 * row + place).tiles = troop(w, place // 6, place % 6)


@workhorse
def play_game(w: World, key: int, nodes: int) -> int:
    """Each search goes on to the end of the depth in which it passes `nodes`. Answers with the number of Samples."""
    begin(w, key, 0)
    advance(w)
    forget(w)
    row = lopsided = score = 0
    while not Flow(w).over and row < rows(w, Sample) - 1 and lopsided < 4:
        turn = Match(w).turn
        if turn < 2 + pick(key, -1, 8):
            action = Offer(w, pick(key, turn, list_actions(w, 0))).action
        else:
            open_search(w, mix(key, turn), nodes + FIRST_LOOK, WHIM * (turn < WHIMSICAL_TURNS))
            for depth in range(1, MAX_DEPTH):
                if not deepen(w, depth) or is_settled(w, depth) or Search(w).nodes > nodes:
                    break
            close_search(w)
            action, score = Search(w).best, Search(w).score
            note(w, row, score, not (Match(w).check or is_loud(w, action)), False)
            row, lopsided = row + 1, lopsided + 1 if abs(score) > DECIDED else 0
        decide(w, action)
        advance(w)
    drawn = Match(w).winner == NO_WINNER if Flow(w).over else lopsided == 0
    note(w, row, 0 if drawn else -score, False, True)
    return row + 1


def play(seed: int, nodes: int, seconds: float) -> tuple[NDArray[np.void], NDArray[np.int64]]:
    room = {Sample: LONGEST_GAME, SampleTroop: 12 * LONGEST_GAME}
    world = Scenario.load("chess", {"players.black": "human"}).world(room, searching=True)
    samples, troops, deadline = [], [], time.monotonic() + seconds
    while time.monotonic() < deadline:
        count = play_game(world, mix(seed, len(samples)), nodes)
        samples.append(world.columns[Sample][:count].copy())
        troops.append(world.columns[SampleTroop]["tiles"][: 12 * count].copy())
    return np.concatenate(samples), np.concatenate(troops).reshape(-1, 12)
