"""Stand-ins for a player at a terminal."""

import io
import json
import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout
from unittest import mock

import pytest

from rogueboard.cli.play import play

needs_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")


def read_memory(home):
    return json.loads((home / "entity.json").read_text())


def play_piped(scenario, lines, settings=None, seed=1, resume=False):
    """What `play` prints when these lines are piped in."""
    changes = [f"{key}={value}" for key, value in (settings or {}).items()]
    with mock.patch("sys.stdin", io.StringIO(lines)), redirect_stdout(io.StringIO()) as printed:
        play(scenario, "terminal", resume=resume, seed=seed, settings=changes)
    return printed.getvalue()


class Terminal:
    def __init__(self, handle):
        self.handle, self.unread = handle, b""

    def type(self, keys):
        os.write(self.handle, keys.encode())

    def expect(self, words):
        deadline = time.monotonic() + 90
        while words.encode() not in self.unread:
            assert time.monotonic() < deadline, self.unread[-3000:].decode(errors="replace")
            self.read()
        self.unread = self.unread.partition(words.encode())[2]

    def read(self):
        if select.select([self.handle], [], [], 0.05)[0]:
            self.unread += os.read(self.handle, 65536)


@contextmanager
def on_a_terminal(*arguments):
    """Runs `rogueboard`, which must then end by itself and leave the terminal as it found it."""
    import termios

    ours, theirs = os.openpty()
    before, terminal = termios.tcgetattr(theirs), Terminal(ours)
    variables = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "rogueboard", *map(str, arguments), "--renderer", "terminal"]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=variables)
    try:
        yield terminal
        deadline = time.monotonic() + 60
        while process.poll() is None and time.monotonic() < deadline:
            terminal.read()
        assert process.returncode == 0
        assert termios.tcgetattr(theirs) == before
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
