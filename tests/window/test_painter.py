"""Slow pictures never hold a frame up, and the screen ends as it would have if they had."""

import threading
from itertools import count
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops

from rogueboard.renderers import board_art, svg_cache
from rogueboard.renderers.svg_worker import SvgWorker, draw_png
from rogueboard.renderers.window.drawing import painter
from tests.art.helpers import svg
from tests.window.conftest import TIMEOUT_SECONDS


def test_a_board_can_be_played_before_its_background_is_ready(launch, monkeypatch):
    player, ready, backdrop = launch("enemies/level-1"), threading.Event(), board_art.board_backdrop
    player.app.profile.reduced_motion = True
    monkeypatch.setattr(board_art, "board_backdrop", lambda *a: (ready.wait(TIMEOUT_SECONDS), backdrop(*a))[1])
    player.app.ui.sprite_batch.painter.start()
    player.screen.flip()
    player.click("e2", "e4")
    player.settle()
    assert player.game.turn == 1 and not player.app.ui.is_complete
    assert sum(player.colour("a4")) > sum(player.colour("a5")) > 200  # A light tile and a dark one

    ready.set()
    player.until(lambda: player.app.ui.is_complete)
    gradual = player.photo()
    player.app.ui.sprite_batch.painter.stop()
    player.app.ui.sprite_batch._backgrounds.clear()
    assert not ImageChops.difference(gradual, player.photo()).getbbox()


def test_only_pictures_that_no_recent_frame_has_used_are_freed(launch, monkeypatch):
    """At a high resolution, one frame of a boss fight needs more than an atlas."""
    launch()
    from rogueboard.renderers.window.drawing import textures

    monkeypatch.setattr(textures, "_ATLAS_SIZE", 64)
    monkeypatch.setattr(textures, "_MAX_PIXELS", 3 * 64**2)
    held, picture = textures.Textures(), Image.new("RGBA", (60, 60), "red")
    for key in range(5):
        held.add(key, picture)
    assert all(map(held.get, range(5)))
    for _ in range(2):
        held.begin()
        held.get(1)
    held.add(5, picture)
    assert [key for key in range(6) if held.get(key)] == [1, 4, 5]


def test_a_late_frame_makes_a_few_small_pictures_and_asks_for_another_frame(monkeypatch):
    clock = SimpleNamespace(perf_counter=count().__next__, thread_time=count(step=0.005).__next__)
    monkeypatch.setattr(painter, "time", clock)
    late = painter.Painter()
    late.start()
    for _ in range(2):
        late.start_clock()
        late.begin()
        assert [late.small(lambda: "made") for _ in range(3)] == ["made", "made", None]
        assert late.can_go_on and not late.is_complete
    late.stop()
    assert late.small(lambda: "made") == "made"


def test_the_worker_draws_as_this_process_does_and_outlives_a_bad_drawing():
    worker, drawing = SvgWorker(), svg('<circle r="7" fill="red"/>')
    with pytest.raises(ValueError):
        worker.draw_png("<svg", {})
    assert worker.draw_png(drawing, {"width": 30}) == draw_png(drawing, {"width": 30})
    worker.close()


def test_a_drawing_is_drawn_once_and_again_if_its_cached_copy_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path))
    drawn, drawing = [], svg('<circle r="7" fill="red"/>')
    before = svg_cache.png_drawer.set(lambda *a: (drawn.append(a), draw_png(*a))[1])

    def rasterize(width):
        image = svg_cache.rasterize(drawing, width=width)
        svg_cache._writer.submit(print, end="").result()
        return image, len(drawn)

    first, _ = rasterize(20)
    assert rasterize(20) == (first, 1)
    (path,) = tmp_path.rglob("*.bin")
    path.write_bytes(path.read_bytes()[:-5])
    assert rasterize(20) == (first, 2) and rasterize(21)[1] == 3
    svg_cache.png_drawer.reset(before)
