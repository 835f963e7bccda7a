"""From the command to the first whole frame of a game, with every picture in it, under software OpenGL."""

import os
import subprocess
import sys
import time
from statistics import median

import pytest

from rogueboard.scenarios.config.resolve import built_in_names
from tests.window.conftest import display  # noqa: F401

UNTIL_THE_FIRST_FRAME = """
import os
from rogueboard.cli import main
from rogueboard.renderers import window

compilers = []

def open_window(original=window.open_window):
    opened = original()
    from rogueboard.renderers import svg_cache
    from rogueboard.renderers.window.app import App
    from rogueboard.renderers.window.menus.main_menu import LoadingScreen
    from rogueboard.scenarios.app import precompile

    def warm(original=precompile.start):
        compilers.append(original())
        return compilers[-1]

    def present(client, original=App._present):
        original(client)
        if client.ui.is_complete and not isinstance(client.screen, LoadingScreen):
            for compiler in compilers:  # Left running, it would slow whatever is timed next.
                compiler.kill()
            svg_cache._writer.shutdown()  # As an ordinary exit would
            os._exit(0)

    App._present, precompile.start = present, warm
    return opened

window.open_window = open_window
main()
os._exit(1)
"""
LATER_SECONDS = 1.5
SAMPLE = ["", "campaign", "enemies/level-1", "enemies/horde-256", "bosses/king", "souls/run", "mix/everything"]
DAILY = "rogue --daily"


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
def test_later_launches(benchmark, note, tmp_path, monkeypatch):
    """Launch the menu and every built-in scenario with default settings: once to warm the cache, and then in turns."""
    names = SAMPLE[:3] if benchmark.disabled else ["", *built_in_names(), DAILY]
    if not benchmark.disabled:
        monkeypatch.delenv("ROGUEBOARD_TAILOR", raising=False)
        for name in names:
            launch(name, tmp_path)
    rounds = []
    benchmark.pedantic(lambda: rounds.append([launch(name, tmp_path) for name in names]), rounds=3)
    took = benchmark.extra_info["seconds"] = dict(zip(names, map(median, zip(*rounds, strict=True)), strict=True))
    slowest, met = max(took, key=took.get), sum(each <= LATER_SECONDS for each in took.values())
    note(
        f"Later launches: {met} of {len(took)} within {LATER_SECONDS} s; median {median(took.values()):.2f} s;"
        f" the slowest is {slowest or 'the menu'}, at {took[slowest]:.2f} s"
    )
    for name in filter(took.get, [*SAMPLE, DAILY]):
        note(f"Later launch of {name or 'the menu'}: {took[name]:.2f} s")


def test_help(benchmark, note):
    times = []
    benchmark.pedantic(lambda: times.append(seconds("-m", "rogueboard", "--help")), rounds=15)
    note(f"--help: {median(times):.2f} s (at most 0.3 s)")
