"""Sums a batch up as its games come in."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.events import EVENT_KINDS, MAX_CODES
from rogueboard.ecs.world import Rows
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.statistics.distinct_count import DistinctCounter
from rogueboard.lab.statistics.distributions import History
from rogueboard.lab.statistics.intervals import ALPHA, Estimate, Moments, wilson_interval
from rogueboard.lab.statistics.metrics import DEFAULT_METRICS, METRICS, Metric
from rogueboard.lab.statistics.outcomes import OUTCOMES, has_outcome
from rogueboard.lab.studies.base import Study, estimate_columns, study_fields
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.batch.result_rows import ResultRows
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.batch_play import TALLIES
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.souls import batch_play
from rogueboard.systems.board.components import NO_WINNER, SIDES
from rogueboard.systems.duel.components import HP
from rogueboard.systems.spells.install import characters_in_play
from rogueboard.systems.spells.settings import SpellSettings


@dataclass(frozen=True)
class CareerRunStats:
    """The nth runs of a batch's careers. `ends` counts them by the boss that won, or as ending or timeout."""

    wins: Estimate
    ends: dict[str, int]


@dataclass(frozen=True)
class StageStats:
    """A stage of a campaign: how many campaigns `reached` it, and what came of all their `attempts`.

    `undecided` attempts were draws or timeouts. `moves` and `pieces_lost` are means, and a descent has none.
    """

    stage: str
    title: str
    world: str
    reached: int
    attempts: int
    wins: Estimate
    undecided: int
    gave_up: int
    moves: float | None
    pieces_lost: float | None


@dataclass(frozen=True)
class LossStats:
    """How many of White's `pieces` one kind of unit killed in one way, and how many of those were `kings`.

    `killer` is None if no unit did it, as with a blast. `own` says that the killer was one of White's.
    """

    killer: str | None
    own: bool
    cause: str
    pieces: int
    kings: int


@dataclass(frozen=True)
class TableLabels:
    """What it takes to turn a batch's rows into a table."""

    seed: int
    causes: dict[int, str]
    records: ResultRows
    chronicled: bool


@dataclass
class Summary(Study):
    """A batch's figures. `events` counts by kind and then by cause, and `abilities` how often each fired.

    A duel that is judged when its time runs out is in `outcomes` twice, as a timeout and as a win, and `wins_on_time`
    counts those by winner. `losses` are White's on a board, the most first. `unused_abilities` never fired, though a
    character that can come into play has them. `distinct_games` is None for careers and campaigns.

    In the arena, turns are frames, the abilities are moves, and `damage` has the total of each side's moves.
    In a Souls run a game is a career, whose last run decides it, and `career` has an entry for each of its runs.
    In a campaign a game is the whole of it, and `stages` has an entry for each stage.
    A batch that is written to a folder has a `history`. `summary["outcomes"]` works too.
    """

    outcomes: dict[str, int]
    rates: dict[str, Estimate]
    reasons: dict[str, int]
    turns: Estimate
    pieces_lost: Estimate
    enemies_killed: Estimate
    events: dict[str, dict[str, int]]
    abilities: dict[str, int]
    damage: dict[str, dict[str, float]]
    career: list[CareerRunStats]
    stages: list[StageStats]
    steps: int
    workers: int
    digest: str
    history: History | None = None
    wins_on_time: dict[str, int] = field(default_factory=dict)
    losses: list[LossStats] = field(default_factory=list)
    unused_abilities: list[str] = field(default_factory=list)
    distinct_games: int | None = None

    def __post_init__(self) -> None:
        self._kept: tuple[Rows, TableLabels] | None = None

    @cached_property
    def table(self) -> Any:
        """The games as an Arrow table, one row each."""
        from rogueboard.lab.output.parquet_csv import arrow_table

        if self._kept is None:
            raise ValueError("the games were not kept")
        return arrow_table(*self._kept)

    @property
    def hardest(self) -> StageStats:
        """Of a campaign's stages: where most bots gave up, or else where the fewest attempts were won."""
        return min(self.stages, key=lambda leg: (-leg.gave_up, 1 if leg.wins.value is None else leg.wins.value))

    def estimate(self, metric: Metric) -> Estimate:
        means = {"win-rate": self.rates["white"], "turns": self.turns, "pieces-lost": self.pieces_lost}
        return (means | self.rates).get(metric.name, wilson_interval(0, self.games))

    def rows(self) -> list[dict[str, Any]]:
        if self.stages:
            return [
                {name: value for name, value in vars(leg).items() if name != "wins"}
                | estimate_columns({"wins": leg.wins})
                for leg in self.stages
            ]
        return [
            {"outcome": name, "games": n, **estimate_columns({"rate": self.rates[name]})}
            | {"wins_on_time": self.wins_on_time.get(name, 0)}
            for name, n in self.outcomes.items()
        ]


