"""Work that must not hold up a frame."""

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
    """Runs jobs on other threads, and their sequels on the window's. A job must not touch esper or OpenGL."""

    def __init__(self, complain: ErrorCallback) -> None:
        self._complain = complain
        self._sequels: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._scribe = ThreadPoolExecutor(1, "scribe")

    def start(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = lambda _: None,
        refused: ErrorCallback | None = None,
        waits: bool = False,
    ) -> None:
        """Begin at once, or if it `waits`, after what is queued now. It is abandoned if the window closes."""
        thread = threading.Thread(target=self._run, args=(work, then, refused), daemon=True)
        if waits:
            self._scribe.submit(thread.start)
        else:
            thread.start()

    def queue(self, work: Callable[[], T], then: Callable[[T], object] = lambda _: None) -> None:
        """For writing files: these jobs run in order, and all are finished before the program ends."""
        self._scribe.submit(self._run, work, then, None)

    def collect(self) -> bool:
        """Run the sequels of finished jobs, and say whether there were any."""
        finished = self._sequels.qsize()
        for _ in range(finished):
            self._sequels.get()()
        return finished > 0

    def finish(self) -> None:
        """Wait for the queue. The window is closing, so a failure to write goes to the terminal."""
        self._complain = partial(print, file=sys.stderr)
        self._scribe.shutdown()

    def _run(self, work: Callable[[], T], then: Callable[[T], object], refused: ErrorCallback | None) -> None:
        try:
            self._sequels.put(partial(then, work()))
        except RogueboardError as error:
            if refused:
                self._sequels.put(partial(refused, error))
            else:
                self._complain(error)
        except Exception as error:
            self._sequels.put(partial(_raise, error))


def _raise(error: Exception) -> None:
    raise error
