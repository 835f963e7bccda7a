"""Run after run by one bot on one memory. A batch counts a whole career as one game, which its last run decides."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.events import EVENT_CAUSES
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.headless import HeadlessArena
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.souls.story import STORY
from rogueboard.systems.ai.components import GameResult
from rogueboard.systems.board.components import NO_WINNER, SIDES
from rogueboard.systems.board.events import TIMEOUT

VICTORY = "ending"
END_CAUSES = {name: EVENT_CAUSES.declare(120 + n, name) for n, name in enumerate([*STORY.boss, VICTORY])} | {
    "timeout": TIMEOUT
}


def play_careers(
    course: RunScenario, bots: Mapping[str, str], world: World, seed: int, games: range
) -> tuple[Rows, NDArray[np.int64]]:
    """A row for each career; and for each run of a career, how many came to each of END_CAUSES. Raises Halted."""
    results, sparring = np.zeros(len(games), GameResult.dtype_), HeadlessArena(course, bots, world)
    ends = np.zeros((course.settings.souls.career, len(END_CAUSES)), np.int64)
    for row, index in zip(results, games, strict=True):
        for run in _runs(course, bots, seed, index):
            row["turns"] = play_headless(run, sparring)
            assert run.outcome
            winner = run.outcome.winner
            end = VICTORY if winner == "white" else run.outcome.reason
            ends[run.number, list(END_CAUSES).index(end)] += 1
            row["steps"] += row["turns"]
            row["pieces_lost"] += winner == "black"
        row["winner"], row["reason"] = SIDES.index(winner) if winner else NO_WINNER, END_CAUSES[end]
        row["enemies_killed"] = len(run.journey.beaten)
        row["digest"] = int.from_bytes(bytes.fromhex(run.digest()), signed=True)
    return results, ends


def last_run(course: RunScenario, bots: Mapping[str, str], seed: int, index: int) -> Run:
    """That of one career, played so that its fights can be watched."""
    sparring = HeadlessArena(course, bots)
    for run in _runs(course, bots, seed, index):
        if run.number + 1 < course.settings.souls.career:
            play_headless(run, sparring)
    run.play()
    return run


def _runs(course: RunScenario, bots: Mapping[str, str], seed: int, index: int) -> Iterator[Run]:
    """Each must be played before the next is asked for."""
    memory = course.memory
    for number in range(course.settings.souls.career):
        yield (run := Run(course, seed, index, memory, bots, number))
        memory = run.journey.memory


def play_headless(run: Run, sparring: HeadlessArena) -> int:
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
