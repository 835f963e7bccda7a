"""Prices the relics and the other rewards of a roguelike run, by starting runs with them.

Switching one relic off would change only the few runs that are offered it. So most runs start with a few random relics,
and one regression shares out how much further they get.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any, NamedTuple, cast

import numpy as np

from rogueboard.ecs.world import Rows
from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_count
from rogueboard.lab.statistics.intervals import Estimate, Moments, difference_verdict
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.statistics.regression import Regression
from rogueboard.lab.studies.base import Study, StudyInput, estimate_columns, study_fields
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.config.rogue_settings import RogueTable
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.rogue.batch_play import RogueBatch
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.systems.spells.settings import MAX_RELICS

DEFAULT_RUNS, MAX_RUNS = 60, 10_000  # With each relic
GIFTS = 3  # More would price a relic sooner, but in runs that are less like real ones.
BOARDS = "boards-passed"
_BOARDS_FIELD = next(column.field for column in RogueBatch.columns if column.name == "boards_passed")

RELIC, REWARD = "relic", "reward"  # The kinds of part
ANY_RELIC, PIECES, CHARACTER = (REWARD, "relic"), (REWARD, "pieces"), (REWARD, "character")
_TITLES = {ANY_RELIC: "The average relic", PIECES: "A reward of pieces", CHARACTER: "A character"}

Part = tuple[str, str]  # A kind and a name


@dataclass
class Price:
    """What starting a run with one part adds: `price` in boards passed, and `gains` by metric.

    `kind` is "relic", or "reward" for the average of a kind of reward. `games` counts the runs that measured it.
    """

    kind: str
    name: str
    title: str
    games: int
    price: Estimate
    gains: dict[str, Estimate]
    verdict: str


@dataclass
class RunAblation(Study):
    """The result of `ablate` on a roguelike run. `whole` has its figures as it stands, and `games` counts every run."""

    metric: str
    whole: dict[str, Estimate]
    parts: list[Price]

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each part."""
        return [
            {"kind": part.kind, "name": part.name, "verdict": part.verdict, "games": part.games}
            | estimate_columns({"price": part.price, "gain": part.gains[self.metric]})
            for part in self.parts
        ]


class _Arm(NamedTuple):
    """Runs with some changes. `terms` has 1 for each part that they add, and -1 for each that they take away."""

    changes: dict[str, Any]
    runs: int
    terms: dict[Part, int]


def ablate_run(study_input: StudyInput, runner: StudyRunner, games: int | None, metric: Metric) -> RunAblation:
    """Return the price of each relic, from about `games` runs with it. Raises ScenarioError."""
    whole = study_input.job
    scenario = cast(RogueScenario, whole.scenario)
    arms, refusals = [], []
    for arm in _plan(scenario, checked_count("games", DEFAULT_RUNS if games is None else games, MAX_RUNS)):
        try:
            arms.append((arm, study_input.changed(arm.changes, by="ablate") if arm.changes else whole))
        except ScenarioError as error:
            refusals.append(f"a part has no price, since the run cannot start with it: {error}")
    runner.forecast.plan(sum(work([job], arm.runs) for arm, job in arms))
    results = [np.zeros(0, whole.records.dtype)]
    terms: list[dict[Part, int]] = []
    for arm, job in arms:  # Each has seeds of its own, so that all the runs are independent.
        take = partial(_add_runs, results, terms, arm, job, runner)
        runner.play([job], range(len(terms), len(terms) + arm.runs), take, sum(arm.runs for arm, _ in arms))
    rows = np.concatenate(results)
    outcomes = {BOARDS: rows[_BOARDS_FIELD]} | {each.name: each.of(rows) for each in metric.with_defaults}
    as_it_stands = {name: Moments() for name in outcomes}
    for name, moments in as_it_stands.items():
        moments.add(outcomes[name][: arms[0][0].runs])
    figures = {BOARDS: as_it_stands[BOARDS].mean_count()}
    figures |= {each.name: each.estimate(as_it_stands[each.name]) for each in metric.with_defaults}
    parts = list(_prices(scenario, terms, outcomes))
    parts.sort(key=lambda part: (part.kind == RELIC, part.price.value is None, -(part.price.value or 0)))
    fields = study_fields(whole, runner, len(rows), refusals)
    return RunAblation(**fields, metric=metric.name, whole=figures, parts=parts)


