"""How an audit's searches are run: as jobs for the batch runner, on this thread, on several, or on a cluster."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rogueboard.ecs.world import Rows
from rogueboard.scenarios.audit.findings import BOARD_KINDS, AuditResult
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch_player import Halted, PythonBot


@dataclass(frozen=True)
class AuditJob(BatchJob):
    """A search that is split into numbered items, as a batch is into games.

    A subclass overrides `compile`, `world` and `play`. Its world needs a `StopFlag`, and its chunks have one row for
    each item, which may depend only on the scenario, the `options`, the seed and the item's number.
    """

    options: dict[str, Any] = field(default_factory=dict)  # Plain data, since it is sent to a cluster's workers

    def describe(self) -> dict[str, Any]:
        """Return everything that decides its rows, as plain data."""
        return super().describe() | {"search": type(self).__name__, "options": self.options}

    @classmethod
    def from_description(cls, description: dict[str, Any], python_bot: PythonBot | None = None) -> "AuditJob":
        """Rebuild a job, on a worker, from what `describe` returned."""
        job = super().from_description(description, python_bot)
        assert isinstance(job, AuditJob)
        return replace(job, options=description["options"])


@dataclass
class AuditRun:
    """What an auditor is asked for, and where its jobs run. This class runs them on the calling thread.

    `games` and `moves` are None where the auditor may choose. Only the first `examples` findings of a kind need a
    replay, and only if `shrinks` is set do they need a position.
    """

    seed: int  # A resumed audit learns its seed from the first `play`, so the first job must not depend on it.
    games: int | None = None
    moves: int | None = None
    examples: int = 100
    shrinks: bool = True
    kinds: Sequence[str] = BOARD_KINDS  # Those to look for. Loops take long, even on a board with duels.
    is_stopped: Callable[[], bool] = lambda: False
    finished_stages: AuditResult = field(default_factory=AuditResult)  # What is left of a campaign's audit if it stops

    def compile(self, job: AuditJob) -> None:
        """Compile what the job needs on this machine, where an auditor plans its searches and makes its replays."""
        job.compile(None)

    def play(self, job: AuditJob, count: int) -> Rows:
        """Return the rows of the job's first `count` items. Raises Halted if the audit is stopped."""
        self.compile(job)
        world, rows = job.world(), []
        for item in range(count):
            self.check_stop()
            chunk = job.play(world, self.seed, item, 1)
            assert chunk
            rows.append(chunk.results)
        return np.concatenate(rows)

    def check_stop(self) -> None:
        """Raise Halted if the audit has been asked to stop."""
        if self.is_stopped():
            raise Halted
