"""Finds the smallest change to some numbers that brings a metric to a target, and tests it on fresh seeds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rogueboard.lab.execution.study_runner import MAX_GAMES, StudyRunner, checked_count, checked_games
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.lab.studies import rating_search
from rogueboard.lab.studies.base import Study, StudyInput, study_fields
from rogueboard.lab.studies.expectations import DEFAULT_MAX_GAMES, FAIL, PASS, UNDECIDED, VERDICTS, band_verdict
from rogueboard.lab.studies.parameter_sweep import Trial, no_effect_warnings
from rogueboard.lab.studies.tuning_confirmation import MAX_CONFIRMATIONS, Confirmation, confirm
from rogueboard.lab.studies.tuning_search import DEFAULT_TRIES, GridPoint, TuningSearch, band_miss
from rogueboard.lab.studies.value_ranges import Vary
from rogueboard.scenarios.batch.job import BatchJob

CONFIRMATION_SEED_OFFSET = 2**41


@dataclass(frozen=True)
class EditStep:
    """An edit that `tune` chose. `after` is the `metric` that guided it, with that `bot`, after the edits so far."""

    sentence: str
    changes: dict[str, Any]
    metric: str
    bot: str
    after: Estimate


@dataclass
class Tuning(Study):
    """The result of `tune`. `verdict` says whether `best` is in the band from `low` to `high`: pass, fail or undecided.

    It comes from `confirmation`, which plays up to `confirm_games` on seeds of its own. `confirmations` has every such
    test, in order. `confirmed` means a pass. `reached` means that its figure on those seeds is in the band; otherwise
    `best` is the nearest miss. `command` plays the `file` as it was tuned.

    If the target is a rating, each number of games is the most that one rating played. A figure of 599 or 2201 then
    stands for any rating beyond that end of the bots' range.

    Without `vary`, `edits` has the edits that make up `best`, in order, and `original` is empty.
    """

    metric: str
    low: float | None
    high: float | None
    original: dict[str, int]
    tries: list[Trial]
    best: Trial | None
    reached: bool
    confirmation: Confirmation | None
    confirmed: bool
    verdict: str
    confirmations: list[Confirmation]
    confirm_games: int
    file: str | None = None
    command: str | None = None
    edits: list[EditStep] | None = None

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each try, in the order in which they were played."""
        if self.edits is not None:  # Each try changes other keys.
            return [replace(trial, changes={"changes": trial.changes}).row() for trial in self.tries]
        return [trial.row() for trial in self.tries]


def tune(
    study_input: StudyInput,
    vary: Vary | None,
    target: str,
    runner: StudyRunner,
    games: int | None,
    tries: int | None,
    confirm_games: int | None,
) -> Tuning:
    """Search for the smallest change that meets the target, and then confirm it."""
    search = TuningSearch(study_input, vary, target, runner, games)
    search.most = checked_count("tries", DEFAULT_TRIES if tries is None else tries, 10_000)
    job, metric, band = study_input.job, search.metric, search.band
    search.confirm_games = confirm_games = checked_confirm_games(confirm_games, job, metric, search.games)
    search.run()
    point = search.best()
    tested = _confirm_candidates(search, confirm_games)
    if tested:
        point = min(tested, key=lambda each: confirmation_rank(tested[each], metric, band))
    best = None if point is None else search.tried[point]
    confirmation = None if point is None else tested.get(point)
    trials = list(search.tried.values())
    warnings = [*list(search.refused.values())[:3], *no_effect_warnings(trials)]
    result = tuning_result(job, runner, metric, band, trials, best, confirmation, search.games, warnings)
    return replace(result, original=search.original, confirmations=list(tested.values()), confirm_games=confirm_games)


def checked_confirm_games(confirm_games: int | None, job: BatchJob, metric: Metric, games: int) -> int:
    """Return the most games for a confirmation, given those of a try. Raises ScenarioError."""
    if confirm_games is None:
        usual = (
            rating_search.confirmation_games(job) if metric == RATING else checked_games(None, [job], DEFAULT_MAX_GAMES)
        )
        confirm_games = max(2 * games, usual)
    return checked_count("confirm_games", confirm_games, MAX_GAMES)


def tuning_result(
    job: BatchJob,
    runner: StudyRunner,
    metric: Metric,
    band: tuple[float, float],
    trials: list[Trial],
    best: Trial | None,
    confirmation: Confirmation | None,
    games: int,
    warnings: Iterable[str] = (),
) -> Tuning:
    """Return the verdict on the best try. The caller adds what was varied, and the other confirmations."""
    verdict = confirmation.verdict if confirmation else FAIL
    if runner.stopped and verdict != PASS:  # A later try might have passed.
        verdict = UNDECIDED
    latest = confirmation or best  # A try is chosen for its figure, so the fresh games overrule it.
    low, high = (None if math.isinf(end) else end for end in band)
    fields = study_fields(job, runner, games if trials else 0, warnings)
    if metric == RATING:
        fields["bots"] = rating_search.rated_bots(job)
    return Tuning(
        **fields,
        metric=metric.name,
        low=low,
        high=high,
        original={},
        tries=trials,
        best=best,
        reached=latest is not None and not band_miss(latest, metric, band),
        confirmation=confirmation,
        confirmed=verdict == PASS,
        verdict=verdict,
        confirmations=[],
        confirm_games=0,
    )


def _confirm_candidates(search: TuningSearch, most: int) -> dict[GridPoint, Confirmation]:
    """Test the best try, and while none has passed, the next best that could be in the band.

    The smallest change tends to lie at the band's near edge, where it may be lucky, or too close to call.
    """
    tested: dict[GridPoint, Confirmation] = {}
    point = search.best()
    while point is not None and not search.runner.stopped:
        changes = search.changes(point)
        job = replace(search.study_input.changed(changes), seed_offset=CONFIRMATION_SEED_OFFSET * (len(tested) + 1))
        search.runner.forecast.plan(0, search.work(most))
        confirmation = confirm(job, changes, search.metric, search.band, most, search.runner)
        if confirmation.games:
            tested[point] = confirmation
        if confirmation.verdict == PASS or len(tested) == MAX_CONFIRMATIONS or search.runner.stopped:
            break
        width = confirmation.width(search.metric)
        if confirmation.verdict == UNDECIDED and width > search.band[1] - search.band[0]:
            break  # With so few games, no other try could pass either.
        search.rule_out(point, confirmation, most)
        search.run()
        point = search.best()
        if point is not None and band_verdict(search.tried[point].estimates[search.metric.name], *search.band) == FAIL:
            break
    return tested


def confirmation_rank(confirmation: Confirmation, metric: Metric, band: tuple[float, float]) -> tuple[int, float]:
    """Return a key that sorts a pass first, and failures last, by how far they miss."""
    return VERDICTS.index(confirmation.verdict), abs(band_miss(confirmation, metric, band))
