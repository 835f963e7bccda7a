"""Compiles specialized programs in a process of low priority, which may outlive the one that asked for them.

A request is a file in the cache's folder. One process at a time works through them, however many ask.
"""

import pickle
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import filelock

from rogueboard.ecs import atomic_file
from rogueboard.ecs.jit import cache
from rogueboard.ecs.jit.codegen import CompileJob
from rogueboard.ecs.jit.compile_pool import compile_in_subprocess
from rogueboard.ecs.subprocesses import python_command

MAX_REQUESTS = 12  # About what a campaign asks for. Beyond it, the oldest are dropped.
WORKER_SECONDS = 120  # After this long a worker begins no other program, so none lives on for long.
_NICENESS = 10  # About a tenth of a core when all are busy, so that a long batch still gets its program

_worker: subprocess.Popen[bytes] | None = None


def request(job: CompileJob) -> None:
    """Queue the job, and make sure that a worker is running. Raises OSError if the cache cannot be written."""
    atomic_file.write_checksummed(_request_path(job), pickle.dumps(job))
    for dropped in _requests()[MAX_REQUESTS:]:
        dropped.unlink(missing_ok=True)
    start_worker()


def is_requested(job: CompileJob) -> bool:
    """Return whether the job is queued or being compiled."""
    return _request_path(job).exists()


def start_worker() -> None:
    """Start a worker, unless one is running.

    Raises OSError, also if this process's last worker failed or was killed, so that it is not started over and over.
    """
    global _worker
    if (_worker and _worker.poll() is None) or _is_worker_running():
        return
    if _worker and _worker.returncode:
        raise ChildProcessError(f"the background compiler ended with status {_worker.returncode}")
    quiet, flags = subprocess.DEVNULL, ("BELOW_NORMAL_PRIORITY_CLASS", "CREATE_NEW_PROCESS_GROUP")
    # A group of its own keeps Ctrl-C from it. In a session of its own, Linux would ignore its niceness.
    _worker = subprocess.Popen(
        python_command(__name__, "work", _NICENESS),
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        process_group=0,
        creationflags=sum(getattr(subprocess, flag, 0) for flag in flags),
    )
    threading.Thread(target=_worker.wait, daemon=True).start()  # Or it would be left as a zombie.


def wait_until_idle() -> None:
    """Wait until every request has been compiled, as a benchmark must before it times a warm cache."""
    while _requests():
        start_worker()
        time.sleep(0.1)


def work() -> None:
    """Compile the requests, the newest first, unless another worker is at it. This is a worker's entry point."""
    deadline = time.perf_counter() + WORKER_SECONDS
    # It looks again without the lock, since whoever made a request while it held that has started no worker.
    while _requests() and time.perf_counter() < deadline:
        try:
            with _lock():
                while (waiting := _requests()) and time.perf_counter() < deadline:
                    _compile(waiting[0])
        except filelock.Timeout:
            return


def _compile(path: Path) -> None:
    """Compile one request into the cache, and delete it. If that fails, whoever asked keeps the code that it has."""
    with suppress(Exception):  # Another version may have written it, and unpickling can raise anything.
        if stored := atomic_file.read_checksummed(path):
            compile_in_subprocess(pickle.loads(stored))
    path.unlink(missing_ok=True)


def _folder() -> Path:
    return cache.folder() / "requests"


def _request_path(job: CompileJob) -> Path:
    return _folder() / f"{job.key}.request"


def _requests() -> list[Path]:
    """Return the files of the waiting requests, the newest first."""
    found = []
    for path in _folder().glob("*.request"):
        with suppress(OSError):  # The worker may have finished it.
            found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def _lock() -> filelock.BaseFileLock:
    return filelock.FileLock(_folder() / "worker.lock", timeout=0)


def _is_worker_running() -> bool:
    try:
        with _lock():
            return False
    except filelock.Timeout:
        return True
