"""Finds the smallest change to some numbers that brings a metric to a target."""

import itertools
import math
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


class _OutOfTries(Exception):
    pass


class _Search:
    """Every try plays the same seeds, so that luck does not pass for an effect."""

    def __init__(self, subject: Subject, vary: Vary | None, target: str, workshop: Workshop, games: int | None) -> None:
        self.subject, self.workshop, self.values = subject, workshop, read_all(vary)
        self.metric, self.low, self.high = _read_target(target)
        present = {".".join(key): value for key, value in subject.lineup.scenario.listing()}
        for key, values in self.values.items():
            if not (isinstance(values, range) or all(type(value) is int for value in values)):
                raise ScenarioError(f"--vary: {key}: tune takes whole numbers, like 2..6; for other values use sweep")
            self.values[key] = values = values if isinstance(values, range) else sorted(set(values))
            for end in values[0], values[-1]:
                subject.changed({key: end})
            if type(present.get(key)) is not int:
                raise ScenarioError(f"--vary: {key}: it has no number to start from; give it one with --set")
        self.original = {key: present[key] for key in self.values}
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
                raise _OutOfTries
            try:
                lineup = self.subject.changed(self.changes(place))
            except ScenarioError as error:
                self.refused[place] = str(error)
            else:
                trial = try_out(lineup, self.changes(place), self.workshop, self.games, self.metric)
                if self.workshop.stopped:
                    raise _OutOfTries
                self.tried[place] = trial
        if place in self.refused:
            return math.inf
        value = self.tried[place].estimates[self.metric.name].value or 0
        return value - min(self.high, max(self.low, value))

    def best(self) -> _Place | None:
        return min(self.tried, key=lambda place: (abs(self.error(place)), self.size(place)), default=None)

    def run(self) -> None:
        from scipy.optimize import direct

        counts = [len(values) for values in self.values.values()]
        home = tuple(_nearest(values, self.original[key]) for key, values in self.values.items())
        with suppress(_OutOfTries):
            if math.prod(counts) <= self.most:
                next(
                    (p for p in sorted(itertools.product(*map(range, counts)), key=self.size) if not self.error(p)),
                    None,
                )
            elif self.error(home):
                self.most, later = self.most * 2 // 3 + 1, self.most
                with suppress(_OutOfTries):
                    direct(lambda point: self._cost(point, home), [(0, count) for count in counts], maxfun=50 * later)
                self.most = later
                self._draw_in(home)

    def _cost(self, point: Sequence[float], home: _Place) -> float:
        """Any miss costs more than any change."""
        place = tuple(map(int, point))
        miss = min(1000, abs(self.error(place)) / abs(self.error(home))) if place not in self.refused else 1000
        return self.size(place) / len(place) + (1 + 10 * miss) * bool(self.error(place))

    def _draw_in(self, home: _Place) -> None:
        """Halve the way back towards the original, first all together and then a setting at a time."""
        crossed = [place for place in self.tried if self.error(place) * self.error(home) <= 0]
        if crossed and all(map(self.error, crossed)):
            self._halve(home, min(crossed, key=self.size))
        for axis in None, *range(len(home)):
            if (far := self.best()) and not self.error(far):
                self._halve(home if axis is None else (*far[:axis], home[axis], *far[axis + 1 :]), far)

    def _halve(self, near: _Place, far: _Place) -> None:
        side = self.error(near)
        while side and (middle := tuple((a + b) // 2 for a, b in zip(near, far, strict=True))) not in (near, far):
            near, far = (middle, far) if self.error(middle) * side > 0 else (near, middle)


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
        **heading(subject.lineup, workshop, search.games, list(search.refused.values())[:3]),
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


def _nearest(values: Sequence[int], original: int) -> int:
    after = min(bisect_left(values, original), len(values) - 1)
    return min(max(0, after - 1), after, key=lambda index: abs(values[index] - original))


def _read_target(target: str) -> tuple[Metric, float, float]:
    name, equals, band = str(target).partition("=")
    if not equals:
        raise ScenarioError(f"--target: expected a metric and a figure, like white=55% or turns=20..30, not {target}")
    metric = Metric.named(name)
    try:
        low, high = read_band(band, metric.is_rate)
    except ValueError as error:
        raise ScenarioError(f"--target: {error}") from None
    margin = (NEAR if metric.is_rate else NEAR * low) if low == high else 0
    return metric, low - margin, high + margin
