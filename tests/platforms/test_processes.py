"""Shells, clocks and compile helpers. `.ci/windows` runs these on Windows too."""

import errno
import io
import os
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import rogueboard
from rogueboard.ecs.jit import compile_pool
from rogueboard.ecs.jit.codegen import CompileJob
from rogueboard.ecs.subprocesses import python_command
from rogueboard.scenarios.text import shell

NO_SUCH_KERNEL = CompileJob(("rogueboard.ecs.scheduler", "absent"))


@pytest.mark.parametrize(
    ("argument", "typed"),
    [
        (r"C:\Users\Zoë\level-1.toml", r"C:\Users\Zoë\level-1.toml"),
        (r"C:\My Games\it's mine.json", '"C:\\My Games\\it\'s mine.json"'),
        ("R&D(1),2.toml", '"R&D(1),2.toml"'),
        ("my results\\", '"my results\\\\"'),
        ("it's $5.toml", "'it''s $5.toml'"),
        ("", '""'),
    ],
)
def test_an_argument_is_quoted_for_powershell(monkeypatch, argument, typed):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.delenv("PROMPT", raising=False)
    assert shell.quote(argument) == typed


@pytest.mark.slow
def test_quoted_arguments_come_through_this_machines_shell_whole(monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")  # As in cmd, which is the shell that Python starts on Windows
    arguments = [r"C:\Users\me\a.toml", "my level.toml", "it's $5", "R&D (1)", "my results\\", 'title="Gate"']
    command = [sys.executable, "-c", "import sys; print(sys.argv[1:])", *arguments]
    printed = subprocess.check_output(" ".join(map(shell.quote, command)), shell=True, text=True, timeout=60)
    assert printed.strip() == repr(arguments)


def test_nothing_is_timed_by_the_clock_that_is_coarse_on_windows():
    layers = rogueboard, rogueboard.ecs, rogueboard.renderers, rogueboard.scenarios, rogueboard.systems
    sources = [path for layer in layers for path in Path(layer.__file__).parent.rglob("*.py")]
    assert sources and [path for path in sources if b"time.monotonic" in path.read_bytes()] == []


def test_a_helper_is_started_where_ctrl_c_does_not_reach_it(monkeypatch):
    def start(command, **options):
        assert options["process_group"] == 0 and options["creationflags"] == 0x200
        raise InterruptedError

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start)
    with pytest.raises(InterruptedError):
        compile_pool.compile_in_subprocess(NO_SUCH_KERNEL)


def test_a_helper_starts_although_a_script_has_put_a_path_object_on_the_import_path(monkeypatch, tmp_path):
    (tmp_path / "greeter.py").write_text("def greet(): print('hello')", "utf-8")
    monkeypatch.setattr(sys, "path", [Path("ignored"), str(tmp_path), *sys.path])
    assert subprocess.check_output(python_command("greeter", "greet", 1), text=True, timeout=60) == "hello\n"


def test_a_helper_takes_windowss_error_for_a_closed_pipe_as_the_end(monkeypatch):
    def write(content):
        raise OSError(errno.EINVAL, "Invalid argument")

    orders = SimpleNamespace(buffer=io.BufferedReader(io.BytesIO(pickle.dumps(NO_SUCH_KERNEL))))
    answers = SimpleNamespace(buffer=SimpleNamespace(write=write))
    monkeypatch.setattr(compile_pool, "sys", SimpleNamespace(stdin=orders, stdout=answers, stderr=None))
    monkeypatch.setattr(os, "_exit", sys.exit)
    with pytest.raises(SystemExit, match="0"):
        compile_pool.serve()


@pytest.mark.slow
def test_a_helper_whose_game_has_closed_ends_without_a_word():
    command, pipe = (
        [sys.executable, "-c", "from rogueboard.ecs.jit.compile_pool import serve; serve()"],
        subprocess.PIPE,
    )
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as helper:
        helper.stdout.close()
        helper.stdin.write(pickle.dumps(NO_SUCH_KERNEL))
        helper.stdin.close()
        assert (helper.stderr.read(), helper.wait(60)) == (b"", 0)
