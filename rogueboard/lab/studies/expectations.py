"""Tests what a scenario's [[expect]] tables say that it is meant to be."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import Estimate, interim_looks
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.base import Study, StudyInput, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import SummaryAccumulator
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.config.scenario_base import to_dotted_keys
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.settings import ExpectTable

PASS, UNDECIDED, FAIL = VERDICTS = "pass", "undecided", "fail"
DEFAULT_MAX_GAMES = 50_000


@dataclass
class ExpectationResult:
    """The test of one expectation.

    It passes once its whole interval is from `low` to `high`, and fails once none of it is.
    """

    bots: dict[str, str]
    metric: str
    low: float | None
    high: float | None
    games: int
    estimate: Estimate
    verdict: str
    note: str


@dataclass
class Expectations(Study):
    """The result of `expect`. `verdict` is the worst of the findings', and `games` counts all that were played."""

    verdict: str
    findings: list[ExpectationResult]

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each expectation."""
        return [
            {name: getattr(found, name) for name in ("verdict", "metric", "low", "high", "games", "note")}
            | {"bots": ", ".join(found.bots.values()), **estimate_columns({"estimate": found.estimate})}
            for found in self.findings
        ]


def band_verdict(found: Estimate, low: float, high: float) -> str:
    """Return pass if the interval is wholly inside the band, fail if it is wholly outside, or else undecided."""
    if found.low is None or found.high is None:
        return UNDECIDED
    if low <= found.low and found.high <= high:
        return PASS
    return FAIL if found.high < low or found.low > high else UNDECIDED


def expectation_jobs(study_input: StudyInput) -> Iterator[tuple[ExpectTable, BatchJob]]:
    """Yield each [[expect]] table with the job that tests it. Raises ScenarioError."""
    scenario = study_input.job.scenario
    for number, table in enumerate(scenario.settings.expect, 1):
        try:
            yield table, study_input.changed(to_dotted_keys(table.set), table.bot, "set")
        except ScenarioError as error:
            raise ScenarioError(f"{scenario.name}: expect.{number}: {error}") from None


def check_expectations(study_input: StudyInput, runner: StudyRunner, games: int | None) -> Expectations:
    """Test every [[expect]] table. `games` is the most for each, in place of the table's own limit."""
    if not (work := list(expectation_jobs(study_input))):
        problem = 'it has no [[expect]] table; write one with a line like wins = "55..70%"'
        raise ScenarioError(f"{study_input.job.scenario.name}: {problem}")
    findings, played = [], 0
    for table, job in work:
        most = checked_games(table.games if games is None else games, [job], DEFAULT_MAX_GAMES)
        found, count = _test_expectation(table, job, most, runner)
        findings += found
        played += count
    verdict = max((finding.verdict for finding in findings), key=VERDICTS.index)
    return Expectations(**study_fields(study_input.job, runner, played), verdict=verdict, findings=findings)


def _test_expectation(
    table: ExpectTable, job: BatchJob, most: int, runner: StudyRunner
) -> tuple[list[ExpectationResult], int]:
    """Play until each of the table's bands has a verdict. Return the findings, and the number of games played."""
    totals, findings = SummaryAccumulator(job), dict[str, ExpectationResult]()
    note = table.note or ", ".join(f"{key} = {format_value(value)}" for key, value in to_dotted_keys(table.set).items())
    for count, risk in interim_looks(most):
        runner.play([job], range(totals.games, count), lambda chunks: totals.add(chunks[0]), most)
        for name, band in table.bands().items():
            if name not in findings or findings[name].verdict == UNDECIDED:
                metric = Metric.named(name, type(job.player))
                found = totals.estimate(metric, risk)
                low, high = (None if math.isinf(end) else end for end in band)
                verdict = band_verdict(found, *band)
                findings[name] = ExpectationResult(job.bots, metric.name, low, high, totals.games, found, verdict, note)
        if all(finding.verdict != UNDECIDED for finding in findings.values()):
            break
    return list(findings.values()), totals.games
