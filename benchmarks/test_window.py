"""How long the window takes over a frame of a fight or a board, under software OpenGL at 1280 by 800."""

import os
import time
from statistics import median, quantiles

import pytest

from rogueboard.renderers.request import Request
from rogueboard.renderers.window import open_window
from tests.window.conftest import display  # noqa: F401

FIGHTS = [
    ("bloody/duel", "queen", "rook"),
    ("bloody/duel", "knight", "bishop"),
    ("bloody/training", "king", "queen"),
    ("souls/fractured", "queen", "fractured"),
    ("souls/entity", "queen", "entity"),
]
SECONDS = 12


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(("name", "white", "black"), FIGHTS)
def test_frames_of_a_fight(benchmark, note, monkeypatch, tmp_path, name, white, black):
    """The window's own loop runs in real time. A frame's work is the rules, the drawing and the flip."""
    monkeypatch.setenv("ROGUEBOARD_HOME", str(tmp_path))
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    settings = {"duel.white": white, "duel.black": black, "players.white": "expert", "players.black": "expert"}
    settings |= {f"fighter.{piece}.health": 900 for piece in (white, black)}  # So that it lasts
    if name.startswith("souls"):
        settings = {"souls.class": white, "players.white": "varied", "fighter.queen.health": 900}
    request, window = Request.of(name, settings, 1, 0, False, False), open_window()
    from rogueboard.renderers.window.client import Client

    starts, works = [], []

    class Timed(Client):
        def tick(self, seconds):
            start = time.perf_counter()
            super().tick(seconds)
            if getattr(self.screen, "countdown", 0) < -30:  # The first frames make the pictures.
                starts.append(start)
                works.append(1000 * (time.perf_counter() - start))
                if start - starts[0] > (0.2 if benchmark.disabled else SECONDS):
                    self.quit()

    size = window.get_size()
    benchmark.pedantic(Timed(window, request).run, rounds=1)
    rate = benchmark.extra_info["frames_a_second"] = (len(starts) - 1) / (starts[-1] - starts[0])
    if not benchmark.disabled:
        note(
            f"{name}, {white} v {black}, at {size[0]}×{size[1]}: {rate:.1f} frames a second;"
            f" work {median(works):.1f} ms a frame, {quantiles(works, n=100)[-1]:.1f} at the 99th percentile,"
            f" {max(works):.1f} at worst; load {os.getloadavg()[0]:.1f}"
        )


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("name", ["chess", "bosses/jester", "gensou/standard", "enemies/level-10"])
def test_frames_of_a_board_while_bots_think(benchmark, note, monkeypatch, tmp_path, name):
    """Only the frames that are drawn count, those that take in a move included."""
    monkeypatch.setenv("ROGUEBOARD_HOME", str(tmp_path))
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    settings = {"players.white": "strong", "bots.strong": 300_000}
    request, window = Request.of(name, settings, 1, 0, False, False), open_window()
    request.drafted = True
    from rogueboard.renderers.window.client import Client, Playing

    starts, works = [], []

    class Timed(Client):
        def tick(self, seconds):
            start = time.perf_counter()
            super().tick(seconds)
            if isinstance(self.screen, Playing) and not self._undrawn:
                starts.append(start)
                works.append(1000 * (time.perf_counter() - start))
                if start - starts[0] > (0.2 if benchmark.disabled else 2 * SECONDS):
                    self.quit()

    benchmark.pedantic(Timed(window, request).run, rounds=1)
    share = benchmark.extra_info["in_time"] = sum(work <= 1000 / 60 for work in works) / len(works)
    note(
        f"{name}: {share:.1%} of {len(works)} frames within 16.7 ms (at least 99%);"
        f" work {median(works):.1f} ms a frame, {max(works):.0f} at worst; load {os.getloadavg()[0]:.1f}"
    )
