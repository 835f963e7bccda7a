"""A batch's summary, and the running totals from which it is made."""

import hashlib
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
from rogueboard.lab.statistics.intervals import ALPHA, UNKNOWN, Estimate, Moments, wilson_interval
from rogueboard.lab.statistics.metrics import METRICS, Metric
from rogueboard.lab.statistics.outcomes import OUTCOMES, has_outcome
from rogueboard.lab.studies.base import Study, estimate_columns, study_fields
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.batch.result_rows import TableLabels
from rogueboard.scenarios.batch_player import STEPS, RouteTotals, StageTotals
from rogueboard.scenarios.souls.batch_play import VICTORY
from rogueboard.systems.board.components import NO_WINNER, SIDES


@dataclass(frozen=True)
class CareerRunStats:
    """Figures of the nth run of every career. `ends` counts by the boss that won, or as ending or timeout."""

    wins: Estimate
    ends: dict[str, int]


@dataclass(frozen=True)
class StageStats:
    """Figures of one stage of a campaign: how many campaigns `reached` it, and how their `attempts` went.

    `undecided` attempts were draws or timeouts. `moves` and `pieces_lost` are means, which a Souls run does not have.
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
class StepStats:
    """Figures of one step of a roguelike run's route: how many runs `reached` it, and how many ended there as `deaths`.

    The rest are means, which are None if none reached it. `army` is the worth in pawns that was brought, and `rating`
    that of the level that was chosen. A boss has none.
    """

    step: int
    world: str
    title: str
    reached: int
    wins: int
    deaths: int
    moves: float | None
    pieces_lost: float | None
    army: float | None
    rating: float | None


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


@dataclass
class Summary(Study):
    """The result of `simulate`: the outcomes, rates and means of a batch of games.

    There is a mean for each numeric column of `table` except `steps`; the means that only other kinds of game have are
    None. `events` counts by kind and then by cause, and `abilities` how often each fired. `losses` are White's on a
    board, the most first. `unused_abilities` never fired, though a character that can come into play has them. A batch
    that is written to a folder has a `history`. `summary["outcomes"]` works too.

    In the arena, turns are frames, the abilities are moves, and `damage` has the total of each side's moves. A duel
    that is judged when its time runs out is in `outcomes` twice, as a timeout and as a win, and `wins_on_time` counts
    those by winner.

    In a Souls run a game is a career, whose last run decides it, and `career` has an entry for each of its runs. In a
    campaign a game is the whole of it, and `stages` has an entry for each stage. Neither has `distinct_games`. Nor
    has a roguelike run, whose `route` has an entry for each step.
    """

    outcomes: dict[str, int]
    rates: dict[str, Estimate]
    reasons: dict[str, int]
    turns: Estimate
    events: dict[str, dict[str, int]]
    abilities: dict[str, int]
    damage: dict[str, dict[str, float]]
    career: list[CareerRunStats]
    stages: list[StageStats]
    steps: int
    workers: int
    digest: str
    pieces_lost: Estimate | None = None
    enemies_killed: Estimate | None = None
    deaths: Estimate | None = None
    bosses_beaten: Estimate | None = None
    stages_cleared: Estimate | None = None
    history: History | None = None
    wins_on_time: dict[str, int] = field(default_factory=dict)
    losses: list[LossStats] = field(default_factory=list)
    unused_abilities: list[str] = field(default_factory=list)
    distinct_games: int | None = None
    boards_passed: Estimate | None = None
    relics_held: Estimate | None = None
    route: list[StepStats] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Start with no kept games. They are not a dataclass field."""
        self.kept_games: tuple[Rows, TableLabels] | None = None  # What `table` is made from

    @cached_property
    def table(self) -> Any:
        """The games as an Arrow table, one row each. Its columns depend on the kind of game."""
        from rogueboard.lab.execution.parquet_csv import arrow_table  # pyarrow is slow to load.

        if self.kept_games is None:
            raise ValueError("the games were not kept")
        return arrow_table(*self.kept_games)

    @property
    def hardest(self) -> StageStats:
        """The stage of a campaign at which most bots gave up, or else the one with the lowest win rate."""
        return min(self.stages, key=lambda stage: (-stage.gave_up, 1 if stage.wins.value is None else stage.wins.value))

    def estimate(self, metric: Metric) -> Estimate:
        """Return the estimate of a metric. It has no value if this kind of game does not have that mean."""
        if not metric.is_rate:
            return getattr(self, metric.name.replace("-", "_")) or UNKNOWN
        return self.rates.get("white" if metric.name == "win-rate" else metric.name, wilson_interval(0, self.games))

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each outcome, or for each stage of a campaign or step of a run."""
        if self.route:
            return [dict(vars(step)) for step in self.route]
        if self.stages:
            return [
                {name: value for name, value in vars(stage).items() if name != "wins"}
                | estimate_columns({"wins": stage.wins})
                for stage in self.stages
            ]
        return [
            {"outcome": name, "games": n, **estimate_columns({"rate": self.rates[name]})}
            | {"wins_on_time": self.wins_on_time.get(name, 0)}
            for name, n in self.outcomes.items()
        ]


class SummaryAccumulator:
    """Running sums over a batch. They take the same room however many games there are."""

    def __init__(self, job: BatchJob) -> None:
        self.job = job
        self.games = self.steps = 0
        self.outcomes, self.reasons = np.zeros(len(OUTCOMES), np.int64), np.zeros(MAX_CODES, np.int64)
        self.counts: dict[str, NDArray[np.int64]] = {}
        self._metrics = {name: Moments() for name in (*METRICS, "deaths")}
        self._columns = {column: Moments() for column in job.player.columns if column != STEPS}
        self.digest = hashlib.sha256()
        self._wins_on_time, self._distinct = np.zeros(len(SIDES), np.int64), DistinctCounter()

    def add(self, chunk: Chunk) -> None:
        """Add a chunk's games. Chunks must come in order, since the digest depends on it."""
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
        for name, moments in self._metrics.items():
            moments.add(Metric(name).of(results))
        for column, moments in self._columns.items():
            moments.add(results[column.field])

    def estimate(self, metric: Metric, risk: float = ALPHA) -> Estimate:
        """Return the metric's value so far, with a confidence interval at the significance level `risk`."""
        return metric.estimate(self._metrics[metric.name], risk)

    def estimates(self, metric: Metric) -> dict[str, Estimate]:
        """Return the estimates of the default metrics and of that one, by name."""
        return {each.name: self.estimate(each) for each in metric.with_defaults}

    def summary(self, runner: StudyRunner) -> Summary:
        """Return the summary of the games so far."""
        player, causes = self.job.player, self.job.player.causes
        absent_sides = SIDES[max(2, len(self.job.bots)) :]
        counts = zip(OUTCOMES, self.outcomes.tolist(), strict=True)
        outcomes = {name: count for name, count in counts if name not in absent_sides}
        means: dict[str, Any] = {column.name: moments.mean_count() for column, moments in self._columns.items()}
        return Summary(
            **study_fields(self.job, runner, self.games),
            **means,
            outcomes=outcomes,
            rates={name: wilson_interval(count, self.games) for name, count in outcomes.items()},
            reasons={causes[code]: count for code, count in enumerate(self.reasons.tolist()) if count},
            events=self._events(),
            abilities=player.ability_uses(self.counts),
            damage=player.damage(self.counts),
            career=[
                CareerRunStats(wilson_interval(ends[VICTORY], self.games), ends)
                for ends in player.run_ends(self.counts)
            ],
            stages=[_stage_stats(totals) for totals in player.stage_totals(self.counts)],
            route=[_step_stats(n, totals) for n, totals in enumerate(player.route_totals(self.counts), 1)],
            steps=self.steps,
            workers=runner.workers,
            digest=self.digest.hexdigest()[:32],
            wins_on_time={side: n for side, n in zip(SIDES, self._wins_on_time.tolist(), strict=True) if n},
            losses=self._losses(),
            unused_abilities=player.unused_abilities(self.counts),
            distinct_games=self._distinct.count() if player.records_games else None,
        )

    def _events(self) -> dict[str, dict[str, int]]:
        """Return the counts of events, by kind and then by cause."""
        events: dict[str, dict[str, int]] = {}
        causes = self.job.player.causes
        for code in np.flatnonzero(self.counts.get("events", 0)).tolist():
            kind, cause = divmod(code, MAX_CODES)
            events.setdefault(EVENT_KINDS[kind], {})[causes[cause]] = int(self.counts["events"][code])
        return events

    def _losses(self) -> list[LossStats]:
        """Return White's losses by killer and cause, the most first."""
        if "losses" not in self.counts:
            return []
        killers, causes = [None, *self.job.player.unit_kinds], self.job.player.causes
        grid = self.counts["losses"].reshape(len(killers), 2, MAX_CODES, 2)
        losses = [
            LossStats(killers[killer], bool(own), causes[cause], *grid[killer, own, cause].tolist())
            for killer, own, cause in np.argwhere(grid[..., 0]).tolist()
        ]
        return sorted(losses, key=lambda loss: -loss.pieces)


def _step_stats(step: int, totals: RouteTotals) -> StepStats:
    """Turn the totals of a run's step into its statistics."""

    def mean(total: int) -> float | None:
        return total / totals.reached if totals.reached else None

    return StepStats(
        step=step,
        world=totals.world,
        title=totals.title,
        reached=totals.reached,
        wins=totals.wins,
        deaths=totals.deaths,
        moves=mean(totals.moves),
        pieces_lost=mean(totals.pieces_lost),
        army=mean(totals.army),
        rating=None if totals.is_boss else mean(totals.rating),
    )


def _stage_stats(totals: StageTotals) -> StageStats:
    """Turn a campaign stage's totals into its statistics, with averages for each attempt."""

    def per_attempt(total: int | None) -> float | None:
        return total / totals.attempts if total is not None and totals.attempts else None

    return StageStats(
        stage=totals.stage,
        title=totals.title,
        world=totals.world,
        reached=totals.reached,
        attempts=totals.attempts,
        wins=wilson_interval(totals.wins, totals.attempts),
        undecided=totals.undecided,
        gave_up=totals.reached - totals.wins,
        moves=per_attempt(totals.moves),
        pieces_lost=per_attempt(totals.pieces_lost),
    )
