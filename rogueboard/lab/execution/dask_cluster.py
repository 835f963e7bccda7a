"""Plays a study's games on Dask's workers. A chunk that a lost worker held is simply played again by another."""

import json
import logging
import pickle
import platform
import re
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any

from rogueboard.lab.execution.source_hash import source_version
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch.runner import TimedChunks, play_chunks
from rogueboard.scenarios.errors import ClusterError

SCHEDULER_SECONDS, WORKER_SECONDS = 5, 10  # To wait for an answer, and then for a first worker

_worker_cache = threading.local()


class DaskCluster:
    """A connection to a Dask scheduler whose workers all have this version of Rogueboard. Raises ClusterError."""

    def __init__(self, address: str) -> None:
        """Connect to the Dask scheduler. Raises ClusterError if Dask is missing or the cluster cannot be used."""
        try:
            import distributed
        except ImportError:
            raise ClusterError('--cluster needs Dask; in a clone: pip install ".[cluster]"') from None
        # Dask would take a lone number for a host.
        if not (isinstance(address, str) and re.fullmatch(r"\S+:\d{1,5}", address.strip())):
            raise ClusterError(f"--cluster: expected a scheduler's address, like tcp://127.0.0.1:8786, not {address!r}")
        try:
            self.client: Any = distributed.Client(address.strip(), timeout=SCHEDULER_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ClusterError(f"--cluster: no scheduler answers at {address}: {error}") from None
        try:
            self._check_workers(address)
        except BaseException:
            self.close()
            raise

    def executor(self, jobs: Sequence[BatchJob]) -> "DaskExecutor":
        """Return an executor that plays these jobs on the cluster."""
        return DaskExecutor(self.client, jobs)

    def close(self) -> None:
        """Close the Dask client, with its logging silenced."""
        from distributed.utils import silence_logging_cmgr

        with silence_logging_cmgr(logging.CRITICAL):  # If the scheduler has gone, Dask logs a page of tracebacks.
            self.client.close()

    def _check_workers(self, address: str) -> None:
        """Raise ClusterError unless there is a worker, and every worker has our version."""
        try:
            self.client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise ClusterError(f"{address} has no workers; start some with: dask worker {address}") from None
        # A string of code, unlike a function of ours, reaches a worker that has no Rogueboard or a very different one.
        expression = "__import__('importlib').import_module('rogueboard.lab.execution.source_hash').source_version()"
        for worker, theirs in self.client.run(eval, expression, on_error="return").items():
            _check_source_version(
                worker, theirs if isinstance(theirs, str) else "no Rogueboard that can join", source_version()
            )


class DaskExecutor:
    """An executor that plays a list of jobs on a cluster's workers."""

    chunk_seconds, chunks_ahead = 1.0, 3

    def __init__(self, client: Any, jobs: Sequence[BatchJob]) -> None:
        described = json.dumps([job.describe() for job in jobs])
        self._work = source_version(), python_version(), type(jobs[0]), described, _pickled(jobs[0].python_bot)
        # No `retries`: they repeat a task that raised. The scheduler reruns a lost worker's tasks by itself.
        self._client, self._executor = client, client.get_executor(pure=False)
        with self._reporting_losses():
            self.size = max(1, sum(client.nthreads().values()))

    def submit(self, seed: int, first: int, count: int) -> Future[TimedChunks]:
        """Send `count` games, numbered from `first`, to a worker, and return their future."""
        with self._reporting_losses():
            future: Future[TimedChunks] = self._executor.submit(_play_on_worker, *self._work, seed, first, count)
        return future

    def collect(self, future: Future[TimedChunks]) -> TimedChunks:
        """Wait for a future, and return its chunks."""
        with self._reporting_losses():
            return future.result()

    def check_workers(self) -> None:
        """Raise ClusterError if the scheduler has gone. Dask never settles a future that was submitted as it went."""
        with self._reporting_losses():
            if self._client.status != "running":
                raise ConnectionError(self._client.status)

    def shutdown(self) -> None:
        """Shut the executor down without waiting, if the client is still running."""
        if self._client.status == "running":
            with suppress(OSError):
                self._executor.shutdown(wait=False)

    @contextmanager
    def _reporting_losses(self) -> Iterator[None]:
        """Turn the loss of the scheduler, or of worker after worker, into a ClusterError."""
        from distributed import KilledWorker

        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | KilledWorker):
                raise
            cause = "workers keep dying" if isinstance(error, KilledWorker) else "scheduler has gone"
            raise ClusterError(f"--cluster: the {cause}; with --out, --resume goes on from here") from None


def python_version() -> str:
    """Return the implementation and the minor version, which together decide the bytecode."""
    major, minor, _ = platform.python_version_tuple()
    return f"{platform.python_implementation()} {major}.{minor}"


def _pickled(bot: object) -> bytes | None:
    """Pickle a Python bot here, so that neither the scheduler nor a worker loads its bytecode unchecked."""
    from distributed.protocol.pickle import dumps
    from distributed.utils import silence_logging_cmgr

    try:
        with silence_logging_cmgr(logging.CRITICAL):
            return None if bot is None else dumps(bot)  # type: ignore[no-untyped-call]
    except (TypeError, pickle.PicklingError) as error:
        raise ClusterError(f"--cluster: the bot cannot be sent to the workers: {error}") from None


def _play_on_worker(
    wanted: str, python: str, kind: type[BatchJob], work: str, bot: bytes | None, seed: int, first: int, count: int
) -> TimedChunks:
    """Play a range of games on a worker. Each of its threads keeps the worlds of its last work."""
    _check_source_version("a worker that has just joined", source_version(), wanted)
    if bot and python != python_version():
        problem = f"a worker runs {python_version()}, and this is {python}"
        raise ClusterError(f"--cluster: {problem}; a Python bot is sent as bytecode, so use the same on every machine")
    if getattr(_worker_cache, "work", None) != (work, None) or bot:
        python_bot = pickle.loads(bot) if bot else None
        _worker_cache.jobs = [kind.from_description(facts, python_bot) for facts in json.loads(work)]
        _worker_cache.worlds, _worker_cache.work = [job.world() for job in _worker_cache.jobs], (work, bot)
    return play_chunks(_worker_cache.jobs, _worker_cache.worlds, seed, first, count)


def _check_source_version(worker: str, theirs: str, ours: str) -> None:
    """Raise ClusterError if a worker's version differs from ours."""
    if theirs != ours:
        raise ClusterError(f"{worker} has {theirs}, and this is version {ours}; install the same on every machine")
