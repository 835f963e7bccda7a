"""Plays a study's games on Dask's workers. A chunk that a lost worker held is simply played again by another."""

import json
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from rogueboard.lab.edition import edition
from rogueboard.scenarios.batch import Played, play_chunks
from rogueboard.scenarios.errors import ClusterError
from rogueboard.scenarios.lineup import Lineup

PATIENCE = 15  # Seconds, for the scheduler to answer and for it to have a worker

_RETRIES = 3
_held = threading.local()


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise ClusterError("--cluster needs Dask: pip install 'rogueboard[cluster]'") from None
        if not address.strip():  # Dask would start a cluster of its own.
            raise ClusterError("--cluster: expected a scheduler's address, like tcp://127.0.0.1:8786")
        try:
            self.client: Any = distributed.Client(address.strip(), timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ClusterError(f"--cluster: no scheduler answers at {address}: {error}") from None
        try:
            self._check_workers(address)
        except BaseException:
            self.close()
            raise

    def crew(self, lineups: Sequence[Lineup]) -> "Workers":
        return Workers(self.client, lineups)

    def close(self) -> None:
        self.client.close()

    def _check_workers(self, address: str) -> None:
        try:
            self.client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise ClusterError(f"{address} has no workers; start some with: dask worker {address}") from None
        # A string of code, unlike a function of ours, reaches a worker that has no Rogueboard or a very different one.
        question = "__import__('importlib').import_module('rogueboard.lab.edition').edition()"
        for worker, theirs in self.client.run(eval, question, on_error="return").items():
            _check_edition(worker, theirs if isinstance(theirs, str) else "no Rogueboard that can join", edition())


class Workers:
    chunk_seconds, chunks_ahead = 1.0, 3

    def __init__(self, client: Any, lineups: Sequence[Lineup]) -> None:
        self.size = max(1, sum(client.nthreads().values()))
        self._executor = client.get_executor(pure=False, retries=_RETRIES)
        self._work = edition(), json.dumps([lineup.describe() for lineup in lineups]), lineups[0].guest

    def submit(self, seed: int, first: int, count: int) -> Future[Played]:
        future: Future[Played] = self._executor.submit(_play_there, *self._work, seed, first, count)
        return future

    def dismiss(self) -> None:
        self._executor.shutdown(wait=False)


def _play_there(wanted: str, work: str, guest: Callable[..., Any] | None, seed: int, first: int, count: int) -> Played:
    """Each of a worker's threads keeps the worlds of its last work."""
    _check_edition("a worker that has just joined", edition(), wanted)
    if getattr(_held, "work", None) != work or guest:
        _held.lineups = [Lineup.described(facts, guest) for facts in json.loads(work)]
        _held.worlds, _held.work = [lineup.world() for lineup in _held.lineups], work
    return play_chunks(_held.lineups, _held.worlds, seed, first, count)


def _check_edition(worker: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise ClusterError(f"{worker} has {theirs}, and this is version {ours}; install the same on every machine")
