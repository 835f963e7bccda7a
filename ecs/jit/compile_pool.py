"""Runs the compiler in other processes, so that a window in this one keeps drawing."""

import gc
import math
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rogueboard.ecs.jit.codegen import CompileJob, compile_job
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.subprocesses import python_command

_MAX_PROCESSES = 4
_KERNELS_PER_PROCESS = 6  # Each process first spends a second or two on loading numba.


class CompileError(Exception):
    """A kernel does not compile."""


def compile_all(kernels: Sequence[AnyKernel], done: Callable[[AnyKernel, bytes], None]) -> None:
    """Compile the kernels, and hand each to `done` on some thread as it is finished."""
    waiting = deque(kernels)
    count = min(_MAX_PROCESSES, os.cpu_count() or 1, math.ceil(len(kernels) / _KERNELS_PER_PROCESS))
    failures: list[Exception] = []

    def feed(take: Callable[[], AnyKernel]) -> None:
        try:
            with _worker_process() as run_job:
                while kernel := _next_of(take):
                    done(kernel, run_job(CompileJob(kernel.path)))
        except Exception as error:
            failures.append(error)
            waiting.clear()

    # Neighbours share inline functions, so the processes work inwards from the two ends.
    takes = [waiting.pop if index % 2 else waiting.popleft for index in range(count)]
    feeders = [threading.Thread(target=feed, args=[take], daemon=True) for take in takes]  # Quitting need not wait.
    try:
        for feeder in feeders:
            feeder.start()
        for feeder in feeders:
            feeder.join()
    finally:
        waiting.clear()
    if failures:
        raise failures[0]


def compile_in_subprocess(job: CompileJob) -> bytes:
    """Return the job's machine code, compiled in a new process. Raises CompileError."""
    # The worker may outlive this process, so it must not inherit a standard error that somebody waits on.
    with _worker_process(subprocess.DEVNULL) as run_job:
        return run_job(job)


def _next_of(take: Callable[[], AnyKernel]) -> AnyKernel | None:
    """Return the next kernel from a queue that threads share, or None if it is empty."""
    try:
        return take()
    except IndexError:
        return None


@contextmanager
def _worker_process(errors: int | None = None) -> Iterator[Callable[[CompileJob], bytes]]:
    """Start a process that runs `serve`, and yield a function that has it compile one job."""

    def run_job(job: CompileJob) -> bytes:
        assert process.stdin and process.stdout
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        try:
            reply: bytes | str = pickle.load(process.stdout)
        except EOFError:
            reply = f"the compiling process ended with status {process.wait()}"
        if isinstance(reply, str):
            raise CompileError(f"{'.'.join(job.kernel)} does not compile:\n{reply}")
        return reply

    command = python_command(__name__, "serve")
    pipe, environment = subprocess.PIPE, os.environ | {"NUMBA_DISABLE_JIT": "0"}
    # A group of its own keeps the terminal's Ctrl-C from it. In a session of its own, Linux would ignore its niceness.
    group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=errors, env=environment, process_group=0, creationflags=group
    ) as process:
        yield run_job


def serve() -> None:
    """Read jobs from standard input, and reply to each with its machine code or the text of its failure."""
    gc.set_threshold(500_000)  # numba makes millions of objects, and frequent collections would slow it.
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        reply: bytes | str
        try:
            reply = compile_job(pickle.load(sys.stdin.buffer))
        except Exception as error:
            reply = "".join(traceback.format_exception_only(error))
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:  # Windows reports a closed pipe as an invalid argument.
            os._exit(0)  # The game was closed while it compiled.
    gc.freeze()  # The parent waits for this process, which would otherwise take numba apart before it ends.
