"""Text, toasts and tips."""

import pytest
from PIL import Image, ImageChops, ImageDraw

from rogueboard.renderers.text.fonts import barlow
from rogueboard.renderers.window.drawing import text_layout
from rogueboard.renderers.window.drawing.rects import Rect


@pytest.mark.parametrize(("pixels", "weight"), [(11, "Bold"), (16, "Medium"), (23, "SemiBoldItalic"), (46, "Black")])
def test_a_line_set_letter_by_letter_is_the_line_that_pillow_draws(pixels, weight):
    words = "AVATAR's jiffy, To Wa: “é×−…” 10 +3"
    line = text_layout.render_line(words, pixels, weight).getchannel("A")
    whole = Image.new("L", (4 * line.width, 4 * line.height))
    at = 0, 4 * round(line.height / 2 + 0.35 * pixels)
    ImageDraw.Draw(whole).text(at, words, 255, barlow(4 * pixels, weight), "ls")
    assert ImageChops.difference(line, whole.reduce(4)).getextrema()[1] <= 8


@pytest.mark.window
def test_in_the_menus_a_toast_hides_no_heading_and_no_button(launch, monkeypatch):
    player, written = launch(), []
    ui, text = player.app.ui, player.app.ui.text

    def note(words, at, size, *others, **more):
        width = text(words, at, size, *others, **more)
        written.extend([Rect(at[0], at[1] - size / 2, width, size)] * (size >= 38))
        return width

    monkeypatch.setattr(ui, "text", note)
    for way in (), ("Replays and saves",), ("Back", "Custom game"), ("Back", "Settings"):
        player.click(*way)
        player.app.toast("It is in the menu, under More. Its file is " + "/a folder" * 14)
        written.clear()
        player.frame()
        assert written
        assert not any(map(ui.toast.rect.overlap, [*written, *(rect for rect, _ in ui.buttons + ui.links)]))


@pytest.mark.window
def test_no_tip_hides_a_toast(launch, monkeypatch):
    player = launch("chess")
    ui, place, tips = player.app.ui, player.app.ui._place_tip, []
    monkeypatch.setattr(ui, "_place_tip", lambda *asked: tips.append(place(*asked)) or tips[-1])
    player.app.toast("Saved. Find it under Replays and saves in the menu.")
    for label in player.labels:
        ui.focus = label
        player.frame()
        tip = tips.pop()
        assert not (tip.overlap(ui.toast.rect) or tip.overlap(ui.shown_tip.over))
