"""Plays two scenarios on the same seeds, and puts an interval on the difference."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import ALPHA, Estimate, Moments, PairedMoments, elo_difference, interim_looks
from rogueboard.lab.statistics.metrics import DEFAULT_METRICS, Metric
from rogueboard.lab.studies.base import Study, ending_rows, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import Summary, SummaryAccumulator
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.board.scenario import BoardScenario

_UNPAIRED_SEED_OFFSET = 2**40  # So that it is none that a person would type
_IGNORED_KEYS = ("title",), ("description",), ("expect",)
_MAX_NAMED_SETTINGS = 5


@dataclass
class Comparison(Study):
    """`differences` are `after` less `before`. `verdict` is higher, lower or undecided, for the chosen `metric`.

    `elo` is what White gains, with a draw or a timeout as half a point. If the test could stop `early`, the intervals
    of the differences are wider, so that they still hold 95 times in 100. `differing_settings` has the values before
    and after, by dotted key, with None for one that a scenario does not have.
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
    differing_settings: dict[str, list[Any]]

    def rows(self) -> list[dict[str, Any]]:
        sides = {"before": self.before, "after": self.after}
        return [
            {
                "metric": name,
                **estimate_columns({side: s.estimate(Metric(name)) for side, s in sides.items()} | {"difference": d}),
            }
            for name, d in self.differences.items()
        ]


class PairedAccumulator:
    """Running sums of the differences between two lineups' games."""

    def __init__(self, metric: Metric) -> None:
        self._changes = {name: PairedMoments() for name in (*DEFAULT_METRICS, metric.name)}
        self._scores = Moments(), Moments(), Moments()
        self.changed_games = 0  # The pairs whose games differ in their outcome, length or losses

    def add(self, before: Chunk, after: Chunk) -> None:
        self.changed_games += int((ending_rows(before.results) != ending_rows(after.results)).any(axis=1).sum())
        for name, moments in self._changes.items():
            moments.add_pairs(Metric(name).of(before.results), Metric(name).of(after.results))
        old, new = (2 * Metric("win-rate").of(c.results) + (c.results["winner"] < 0) for c in (before, after))
        for sums, scores in zip(self._scores, (old, new, new - old), strict=True):
            sums.add(scores)

    def differences(self, risk: float = ALPHA) -> dict[str, Estimate]:
        return {name: Metric(name).difference(moments, risk) for name, moments in self._changes.items()}

    def elo(self, risk: float = ALPHA) -> Estimate:
        return elo_difference(*self._scores, risk)


def difference_verdict(difference: Estimate) -> str:
    return "higher" if (difference.low or 0) > 0 else "lower" if (difference.high or 0) < 0 else "undecided"


def compare(
    before: BatchJob,
    after: BatchJob,
    workshop: StudyRunner,
    games: int | None,
    metric: Metric,
    early: bool,
    paired: bool,
) -> Comparison:
    after = after if paired else replace(after, shift=_UNPAIRED_SEED_OFFSET)
    most, totals, pairs = (
        checked_games(games, [before, after]),
        (SummaryAccumulator(before), SummaryAccumulator(after)),
        PairedAccumulator(metric),
    )

    def take(chunks: list[Chunk]) -> None:
        for total, chunk in zip(totals, chunks, strict=True):
            total.add(chunk)
        pairs.add(*chunks)

    for count, risk in interim_looks(most) if early else [(most, ALPHA)]:
        workshop.play([before, after], range(totals[0].games, count), take, most)
        differences = pairs.differences(risk)
        if (verdict := difference_verdict(differences[metric.name])) != "undecided" or workshop.stopped:
            break
    doubts = list(after.warnings)
    if isinstance(before.scenario, BoardScenario) != isinstance(after.scenario, BoardScenario):
        doubts.append("a board counts turns and the arena frames, so their lengths cannot be compared")
    first, second = (total.summary(workshop) for total in totals)
    differing = dict(_diff_settings((), before.scenario.resolved, after.scenario.resolved))
    if differing and first.games and not pairs.changed_games:
        what = " and ".join(differing) if len(differing) <= _MAX_NAMED_SETTINGS else "the settings that differ"
        doubts.append(f"{what} changed no game: each had the same outcome, length and losses before and after")
    elif not differing and before.scenario.source.values != after.scenario.source.values:
        doubts.append("no setting that plays a part differs between the two, so they have the same games")
    return Comparison(
        **study_fields(before, workshop, first.games, doubts),
        metric=metric.name,
        difference=differences[metric.name],
        verdict=verdict,
        differences=differences,
        elo=pairs.elo(risk),
        early=early,
        most_games=most,
        before=first,
        after=second,
        differing_settings=differing,
    )


def _diff_settings(key: tuple[str, ...], old: Any, new: Any) -> Iterator[tuple[str, list[Any]]]:
    """Yield each setting that differs, with both values. A table that only one side has counts as one setting."""
    if old == new or key in _IGNORED_KEYS:
        return
    old_inside, new_inside = _by_name(old), _by_name(new)
    if old_inside is None or new_inside is None:
        yield ".".join(key), [old, new]
        return
    for name in old_inside | new_inside:
        yield from _diff_settings((*key, name), old_inside.get(name), new_inside.get(name))


def _by_name(value: Any) -> dict[str, Any] | None:
    """Return what is inside a table or a list of tables, by the names that `--set` takes."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return {str(number): table for number, table in enumerate(value, 1)}
    return value if isinstance(value, dict) else None
