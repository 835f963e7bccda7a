"""Runs slow work on other threads, so that it does not delay a frame."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from rogueboard.scenarios.errors import RogueboardError

T = TypeVar("T")
ErrorCallback = Callable[[RogueboardError], object]


class Jobs:
    """Runs jobs on other threads, and their callbacks on the window's. A job must not touch esper or OpenGL."""

    def __init__(self, on_error: ErrorCallback) -> None:
        self._on_error = on_error
        self._callbacks: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._writer = ThreadPoolExecutor(1, "writer")

    def start(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = lambda _: None,
        refused: ErrorCallback | None = None,
        waits: bool = False,
    ) -> None:
        """Run `work` on a new thread, and pass its result to `then`, or its RogueboardError to `refused`.

        With `waits`, it starts after the jobs that are queued now. It is abandoned if the window closes.
        """
        thread = threading.Thread(target=self._run, args=(work, then, refused), daemon=True)
        if waits:
            self._writer.submit(thread.start)
        else:
            thread.start()

    def queue(
        self, work: Callable[[], T], then: Callable[[T], object] = lambda _: None, refused: ErrorCallback | None = None
    ) -> None:
        """Queue a job that writes files. Queued jobs run in order, and all finish before the program ends."""
        self._writer.submit(self._run, work, then, refused)

    def call_next_frame(self, callback: Callable[[], object]) -> None:
        """Run a callback with those of the jobs that finish next."""
        self._callbacks.put(callback)

    def collect(self) -> bool:
        """Run the callbacks of finished jobs, and return whether there were any."""
        finished = self._callbacks.qsize()
        for _ in range(finished):
            self._callbacks.get()()
        return finished > 0

    def finish(self) -> None:
        """Wait for the queued jobs. The window is closing, so their errors are printed in the terminal."""
        self._on_error = partial(print, file=sys.stderr)
        self._writer.shutdown()

    def _run(self, work: Callable[[], T], then: Callable[[T], object], refused: ErrorCallback | None) -> None:
        """Do a job, and queue its callback. An unexpected exception is raised again on the window's thread."""
        try:
            self._callbacks.put(partial(then, work()))
        except RogueboardError as error:
            if refused:
                self._callbacks.put(partial(refused, error))
            else:
                self._on_error(error)
        except Exception as error:
            self._callbacks.put(partial(_raise, error))


def _raise(error: Exception) -> None:
    raise error
