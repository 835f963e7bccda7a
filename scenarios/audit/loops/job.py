"""The job that searches a list of matchups for loops, one item each."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.audit.job import AuditJob
from rogueboard.scenarios.audit.loops.corner import search_corner
from rogueboard.scenarios.audit.loops.fights import search_fights
from rogueboard.scenarios.audit.loops.task import Matchup, Result, Task
from rogueboard.scenarios.batch.job import Chunk
from rogueboard.scenarios.batch_player import Halted
from rogueboard.systems.ai.components import StopFlag
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.duel.bots import loop_trials
from rogueboard.systems.duel.bots.loops import Loop, play_loop

_KERNELS = loop_trials.score_fight, loop_trials.score_corner, play_loop, play_games
_ROW = np.dtype(
    [
        ("loop", "S4096"),
        *((name, "i8") for name in ("setup", "tried", "games", "wins")),
        ("limit", "f8"),
        ("game", "i8"),
        ("proved", "?"),
    ]
)


@dataclass(frozen=True)
class LoopJob(AuditJob):
    """Searches for loops. Its options are the `matchups`, and the `games` and the `effort` of each one's `Task`."""

    def compile(self, progress: Progress | None, *extra: AnyKernel) -> None:
        """Compile the arena's rules, and the fights that score a loop."""
        self.scenario.compile(progress, *_KERNELS)

    def world(self, workspace: dict[type[Scratch], int] | None = None) -> World:
        """Return a world that serves only to stop the job, since each search makes its own."""
        return self.scenario.seated_world(self.scenario.seats, {StopFlag: 1})

    def play(self, world: World, seed: int, first: int, count: int) -> Chunk | None:
        """Search `count` matchups from number `first`. Return None if the job was stopped meanwhile."""

        def check_stop() -> None:
            if StopFlag(world).now:
                raise Halted

        rows, options = [], self.options
        for facts in options["matchups"][first : first + count]:
            base, matchup = cast(DuelScenario, self.scenario), Matchup(**facts)
            task = Task(base, matchup, seed, options["games"], options["effort"], check_stop)
            try:
                loop, *figures = search_corner(task) if matchup.kind == "corner" else search_fights(task)
            except Halted:
                return None
            rows.append((str(loop), *figures))
        return Chunk(first, np.array(rows, _ROW), {})


def read_results(rows: Rows) -> list[Result]:
    """Return the results that a `LoopJob`'s rows hold."""
    return [Result(Loop.parse(loop.decode()), *figures) for loop, *figures in rows.tolist()]
