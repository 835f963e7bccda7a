"""Finds the smallest change to some numbers that brings a metric to a target."""

import itertools
import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rogueboard.lab.metrics import Metric
from rogueboard.lab.ranges import Vary, read_all
from rogueboard.lab.study import Study, Subject, heading
from rogueboard.lab.sweeping import USUAL_GAMES, Trial, try_out
from rogueboard.lab.workshop import Workshop, checked_count, checked_games
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.shares import read_band

USUAL_TRIES = 40
NEAR = 0.025  # How close to a single figure is close enough: in points of a rate, or as a share of a mean

_FRESH_SEED = 2**41
_Place = tuple[int, ...]  # An index into each setting's values


@dataclass
class Tuning(Study):
    """`best` is the smallest change that `reached` the band from `low` to `high`, or else the nearest miss.

    It is `confirmed` if it reached it, and the interval of `confirmation`, on other seeds, touches the band too.
    """

    metric: str
    low: float | None
    high: float | None
    original: dict[str, int]
    tries: list[Trial]
    best: Trial | None
    reached: bool
    confirmation: Trial | None
    confirmed: bool
    file: str | None = None

    def rows(self) -> list[dict[str, Any]]:
        return [trial.row() for trial in self.tries]

    def account(self, target: str) -> str:
        """For the head of the tuned file."""
        assert self.best and self.confirmation
        metric, again = Metric(self.metric), self.confirmation
        found, verdict = again.estimates[self.metric], "confirms" if self.confirmed else "does not confirm"
        figure = f"{metric.show(found.value)} ({metric.show(found.low)} to {metric.show(found.high)})"
        lines = [f"Tuned for {target}, with {' against '.join(self.bots.values())} and seed {self.seed}."]
        lines += [f"{key}: from {self.original[key]} to {value}" for key, value in self.best.changes.items()]
        return "\n".join([*lines, f"On {again.games:,} fresh games: {figure}, which {verdict} it."])


class _Enough(Exception):
    """Ends a search from within."""


