"""Tests what a scenario's [[expect]] tables say that it is meant to be."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rogueboard.lab import wording
from rogueboard.lab.metrics import Metric
from rogueboard.lab.statistics import Estimate, looks
from rogueboard.lab.study import Study, Subject, columns, heading
from rogueboard.lab.totals import Totals
from rogueboard.lab.workshop import Workshop, checked_games
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.lineup import Lineup
from rogueboard.scenarios.playable import dotted
from rogueboard.systems.board.settings import ExpectTable

PASS, UNDECIDED, FAIL = VERDICTS = "pass", "undecided", "fail"
USUAL_MOST = 50_000


@dataclass
class Finding:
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
    findings: list[Finding]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {name: getattr(found, name) for name in ("verdict", "metric", "low", "high", "games", "note")}
            | {"bots": ", ".join(found.bots.values()), **columns({"estimate": found.estimate})}
            for found in self.findings
        ]


def judge(found: Estimate, low: float, high: float) -> str:
    if found.low is None or found.high is None:
        return UNDECIDED
    return (
        PASS if low <= found.low and found.high <= high else FAIL if found.high < low or found.low > high else UNDECIDED
    )


def lineups(subject: Subject) -> Iterator[tuple[ExpectTable, Lineup]]:
    """What each table would play. Raises ScenarioError."""
    scenario = subject.lineup.scenario
    for number, table in enumerate(scenario.settings.expect, 1):
        try:
            yield table, subject.changed(dotted(table.set), table.bot, "set")
        except ScenarioError as error:
            raise ScenarioError(f"{scenario.name}: expect.{number}: {error}") from None


def check(subject: Subject, workshop: Workshop, games: int | None) -> Expectations:
    """`games` is the most for each table, in place of its own."""
    if not (work := list(lineups(subject))):
        problem = 'it has no [[expect]] table; write one with a line like wins = "55..70%"'
        raise ScenarioError(f"{subject.lineup.scenario.name}: {problem}")
    tested = [
        _test(table, lineup, checked_games(table.games if games is None else games, [lineup], USUAL_MOST), workshop)
        for table, lineup in work
    ]
    findings = [finding for found, _ in tested for finding in found]
    verdict = max((finding.verdict for finding in findings), key=VERDICTS.index)
    return Expectations(
        **heading(subject.lineup, workshop, sum(n for _, n in tested)), verdict=verdict, findings=findings
    )


def _test(table: ExpectTable, lineup: Lineup, most: int, workshop: Workshop) -> tuple[list[Finding], int]:
    totals, findings = Totals(lineup), dict[str, Finding]()
    note = table.note or ", ".join(wording.assignments(dotted(table.set)))
    for count, risk in looks(most):
        workshop.play([lineup], range(totals.games, count), lambda chunks: totals.add(chunks[0]), most)
        for name, band in table.bands().items():
            if name not in findings or findings[name].verdict == UNDECIDED:
                metric = Metric.named(name)
                found = totals.estimate(metric, risk)
                low, high = (None if math.isinf(end) else end for end in band)
                verdict = judge(found, *band)
                findings[name] = Finding(lineup.bots, metric.name, low, high, totals.games, found, verdict, note)
        if all(finding.verdict != UNDECIDED for finding in findings.values()):
            break
    return list(findings.values()), totals.games
