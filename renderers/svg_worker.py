"""Draws SVG in a process of its own. resvg holds the GIL, so on a thread a large drawing would still stop a window."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

import resvg_py

from rogueboard.ecs.subprocesses import python_command

_NICENESS = 6  # On two cores, the window's own frames must come before its pictures.


def draw_png(svg: str, options: dict[str, Any]) -> bytes:
    """Return the drawing as a PNG file, drawn in this process with resvg's options. Raises ValueError."""
    return bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, **options))


class SvgWorker:
    """A process that draws for one thread. It starts when it is first needed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def draw_png(self, svg: str, options: dict[str, Any]) -> bytes:
        """Return the drawing as a PNG file. Raises ValueError."""
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((svg, options), process.stdin)
            process.stdin.flush()
            reply: bytes | str = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            reply = "the process that draws it has ended"
        if isinstance(reply, str):
            raise ValueError(reply)
        return reply

    def close(self) -> None:
        """End the process, even in the middle of a drawing."""
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    """Start a process that runs `serve`."""
    command = python_command(__name__, "serve")
    # A process group of its own keeps the terminal's Ctrl-C from it. In a new session, Linux would ignore its priority.
    pipe, names = subprocess.PIPE, ("CREATE_NEW_PROCESS_GROUP", "BELOW_NORMAL_PRIORITY_CLASS")
    flags = sum(getattr(subprocess, name, 0) for name in names)
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, process_group=0, creationflags=flags
    )


def serve() -> None:
    """Reply to each drawing on standard input with its PNG file, or the text of its failure, until the input ends."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            reply: bytes | str
            try:
                reply = draw_png(*pickle.load(sys.stdin.buffer))
            except ValueError as error:
                reply = str(error)
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # Nobody reads what is left in the buffer.
