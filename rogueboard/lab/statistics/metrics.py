"""What can be measured of a game."""

from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows
from rogueboard.lab.statistics.intervals import ALPHA, Estimate, Moments, wilson_interval
from rogueboard.lab.statistics.outcomes import OUTCOMES, has_outcome
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.settings import did_you_mean

DEFAULT_METRICS = ("win-rate", "turns", "pieces-lost")
METRICS = (*DEFAULT_METRICS, *OUTCOMES[1:])

_ALIASES = {"white": "win-rate", "wins": "win-rate", "frames": "turns", "draws": "draw", "timeouts": "timeout"}


@dataclass(frozen=True)
class Metric:
    """A mean, or the rate of an outcome. The win rate is White's."""

    name: str
    in_a_fight: bool = False  # Whose turns are frames

    @classmethod
    def named(cls, name: str) -> "Metric":
        name = "-".join(str(name).lower().replace("_", " ").split())
        if (name := _ALIASES.get(name, name)) not in METRICS:
            raise ScenarioError(f"there is no metric called {name!r}; {did_you_mean(name, METRICS)}")
        return cls(name)

    @property
    def is_rate(self) -> bool:
        return self.name not in ("turns", "pieces-lost")

    @property
    def title(self) -> str:
        turns = "Frames" if self.in_a_fight else "Turns"
        titles = {"win-rate": "White's win rate", "turns": turns, "pieces-lost": "Pieces lost"}
        return titles.get(
            self.name, f"{self.name.title()}s" if self.name in OUTCOMES[-2:] else f"{self.name.title()}'s win rate"
        )

    @property
    def others(self) -> list["Metric"]:
        """Those that a table shows beside it."""
        return [replace(self, name=name) for name in DEFAULT_METRICS if name != self.name]

    def of(self, results: Rows) -> NDArray[np.int64]:
        """Return its value in each game."""
        if not self.is_rate:
            return results[self.name.replace("-", "_")].astype(np.int64)
        return has_outcome(results, "white" if self.name == "win-rate" else self.name).astype(np.int64)

    def estimate(self, values: Moments, risk: float = ALPHA) -> Estimate:
        return wilson_interval(values.total, values.count, risk) if self.is_rate else values.mean_count(risk)

    def difference(self, changes: Moments, risk: float = ALPHA) -> Estimate:
        return changes.rate_difference(risk) if self.is_rate else changes.mean(risk)

    def show(self, value: float | None, sign: str = "") -> str:
        if value is None:
            return "n/a"
        return format(value, f"{sign}.1%") if self.is_rate else format_mean(value, sign)


def format_mean(value: float, sign: str = "") -> str:
    """Return the number with two decimals, or as many more as keep a rare event from reading as none."""
    decimals = 1 - floor(log10(abs(value))) if 0 < abs(value) < 0.01 else 2
    return format(value, f"{sign},.{decimals}f")
