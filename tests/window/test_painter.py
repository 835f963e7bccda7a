"""Slow pictures never hold a frame up, and the screen ends as it would have if they had."""

import threading

import pytest
from PIL import ImageChops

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


def test_a_late_frame_makes_one_small_picture_and_asks_for_another_frame():
    late = painter.Painter()
    late.start()
    for _ in range(2):
        late.start_clock()
        late.begin()
        assert [late.small(lambda: "made", -1) for _ in range(2)] == ["made", None]
        assert late.can_go_on and not late.is_complete
    late.stop()
    assert late.small(lambda: "made", -1) == "made"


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
