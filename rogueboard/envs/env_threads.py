"""Shares the games of one environment among threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise

from rogueboard.ecs.world import World

Task = Callable[[World, int, int], None]  # Works on the games from a first up to an end, in a world of its own


class EnvThreads:
    """Gives each world an equal range of the games. The calling thread works on the first range."""

    def __init__(self, worlds: Sequence[World], games: int) -> None:
        bounds = pairwise(games * number // len(worlds) for number in range(len(worlds) + 1))
        self._own, *self._others = [(world, *ends) for world, ends in zip(worlds, bounds, strict=True)]
        self._pool: ThreadPoolExecutor | None = None

    def run(self, task: Task) -> None:
        """Run the task on every range, and return when all have stopped. Raises the error of the first that failed."""
        if not self._others:
            task(*self._own)
            return
        self._pool = self._pool or ThreadPoolExecutor(len(self._others), "env")
        futures = [self._pool.submit(task, *share) for share in self._others]
        try:
            task(*self._own)
            for future, share in zip(futures, self._others, strict=True):
                if future.cancel():  # No thread has taken it up: the cores are busy, or this process is a fork.
                    task(*share)
                else:
                    future.result()
        except BaseException:
            wait([future for future in futures if not future.cancel()])
            raise

    def close(self) -> None:
        """End the threads. A later `run` starts new ones."""
        if self._pool:
            self._pool.shutdown()
            self._pool = None
