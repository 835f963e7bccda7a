"""Tests a tuned scenario against its target, on seeds that the search has not played."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.statistics.intervals import UNKNOWN, Estimate, interim_looks
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.lab.studies.expectations import UNDECIDED, band_verdict
from rogueboard.lab.studies.parameter_sweep import Trial, TrialAccumulator
from rogueboard.lab.studies.rating_search import RatingSearch, band_ends
from rogueboard.scenarios.batch.job import BatchJob

MAX_CONFIRMATIONS = 3  # In one tuning. They share the risk of a wrong verdict.


@dataclass
class Confirmation(Trial):
    """A trial with a `verdict`: pass, fail or undecided. The metric's interval is the one that the verdict went by."""

    verdict: str

    def width(self, metric: Metric) -> float:
        """Return the width of the metric's interval, or 0 if it has none."""
        found = self.estimates[metric.name]
        return (found.high or 0) - (found.low or 0)


def confirm(
    job: BatchJob,
    changes: dict[str, Any],
    metric: Metric,
    band: tuple[float, float],
    most: int,
    runner: StudyRunner,
) -> Confirmation:
    """Play until the metric's interval is wholly inside the band or wholly outside it, or `most` games are played."""
    if metric == RATING:
        search = RatingSearch(job, runner, band_ends(band))
        verdict, found = sequential_test(search.measure, band, most)
        return Confirmation(**vars(search.trial(changes, found)), verdict=verdict)
    totals = TrialAccumulator(job)

    def measure(games: int, risk: float) -> Estimate | None:
        runner.play([job], range(totals.games, games), lambda chunks: totals.add(chunks[0]), most)
        return totals.estimate(metric, risk) if totals.games == games else None

    verdict, found = sequential_test(measure, band, most)
    trial = totals.trial(changes, runner, metric)
    if verdict != UNDECIDED or totals.games == most:
        trial.estimates[metric.name] = found
    return Confirmation(**vars(trial), verdict=verdict)


def sequential_test(
    measure: Callable[[int, float], Estimate | None], band: tuple[float, float], most: int
) -> tuple[str, Estimate]:
    """Return the verdict and the last estimate. `measure(games, risk)` gives one, or None if play was stopped.

    The chance that any of MAX_CONFIRMATIONS such tests passes or fails wrongly is at most 5%.
    """
    verdict, found = UNDECIDED, UNKNOWN
    for games, risk in interim_looks(most):
        if (latest := measure(games, risk / MAX_CONFIRMATIONS)) is None:
            break
        verdict, found = band_verdict(latest, *band), latest
        if verdict != UNDECIDED:
            break
    return verdict, found
