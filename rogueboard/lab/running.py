"""What `simulate` and `compare` share: checked sizes, progress, and a Ctrl-C that loses nothing."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from rogueboard.ecs.linker import Progress
from rogueboard.scenarios.batch import Chunk, Lineup, play_batch
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.selfplay import play_games

USUAL_GAMES, USUAL_SEARCHED_GAMES = 10_000, 200
MAX_GAMES = 10**12
MAX_WORKERS = 256

Report = Callable[[str, int, int], None]  # Told the stage ("compiling" or "playing"), how much is done, and of how much


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a batch. `result` covers the games that had finished, and any files have been written."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


def checked_size(lineups: Sequence[Lineup], games: int | None, workers: int | None) -> tuple[int, int]:
    """The numbers of games and of workers."""
    if games is None:
        games = (
            USUAL_SEARCHED_GAMES
            if any(lineup.scenario.is_slow(lineup.bots.values()) for lineup in lineups)
            else USUAL_GAMES
        )
    if workers is None:
        workers = min(MAX_WORKERS, os.cpu_count() or 1)
    for name, value, most in (("games", games, MAX_GAMES), ("workers", workers, MAX_WORKERS)):
        if not hasattr(value, "__index__") or not 1 <= value <= most:
            raise ScenarioError(f"{name}: expected a whole number from 1 to {most:,}, not {value!r}")
    return int(games), int(min(workers, games))


def compiling(report: Report | None) -> Progress | None:
    return report and (lambda done, total: report("compiling", done, total))


def run(
    lineups: Sequence[Lineup],
    seed: int,
    games: int,
    workers: int,
    take: Callable[[list[Chunk]], None],
    report: Report | None,
) -> float:
    """Hand each set of chunks to `take`, and answer with the seconds spent. Ctrl-C makes it return early."""
    for lineup in lineups:
        lineup.compile(compiling(report), play_games)
    start = time.perf_counter()
    with _deferred_interrupt() as stop, closing(play_batch(lineups, seed, games, workers, stop)) as batch:
        if report:
            report("playing", 0, games)
        for chunks in batch:
            take(chunks)
            if report:
                report("playing", chunks[0].first + len(chunks[0].results), games)
    return time.perf_counter() - start


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Turn Ctrl-C into a flag, so that it cannot fall between two tallies of one chunk."""
    stop = threading.Event()
    ours = threading.current_thread() is threading.main_thread()
    previous = signal.signal(signal.SIGINT, lambda *_: stop.set()) if ours else None
    try:
        yield stop
    finally:
        if ours:
            signal.signal(signal.SIGINT, previous)
