"""Tests what a scenario's [[expect]] tables say that it is meant to be."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.output import formatting
from rogueboard.lab.statistics.intervals import Estimate, interim_looks
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.base import Study, StudyInput, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import SummaryAccumulator
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.config.scenario_base import to_dotted_keys
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.settings import ExpectTable

PASS, UNDECIDED, FAIL = VERDICTS = "pass", "undecided", "fail"
DEFAULT_MAX_GAMES = 50_000


@dataclass
class ExpectationResult:
    """It passes once its whole interval is from `low` to `high`, and fails once none of it is."""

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
    """`verdict` is the worst of the findings'. `games` counts all that were played."""

    verdict: str
    findings: list[ExpectationResult]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {name: getattr(found, name) for name in ("verdict", "metric", "low", "high", "games", "note")}
            | {"bots": ", ".join(found.bots.values()), **estimate_columns({"estimate": found.estimate})}
            for found in self.findings
        ]


def band_verdict(found: Estimate, low: float, high: float) -> str:
    if found.low is None or found.high is None:
        return UNDECIDED
    return (
        PASS if low <= found.low and found.high <= high else FAIL if found.high < low or found.low > high else UNDECIDED
    )


def expectation_jobs(subject: StudyInput) -> Iterator[tuple[ExpectTable, BatchJob]]:
    """What each table would play. Raises ScenarioError."""
    scenario = subject.lineup.scenario
    for number, table in enumerate(scenario.settings.expect, 1):
        try:
            yield table, subject.changed(to_dotted_keys(table.set), table.bot, "set")
        except ScenarioError as error:
            raise ScenarioError(f"{scenario.name}: expect.{number}: {error}") from None


def check_expectations(subject: StudyInput, workshop: StudyRunner, games: int | None) -> Expectations:
    """`games` is the most for each table, in place of its own."""
    if not (work := list(expectation_jobs(subject))):
        problem = 'it has no [[expect]] table; write one with a line like wins = "55..70%"'
        raise ScenarioError(f"{subject.lineup.scenario.name}: {problem}")
    tested = [
        _test_expectation(
            table, lineup, checked_games(table.games if games is None else games, [lineup], DEFAULT_MAX_GAMES), workshop
        )
        for table, lineup in work
    ]
    findings = [finding for found, _ in tested for finding in found]
    verdict = max((finding.verdict for finding in findings), key=VERDICTS.index)
    return Expectations(
        **study_fields(subject.lineup, workshop, sum(n for _, n in tested)), verdict=verdict, findings=findings
    )


def _test_expectation(
    table: ExpectTable, lineup: BatchJob, most: int, workshop: StudyRunner
) -> tuple[list[ExpectationResult], int]:
    totals, findings = SummaryAccumulator(lineup), dict[str, ExpectationResult]()
    note = table.note or ", ".join(formatting.format_assignments(to_dotted_keys(table.set)))
    for count, risk in interim_looks(most):
        workshop.play([lineup], range(totals.games, count), lambda chunks: totals.add(chunks[0]), most)
        for name, band in table.bands().items():
            if name not in findings or findings[name].verdict == UNDECIDED:
                metric = Metric.named(name)
                found = totals.estimate(metric, risk)
                low, high = (None if math.isinf(end) else end for end in band)
                verdict = band_verdict(found, *band)
                findings[name] = ExpectationResult(
                    lineup.bots, metric.name, low, high, totals.games, found, verdict, note
                )
        if all(finding.verdict != UNDECIDED for finding in findings.values()):
            break
    return list(findings.values()), totals.games
