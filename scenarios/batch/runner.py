"""Splits a batch's games among workers, and returns them in order. No result depends on which worker played it."""

import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Protocol

from rogueboard.ecs.world import World
from rogueboard.scenarios.batch.job import LARGEST_CHUNK, BatchJob, Chunk
from rogueboard.systems.ai.components import StopFlag

_POLL_SECONDS = 0.05

TimedChunks = tuple[list[Chunk] | None, float]  # A chunk of each job, or None if halted, and the seconds taken


class Executor(Protocol):
    """A pool of workers that plays one list of jobs."""

    size: int
    chunk_seconds: float  # Long enough to hide the cost of submitting, short enough that a stop loses little
    chunks_ahead: int  # For each worker. It bounds the memory that waits behind one slow game.

    def submit(self, seed: int, first: int, count: int) -> Future[TimedChunks]: ...
    def collect(self, future: Future[TimedChunks]) -> TimedChunks: ...
    def check_workers(self) -> None:
        """Raise an error if the games that are waited for can never be played."""

    def shutdown(self) -> None: ...


def play_chunks(jobs: Sequence[BatchJob], worlds: Sequence[World], seed: int, first: int, count: int) -> TimedChunks:
    """Play the same games of each job on its world, and time them."""
    start, chunks = time.perf_counter(), []
    for job, world in zip(jobs, worlds, strict=True):
        if not (chunk := job.play(world, seed, first, count)):
            return None, time.perf_counter() - start
        chunks.append(chunk)
    return chunks, time.perf_counter() - start


class ThreadExecutor:
    """An executor on this machine's threads. Each has its own world for each job."""

    chunks_ahead = 8

    def __init__(self, jobs: Sequence[BatchJob], size: int) -> None:
        """Create a pool of `size` threads, with a world of each job for every thread."""
        self.size, self._jobs, self._pool = size, jobs, ThreadPoolExecutor(size, "batch")
        self.chunk_seconds = min(max(0.1, 0.03 * len(jobs)), 1.0)  # Each job adds a fixed cost to a chunk.
        self._idle = deque([job.world() for job in jobs] for _ in range(size))
        self._worlds = [world for group in self._idle for world in group]

    def submit(self, seed: int, first: int, count: int) -> Future[TimedChunks]:
        """Start playing `count` games from index `first` on the thread pool, and return their future."""
        return self._pool.submit(self._play, seed, first, count)

    def collect(self, future: Future[TimedChunks]) -> TimedChunks:
        """Wait for the future, and return its result."""
        return future.result()

    def check_workers(self) -> None:
        """Raise an error if the games that are waited for can never be played."""

    def shutdown(self) -> None:
        """Tell every worker to stop, and return without waiting for them."""
        for world in self._worlds:
            StopFlag(world).now = True
        # A worker stops at its next move, which on a monstrous board is not worth a wait.
        self._pool.shutdown(wait=False)

    def _play(self, seed: int, first: int, count: int) -> TimedChunks:
        """Play `count` games from index `first`, on a set of worlds that is borrowed from the idle pool."""
        worlds = self._idle.pop()
        try:
            return play_chunks(self._jobs, worlds, seed, first, count)
        finally:
            self._idle.append(worlds)


def play_batch(
    executor: Executor, seed: int, games: range, stop: threading.Event
) -> Generator[list[Chunk], None, None]:
    """Play `games` on the executor's workers, and yield the results in order, as lists of one chunk for each job.

    It ends when all are played or `stop` is set, and shuts the executor down.
    """
    pending: deque[Future[TimedChunks]] = deque()
    submitted, size, ahead = games.start, 1, 1  # Until a game has been timed, each worker is given only one.
    try:
        while (pending or submitted < games.stop) and not stop.is_set():
            while submitted < games.stop and len(pending) < ahead * executor.size:
                count = min(size, left := games.stop - submitted)
                if executor.size > 1:  # Chunks shrink near the end, so that the workers finish together.
                    count = min(count, max(1, size // 32, left // (2 * executor.size)))
                pending.append(executor.submit(seed, submitted, count))
                submitted += count
            if wait([pending[0]], _POLL_SECONDS).done:
                chunks, seconds = executor.collect(pending.popleft())
                assert chunks
                count = len(chunks[0].results)
                size = max(1, min(int(count * executor.chunk_seconds / seconds), max(size, 16 * count), LARGEST_CHUNK))
                yield chunks
            else:
                executor.check_workers()
            # A small chunk costs as much to hand over as a large one, so few are queued while they still grow quickly.
            ahead = min(2 * ahead, executor.chunks_ahead)
    finally:
        executor.shutdown()
    # After a stop, keep the finished games up to the first gap: they are exactly a shorter batch.
    while pending and pending[0].done() and not pending[0].cancelled() and (chunks := pending.popleft().result()[0]):
        yield chunks
