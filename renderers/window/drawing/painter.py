"""`Painter`: makes the pictures that a frame lacks, without letting the frame run long."""

import math
import time
from collections.abc import Callable, Hashable
from concurrent import futures
from typing import Any, TypeVar

from rogueboard.renderers import svg_cache
from rogueboard.renderers.svg_worker import SvgWorker

T = TypeVar("T")

# How far into a frame, in seconds, a sprite or a line of text may still be begun, and a large picture waited for
SPRITE_SECONDS, TEXT_SECONDS, WAIT_SECONDS = 0.016, 0.03, 0.04
_LEAST_SECONDS = 0.006  # Of the processor, for sprites and again for text, so that slow frames still fill in quickly
_THREADS = 2  # So that a backdrop does not hold up every other large picture


class Painter:
    """Makes small pictures while the frame has time, and large ones on other threads.

    A picture that is not ready is None, and must be asked for again in the next frame. Until `start` is called, every
    picture is made at once.
    """

    def __init__(self) -> None:
        self._pool: futures.ThreadPoolExecutor | None = None
        self._workers: list[SvgWorker] = []
        self._pending: dict[Hashable, futures.Future[Any]] = {}
        self._wanted: set[Hashable] = set()  # The large pictures that this frame lacks
        self._is_out_of_time = False
        self._spent: dict[float, float] = {}  # The processor's seconds on this frame's small pictures, by their limit
        self._has_ordered = False  # Whether this frame has begun a large picture
        self._frame_start = math.inf

    def start(self) -> None:
        """Begin to limit the time that frames spend on pictures."""
        self._pool = futures.ThreadPoolExecutor(_THREADS, "painter", initializer=self._add_worker)

    def stop(self) -> None:
        """Drop the unfinished pictures, and end the threads and their processes."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool, self._pending, self._wanted = None, {}, set()
        for worker in self._workers:
            worker.close()

    def _add_worker(self) -> None:
        """Give the calling thread a process to draw its SVG."""
        self._workers.append(worker := SvgWorker())
        svg_cache.png_drawer.set(worker.draw_png)

    def start_clock(self, late: float = 0.0) -> None:
        """Note that the work of a frame begins now, which is `late` seconds after it was due."""
        self._frame_start, self._spent, self._has_ordered = time.perf_counter() - late, {}, False

    def begin(self) -> None:
        """Start drawing a frame, and drop the large pictures that the last one no longer asked for."""
        for key in self._pending.keys() - self._wanted:
            self._pending.pop(key).cancel()
        self._wanted, self._is_out_of_time = set(), False

    @property
    def is_complete(self) -> bool:
        """Whether the frame has had every picture that it asked for so far."""
        return not (self._is_out_of_time or self._wanted)

    @property
    def can_go_on(self) -> bool:
        """Whether a frame that was drawn now would have more of its pictures than the last."""
        return self._is_out_of_time or any(self._pending[key].done() for key in self._wanted)

    def has_taken(self, seconds: float) -> bool:
        """Return whether the frame's time is limited, and more than so many seconds of it have gone."""
        return self._pool is not None and time.perf_counter() > self._frame_start + seconds

    def postpone(self) -> bool:
        """Leave a picture to a later frame, and return True. Before `start`, return False instead."""
        self._is_out_of_time |= self._pool is not None
        return self._pool is not None

    def small(self, make: Callable[[], T], limit: float = SPRITE_SECONDS) -> T | None:
        """Return a new picture, or None if the frame is older than `limit` and has had its least share of them."""
        spent = self._spent.get(limit, 0.0)
        if spent > _LEAST_SECONDS and self.has_taken(limit):
            self._is_out_of_time = True
            return None
        start, picture = time.thread_time(), make()
        self._spent[limit] = spent + time.thread_time() - start
        return picture

    def large(self, key: Hashable, make: Callable[[], T]) -> T | None:
        """Return a picture once another thread has made it, or else None. `make` must read nothing that may change."""
        if not self._pool:
            return make()
        if key not in self._pending:
            self._pending[key], self._has_ordered = self._pool.submit(make), True
        if not self._pending[key].done():
            self._wanted.add(key)
            return None
        self._wanted.discard(key)
        picture: T = self._pending.pop(key).result()
        return picture

    def wait(self) -> bool:
        """Wait for the frame's large pictures while it has time, and return whether it should be drawn again."""
        seconds = self._frame_start + WAIT_SECONDS - time.perf_counter()
        if not (self._wanted and self._has_ordered and seconds > 0):
            return False
        return not futures.wait([self._pending[key] for key in self._wanted], seconds).not_done
