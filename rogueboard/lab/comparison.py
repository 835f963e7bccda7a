"""Plays two scenarios on the same seeds, and puts an interval on the difference."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows
from rogueboard.lab import running
from rogueboard.lab.simulation import Summary, Totals
from rogueboard.lab.statistics import Estimate, Moments
from rogueboard.scenarios.batch import Chunk, Lineup
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.board.settings import suggest

METRICS = ("win-rate", "turns", "pieces-lost")


@dataclass
class Comparison:
    """`differences` are `after` less `before`. `verdict` is higher, lower or undecided, for the chosen `metric`."""

    metric: str
    seed: int
    games: int
    difference: Estimate
    verdict: str
    differences: dict[str, Estimate]
    before: Summary
    after: Summary

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def estimate(summary: Summary, metric: str) -> Estimate:
    return {"win-rate": summary.rates["white"], "turns": summary.turns, "pieces-lost": summary.pieces_lost}[metric]


def compare(
    before: Lineup,
    after: Lineup,
    seed: int,
    games: int | None,
    workers: int | None = None,
    metric: str = "win-rate",
    report: running.Report | None = None,
) -> Comparison:
    """Raises Interrupted after a Ctrl-C."""
    games, workers = running.checked_size([before, after], games, workers)
    metric = metric.strip().lower().replace("_", "-").replace(" ", "-")
    if metric not in METRICS:
        raise ScenarioError(f"there is no metric called {metric!r}; {suggest(metric, METRICS)}")
    totals, pairs = (Totals(before), Totals(after)), {name: Moments() for name in METRICS}

    def take(chunks: list[Chunk]) -> None:
        for total, chunk in zip(totals, chunks, strict=True):
            total.add(chunk)
        for name, moments in pairs.items():
            moments.add(_measure(chunks[1].results, name) - _measure(chunks[0].results, name))

    seconds = running.run([before, after], seed, games, workers, take, report)
    differences = {name: m.rate_difference() if name == "win-rate" else m.mean() for name, m in pairs.items()}
    chosen = differences[metric]
    verdict = "higher" if (chosen.low or 0) > 0 else "lower" if (chosen.high or 0) < 0 else "undecided"
    first, second = (total.summary(seed, games, workers, seconds) for total in totals)
    comparison = Comparison(metric, seed, first.games, chosen, verdict, differences, first, second)
    if first.interrupted:
        raise running.Interrupted(comparison)
    return comparison


def _measure(results: Rows, metric: str) -> NDArray[np.int64]:
    values = results["winner"] == WHITE if metric == "win-rate" else results[metric.replace("-", "_")]
    return np.asarray(values, np.int64)
