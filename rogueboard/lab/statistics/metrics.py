"""The metrics that a study can measure: rates of outcomes, and means of columns."""

from dataclasses import dataclass, replace
from math import floor, log10
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows
from rogueboard.lab.statistics.intervals import ALPHA, Estimate, Moments, wilson_interval
from rogueboard.lab.statistics.outcomes import OUTCOMES, has_outcome
from rogueboard.scenarios.batch_player import BatchPlayer
from rogueboard.scenarios.board.batch_play import BoardBatch
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING
from rogueboard.systems.board.settings import did_you_mean

METRICS = ("win-rate", "turns", "pieces-lost", *OUTCOMES[1:])

_MEAN_FIELDS = {"turns": "turns", "pieces-lost": "pieces_lost", "deaths": "pieces_lost"}  # Fields of GameResult
_ALIASES = {"white": "win-rate", "wins": "win-rate", "frames": "turns", "draws": "draw", "timeouts": "timeout"}


@dataclass(frozen=True)
class Metric:
    """A mean, or the rate of an outcome, in the words of one kind of game. The win rate is White's."""

    name: str
    kind: type[BatchPlayer[Any]] = BoardBatch

    @classmethod
    def named(cls, name: str, kind: type[BatchPlayer[Any]] = BoardBatch) -> "Metric":
        """Return the metric that a user means by a name. Raises ScenarioError."""
        name = "-".join(str(name).lower().replace("_", " ").split())
        name = _ALIASES.get(name, name)
        if name in _MEAN_FIELDS:
            field = _MEAN_FIELDS[name]
            column = kind.column_for(field)
            name = (column.name if column else field).replace("_", "-")
        elif name == RATING.name:
            raise ScenarioError("a rating is a figure of several batches; use rate, or tune with --target rating=1200")
        elif name not in METRICS:
            raise ScenarioError(f"there is no metric called {name!r}; {did_you_mean(name, METRICS)}")
        return cls(name, kind)

    @property
    def is_rate(self) -> bool:
        """Whether the metric is the rate of an outcome, rather than the mean of a column."""
        return self.name not in _MEAN_FIELDS

    @property
    def title(self) -> str:
        """The metric's label in a report, such as "White's win rate"."""
        if not self.is_rate:
            column = self.kind.column_for(_MEAN_FIELDS[self.name])
            return column.title if column else self.name.replace("-", " ").capitalize()
        if self.name in ("draw", "timeout"):
            return f"{self.name.title()}s"
        return f"{self._outcome.title()}'s win rate"

    @property
    def with_defaults(self) -> list["Metric"]:
        """The metrics that every study of this kind of game measures, and then this one if it is another."""
        means = [column.name.replace("_", "-") for column in self.kind.columns if column.field in _MEAN_FIELDS.values()]
        return [replace(self, name=name) for name in dict.fromkeys(["win-rate", *means, self.name])]

    @property
    def others(self) -> list["Metric"]:
        """The metrics that a table shows beside this one."""
        return [metric for metric in self.with_defaults if metric != self]

    @property
    def _outcome(self) -> str:
        """The outcome that a rate counts. "win-rate" means White's wins."""
        return "white" if self.name == "win-rate" else self.name

    def of(self, results: Rows) -> NDArray[np.int64]:
        """Return its value in each game."""
        values = has_outcome(results, self._outcome) if self.is_rate else results[_MEAN_FIELDS[self.name]]
        return values.astype(np.int64)

    def estimate(self, values: Moments, risk: float = ALPHA) -> Estimate:
        """Return its estimate, from its values in a batch's games."""
        return wilson_interval(values.total, values.count, risk) if self.is_rate else values.mean_count(risk)

    def difference(self, changes: Moments, risk: float = ALPHA) -> Estimate:
        """Return the estimate of its change, from its differences within pairs of games."""
        return changes.rate_difference(risk) if self.is_rate else changes.mean(risk)

    def show(self, value: float | None, sign: str = "") -> str:
        """Format a value as a percentage or a mean. `sign` is as in a format specification."""
        if value is None:
            return "n/a"
        return format(value, f"{sign}.1%") if self.is_rate else format_mean(value, sign)


@dataclass(frozen=True)
class RatingMetric(Metric):
    """The rating that wins half. It is a figure of several batches, so only `tune` and `expect` can judge by it."""

    name: str = "rating"

    @property
    def is_rate(self) -> bool:
        """False, since a rating is a number of points."""
        return False

    @property
    def title(self) -> str:
        """Its label in a report."""
        return "The rating that wins half"

    @property
    def with_defaults(self) -> list[Metric]:
        """Only this metric, since the others differ from one rating to the next."""
        return [self]

    def show(self, value: float | None, sign: str = "") -> str:
        """Format a rating as a whole number, or say that it is beyond the bots' range."""
        if value is None:
            return "n/a"
        if value < MIN_RATING:
            return f"under {MIN_RATING}"
        return f"over {MAX_RATING}" if value > MAX_RATING else f"{value:.0f}"


RATING = RatingMetric()


def format_mean(value: float, sign: str = "") -> str:
    """Return the number with two decimals, or as many more as keep a rare event from reading as none."""
    decimals = 1 - floor(log10(abs(value))) if 0 < abs(value) < 0.01 else 2
    return format(value, f"{sign},.{decimals}f")
