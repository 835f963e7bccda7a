"""How long the window takes over a frame of a fight or a board, under software OpenGL at 1280 by 800."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

import pytest

from rogueboard.ecs.jit import cache
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import open_window
from rogueboard.scenarios import modes
from tests.window.conftest import display  # noqa: F401

FIGHTS = [
    ("bloody/duel", "queen", "rook"),
    ("bloody/duel", "knight", "bishop"),
    ("bloody/training", "king", "queen"),
    ("souls/fractured", "queen", "fractured"),
    ("souls/entity", "queen", "entity"),
]
SECONDS = 12
LONGEST_FRAME = 100  # Milliseconds
TOUR = "menus", "enemies/level-10", "bosses/king", "gensou/four-player", "mix/everything", "bloody/duel"
TOUR += "souls/run", "souls/entity", "campaign", "enemies/horde", "enemies/horde-256"


@pytest.fixture
def time_frames(display, benchmark, note, monkeypatch, tmp_path):  # noqa: F811
    """Return a function that times frames in the window's own loop. A frame includes rules, drawing and flip."""
    monkeypatch.setenv("ROGUEBOARD_HOME", str(tmp_path))
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")

    def run(title, request, seconds, counts):
        window, starts, works = open_window(), [], []
        from rogueboard.renderers.window.app import App

        class Timed(App):
            def tick(self, passed):
                start = time.perf_counter()
                super().tick(passed)
                if not self._seconds_since_draw and counts(self.screen):
                    starts.append(start)
                    works.append(1000 * (time.perf_counter() - start))
                    if len(works) > 1 and start - starts[0] > (0.2 if benchmark.disabled else seconds):
                        self.quit()

        benchmark.pedantic(Timed(window, request).run, rounds=1)
        share = benchmark.extra_info["in_time"] = sum(work <= 1000 / 60 for work in works) / len(works)
        rate = benchmark.extra_info["frames_a_second"] = (len(starts) - 1) / (starts[-1] - starts[0])
        note(
            f"{title}: {share:.1%} of {len(works)} frames within 16.7 ms (at least 99%), {rate:.1f} a second;"
            f" work {median(works):.1f} ms a frame, {quantiles(works, n=100)[-1]:.1f} at the 99th percentile,"
            f" {max(works):.1f} at worst; load {os.getloadavg()[0]:.1f}"
        )

    return run


@pytest.mark.parametrize(("name", "white", "black"), FIGHTS)
def test_frames_of_a_fight(time_frames, name, white, black):
    """Time a fight from half a second in, since its first frames build the sprites."""
    settings = {"duel.white": white, "duel.black": black, "players.white": "expert", "players.black": "expert"}
    settings |= {f"fighter.{piece}.health": 900 for piece in (white, black)}  # So that it lasts
    if name.startswith("souls"):
        settings = {"souls.class": white, "players.white": "varied", "fighter.queen.health": 900}
    request = LaunchRequest.of(name, settings, 1, 0, False, False)
    time_frames(f"{name}, {white} v {black}", request, SECONDS, lambda screen: getattr(screen, "countdown", 0) < -30)


@pytest.mark.parametrize("name", ["chess", "bosses/jester", "gensou/standard", "enemies/level-10"])
def test_frames_of_a_board_while_bots_think(time_frames, name):
    """Only the frames that are drawn count, those that take in a move included. A still board draws 20 a second."""
    rival = {"bosses/jester": {"boss.level": "medium"}, "enemies/level-10": {}}.get(name, {"players.black": "medium"})
    request = LaunchRequest.of(name, {"players.white": "strong", "bots.strong": 300_000, **rival}, 1, 0, False, False)
    request.drafted = True
    time_frames(name, request, 2 * SECONDS, lambda screen: screen.stage)


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("sprites", ["drawn for the first time", "cached"])
def test_the_longest_frame(benchmark, note, monkeypatch, tmp_path, sprites):
    """Time every frame of a tour of the menus and of each kind of game, with first frames, moves and resizing."""
    names = ["enemies/level-1"] if benchmark.disabled else TOUR
    for name in set(names) - {"menus"}:
        modes.load(name).compile()
    if not benchmark.disabled:
        monkeypatch.delenv("ROGUEBOARD_TAILOR", raising=False)
        copy = shutil.copytree(cache.folder(), tmp_path / "cache", ignore=shutil.ignore_patterns("sprites"))
        monkeypatch.setenv("ROGUEBOARD_CACHE", str(copy))

    def tour(home):
        variables = {"ROGUEBOARD_HOME": str(tmp_path / home), "LIBGL_ALWAYS_SOFTWARE": "1"}
        command = [sys.executable, "-m", "benchmarks.window_tour", *names]
        return json.loads(subprocess.check_output(command, env=os.environ | variables, cwd=Path(__file__).parents[1]))

    if sprites == "cached" and not benchmark.disabled:
        tour("earlier")
    steps = benchmark.extra_info["steps"] = benchmark.pedantic(tour, ("home",))

    def worst(key, ending=""):
        step = max((step for step in steps if step["title"].endswith(ending)), key=lambda step: step[key])
        return f"{step[key]:.0f} ms ({step['title']})"

    over = [step["title"] for step in steps if step["longest_frame"] > LONGEST_FRAME]
    note(f"With sprites {sprites}, {len(over)} of {len(steps)} steps have a frame over {LONGEST_FRAME} ms {over or ''}")
    note(f"    Longest frame: {worst('longest_frame')}; most CPU in a frame: {worst('most_cpu')}")
    note(f"    Longest first frame of a game: {worst('longest_frame', 'first frame')}")
    note(f"    Longest wait for a game and all its pictures: {worst('until_whole', 'first frame')}")
    if "enemies/horde-256" in names:
        note(f"    Longest frame of a move in horde-256: {worst('longest_frame', 'horde-256: move')}")
