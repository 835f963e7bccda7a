"""Plays two scenarios on the same seeds (common random numbers), and gives the difference's confidence interval."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import (
    ALPHA,
    Estimate,
    Moments,
    PairedMoments,
    difference_verdict,
    elo_difference,
    interim_looks,
)
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.base import Study, ending_rows, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import Summary, SummaryAccumulator
from rogueboard.lab.studies.skill_check import SkillCheck, check_skill, check_work, games_to_check
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.systems.board.components import NO_WINNER, WHITE

_UNPAIRED_SEED_OFFSET = 2**40  # Large, so that the second seed is none that a user would type
_IGNORED_KEYS = ("title",), ("description",), ("expect",)
_MAX_NAMED_SETTINGS = 5
_LEAST_CHECKED = 1000  # A comparison that stops sooner has the skill check of one that played so many games.


@dataclass
class Comparison(Study):
    """The result of `compare`. `differences` are `after` less `before`, and `verdict` is higher, lower or undecided.

    The verdict is about the chosen `metric`. `elo` is what White gains, with a draw or a timeout as half a point. If
    the test could stop `early`, the intervals of the differences are wider, so that they still hold 95 times in 100.
    `differing_settings` has the values before and after, by dotted key, with None for one that a scenario does not
    have. `skill_check` has the verdicts of a weak and a strong player, if they played.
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
    skill_check: SkillCheck | None = None

    def players(self) -> list[str]:
        """Return the players of both batches, and those of the skill check."""
        return [*self.before.players(), *self.after.players(), *(self.skill_check.bots if self.skill_check else ())]

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each metric, with its estimates before and after and their difference."""
        sides = {"before": self.before, "after": self.after}
        return [
            {
                "metric": name,
                **estimate_columns({side: s.estimate(Metric(name)) for side, s in sides.items()} | {"difference": d}),
            }
            for name, d in self.differences.items()
        ]


class PairedAccumulator:
    """Running sums of the differences between two jobs' games."""

    def __init__(self, metric: Metric) -> None:
        self._changes = {each.name: PairedMoments() for each in metric.with_defaults}
        self._scores = Moments(), Moments(), Moments()  # White's half points: before, after, and the change
        self.changed_games = 0  # The pairs whose games differ in their outcome, length or losses

    def add(self, before: Chunk, after: Chunk) -> None:
        """Add two chunks that were played on the same seeds to the paired totals."""
        self.changed_games += int((ending_rows(before.results) != ending_rows(after.results)).any(axis=1).sum())
        for name, moments in self._changes.items():
            moments.add_pairs(Metric(name).of(before.results), Metric(name).of(after.results))
        old, new = _half_points(before), _half_points(after)
        for sums, scores in zip(self._scores, (old, new, new - old), strict=True):
            sums.add(scores)

    def differences(self, risk: float = ALPHA) -> dict[str, Estimate]:
        """Return each metric's paired difference, with its confidence interval."""
        return {name: Metric(name).difference(moments, risk) for name, moments in self._changes.items()}

    def elo(self, risk: float = ALPHA) -> Estimate:
        """Return the Elo difference between the two batches, with its confidence interval."""
        return elo_difference(*self._scores, risk)


def _half_points(chunk: Chunk) -> NDArray[np.int64]:
    """Return White's score in each game: 2 for a win, 1 if nobody won, and 0 for a defeat."""
    winners = chunk.results["winner"]
    return np.select([winners == WHITE, winners == NO_WINNER], [2, 1], 0)


def compare(
    before: BatchJob,
    after: BatchJob,
    runner: StudyRunner,
    games: int | None,
    metric: Metric,
    early: bool,
    paired: bool,
    checks_skill: bool = False,
) -> Comparison:
    """Play both jobs and compare them. If `early`, stop at the first interim look that shows a difference."""
    after = after if paired else replace(after, seed_offset=_UNPAIRED_SEED_OFFSET)
    most = checked_games(games, [before, after])
    totals = SummaryAccumulator(before), SummaryAccumulator(after)
    pairs = PairedAccumulator(metric)

    def take(chunks: list[Chunk]) -> None:
        for total, chunk in zip(totals, chunks, strict=True):
            total.add(chunk)
        pairs.add(*chunks)

    most_checked = games_to_check(most) if checks_skill else 0
    most_work = work([before, after], most) + check_work([before, after], most_checked)
    runner.forecast.plan(0 if early else most_work, most_work)
    for count, risk in interim_looks(most) if early else [(most, ALPHA)]:
        runner.play([before, after], range(totals[0].games, count), take, most)
        differences = pairs.differences(risk)
        if (verdict := difference_verdict(differences[metric.name])) != "undecided" or runner.stopped:
            break
    first, second = (total.summary(runner) for total in totals)
    skill_check = None
    if checked := min(most_checked, games_to_check(max(first.games, _LEAST_CHECKED))):
        runner.forecast.plan(0, check_work([before, after], checked))
        (skill_check,) = check_skill(before, [after], runner, checked, metric)
    warnings = list(after.warnings)
    if before.player.turn_noun != after.player.turn_noun:
        warnings.append("a board counts turns and the arena frames, so their lengths cannot be compared")
    differing = dict(_diff_settings((), *_settings_to_compare(before, after)))
    if differing and first.games and not pairs.changed_games:
        what = " and ".join(differing) if len(differing) <= _MAX_NAMED_SETTINGS else "the settings that differ"
        warnings.append(f"{what} changed no game: each had the same outcome, length and losses before and after")
    elif not differing and before.scenario.source.values != after.scenario.source.values:
        warnings.append("no setting that plays a part differs between the two, so they have the same games")
    return Comparison(
        **study_fields(before, runner, first.games, warnings),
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
        skill_check=skill_check,
    )


def _settings_to_compare(*jobs: BatchJob) -> list[dict[str, Any]]:
    """Return each job's settings, less the tables that no job's games use."""
    settings = [deepcopy(job.scenario.resolved) for job in jobs]
    unused = [job.player.unused_tables for job in jobs]
    for group, name in set().union(*unused):
        owners = [number for number, values in enumerate(settings) if name in values.get(group, {})]
        if all((group, name) in unused[number] for number in owners):
            for number in owners:
                del settings[number][group][name]
    return settings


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
