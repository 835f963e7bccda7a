import gc
import io
import os
import pkgutil
import signal
import subprocess
import sys
from importlib import import_module
from itertools import count
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard import cli
from rogueboard.ecs.jit import linker
from rogueboard.ecs.kernels import Kernel
from rogueboard.renderers import window
from rogueboard.scenarios.arena import odds
from rogueboard.scenarios.mods import discovery

_homes = count()


def pytest_configure(config):
    os.environ.setdefault("ROGUEBOARD_CACHE", str(config.rootpath / ".pytest_cache" / "compiled"))
    os.environ.setdefault("ROGUEBOARD_TAILOR", "inf")  # No test runs for long enough to win the time back.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell makes its background jobs ignore Ctrl-C.
    gc.set_threshold(50_000)  # The tests make millions of objects, and few cycles.


def every_kernel():
    for found in pkgutil.walk_packages(rb.systems.__path__, "rogueboard.systems."):
        yield from (value for value in vars(import_module(found.name)).values() if isinstance(value, Kernel))


def pytest_xdist_setupnodes():
    """Or else each test process would compile the same rules."""
    linker.link(every_kernel())


def pytest_collection_finish():
    linker.use_subprocesses = False  # Each would load numba again, for a test's one or two kernels.
    gc.freeze()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test touches the player's own saves. The folder is not there yet."""
    monkeypatch.setenv("ROGUEBOARD_HOME", str(folder := homes / str(next(_homes))))
    return folder


def no_window():
    raise window.NoDisplay("there is no display")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `rogueboard` in this process, which spares the start-up, on a terminal 80 columns wide."""

    def run(*arguments, typed="", status=0):
        capsys.readouterr()
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.chdir(tmp_path)
            patch.setenv("COLUMNS", "80")
            patch.setattr(window, "open_window", no_window)  # pyglet keeps the display of an earlier window test.
            patch.setattr(sys, "argv", ["rogueboard", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
            patch.setattr(discovery, "COMMAND_LINE_MODS", [])
            cli.main()
        done = subprocess.CompletedProcess(arguments, ended.value.code, *capsys.readouterr())
        assert done.returncode == status, done.stderr
        return done

    handlers = {number: signal.getsignal(number) for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")}
    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def program(tmp_path):
    """Runs `rogueboard` in a process of its own, with no display."""

    def run(*arguments, typed="", status=0, **environment):
        variables = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | environment
        done = subprocess.run(
            [sys.executable, "-m", "rogueboard", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=variables | {"PYTHONIOENCODING": "utf-8"},
            timeout=300,
            check=False,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def rough_odds(monkeypatch):
    """For a test that changes how a board's duels go, but never reads their odds. Measuring those takes seconds."""
    monkeypatch.setattr(odds, "DUELS", 1)


@pytest.fixture
def specialize_for(monkeypatch):
    """For a test of very many fights. Those shaped like the scenario's run on its program, and no other is compiled."""

    def use(scenario):
        monkeypatch.setenv("ROGUEBOARD_TAILOR", "0")
        rb.simulate(scenario, 1, 1, workers=1)
        monkeypatch.setenv("ROGUEBOARD_TAILOR", "1e9")

    return use


@pytest.fixture
def public_data():
    """Other people's test files, which are kept beside the project and never in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public perft, PGN and tactics files are not in ../shared/data")
    return folder


@pytest.fixture
def midgame():
    """Level 9 after five moves: walls, large enemies, a wave that has come, and warnings in the air."""
    game = rb.load("enemies/level-9", seed=3)
    for _ in range(5):
        game.play(game.suggest())
    assert game.highlighted()
    return game
