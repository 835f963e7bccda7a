"""The search of `tune`: which values of some settings to try next."""

import itertools
import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.lab.studies import rating_search
from rogueboard.lab.studies.base import StudyInput
from rogueboard.lab.studies.expectations import FAIL, band_verdict
from rogueboard.lab.studies.parameter_sweep import DEFAULT_POINT_GAMES, Trial, run_trial
from rogueboard.lab.studies.tuning_confirmation import Confirmation
from rogueboard.lab.studies.value_ranges import Vary, parse_vary
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING
from rogueboard.systems.board.percentages import parse_range

DEFAULT_TRIES = 40
TARGET_TOLERANCE = 0.025  # How close to a single figure is close enough: in points of a rate, or as a share of a mean
RATING_TOLERANCE = 100

_EPSILON = 1e-12
GridPoint = tuple[int, ...]  # An index into each setting's values


class _StopSearch(Exception):
    """Ends a search from within."""


class TuningSearch:
    """Looks for the smallest change whose figure is in the band.

    Every try plays the same seeds, so that luck does not pass for an effect.
    """

    def __init__(
        self, study_input: StudyInput, vary: Vary | None, target: str, runner: StudyRunner, games: int | None
    ) -> None:
        """Read the values to try. Raises ScenarioError unless they are whole numbers."""
        self.study_input, self.runner, self.values = study_input, runner, parse_vary(vary)
        self.metric, self.low, self.high = parse_target(target, study_input)  # `rule_out` moves these ends inwards.
        self.band = self.low, self.high
        present = {".".join(key): value for key, value in study_input.job.scenario.listing()}
        for key, values in self.values.items():
            if not (isinstance(values, range) or all(type(value) is int for value in values)):
                raise ScenarioError(f"--vary: {key}: tune takes whole numbers, like 2..6; for other values use sweep")
            if vary and isinstance(vary[key], tuple) and len(values) == 2:  # Bounds, as optimisers take them
                values = range(min(values), max(values) + 1)
            if not isinstance(values, range):
                values = sorted(set(values))
            self.values[key] = values
            for end in values[0], values[-1]:
                study_input.changed({key: end})
            study_input.check_names({key: values[0]})
            if type(present.get(key)) is not int:
                raise ScenarioError(f"--vary: {key}: it has no number to start from; give it one with --set")
        self.original = {key: present[key] for key in self.values}
        self.origin = tuple(_nearest(values, self.original[key]) for key, values in self.values.items())
        self.games, self.most = checked_games(games, [study_input.job], DEFAULT_POINT_GAMES), DEFAULT_TRIES
        if self.metric == RATING and games is None:
            self.games = rating_search.usual_games(study_input.job)
        self.confirm_games = 0
        self.tried: dict[GridPoint, Trial] = {}
        self.refused: dict[GridPoint, str] = {}
        self.ruled_out: dict[GridPoint, float] = {}  # With the error of each

    def changes(self, point: GridPoint) -> dict[str, int]:
        """Return each setting's value at that point of the grid."""
        return {key: values[index] for (key, values), index in zip(self.values.items(), point, strict=True)}

    def size(self, point: GridPoint) -> float:
        """Return the size of a change: the sum of each setting's change as a share of its range."""
        spans = [max(1, values[-1] - values[0]) for values in self.values.values()]
        return sum(
            abs(new - self.original[key]) / span
            for (key, new), span in zip(self.changes(point).items(), spans, strict=True)
        )

    def error(self, point: GridPoint) -> float:
        """Return how far the point's figure is above the band, or if negative below it, playing it if need be.

        A point that is not a valid scenario is infinitely far.
        """
        if point not in self.tried and point not in self.refused:
            if len(self.tried) + len(self.refused) >= self.most:
                raise _StopSearch
            try:
                job = self.study_input.changed(self.changes(point))
            except ScenarioError as error:
                self.refused[point] = str(error)
            else:
                self.tried[point] = self._try(job, self.changes(point))
        if point in self.refused:
            return math.inf
        return self.ruled_out.get(point) or band_miss(self.tried[point], self.metric, (self.low, self.high))

    def _try(self, job: BatchJob, changes: dict[str, int]) -> Trial:
        """Play one try. A search for a rating ends as soon as that is clearly outside the band."""
        self.plan(len(self.tried))
        if self.metric != RATING:
            trial = run_trial(job, changes, self.runner, self.games, self.metric)
            if trial.games < self.games:
                raise _StopSearch
            return trial
        search = rating_search.RatingSearch(job, self.runner, rating_search.band_ends(self.band))
        for games in rating_search.doubling_looks(self.games):
            if (found := search.measure(games)) is None:
                raise _StopSearch
            trial = search.trial(changes, found)
            if band_verdict(found, *self.band) == FAIL:
                break
        return trial

    def work(self, games: float) -> float:
        """Return the work of a try or a confirmation with so many games."""
        job = self.study_input.job
        return rating_search.band_work(job, self.band, games) if self.metric == RATING else work([job], games)

    def plan(self, done: int) -> None:
        """Tell the forecast what is left after so many tries, with a confirmation that is as long as two of them."""
        counts = [len(values) for values in self.values.values()]
        if (most := math.prod(counts)) <= self.most:
            likely = (most + 1) / 2
        else:
            most, likely = self.most, min(self.most, len(counts) * sum(2 + math.log2(count) for count in counts))
        each = self.runner.forecast.done / done if done else self.work(self.games)
        likely_work = max(1, likely - done) * each + 2 * self.work(self.games)
        self.runner.forecast.plan(likely_work, (most - done) * each + self.work(self.confirm_games))

    def figure(self, trial: Trial) -> float:
        """Return the trial's value of the metric."""
        return trial.estimates[self.metric.name].value or 0

    def rule_out(self, point: GridPoint, confirmation: Confirmation, most: int) -> None:
        """Count a try that did not pass as a miss, and aim further inside the band by as much as it fell short."""
        tried, found = self.figure(self.tried[point]), self.figure(confirmation)
        width = confirmation.width(self.metric)
        margin = width / 2 * math.sqrt(confirmation.games / most)  # As it would be after the most games
        short, over = self.band[0] - found, found - self.band[1]
        gap, middle = max(short + margin, over + margin, margin / 2, _EPSILON), (self.low + self.high) / 2
        if short > over:
            self.ruled_out[point], self.low = -gap, max(self.low, min(tried + gap, middle))
        else:
            self.ruled_out[point], self.high = gap, min(self.high, max(tried - gap, middle))

    def best(self) -> GridPoint | None:
        """Return the smallest change that is in the band, or else the nearest miss, of those not ruled out."""
        points = (point for point in self.tried if point not in self.ruled_out)
        return min(points, key=lambda point: (abs(self.error(point)), self.size(point)), default=None)

    def run(self) -> None:
        """Search until the smallest change is found or the tries run out.

        A small grid is tried in order of size. In a large one, each setting is tried alone before any are mixed.
        """
        counts = [len(values) for values in self.values.values()]
        with suppress(_StopSearch):
            if math.prod(counts) <= self.most:
                for point in sorted(itertools.product(*map(range, counts)), key=self.size):
                    if not self.error(point):
                        break
            elif self.error(self.origin):
                for axis in range(len(counts)):
                    self._reach_out(self.origin, axis)
                if not self._found():
                    self._explore(counts)
                while (far := self._found()) and self._trade(far):
                    pass

    def _found(self) -> GridPoint | None:
        """Return the smallest change tried that is in the band."""
        return best if (best := self.best()) and not self.error(best) else None

    def _crosses(self, point: GridPoint) -> bool:
        """Return whether the point's figure is in the band, or on its far side from the original's."""
        error = self.error(point)
        return not error or (point not in self.refused and error * self.error(self.origin) < 0)

    def _reach_out(self, near: GridPoint, axis: int) -> None:
        """Move one setting each way, as far as could still beat the best, and look for the band on the way."""
        count = len(list(self.values.values())[axis])
        for line in range(self.origin[axis], count), range(self.origin[axis], -1, -1):
            limit = self.size(best) - _EPSILON if (best := self._found()) else math.inf
            reach = bisect_left(line, limit, key=lambda index: self.size(_with_index(near, axis, index)))
            if reach and self._crosses(far := _with_index(near, axis, line[reach - 1])):
                self._halve(_with_index(near, axis, line[0]), far)
                return

    def _halve(self, near: GridPoint, far: GridPoint) -> None:
        """Bisect between a point that falls short of the band and one that crosses it."""
        while (middle := tuple((a + b) // 2 for a, b in zip(near, far, strict=True))) not in (near, far):
            near, far = (near, middle) if self._crosses(middle) else (middle, far)

    def _trade(self, far: GridPoint) -> bool:
        """Undo part of one setting's change for a smaller change of another's. Return whether that helped."""
        for share in 1, 1 / 2, 1 / 4, 1 / 8, 0:
            for given, spent in itertools.product(range(len(far)), repeat=2):
                if given != spent and (gap := self.origin[given] - far[given]):
                    step = int(math.copysign(max(1, abs(gap) * share), gap))
                    self._reach_out(_with_index(far, given, far[given] + step), spent)
                    if self._found() != far:
                        return True
        return False

    def _explore(self, counts: list[int]) -> None:
        """Search the whole grid until a try crosses the band, starting with the ends that each did best alone."""
        from scipy.optimize import direct

        def distance(position: Sequence[float]) -> float:
            if self._crosses(point := tuple(map(int, position))):
                raise _StopSearch
            return min(1e9, abs(self.error(point)))

        with suppress(_StopSearch):
            ends = [
                [_with_index(self.origin, axis, index) for index in (0, count - 1)] for axis, count in enumerate(counts)
            ]
            distance([min(pair, key=distance)[axis] for axis, pair in enumerate(ends)])
            direct(distance, [(0, count) for count in counts], maxfun=50 * self.most)
        if crossed := [point for point in self.tried if self._crosses(point)]:
            self._halve(self.origin, min(crossed, key=self.size))


def band_miss(trial: Trial, metric: Metric, band: tuple[float, float]) -> float:
    """Return how far the trial's figure is above the band, or if negative below it, or 0 if it is inside."""
    value = trial.estimates[metric.name].value or 0
    return value - min(band[1], max(band[0], value))


def _with_index(point: GridPoint, axis: int, index: int) -> GridPoint:
    """Return a copy of the grid point with another index on one axis."""
    return (*point[:axis], index, *point[axis + 1 :])


def _nearest(values: Sequence[int], original: int) -> int:
    """Return the index of the sorted value that is nearest to the original."""
    after = min(bisect_left(values, original), len(values) - 1)
    return min(max(0, after - 1), after, key=lambda index: abs(values[index] - original))


def parse_target(target: str, study_input: StudyInput) -> tuple[Metric, float, float]:
    """Return the metric and the ends of the band in a target such as "white=55%". Raises ScenarioError."""
    if not (parts := re.fullmatch(r"([^=<>≤≥]+)(?:=|(?=[<>≤≥]))(.*)", str(target))):
        raise ScenarioError(f"--target: expected a metric and a figure, like white=55% or turns=20..30, not {target}")
    metric = RATING if parts[1].strip().lower() == RATING.name else study_input.metric(parts[1])
    try:
        low, high = parse_range(parts[2], metric.is_rate)
    except ValueError as error:
        raise ScenarioError(f"--target: {error}") from None
    if metric == RATING:
        return metric, *_rating_band(low, high, study_input)
    margin = (TARGET_TOLERANCE if metric.is_rate else TARGET_TOLERANCE * low) if low == high else 0
    return metric, low - margin, high + margin


def _rating_band(low: float, high: float, study_input: StudyInput) -> tuple[float, float]:
    """Return the band of a target rating. Raises ScenarioError if the study cannot aim at it."""
    rating_search.require_rated_bots(study_input.job.scenario)
    rating_search.checked_band((low, high), "--target")
    if study_input.bot:
        raise ScenarioError("--bot: a target rating is measured with the rated bots, so leave the bot out")
    if low < high:
        return low, high
    return max(MIN_RATING, low - RATING_TOLERANCE), min(MAX_RATING, high + RATING_TOLERANCE)
