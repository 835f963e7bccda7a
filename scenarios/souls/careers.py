"""Run after run by one bot on one memory. A batch counts a whole career as one game, which its last run decides."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.events import CAUSES
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.sparring import Sparring
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course
from rogueboard.scenarios.souls.story import STORY
from rogueboard.systems.ai.components import Result
from rogueboard.systems.board.components import NO_WINNER, SIDES
from rogueboard.systems.board.vocabulary import TIMEOUT

VICTORY = "ending"
ENDS = {name: CAUSES.declare(120 + n, name) for n, name in enumerate([*STORY.boss, VICTORY])} | {"timeout": TIMEOUT}


def play_careers(
    course: Course, bots: Mapping[str, str], world: World, seed: int, games: range
) -> tuple[Rows, NDArray[np.int64]]:
    """A row for each career; and for each run of a career, how many came to each of ENDS. Raises Halted."""
    results, sparring = np.zeros(len(games), Result.dtype_), Sparring(course, bots, world)
    ends = np.zeros((course.settings.souls.career, len(ENDS)), np.int64)
    for row, index in zip(results, games, strict=True):
        for run in _runs(course, bots, seed, index):
            row["turns"] = spar(run, sparring)
            assert run.outcome
            winner = run.outcome.winner
            end = VICTORY if winner == "white" else run.outcome.reason
            ends[run.number, list(ENDS).index(end)] += 1
            row["steps"] += row["turns"]
            row["pieces_lost"] += winner == "black"
        row["winner"], row["reason"] = SIDES.index(winner) if winner else NO_WINNER, ENDS[end]
        row["enemies_killed"] = len(run.journey.beaten)
        row["digest"] = int.from_bytes(bytes.fromhex(run.digest()), signed=True)
    return results, ends


def last_run(course: Course, bots: Mapping[str, str], seed: int, index: int) -> Run:
    """That of one career, played so that its fights can be watched."""
    sparring = Sparring(course, bots)
    for run in _runs(course, bots, seed, index):
        if run.number + 1 < course.settings.souls.career:
            spar(run, sparring)
    run.play()
    return run


def _runs(course: Course, bots: Mapping[str, str], seed: int, index: int) -> Iterator[Run]:
    """Each must be played before the next is asked for."""
    memory = course.memory
    for number in range(course.settings.souls.career):
        yield (run := Run(course, seed, index, memory, bots, number))
        memory = run.journey.memory


def spar(run: Run, sparring: Sparring) -> int:
    """Play it to its end, and answer with the frames that it took."""
    frames = 0
    while not run.outcome:
        if due := run.due():
            outcome, aftermath, result = sparring.fight(*due, run.index)
            run.settle(outcome, aftermath)
            frames += int(result["steps"][0])
        else:
            run.step()
    return frames
