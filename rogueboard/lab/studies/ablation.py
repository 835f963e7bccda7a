"""Measures what each part of a scenario does, by playing the same seeds without it."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import UNKNOWN, Estimate, difference_verdict
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.ablation_switches import AblationSwitch, list_switches
from rogueboard.lab.studies.base import Study, StudyInput, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import SummaryAccumulator
from rogueboard.lab.studies.comparison import PairedAccumulator
from rogueboard.lab.studies.parameter_sweep import DEFAULT_POINT_GAMES
from rogueboard.lab.studies.skill_check import SkillCheck, check_skill, check_work, games_to_check
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.errors import ScenarioError

_VARIANTS_AT_ONCE = 12  # Each has its own world on each worker.


@dataclass
class AblationResult:
    """The effect of switching one part off.

    `without` and `differences` are by metric. A difference is the figure without the part, less that with it.

    `sides` are those that lost a spell. Of its `games`, `changed_games` had another outcome, length or losses.
    `skill_check` has the verdicts of a weak and a strong player, if they played.
    """

    kind: str
    name: str
    changes: dict[str, Any]
    without: dict[str, Estimate]
    differences: dict[str, Estimate]
    elo: Estimate
    verdict: str
    sides: list[str]
    games: int
    changed_games: int
    skill_check: SkillCheck | None = None


@dataclass
class Ablation(Study):
    """The result of `ablate`. `whole` has the figures with nothing off, and the parts that matter most come first."""

    metric: str
    whole: dict[str, Estimate]
    parts: list[AblationResult]

    def players(self) -> list[str]:
        """Return the study's own players, and those of the skill check."""
        return [*super().players(), *(bot for part in self.parts if part.skill_check for bot in part.skill_check.bots)]

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each part that was switched off."""
        is_checked = any(part.skill_check for part in self.parts)
        return [
            {"kind": part.kind, "name": part.name, "verdict": part.verdict}
            | estimate_columns(
                {"without": part.without[self.metric], "difference": part.differences[self.metric], "elo": part.elo}
            )
            | {"sides": ", ".join(part.sides), "games": part.games, "changed_games": part.changed_games}
            | (_skill_columns(part.skill_check) if is_checked else {})
            for part in self.parts
        ]


def _skill_columns(check: SkillCheck | None) -> dict[str, Any]:
    """Return the cells of a part's skill check, which are empty if the study was stopped before it."""
    weak, strong = (check.weak.difference, check.strong.difference) if check else (UNKNOWN, UNKNOWN)
    return estimate_columns({"weak": weak, "strong": strong}) | {"differs_by_skill": check.differs if check else None}


def ablate(
    study_input: StudyInput, runner: StudyRunner, games: int | None, metric: Metric, checks_skill: bool = False
) -> Ablation:
    """Play the scenario whole and without each part. Raises ScenarioError if it has no part to switch off."""
    whole, variants, refusals = study_input.job, [], []
    for switch in list_switches(whole.scenario):
        try:
            variants.append((switch, study_input.changed(switch.changes, by="its switch")))
        except ScenarioError as error:
            refusals.append(f"it cannot be played without the {switch.kind} {switch.name}: {error}")
    if not variants:
        problem = "it has no cheat, spell, special move, mod or second enemy type to switch off; try compare or sweep"
        raise ScenarioError(f"{whole.scenario.name}: {problem}")
    games, baseline = checked_games(games, [whole], DEFAULT_POINT_GAMES), None
    parts: list[AblationResult] = []
    checked = games_to_check(games) if checks_skill else 0
    batches = [whole] * (len(variants) + math.ceil(len(variants) / _VARIANTS_AT_ONCE))
    runner.forecast.plan(work(batches, games) + check_work(batches, checked))
    for first in range(0, len(variants), _VARIANTS_AT_ONCE):
        group, jobs = zip(*variants[first : first + _VARIANTS_AT_ONCE], strict=True)
        totals, pairs = _play([whole, *jobs], runner, games, metric)
        baseline = baseline or totals[0]
        for switch, total, pair in zip(group, totals[1:], pairs, strict=True):
            if total.games:
                parts.append(_ablation_result(switch, total, pair, metric))
        if runner.stopped:
            break
    assert baseline
    if checked and not runner.stopped:
        for first in range(0, len(variants), _VARIANTS_AT_ONCE):
            group_jobs = [job for _, job in variants[first : first + _VARIANTS_AT_ONCE]]
            checks = check_skill(whole, group_jobs, runner, checked, metric, len(variants))
            for part, check in zip(parts[first:], checks, strict=False):
                part.skill_check = check
    parts.sort(key=lambda part: (-abs(part.differences[metric.name].value or 0), -part.changed_games))
    fields = study_fields(whole, runner, baseline.games, refusals)
    return Ablation(**fields, metric=metric.name, whole=baseline.estimates(metric), parts=parts)


def _ablation_result(
    switch: AblationSwitch, totals: SummaryAccumulator, pairs: PairedAccumulator, metric: Metric
) -> AblationResult:
    """Return the estimates without one part, their paired differences, and the verdict."""
    differences = pairs.differences()
    return AblationResult(
        kind=switch.kind,
        name=switch.name,
        changes=switch.changes,
        without=totals.estimates(metric),
        differences=differences,
        elo=pairs.elo(),
        verdict=difference_verdict(differences[metric.name]),
        sides=list(switch.sides),
        games=totals.games,
        changed_games=pairs.changed_games,
    )


def _play(
    jobs: list[BatchJob], runner: StudyRunner, games: int, metric: Metric
) -> tuple[list[SummaryAccumulator], list[PairedAccumulator]]:
    """Play the jobs. Return each one's totals, and each later one's differences from the first."""
    totals, pairs = [SummaryAccumulator(job) for job in jobs], [PairedAccumulator(metric) for _ in jobs[1:]]
    runner.play(jobs, range(games), partial(_accumulate, totals, pairs))
    return totals, pairs


def _accumulate(totals: list[SummaryAccumulator], pairs: list[PairedAccumulator], chunks: list[Chunk]) -> None:
    """Add each variant's chunk to its totals, and pair it with the first chunk, which is the baseline."""
    for total, chunk in zip(totals, chunks, strict=True):
        total.add(chunk)
    for pair, chunk in zip(pairs, chunks[1:], strict=True):
        pair.add(chunks[0], chunk)
