"""Runs the auditor as a study: on threads or a cluster, and with a folder for its results."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from rogueboard.ecs.world import Rows
from rogueboard.lab.execution.study_folder import MAX_FINDING_FILES
from rogueboard.lab.execution.study_runner import StudyRunner, checked_count
from rogueboard.lab.studies.base import Study
from rogueboard.scenarios.audit.auditors import audit_scenario
from rogueboard.scenarios.audit.findings import KINDS, Finding
from rogueboard.scenarios.audit.job import AuditJob, AuditRun
from rogueboard.scenarios.audit.plan import MAX_LOSS_MOVES
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.errors import ScenarioError

MAX_GAMES = 1_000_000


@dataclass
class Audit(Study):
    """The result of `audit`. `searched` says in sentences what was looked for, and how far."""

    findings: list[Finding]
    searched: list[str]

    @property
    def clean(self) -> bool:
        """Whether the audit was finished, and found nothing."""
        return not (self.findings or self.interrupted)

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain data, as `--json` prints it. It holds no replay."""
        plain = {known.name: getattr(self, known.name) for known in fields(self)}
        return plain | {"findings": [found.to_dict() for found in self.findings], "clean": self.clean}

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each finding."""
        names = "kind", "proved", "game", "stage", "difficulty", "sentence", "replay_file", "position_file"
        return [{name: getattr(found, name) for name in names} for found in self.findings]


class _RunnerRun(AuditRun):
    """An audit whose jobs go to a study's runner."""

    runner: StudyRunner

    def compile(self, job: AuditJob) -> None:
        """Compile the job on this machine, and show the progress."""
        self.runner.compile_here(job)

    def play(self, job: AuditJob, count: int) -> Rows:
        """Return the rows of the job's first `count` items. Raises Halted after a Ctrl-C."""
        rows: list[Rows] = []
        self.runner.play([job], range(count), lambda chunks: rows.append(chunks[0].results))
        self.seed = self.runner.seed
        self.check_stop()
        return np.concatenate(rows)


def run_audit(
    job: BatchJob,
    runner: StudyRunner,
    games: int | None,
    moves: int | None = None,
    examples: int | None = None,
    only: Sequence[str] | str = (),
) -> Audit:
    """Audit the job's scenario. After a Ctrl-C, the result has only the stages of a campaign that were finished."""
    run = _RunnerRun(runner.seed, is_stopped=lambda: runner.stopped)
    run.runner, start = runner, time.perf_counter()
    run.games = None if games is None else checked_count("games", games, MAX_GAMES)
    run.moves = None if moves is None else checked_count("moves", moves, MAX_LOSS_MOVES)
    run.kinds = [only] if isinstance(only, str) else list(only) or KINDS
    if unknown := [kind for kind in run.kinds if kind not in KINDS]:
        raise ScenarioError(f"only: no kind of finding is called {unknown[0]!r}; choose from {', '.join(KINDS)}")
    if examples is not None:
        run.examples = examples and checked_count("examples", examples, MAX_FINDING_FILES)
    try:
        result = audit_scenario(job.scenario, run)
    except Halted:
        result = run.finished_stages
    if not (result.searched or runner.stopped):
        raise ScenarioError(f"only: {job.scenario.name} can have no finding of the kind {' or '.join(run.kinds)}")
    return Audit(
        scenario=job.scenario.name,
        seed=runner.seed,
        bots=result.bots,
        games=result.games,
        interrupted=runner.stopped,
        seconds=time.perf_counter() - start,
        warnings=list(job.warnings),
        settings=job.scenario.resolved,
        findings=result.findings,
        searched=result.searched,
    )
