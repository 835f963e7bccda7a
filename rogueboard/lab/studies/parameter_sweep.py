"""Plays every combination of some settings' values, on the same seeds."""

import hashlib
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.base import Study, StudyInput, ending_rows, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import SummaryAccumulator
from rogueboard.lab.studies.value_ranges import MAX_VALUES, Vary, parse_vary
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.scenarios.errors import ScenarioError

DEFAULT_POINT_GAMES = 5000  # For each point


@dataclass
class Trial:
    """The figures of the scenario with some settings changed. `estimates` is by metric.

    `digest` is a hash of the games' final states, and `endings_digest` one of their outcomes, lengths and losses.
    """

    changes: dict[str, Any]
    games: int
    outcomes: dict[str, int]
    estimates: dict[str, Estimate]
    digest: str
    endings_digest: str

    def row(self) -> dict[str, Any]:
        """Return its settings and its estimates as one row of a table."""
        values = {
            key: value if isinstance(value, int | str) else format_value(value) for key, value in self.changes.items()
        }
        return values | {"games": self.games} | estimate_columns(self.estimates)


@dataclass
class Sweep(Study):
    """The result of `sweep`. The last key's values change fastest.

    `games` is for each point, though a Ctrl-C may cut the last one short.
    """

    metric: str
    keys: list[str]
    points: list[Trial]

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each combination of values."""
        return [point.row() for point in self.points]


class TrialAccumulator(SummaryAccumulator):
    """Running sums from which a Trial is made."""

    def __init__(self, job: BatchJob) -> None:
        super().__init__(job)
        self._endings = hashlib.sha256()

    def add(self, chunk: Chunk) -> None:
        """Add a chunk to the totals, and to the hash of how the games ended."""
        super().add(chunk)
        self._endings.update(ending_rows(chunk.results).tobytes())

    def trial(self, changes: dict[str, Any], runner: StudyRunner, metric: Metric) -> Trial:
        """Return the result of this point of the sweep: its outcomes, estimates and digests."""
        summary, ended = self.summary(runner), self._endings.hexdigest()[:32]
        return Trial(changes, self.games, summary.outcomes, self.estimates(metric), summary.digest, ended)


def run_trial(job: BatchJob, changes: dict[str, Any], runner: StudyRunner, games: int, metric: Metric) -> Trial:
    """Play a job that has those changes, and return its figures."""
    totals = TrialAccumulator(job)
    runner.play([job], range(games), lambda chunks: totals.add(chunks[0]))
    return totals.trial(changes, runner, metric)


def no_effect_warnings(trials: Sequence[Trial]) -> Iterator[str]:
    """Yield a warning for each setting that left every game as it was, wherever trials differ in it alone."""
    for key in trials[0].changes if trials else ():
        groups: dict[tuple[int, str], list[Trial]] = {}
        for trial in trials:
            others = [value for name, value in trial.changes.items() if name != key]
            groups.setdefault((trial.games, repr(others)), []).append(trial)
        varied = [group for group in groups.values() if len({repr(trial.changes[key]) for trial in group}) > 1]
        if varied and all(len({trial.endings_digest for trial in group}) == 1 for group in varied):
            yield f"{key} changed no game: each had the same outcome, length and losses, whichever value it had"


def sweep(study_input: StudyInput, vary: Vary | None, runner: StudyRunner, games: int | None, metric: Metric) -> Sweep:
    """Play every combination of the values. Raises ScenarioError, before playing any, if one is not valid."""
    values = parse_vary(vary)
    if (count := math.prod(map(len, values.values()))) > MAX_VALUES:
        problem = (
            f"that makes {count:,} points, and the limit is {MAX_VALUES:,}; a range may have a step, as in 0..5000:500"
        )
        raise ScenarioError(f"--vary: {problem}")
    grid = [dict(zip(values, point, strict=True)) for point in itertools.product(*values.values())]
    # Each is checked before any is played, and none is kept: a thousand large boards would not fit in memory.
    checked = [
        (checked_games(games, [each], DEFAULT_POINT_GAMES), each.warnings, each.bots, work([each], 1))
        for each in _grid_jobs(study_input, grid)
    ]
    study_input.will_use(grid)
    study_input.check_names(grid[0])
    counts, warnings, bots_by_point, costs = zip(*checked, strict=True)
    games, points = min(counts), []
    runner.forecast.plan(games * sum(costs))
    for changes, job in zip(grid, _grid_jobs(study_input, grid), strict=True):
        if (point := run_trial(job, changes, runner, games, metric)).games:
            points.append(point)
        if runner.stopped:
            break
    fields = study_fields(
        study_input.job, runner, games if points else 0, itertools.chain(*warnings, no_effect_warnings(points))
    )
    fields["bots"] = {
        side: " or ".join(dict.fromkeys(s[side] for s in bots_by_point if side in s)) for side in bots_by_point[0]
    }
    return Sweep(**fields, metric=metric.name, keys=list(values), points=points)


def _grid_jobs(study_input: StudyInput, grid: Iterable[dict[str, Any]]) -> Iterator[BatchJob]:
    """Return a job for each point of the grid, lazily."""
    return (study_input.changed(changes) for changes in grid)
