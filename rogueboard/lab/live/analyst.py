"""`LiveAnalyst`: the editor's end of the live panel's engine.

The games are played in another process at a low priority, so they never hold the window's GIL or its core.
"""

import pickle
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, cast

from rogueboard.ecs.subprocesses import python_command
from rogueboard.lab.live import messages
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.editing.live import Figures, Suggestions
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.mods import discovery

_POLL_SECONDS = 0.05
_ENDED = "The background games have stopped. They start again after the next edit."


class _Connection:
    """A worker process, with a thread that writes its requests and another that hands on its replies."""

    def __init__(self, receive: Callable[[int, Any], None]) -> None:
        """Start the process, without waiting for it."""
        self.has_ended = False
        self._receive = receive
        self._outbox: SimpleQueue[tuple[int, Callable[[], messages.Request]] | None] = SimpleQueue()
        Thread(target=self._run, name="live-requests", daemon=True).start()

    def send(self, number: int, make_request: Callable[[], messages.Request]) -> None:
        """Queue a request. It is made on the writing thread, since a large level takes a while to pack."""
        self._outbox.put((number, make_request))

    def close(self) -> None:
        """Close the worker's input, at which it exits. It does the same if this process is killed."""
        self._outbox.put(None)

    def _run(self) -> None:
        """Start the worker, and write the requests to it until either end is closed."""
        pipe, priority = subprocess.PIPE, getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        command = python_command("rogueboard.lab.live.worker", "serve")
        with suppress(OSError), subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=priority) as process:
            assert process.stdin
            (reader := Thread(target=self._read, args=[process], name="live-replies", daemon=True)).start()
            with process.stdin:
                while item := self._outbox.get():
                    process.stdin.write(pickle.dumps((item[0], item[1]())))
                    process.stdin.flush()
            reader.join()
        self.has_ended = True

    def _read(self, process: subprocess.Popen[bytes]) -> None:
        """Hand on each reply until the worker ends."""
        assert process.stdout
        with suppress(EOFError, ValueError, pickle.UnpicklingError):
            while True:
                self._receive(*pickle.load(process.stdout))
        self.has_ended = True
        self.close()


class LiveAnalyst:
    """Measures the level that is being edited. `Analyst` in `scenarios/editing/live.py` describes its methods."""

    def __init__(self) -> None:
        """Start the worker, which takes a second to be ready."""
        self._numbers = count(1)
        self._latest: dict[int, Any] = {}  # The last reply to the current study, and to the current `suggest`
        self._calls: dict[int, SimpleQueue[Any]] = {}
        self._study = self._suggest = 0
        self._scenario: BoardScenario | None = None
        self._no_figures, self._ended = Figures(), Figures(status=_ENDED, settled=True)
        self._is_closed = False
        self._connection = _Connection(self._receive)

    def study(self, scenario: BoardScenario | None) -> None:
        """Start to measure this level in place of the last one. With None, stop working."""
        if self._connection.has_ended and not self._is_closed:
            self._connection = _Connection(self._receive)
        is_same = scenario in (None, self._scenario)
        figures, found = (self._latest.get(number) if is_same else None for number in (self._study, self._suggest))
        self._study, self._suggest, self._scenario = (
            next(self._numbers),
            next(self._numbers),
            scenario or self._scenario,
        )
        self._latest = {self._study: figures, self._suggest: found}
        self._connection.send(self._study, partial(_study_request, scenario))
        if scenario and found and not found.done:  # The pause has stopped the search.
            self.suggest(found.direction)

    def figures(self) -> Figures:
        """Return the latest figures. It is a new object only if something has changed."""
        return self._ended if self._connection.has_ended else self._latest.get(self._study) or self._no_figures

    def suggest(self, direction: str) -> None:
        """Start to look for the smallest edits that make the level "easier" or "harder"."""
        self._suggest = next(self._numbers)
        self._latest[self._suggest] = Suggestions(direction)
        self._connection.send(self._suggest, partial(messages.Suggest, direction))

    def suggestions(self) -> Suggestions | None:
        """Return what `suggest` has found for this level. A pause in its study loses nothing."""
        found: Suggestions | None = self._latest.get(self._suggest)
        if found and not found.done and self._connection.has_ended:
            found = self._latest[self._suggest] = Suggestions(found.direction, done=True, note=_ENDED)
        return found

    def example(self, key: str) -> Replay:
        """Return a game of one kind. Raises RogueboardError if there is none."""
        return cast(Replay, self._call(messages.Example(key), Event(), None))

    def generate(
        self,
        source_name: str,
        rating: int,
        path: Path,
        seed: int | None,
        cancelled: Event,
        progress: Callable[[float], None] | None = None,
    ) -> str:
        """Return the text of a new level of that rating, for a file at `path`. Raises RogueboardError."""
        source = ScenarioSource.read(source_name, None, discovery.COMMAND_LINE_MODS)
        mods = discovery.pack_for_worker(source.values, [])
        return str(self._call(messages.Generate(source, mods, rating, path.parent, seed), cancelled, progress))

    def close(self) -> None:
        """Stop working, for good."""
        self._is_closed = True
        self._connection.close()

    def _call(self, request: messages.Request, cancelled: Event, progress: Callable[[float], None] | None) -> Any:
        """Send a request, and wait for its answer. Raises RogueboardError if it fails or is cancelled."""
        number, connection = next(self._numbers), self._connection
        replies = self._calls[number] = SimpleQueue()
        connection.send(number, lambda: request)
        try:
            while not (cancelled.is_set() or connection.has_ended):
                with suppress(Empty):
                    reply = replies.get(timeout=_POLL_SECONDS)
                    if isinstance(reply, messages.Failure):
                        raise RogueboardError(reply.message)
                    if not isinstance(reply, float):
                        return reply
                    if progress:
                        progress(reply)
        finally:
            del self._calls[number]
        connection.send(number, messages.Cancel)
        raise RogueboardError("It was cancelled." if cancelled.is_set() else _ENDED)

    def _receive(self, number: int, reply: Any) -> None:
        """Keep a reply, unless it is about an earlier level."""
        if call := self._calls.get(number):
            call.put(reply)
        elif number in (latest := self._latest):
            latest[number] = reply


def _study_request(scenario: BoardScenario | None) -> messages.Study:
    """Return the request to study a level, with the mods that it needs."""
    if scenario is None:
        return messages.Study(None, {})
    return messages.Study(scenario.source, discovery.pack_for_worker(scenario.resolved, scenario.seats.values()))
