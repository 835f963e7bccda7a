"""Tells the user early how long a study will take, on standard error."""

import math
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import numpy as np

from rogueboard.ecs.jit.specialize import seconds_waited
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.board.wording import pluralize

FIRST_SECONDS = 2  # Of play, before the first estimate
LONG_SECONDS = 8  # Less time than this to go is not worth a line.

_POLL_SECONDS = 0.25
_REVISION = 1.5  # The factor by which the whole time must change before it is told again
_UNITS = ("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)

# Roughly what a seat costs. Only the ratios matter, and only to a study whose batches are unlike each other.
_COST_BY_RATING = {1400: 1, 1600: 2, 1800: 3.5, 2000: 8, 2200: 20}
_COST_BY_NAME = {"random": 0.1, "low": 3, "medium": 10, "strong": 150}
_RIVAL_COST = 15  # A game against a rival side is longer than one against enemies, and has more moves to choose from.


def work(jobs: Iterable[BatchJob], games: float) -> float:
    """Return the work of so many games of each job, in the units of a `Forecast`."""
    return games * sum(
        _seat_cost(bot) * (_RIVAL_COST if len(job.bots) > 1 else 1) for job in jobs for bot in job.bots.values()
    )


def _seat_cost(bot: str) -> float:
    """Return roughly how long the bot thinks, compared with the default one."""
    if rating := rating_of(bot):
        return float(np.interp(rating, list(_COST_BY_RATING), list(_COST_BY_RATING.values())))
    return _COST_BY_NAME.get(bot, 1)


def _clock() -> float:
    """Return the time in seconds, on a clock that stands still while a game waits for specialized code."""
    return time.perf_counter() - seconds_waited()


class Forecast:
    """Compares the work that a study plans with the pace at which it goes."""

    def __init__(self) -> None:
        self.done = self._likely = self._most = 0.0  # The last two include the first.
        self._under_way = 0.0  # The work of one game on each worker
        self._start, self._paused_at = _clock(), math.inf
        self._told: tuple[str, float, float] | None = None  # The last estimate's kind, when it was told, and its end

    def plan(self, likely: float, most: float = 0) -> None:
        """Set the work that is still to do. A study that can stop early gives the `most` too."""
        self._likely, self._most = self.done + likely, self.done + max(likely, most)

    def begin_batch(self, total: float, under_way: float) -> None:
        """Note a batch that is about to be played, whether or not the plan has it."""
        self._likely = max(self._likely, self.done + total)
        self._most, self._under_way = max(self._most, self._likely), under_way

    def add(self, done: float) -> None:
        """Count work that has been played."""
        self.done += done

    def skip(self, saved: float) -> None:
        """Take work that a checkpoint held out of the plan."""
        self._likely, self._most = self._likely - saved, self._most - saved

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, for compiling or reading checkpoints, which say nothing of the pace."""
        self._paused_at = _clock()
        try:
            yield
        finally:
            self._start += _clock() - self._paused_at
            self._paused_at = math.inf

    @contextmanager
    def running(self) -> Iterator[None]:
        """Start the clock, and print estimates from a thread, so that they need not wait for a slow game."""

        def watch() -> None:
            while not finished.wait(_POLL_SECONDS):
                if line := self.announcement(min(_clock(), self._paused_at) - self._start):
                    with suppress(OSError):  # Nobody reads the messages any more, but the work still matters.
                        sys.stderr.write(f"{line}\n")
                        sys.stderr.flush()

        self._start, finished = _clock(), threading.Event()
        (thread := threading.Thread(target=watch, name="forecast", daemon=True)).start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def announcement(self, elapsed: float) -> str:
        """Return what to tell the user after so many seconds of play, or "" if there is no news."""
        if elapsed < FIRST_SECONDS or not self._under_way:
            return ""
        # The games under way are half done on average. If none has ended yet, they are not even done.
        pace = elapsed / (self.done + self._under_way / 2 if self.done else self._under_way)
        likely, most = (pace * total - elapsed for total in (self._likely, self._most))
        kind = "at least" if not self.done else "about" if likely >= LONG_SECONDS else "up to"
        left = most if kind == "up to" else likely
        if left < LONG_SECONDS or not self._is_news(kind, elapsed, elapsed + left):
            return ""
        self._told = kind, elapsed, elapsed + left
        if kind == "up to":
            return f"This study may take up to {duration(most)} more. It stops as soon as the answer is clear."
        worst = f", or up to {duration(most)} if the answer is close" if self.done and most > _REVISION * left else ""
        return f"This study will take {kind} {duration(left)} more{worst}."

    def _is_news(self, kind: str, elapsed: float, end: float) -> bool:
        """Return whether an estimate differs enough from the last, and comes late enough, to be worth a line."""
        if not self._told:
            return True
        last_kind, told_at, last_end = self._told
        has_moved = not 1 / _REVISION < end / last_end < _REVISION
        return elapsed >= 2 * told_at and (has_moved or (kind == "about" and last_kind != "about"))


def duration(seconds: float) -> str:
    """Return a time in round figures, such as "45 seconds" or "3 minutes"."""
    unit, size = next(((unit, size) for unit, size in _UNITS if seconds >= 2 * size), _UNITS[-1])
    count = seconds / size
    return pluralize(round(count) if count < 20 else 5 * round(count / 5), unit)
