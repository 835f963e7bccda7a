"""Plays two scenarios on the same seeds, and puts an interval on the difference."""

from dataclasses import dataclass, replace
from typing import Any

from rogueboard.lab.metrics import USUAL_METRICS, Metric
from rogueboard.lab.statistics import RISK, Differences, Estimate, Moments, elo_difference, looks
from rogueboard.lab.study import Study, columns, heading
from rogueboard.lab.totals import Summary, Totals
from rogueboard.lab.workshop import Workshop, checked_games
from rogueboard.scenarios.lineup import Chunk, Lineup
from rogueboard.scenarios.scenario import Scenario

_ANOTHER_SEED = 2**40  # So that it is none that a person would type


@dataclass
class Comparison(Study):
    """`differences` are `after` less `before`. `verdict` is higher, lower or undecided, for the chosen `metric`.

    `elo` is what White gains, with a draw or a timeout as half a point. If the test could stop `early`, the intervals
    of the differences are wider, so that they still hold 95 times in 100.
    """

    metric: str
    difference: Estimate
    verdict: str
    differences: dict[str, Estimate]
    elo: Estimate
    early: bool
    most_games: int
    before: Summary
    after: Summary

    def rows(self) -> list[dict[str, Any]]:
        sides = {"before": self.before, "after": self.after}
        return [
            {
                "metric": name,
                **columns({side: s.estimate(Metric(name)) for side, s in sides.items()} | {"difference": d}),
            }
            for name, d in self.differences.items()
        ]


class Pairs:
    """Running sums of the differences between two lineups' games."""

    def __init__(self, metric: Metric) -> None:
        self._changes = {name: Differences() for name in (*USUAL_METRICS, metric.name)}
        self._scores = Moments(), Moments(), Moments()

    def add(self, before: Chunk, after: Chunk) -> None:
        for name, moments in self._changes.items():
            moments.add_pairs(Metric(name).of(before.results), Metric(name).of(after.results))
        old, new = (2 * Metric("win-rate").of(c.results) + (c.results["winner"] < 0) for c in (before, after))
        for moments, scores in zip(self._scores, (old, new, new - old), strict=True):
            moments.add(scores)

    def differences(self, risk: float = RISK) -> dict[str, Estimate]:
        return {name: Metric(name).difference(moments, risk) for name, moments in self._changes.items()}

    def elo(self, risk: float = RISK) -> Estimate:
        return elo_difference(*self._scores, risk)


def verdict_on(difference: Estimate) -> str:
    return "higher" if (difference.low or 0) > 0 else "lower" if (difference.high or 0) < 0 else "undecided"


def compare(
    before: Lineup, after: Lineup, workshop: Workshop, games: int | None, metric: Metric, early: bool, paired: bool
) -> Comparison:
    after = after if paired else replace(after, shift=_ANOTHER_SEED)
    most, totals, pairs = checked_games(games, [before, after]), (Totals(before), Totals(after)), Pairs(metric)

    def take(chunks: list[Chunk]) -> None:
        for total, chunk in zip(totals, chunks, strict=True):
            total.add(chunk)
        pairs.add(*chunks)

    for count, risk in looks(most) if early else [(most, RISK)]:
        workshop.play([before, after], range(totals[0].games, count), take, most)
        differences = pairs.differences(risk)
        if (verdict := verdict_on(differences[metric.name])) != "undecided" or workshop.stopped:
            break
    doubts = list(after.doubts)
    if isinstance(before.scenario, Scenario) != isinstance(after.scenario, Scenario):
        doubts.append("a board counts turns and the arena frames, so their lengths cannot be compared")
    first, second = (total.summary(workshop) for total in totals)
    return Comparison(
        **heading(before, workshop, first.games, doubts),
        metric=metric.name,
        difference=differences[metric.name],
        verdict=verdict,
        differences=differences,
        elo=pairs.elo(risk),
        early=early,
        most_games=most,
        before=first,
        after=second,
    )
