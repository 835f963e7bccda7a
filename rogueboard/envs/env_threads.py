"""Shares the games of one environment among threads."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from rogueboard.ecs.world import World

Task = Callable[[World, int, int], None]  # Works on the games from a first up to an end, in a world of its own

_STEP_SHARE = 256  # A border between two ranges moves by about one game in so many, after each run.
_WAKE_SECONDS = 5e-5  # The other threads should end this much before the caller, who then need not sleep.


class EnvThreads:
    """Gives each world a range of the games. The calling thread works on the first range.

    The ranges begin equal, and then shift until the threads end together, since one may start late or have a slow core.
    """

    def __init__(self, worlds: Sequence[World], games: int) -> None:
        self._worlds, self._step = worlds, games // _STEP_SHARE
        self._borders = [games * number // len(worlds) for number in range(len(worlds) + 1)]
        self._ended = [0.0] * len(worlds)
        self._pool: ThreadPoolExecutor | None = None

    def run(self, task: Task) -> None:
        """Run the task on every range, and return when all have stopped. Raises the error of the first that failed."""

        def work(number: int) -> None:
            task(self._worlds[number], self._borders[number], self._borders[number + 1])
            self._ended[number] = time.perf_counter() + (_WAKE_SECONDS if number else 0)

        if len(self._worlds) == 1:
            work(0)
            return
        self._pool = self._pool or ThreadPoolExecutor(len(self._worlds) - 1, "env")
        futures = [self._pool.submit(work, number) for number in range(1, len(self._worlds))]
        try:
            work(0)
            for number, future in enumerate(futures, 1):
                if future.cancel():  # No thread has taken it up: the cores are busy, or this process is a fork.
                    work(number)
                else:
                    future.result()
        except BaseException:
            wait([future for future in futures if not future.cancel()])
            raise
        self._balance()

    def _balance(self) -> None:
        """Move each border a step into the range that ended later, leaving every range at least one game."""
        borders = self._borders
        for number in range(1, len(self._worlds)):
            step = self._step if self._ended[number] > self._ended[number - 1] else -self._step
            borders[number] = max(borders[number - 1] + 1, min(borders[number + 1] - 1, borders[number] + step))

    def close(self) -> None:
        """End the threads. A later `run` starts new ones."""
        if self._pool:
            self._pool.shutdown()
            self._pool = None
