"""Deals games out to workers, and hands them over in order. No result depends on who played it."""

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

TimedChunks = tuple[list[Chunk] | None, float]  # The same games of each lineup, unless halted, and their seconds


class Executor(Protocol):
    """Workers who are ready to play one set of lineups."""

    size: int
    chunk_seconds: float  # Long enough to hide the cost of dealing, short enough that a stop loses little
    chunks_ahead: int  # For each worker. It bounds the memory that waits behind one slow game.

    def submit(self, seed: int, first: int, count: int) -> Future[TimedChunks]: ...
    def collect(self, future: Future[TimedChunks]) -> TimedChunks: ...
    def shutdown(self) -> None: ...


def play_chunks(lineups: Sequence[BatchJob], worlds: Sequence[World], seed: int, first: int, count: int) -> TimedChunks:
    start = time.perf_counter()
    chunks = [c for lineup, world in zip(lineups, worlds, strict=True) if (c := lineup.play(world, seed, first, count))]
    return chunks if len(chunks) == len(lineups) else None, time.perf_counter() - start


class ThreadExecutor:
    chunks_ahead = 8

    def __init__(self, lineups: Sequence[BatchJob], size: int) -> None:
        self.size, self._lineups, self._pool = size, lineups, ThreadPoolExecutor(size, "batch")
        self.chunk_seconds = min(max(0.1, 0.03 * len(lineups)), 1.0)  # Each lineup's part is tallied by itself.
        self._idle = deque([lineup.world() for lineup in lineups] for _ in range(size))
        self._worlds = [world for group in self._idle for world in group]

    def submit(self, seed: int, first: int, count: int) -> Future[TimedChunks]:
        return self._pool.submit(self._play, seed, first, count)

    def collect(self, future: Future[TimedChunks]) -> TimedChunks:
        return future.result()

    def shutdown(self) -> None:
        for world in self._worlds:
            StopFlag(world).now = True
        # A worker stops at its next move, which on a monstrous board is not worth a wait.
        self._pool.shutdown(wait=False)

    def _play(self, seed: int, first: int, count: int) -> TimedChunks:
        worlds = self._idle.pop()
        try:
            return play_chunks(self._lineups, worlds, seed, first, count)
        finally:
            self._idle.append(worlds)


def play_batch(crew: Executor, seed: int, games: range, stop: threading.Event) -> Generator[list[Chunk], None, None]:
    """Yield the same games of each lineup together, in order, until all are played or `stop` is set."""
    pending: deque[Future[TimedChunks]] = deque()
    dealt, size = games.start, 1
    try:
        while (pending or dealt < games.stop) and not stop.is_set():
            while dealt < games.stop and len(pending) < crew.chunks_ahead * crew.size:
                # Chunks shrink near the end, so that the workers finish together.
                left = games.stop - dealt
                count = min(size, left, max(1, size // 32, left // (2 * crew.size)))
                pending.append(crew.submit(seed, dealt, count))
                dealt += count
            if wait([pending[0]], _POLL_SECONDS).done:
                chunks, seconds = crew.collect(pending.popleft())
                assert chunks
                count = len(chunks[0].results)
                size = max(1, min(int(count * crew.chunk_seconds / seconds), max(size, 16 * count), LARGEST_CHUNK))
                yield chunks
    finally:
        crew.shutdown()
    # After a stop, keep the finished games up to the first gap: they are exactly a shorter batch.
    while pending and pending[0].done() and not pending[0].cancelled() and (chunks := pending.popleft().result()[0]):
        yield chunks