class SummaryAccumulator:
    """Running sums over a batch. They take the same room however many games there are."""

    def __init__(self, lineup: BatchJob) -> None:
        self.lineup = lineup
        self.games = self.steps = 0
        self.outcomes, self.reasons = np.zeros(len(OUTCOMES), np.int64), np.zeros(MAX_CODES, np.int64)
        self.counts: dict[str, NDArray[np.int64]] = {}
        self.measures = {name: Moments() for name in (*METRICS, "enemies-killed")}
        self.digest = hashlib.sha256()
        self._wins_on_time, self._distinct = np.zeros(len(SIDES), np.int64), DistinctCounter()

    def add(self, chunk: Chunk) -> None:
        results = chunk.results
        self.games += len(results)
        self.steps += int(results["steps"].sum())
        self.outcomes += [np.count_nonzero(has_outcome(results, name)) for name in OUTCOMES]
        winners = results["winner"][results["timed_out"]]
        self._wins_on_time += np.bincount(winners[winners != NO_WINNER], minlength=len(SIDES))
        self._distinct.add(results["fingerprint"])
        self.reasons += np.bincount(results["reason"], minlength=MAX_CODES)
        self.counts = {name: array + self.counts.get(name, 0) for name, array in chunk.counts.items()}
        self.digest.update(results["digest"].astype(">i8").tobytes())
        for name, moments in self.measures.items():
            moments.add(Metric(name).of(results) if name in METRICS else results["enemies_killed"])

    def estimate(self, metric: Metric, risk: float = ALPHA) -> Estimate:
        return metric.estimate(self.measures[metric.name], risk)

    def estimates(self, metric: Metric) -> dict[str, Estimate]:
        """Of the usual metrics and that one."""
        return {name: self.estimate(Metric(name)) for name in dict.fromkeys([*DEFAULT_METRICS, metric.name])}

    def summary(self, workshop: StudyRunner) -> Summary:
        counts = zip(OUTCOMES, self.outcomes.tolist(), strict=True)
        outcomes = {name: count for name, count in counts if name not in SIDES[max(2, len(self.lineup.bots)) :]}
        events: dict[str, dict[str, int]] = {}
        names = self.lineup.causes
        for code in np.flatnonzero(self.counts.get("events", 0)).tolist():
            events.setdefault(EVENT_KINDS[code // MAX_CODES], {})[names[code % MAX_CODES]] = int(
                self.counts["events"][code]
            )
        return Summary(
            **study_fields(self.lineup, workshop, self.games),
            outcomes=outcomes,
            rates={name: wilson_interval(count, self.games) for name, count in outcomes.items()},
            reasons={names[code]: count for code, count in enumerate(self.reasons.tolist()) if count},
            turns=self.measures["turns"].mean_count(),
            pieces_lost=self.measures["pieces-lost"].mean_count(),
            enemies_killed=self.measures["enemies-killed"].mean_count(),
            events=events,
            abilities=self._abilities(),
            damage=self._damage(),
            career=self._career(),
            stages=list(self._stages()),
            steps=self.steps,
            workers=workshop.workers,
            digest=self.digest.hexdigest()[:32],
            wins_on_time={side: n for side, n in zip(SIDES, self._wins_on_time.tolist(), strict=True) if n},
            losses=self._losses(),
            unused_abilities=self._unused_abilities(),
            distinct_games=self._distinct.count() if self.lineup.records.detailed else None,
        )

    def _losses(self) -> list[LossStats]:
        if "losses" not in self.counts:
            return []
        killers, causes = [None, *self.lineup.records.kinds], self.lineup.causes
        grid = self.counts["losses"].reshape(len(killers), 2, MAX_CODES, 2)
        losses = [
            LossStats(killers[killer], bool(own), causes[cause], *grid[killer, own, cause].tolist())
            for killer, own, cause in np.argwhere(grid[..., 0]).tolist()
        ]
        return sorted(losses, key=lambda loss: -loss.pieces)

    def _unused_abilities(self) -> list[str]:
        scenario, settings = self.lineup.scenario, self.lineup.scenario.settings
        if not (isinstance(scenario, BoardScenario) and scenario.plan.spells and isinstance(settings, SpellSettings)):
            return []
        owned = {key for character in characters_in_play(settings) for key in settings.character[character].abilities}
        return [key for key, count in self._abilities().items() if key in owned and not count]

    def _career(self) -> list[CareerRunStats]:
        runs = [dict(zip(batch_play.END_CAUSES, row.tolist(), strict=True)) for row in self.counts.get("ends", ())]
        return [CareerRunStats(wilson_interval(ends[batch_play.VICTORY], self.games), ends) for ends in runs]

    def _stages(self) -> Iterator[StageStats]:
        if isinstance(campaign := self.lineup.scenario, CampaignScenario):
            tallies = self.counts.get("stages", np.zeros((len(campaign.route), len(TALLIES)), np.int64))
            for key, (reached, attempts, wins, undecided, *sums) in zip(campaign.route, tallies.tolist(), strict=True):
                moves, lost = (n / attempts if attempts and not campaign.is_souls_run(key) else None for n in sums)
                names = key, campaign.settings.stage[key].title or key, campaign.world_of[key]
                yield StageStats(
                    *names, reached, attempts, wilson_interval(wins, attempts), undecided, reached - wins, moves, lost
                )

    def _abilities(self) -> dict[str, int]:
        if isinstance(scenario := self.lineup.scenario, BoardScenario):
            return dict(zip(scenario.plan.spells, map(int, self.counts.get("uses", ())), strict=False))
        return {move: sum(uses for uses, _ in sides) for move, sides in self._usage().items() if np.any(sides)}

    def _damage(self) -> dict[str, dict[str, float]]:
        usage = self._usage()
        dealt = [{move: sides[row][1] / HP for move, sides in usage.items() if sides[row][1]} for row in range(2)]
        return dict(zip(SIDES, dealt, strict=False)) if usage else {}

    def _usage(self) -> dict[str, list[list[int]]]:
        """By move and then by side: its uses and its damage. Only burning does damage with no move."""
        scenario = self.lineup.scenario
        if not (self.games and isinstance(scenario, DuelScenario)):
            return {}
        usage = self.counts["usage"].reshape(-1, 2, 2).tolist()
        return dict(zip(["burning", *scenario.plan.moves[1:]], usage, strict=True))
