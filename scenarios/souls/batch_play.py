"""Batches of Souls careers. A career is run after run by one bot on one memory, and its last run decides it."""

from collections.abc import Iterator, Mapping

import numpy as np

from rogueboard.ecs.events import EVENT_CAUSES
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.batch_play import ArenaBatch
from rogueboard.scenarios.arena.headless import HeadlessArena
from rogueboard.scenarios.batch_player import FRAMES, STEPS, Counts, ResultColumn
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.souls.story import STORY
from rogueboard.systems.ai.components import GameResult
from rogueboard.systems.board.components import NO_WINNER, SIDES
from rogueboard.systems.board.events import TIMEOUT

VICTORY = "ending"
END_CAUSES = {name: EVENT_CAUSES.declare(120 + n, name) for n, name in enumerate([*STORY.boss, VICTORY])}
END_CAUSES["timeout"] = TIMEOUT

_DEATHS = ResultColumn("deaths", "pieces_lost", "Deaths")
_BOSSES_BEATEN = ResultColumn("bosses_beaten", "enemies_killed", "Bosses beaten")


class CareerBatch(ArenaBatch):
    """Plays careers. `steps` and `deaths` count over all of a career's runs, and the other columns are the last's."""

    scenario: RunScenario
    columns = FRAMES, STEPS, _DEATHS, _BOSSES_BEATEN
    game_noun = "career"
    python_bot_refusal = "a function can fight one boss, as in souls/watcher, but not a whole run"

    def play(self, world: World, seed: int, games: range) -> tuple[Rows, Counts]:
        """Play the careers. Return a `GameResult` for each, and the counts of how their runs ended. Raises Halted."""
        results, arena = np.zeros(len(games), GameResult.dtype_), HeadlessArena(self.scenario, self.bots, world)
        ends = np.zeros((self.scenario.settings.souls.career, len(END_CAUSES)), np.int64)
        for row, index in zip(results, games, strict=True):
            for run in _runs(self.scenario, self.bots, seed, index):
                row["turns"] = play_headless(run, arena)
                assert run.outcome
                winner = run.outcome.winner
                end = VICTORY if winner == "white" else run.outcome.reason
                ends[run.number, list(END_CAUSES).index(end)] += 1
                row["steps"] += row["turns"]
                if winner == "black":
                    row[_DEATHS.field] += 1
            row["winner"] = SIDES.index(winner) if winner else NO_WINNER
            row["reason"] = END_CAUSES[end]
            row[_BOSSES_BEATEN.field] = len(run.journey.beaten)
            row["digest"] = int.from_bytes(bytes.fromhex(run.digest()), signed=True)
        return results, {"ends": ends}

    def rerun(self, seed: int, index: int) -> Run:
        """Play one career again, and return its last run."""
        return last_run(self.scenario, self.bots, seed, index)

    def run_ends(self, counts: Counts) -> list[dict[str, int]]:
        """Return, for each run of a career, how many careers ended it in each way."""
        return [dict(zip(END_CAUSES, row.tolist(), strict=True)) for row in counts.get("ends", ())]


def last_run(scenario: RunScenario, bots: Mapping[str, str], seed: int, index: int) -> Run:
    """Play one career, and return its last run, whose fights are recorded."""
    arena = HeadlessArena(scenario, bots)
    for run in _runs(scenario, bots, seed, index):
        if run.number + 1 < scenario.settings.souls.career:
            play_headless(run, arena)
    run.play()
    return run


def _runs(scenario: RunScenario, bots: Mapping[str, str], seed: int, index: int) -> Iterator[Run]:
    """Yield the runs of one career. Play each before asking for the next, which inherits its memory."""
    memory = scenario.memory
    for number in range(scenario.settings.souls.career):
        run = Run(scenario, seed, index, memory, bots, number)
        yield run
        memory = run.journey.memory


def play_headless(run: Run, arena: HeadlessArena) -> int:
    """Play the run to its end, and return the frames that its fights took. Raises Halted."""
    frames = 0
    while not run.outcome:
        if due := run.due():
            outcome, encounter_result, result = arena.fight(*due, run.index)
            run.settle(outcome, encounter_result)
            frames += int(result["steps"][0])
        else:
            run.step()
    return frames
