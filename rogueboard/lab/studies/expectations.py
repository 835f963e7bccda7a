"""Tests what a scenario's [[expect]] tables say that it is meant to be."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import UNKNOWN, Estimate, interim_looks
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.lab.studies import rating_search
from rogueboard.lab.studies.audit import run_audit
from rogueboard.lab.studies.base import Study, StudyInput, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import SummaryAccumulator
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.config.scenario_base import to_dotted_keys
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.settings import ExpectTable

PASS, UNDECIDED, FAIL = VERDICTS = "pass", "undecided", "fail"
AUDIT = "audit"  # In place of a metric's name. Its estimate is the number of findings.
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

    def players(self) -> list[str]:
        """Return the players of every table."""
        return [bot for found in self.findings for bot in found.bots.values()]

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
            job = study_input.changed(to_dotted_keys(table.set), table.bot, "set")
            if band := table.bands().get(RATING.name):
                rating_search.require_rated_bots(job.scenario)
                rating_search.checked_band(band, RATING.name)
            yield table, job
        except ScenarioError as error:
            raise ScenarioError(f"{scenario.name}: expect.{number}: {error}") from None


def check_expectations(study_input: StudyInput, runner: StudyRunner, games: int | None) -> Expectations:
    """Test every [[expect]] table. `games` is the most for each, in place of the table's own limit."""
    if not (tables := list(expectation_jobs(study_input))):
        problem = 'it has no [[expect]] table; write one with a line like wins = "55..70%"'
        raise ScenarioError(f"{study_input.job.scenario.name}: {problem}")
    tests = [test for table, job in tables for test in _tests(table, job, table.games if games is None else games)]
    findings, played = [], 0
    for number, test in enumerate(tests):
        # Most tests stop long before their limit, so those that are done are the best guide to the rest.
        likely = runner.forecast.done / number * (len(tests) - number) if number else 0
        runner.forecast.plan(likely, sum(later.most_work for later in tests[number:]))
        found, count = test.run(runner)
        findings += found
        played += count
    verdict = max((finding.verdict for finding in findings), key=VERDICTS.index)
    return Expectations(**study_fields(study_input.job, runner, played), verdict=verdict, findings=findings)


class _Test(NamedTuple):
    """Games that decide some of a table's bands. `run` returns the findings, and the number of games played."""

    run: Callable[[StudyRunner], tuple[list[ExpectationResult], int]]
    most_work: float


def _tests(table: ExpectTable, job: BatchJob, games: int | None) -> Iterator[_Test]:
    """Yield the test of the table's bands on one batch, that of its band of ratings, and its audit, if it has them."""
    bands = table.bands()
    note = table.note or ", ".join(f"{key} = {format_value(value)}" for key, value in to_dotted_keys(table.set).items())
    ratings = bands.pop(RATING.name, None)
    if bands:
        most = checked_games(games, [job], DEFAULT_MAX_GAMES)
        yield _Test(partial(_test_batch, bands, note, job, most), work([job], most))
    if ratings:
        most = rating_search.confirmation_games(job) if games is None else checked_games(games, [job])
        yield _Test(partial(_test_rating, ratings, note, job, most), rating_search.band_work(job, ratings, most))
    if table.audit:
        yield _Test(partial(_test_audit, note, job, games), 0)


def _test_audit(
    note: str, job: BatchJob, games: int | None, runner: StudyRunner
) -> tuple[list[ExpectationResult], int]:
    """Audit the scenario, which passes if nothing is found."""
    audit = run_audit(job, runner, games, examples=0)
    verdict, count = PASS if audit.clean else FAIL if audit.findings else UNDECIDED, len(audit.findings)
    first = [f"{found.kind}: {found.sentence}" for found in audit.findings[:1]]
    note = " ".join([*first, note]).strip()
    return [
        ExpectationResult(audit.bots, AUDIT, 0, 0, audit.games, Estimate(count, count, count), verdict, note)
    ], audit.games


def _test_rating(
    band: tuple[float, float], note: str, job: BatchJob, most: int, runner: StudyRunner
) -> tuple[list[ExpectationResult], int]:
    """Play the ratings around the band until it has a verdict."""
    search, found = rating_search.RatingSearch(job, runner, rating_search.band_ends(band)), UNKNOWN
    for count, risk in interim_looks(most):
        found = search.measure(count, risk) or found
        if (verdict := band_verdict(found, *band)) != UNDECIDED:
            break
    low, high = (None if math.isinf(end) else end for end in band)
    bots = rating_search.rated_bots(job)
    return [ExpectationResult(bots, RATING.name, low, high, search.games, found, verdict, note)], search.games


def _test_batch(
    bands: dict[str, tuple[float, float]], note: str, job: BatchJob, most: int, runner: StudyRunner
) -> tuple[list[ExpectationResult], int]:
    """Play one batch until each of the bands has a verdict."""
    totals, findings = SummaryAccumulator(job), dict[str, ExpectationResult]()
    for count, risk in interim_looks(most):
        runner.play([job], range(totals.games, count), lambda chunks: totals.add(chunks[0]), most)
        for name, band in bands.items():
            if name not in findings or findings[name].verdict == UNDECIDED:
                metric = Metric.named(name, type(job.player))
                found = totals.estimate(metric, risk)
                low, high = (None if math.isinf(end) else end for end in band)
                verdict = band_verdict(found, *band)
                findings[name] = ExpectationResult(job.bots, metric.name, low, high, totals.games, found, verdict, note)
        if all(finding.verdict != UNDECIDED for finding in findings.values()):
            break
    return list(findings.values()), totals.games
