"""Does some work in a child process, under limits that the system enforces."""

import os
import signal
import traceback
import warnings

import psutil
import pytest

resource = pytest.importorskip("resource")

KILLED = "killed"


def run_with_limits(work, memory=None, disk=None, dies=False):
    """Answers with what the work returned or raised, as text.

    It may take so many more bytes of `memory`, and 5 s of a processor. A write past `disk` bytes of a file fails as on
    a full disk, or if the child `dies`, kills it on the spot.
    """
    ours, theirs = os.pipe()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Of other tests' idle threads
        child = os.fork()
    if not child:
        try:
            os.write(theirs, _within_limits(work, memory, disk, dies).encode())
        finally:
            os._exit(0)
    os.close(theirs)
    with os.fdopen(ours) as pipe:
        answer = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGXFSZ), f"the child ended with status {status}"
    return KILLED if status else answer


def _within_limits(work, memory, disk, dies):
    room = memory and psutil.Process().memory_info().vms + memory
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: 5, resource.RLIMIT_AS: room, resource.RLIMIT_FSIZE: disk}
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if dies else signal.SIG_IGN)
    signal.alarm(300)
    for kind, most in limits.items():
        if most is not None:
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
    try:
        return str(work())
    except Exception as error:
        return "".join(traceback.format_exception_only(error))