class _Search:
    """Every try plays the same seeds, so that luck does not pass for an effect."""

    def __init__(self, subject: Subject, vary: Vary | None, target: str, workshop: Workshop, games: int | None) -> None:
        self.subject, self.workshop, self.values = subject, workshop, read_all(vary)
        self.metric, self.low, self.high = _read_target(target)
        present = {".".join(key): value for key, value in subject.lineup.scenario.listing()}
        for key, values in self.values.items():
            if not (isinstance(values, range) or all(type(value) is int for value in values)):
                raise ScenarioError(f"--vary: {key}: tune takes whole numbers, like 2..6; for other values use sweep")
            if vary and isinstance(vary[key], tuple) and len(values) == 2:  # Bounds, as optimisers take them
                values = range(min(values), max(values) + 1)
            self.values[key] = values = values if isinstance(values, range) else sorted(set(values))
            for end in values[0], values[-1]:
                subject.changed({key: end})
            if type(present.get(key)) is not int:
                raise ScenarioError(f"--vary: {key}: it has no number to start from; give it one with --set")
        self.original = {key: present[key] for key in self.values}
        self.home = tuple(_nearest(values, self.original[key]) for key, values in self.values.items())
        self.games, self.most = checked_games(games, [subject.lineup], USUAL_GAMES), USUAL_TRIES
        self.tried: dict[_Place, Trial] = {}
        self.refused: dict[_Place, str] = {}

    def changes(self, place: _Place) -> dict[str, int]:
        return {key: values[index] for (key, values), index in zip(self.values.items(), place, strict=True)}

    def size(self, place: _Place) -> float:
        """Of the change: each setting's, as a share of its range, added up."""
        spans = [max(1, values[-1] - values[0]) for values in self.values.values()]
        return sum(
            abs(new - self.original[key]) / span
            for (key, new), span in zip(self.changes(place).items(), spans, strict=True)
        )

    def error(self, place: _Place) -> float:
        """How far the figure is above the band, or if negative below it. A refused scenario is infinitely far."""
        if place not in self.tried and place not in self.refused:
            if len(self.tried) + len(self.refused) >= self.most:
                raise _Enough
            try:
                lineup = self.subject.changed(self.changes(place))
            except ScenarioError as error:
                self.refused[place] = str(error)
            else:
                trial = try_out(lineup, self.changes(place), self.workshop, self.games, self.metric)
                if self.workshop.stopped:
                    raise _Enough
                self.tried[place] = trial
        if place in self.refused:
            return math.inf
        value = self.tried[place].estimates[self.metric.name].value or 0
        return value - min(self.high, max(self.low, value))

    def best(self) -> _Place | None:
        return min(self.tried, key=lambda place: (abs(self.error(place)), self.size(place)), default=None)

    def run(self) -> None:
        """A small grid is tried in order of size. In a large one, each setting is tried alone before any are mixed."""
        counts = [len(values) for values in self.values.values()]
        with suppress(_Enough):
            if math.prod(counts) <= self.most:
                all(map(self.error, sorted(itertools.product(*map(range, counts)), key=self.size)))
            elif self.error(self.home):
                for axis in range(len(counts)):
                    self._reach_out(self.home, axis)
                if not self._found():
                    self._explore(counts)
                while (far := self._found()) and self._trade(far):
                    pass

    def _found(self) -> _Place | None:
        return best if (best := self.best()) and not self.error(best) else None

    def _crosses(self, place: _Place) -> bool:
        """Whether its figure is in the band, or beyond it."""
        error = self.error(place)
        return not error or (place not in self.refused and error * self.error(self.home) < 0)

    def _reach_out(self, near: _Place, axis: int) -> None:
        """Move one setting each way, as far as could still beat the best, and look for the band on the way."""
        count = len(list(self.values.values())[axis])
        for line in range(self.home[axis], count), range(self.home[axis], -1, -1):
            limit = self.size(best) - 1e-12 if (best := self._found()) else math.inf
            reach = bisect_left(line, limit, key=lambda index: self.size(_moved(near, axis, index)))
            if reach and self._crosses(far := _moved(near, axis, line[reach - 1])):
                self._halve(_moved(near, axis, line[0]), far)
                return

    def _halve(self, near: _Place, far: _Place) -> None:
        while (middle := tuple((a + b) // 2 for a, b in zip(near, far, strict=True))) not in (near, far):
            near, far = (near, middle) if self._crosses(middle) else (middle, far)

    def _trade(self, far: _Place) -> bool:
        """Give back a part of one setting's change, and spend less than that on another's. True if that helped."""
        for share in 1, 1 / 2, 1 / 4, 1 / 8, 0:
            for given, spent in itertools.product(range(len(far)), repeat=2):
                if given != spent and (gap := self.home[given] - far[given]):
                    step = int(math.copysign(max(1, abs(gap) * share), gap))
                    self._reach_out(_moved(far, given, far[given] + step), spent)
                    if self._found() != far:
                        return True
        return False

    def _explore(self, counts: list[int]) -> None:
        """Search the whole grid until a try crosses the band, starting with the ends that each did best alone."""
        from scipy.optimize import direct

        def miss(point: Sequence[float]) -> float:
            if self._crosses(place := tuple(map(int, point))):
                raise _Enough
            return min(1e9, abs(self.error(place)))

        with suppress(_Enough):
            ends = [[_moved(self.home, axis, index) for index in (0, count - 1)] for axis, count in enumerate(counts)]
            miss([min(pair, key=miss)[axis] for axis, pair in enumerate(ends)])
            direct(miss, [(0, count) for count in counts], maxfun=50 * self.most)
        if crossed := [place for place in self.tried if self._crosses(place)]:
            self._halve(self.home, min(crossed, key=self.size))


def tune(
    subject: Subject, vary: Vary | None, target: str, workshop: Workshop, games: int | None, tries: int | None
) -> Tuning:
    search = _Search(subject, vary, target, workshop, games)
    search.most = checked_count("tries", USUAL_TRIES if tries is None else tries, 10_000)
    search.run()
    place, confirmation, confirmed = search.best(), None, False
    if place is not None and not workshop.stopped:
        lineup = replace(subject.changed(search.changes(place)), shift=_FRESH_SEED)
        confirmation = try_out(lineup, search.changes(place), workshop, 2 * search.games, search.metric)
        found = confirmation.estimates[search.metric.name]
        confirmed = found.low is not None and found.low <= search.high and (found.high or 0) >= search.low
    reached = place is not None and not search.error(place)
    low, high = (None if math.isinf(end) else end for end in (search.low, search.high))
    return Tuning(
        **heading(subject.lineup, workshop, search.games if search.tried else 0, list(search.refused.values())[:3]),
        metric=search.metric.name,
        low=low,
        high=high,
        original=search.original,
        tries=list(search.tried.values()),
        best=None if place is None else search.tried[place],
        reached=reached,
        confirmation=confirmation,
        confirmed=reached and confirmed and not workshop.stopped,
    )


def _moved(place: _Place, axis: int, index: int) -> _Place:
    return (*place[:axis], index, *place[axis + 1 :])


def _nearest(values: Sequence[int], original: int) -> int:
    after = min(bisect_left(values, original), len(values) - 1)
    return min(max(0, after - 1), after, key=lambda index: abs(values[index] - original))


def _read_target(target: str) -> tuple[Metric, float, float]:
    if not (parts := re.fullmatch(r"([^=<>≤≥]+)(?:=|(?=[<>≤≥]))(.*)", str(target))):
        raise ScenarioError(f"--target: expected a metric and a figure, like white=55% or turns=20..30, not {target}")
    metric, band = Metric.named(parts[1]), parts[2]
    try:
        low, high = read_band(band, metric.is_rate)
    except ValueError as error:
        raise ScenarioError(f"--target: {error}") from None
    margin = (NEAR if metric.is_rate else NEAR * low) if low == high else 0
    return metric, low - margin, high + margin
