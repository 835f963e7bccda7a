"""A chess clock. It stands beside a game's state, so no rule, digest or replay depends on it."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

from rogueboard.scenarios.errors import IllegalAction

TIME_CONTROLS = "1+0", "3+2", "5+3", "10+5", "15+10", "30+20"  # Minutes, and the increment in seconds
TIME_CONTROL_PATTERN = r"([1-9][0-9]{0,2})\+([0-9]{1,3})"
LOW_TIME = 10  # Seconds, under which tenths are shown

_FREE_DECISIONS = 2  # As on lichess, the clock starts once each side has moved.

Seconds = Annotated[float, Field(ge=0, le=1e9)]


@dataclass(frozen=True)
class Clock:
    """The seconds that each timed side has `left`. `readings` has what they were as each decision began."""

    increment: Seconds
    left: dict[str, Seconds]
    readings: Annotated[tuple[dict[str, Seconds], ...], Field(min_length=1)]

    @classmethod
    def of(cls, control: str, sides: Iterable[str]) -> Self:
        """Return a clock that is set to a time control such as "5+3". Raises IllegalAction."""
        if not (match := re.fullmatch(TIME_CONTROL_PATTERN, control)):
            raise IllegalAction("a time control is the minutes for the game and the seconds for each move, as in 5+3")
        left = dict.fromkeys(sides, 60.0 * int(match[1]))
        return cls(int(match[2]), left, (left,))

    @property
    def has_started(self) -> bool:
        """Whether the opening moves, which are not timed, have been played."""
        return len(self.readings) > _FREE_DECISIONS

    def run(self, side: str, seconds: float) -> Self:
        """Return the clock after the side has thought for so long."""
        return replace(self, left=self.left | {side: max(0.0, self.left[side] - seconds)})

    def press(self, side: str, earns_increment: bool) -> Self:
        """Return the clock after a decision by the side."""
        left = self.left
        if earns_increment and self.has_started and side in left:
            left = left | {side: left[side] + self.increment}
        return replace(self, left=left, readings=(*self.readings, left))

    def take_back(self, decisions: int) -> Self:
        """Return the clock as it was when the first of the last so many decisions began."""
        readings = self.readings[: max(1, len(self.readings) - decisions)]
        return replace(self, left=readings[-1], readings=readings)


def format_clock(seconds: float) -> str:
    """Return the time that is left as a clock shows it: "4:05", or "0:09.3" near the end."""
    if seconds < LOW_TIME:
        return f"0:{math.floor(10 * seconds) / 10:04.1f}"
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