def _plan(scenario: RogueScenario, games: int) -> Iterator[_Arm]:
    """Yield the run as it stands, and then the runs with each kind of change."""
    table = scenario.table
    yield _Arm({}, 3 * games, {})
    pool = [key for key, relic in scenario.relics.items() if relic.weight and key not in table.relics]
    # Runs that all had the whole pool could not tell its relics apart.
    if gifts := min(GIFTS, ceil(len(pool) / 4), MAX_RELICS - len(table.relics) - table.gifts):
        yield _Arm({"rogue.gifts": table.gifts + gifts}, ceil(games * len(pool) / gifts), {})
    for key in table.relics:
        yield _Arm({"rogue.relics": [other for other in table.relics if other != key]}, games, {(RELIC, key): -1})
    recruits = [[key] for key in table.world[table.worlds[0]].recruits if key not in table.army]
    for part, groups in (PIECES, _piece_groups(table)), (CHARACTER, recruits):
        for group in groups:
            yield _Arm({"rogue.army": [*table.army, *group]}, ceil(2 * games / len(groups)), {part: 1})


def _piece_groups(table: RogueTable) -> list[list[str]]:
    """Return each group of pieces that a way can offer."""
    groups = (
        tuple(group) for way in table.way.values() if way.weight and "pieces" in way.rewards for group in way.pieces
    )
    return [list(group) for group in dict.fromkeys(groups)]


def _add_runs(
    results: list[Rows],
    terms: list[dict[Part, int]],
    arm: _Arm,
    job: BatchJob,
    runner: StudyRunner,
    chunks: list[Chunk],
) -> None:
    """Keep a chunk's results, and the parts that each of its runs began with."""
    scenario, chunk = cast(RogueScenario, job.scenario), chunks[0]
    results.append(chunk.results)
    for index in range(chunk.first, chunk.end):
        gifts = RogueRun(scenario, job.seed(runner.seed), index).state.relics[len(scenario.table.relics) :]
        own = dict(arm.terms)
        for key in gifts:  # One that was taken away may have been drawn again.
            own[RELIC, key] = own.get((RELIC, key), 0) + 1
        terms.append(own)


def _prices(scenario: RogueScenario, terms: list[dict[Part, int]], outcomes: dict[str, Any]) -> Iterator[Price]:
    """Yield the price of each relic that the run can hold, and those of the kinds of reward that were tried."""
    relics = [(RELIC, key) for key, relic in scenario.relics.items() if relic.weight or key in scenario.table.relics]
    columns = [*relics, PIECES, CHARACTER]
    design = np.array([[*(run.get(part, 0) for part in columns), 1] for run in terms], float)
    design = design.reshape(len(terms), len(columns) + 1)
    fits = {name: Regression(design, values.astype(float)) for name, values in outcomes.items()}
    weights = dict(zip(columns, np.eye(len(columns) + 1), strict=False))
    if tried := [weights[part] for part in relics if (design @ weights[part]).any()]:
        weights[ANY_RELIC] = np.mean(tried, axis=0)
    for (kind, name), of_columns in weights.items():
        runs = int(np.count_nonzero(np.abs(design) @ of_columns))
        gains = {metric: fit.estimate(of_columns) for metric, fit in fits.items()}
        if runs or kind == RELIC:
            title = _TITLES.get((kind, name)) or scenario.relics[name].name(name)
            yield Price(kind, name, title, runs, gains[BOARDS], gains, difference_verdict(gains[BOARDS]))
