"""From the command to the first frame of a game, under software OpenGL."""

import os
import subprocess
import sys
import time
from statistics import median

import pytest

from tests.window.conftest import display  # noqa: F401

UNTIL_THE_FIRST_FRAME = """
import os
from rogueboard.cli import main
from rogueboard.renderers import window
from rogueboard.scenarios.app import precompile

compilers = []

def warm(original=precompile.start):
    compilers.append(original())
    return compilers[-1]

def open_window(original=window.open_window):
    opened = original()
    from rogueboard.renderers.window.app import App
    from rogueboard.renderers.window.menus.main_menu import LoadingScreen

    def present(client, original=App._present):
        original(client)
        if not isinstance(client.screen, LoadingScreen):
            for compiler in compilers:  # Left running, it would slow whatever is timed next.
                compiler.kill()
            os._exit(0)

    App._present = present
    return opened

window.open_window, precompile.start = open_window, warm
main()
os._exit(1)
"""
LATER = ["", "campaign", "enemies/level-1", "bosses/king", "souls/run", "mix/everything"]


def seconds(*arguments, **environment):
    """Return how long Python takes to run with those arguments and environment variables."""
    environment |= {"PYTHONDONTWRITEBYTECODE": ""}  # An installed package has its bytecode.
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=os.environ | environment, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def launch(scenario, home, **environment):
    """Return the seconds from starting `rogueboard play` to the scenario's first frame."""
    return seconds("-c", UNTIL_THE_FIRST_FRAME, "play", *scenario.split(), ROGUEBOARD_HOME=str(home), **environment)


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("scenario", ["enemies/level-1", "mix/everything"])
def test_the_first_launch(benchmark, note, tmp_path, scenario):
    """`mix/everything` has the most rules to compile."""
    cache = {} if benchmark.disabled else {"ROGUEBOARD_CACHE": str(tmp_path / "empty")}
    took = benchmark.pedantic(launch, (scenario, tmp_path), cache)
    note(f"First launch of {scenario}: {took:.1f} s (at most 25 s)")


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("scenario", LATER)
def test_later_launches(benchmark, note, tmp_path, scenario):
    times = []
    benchmark.pedantic(lambda: times.append(launch(scenario, tmp_path)), rounds=5)
    note(f"Later launch of {scenario or 'the menu'}: {median(times):.2f} s (at most 2 s)")


def test_help(benchmark, note):
    times = []
    benchmark.pedantic(lambda: times.append(seconds("-m", "rogueboard", "--help")), rounds=15)
    note(f"--help: {median(times):.2f} s (at most 0.3 s)")
