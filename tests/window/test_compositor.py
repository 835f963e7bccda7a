"""A frame draws only what has changed, and has the same pixels as one that is drawn in full."""

import random

import pytest
from PIL import Image

from rogueboard.renderers.window.drawing.damage import QUAD, damaged_regions
from rogueboard.renderers.window.drawing.rects import Rect

WINDOW = 0, 0, 800, 600


def square(x, y):
    return 1, None, QUAD.pack(x, y, 10, 10, *[0] * 14)


def test_only_what_has_changed_is_damaged():
    a, b, c = square(100, 100), square(105, 105), square(500, 400)
    assert damaged_regions([a, b], [a, b], WINDOW) == []
    assert damaged_regions([a, b], [a, c], WINDOW) == [(104, 104, 116, 116), (499, 399, 511, 411)]
    assert damaged_regions([a, c], [b, c], WINDOW) == [(99, 99, 116, 116)]
    assert damaged_regions([a, b], [b, a], WINDOW) == damaged_regions([a], [a, a], WINDOW) == [WINDOW]


@pytest.mark.parametrize("ground", ["plain", "scrolled", "stretched"])
def test_a_frame_that_is_patched_equals_one_that_is_drawn_in_full(launch, ground):
    player, choices = launch(), random.Random(1)
    player._fill_pixels(True)
    import pyglet

    ui, backdrop = player.app.ui, Image.radial_gradient("L").resize((500, 400))

    def shape():
        rect = Rect(choices.uniform(-50, 1200), choices.uniform(-50, 900), *choices.choices(range(20, 200), k=2))
        colour, angle = tuple(choices.choices(range(256), k=3)), choices.uniform(0, 6)

        def clipped():
            with ui.clipped(rect.inset(8)):
                ui.disc(rect.centre, rect.width, colour, 0.5)

        turned = lambda: ui.put(ui.art("king", 90, 90), rect, colour, 0.7, angle)  # noqa: E731
        return choices.choice([clipped, turned, lambda: ui.box(rect, colour, 0.5), lambda: ui.text("Aa", rect[:2], 40)])

    def pixels():
        ui.begin(400, 300)
        if ground == "stretched":
            ui.sprite_batch.blit_background("test", 1, lambda: backdrop)
            ui.sprite_batch._cover(("test", 1), (0, 0, 500, 400))
        elif ground == "scrolled":
            ui.sprite_batch.blit_background("test", 1, lambda: backdrop, (30, 20))
        for draw in shapes:
            draw()
        ui.end()
        found = (pyglet.gl.GLubyte * (400 * 300 * 4))()
        pyglet.gl.glReadBuffer(pyglet.gl.GL_BACK)
        pyglet.gl.glReadPixels(0, 0, 400, 300, pyglet.gl.GL_RGBA, pyglet.gl.GL_UNSIGNED_BYTE, found)
        return hash(bytes(found))

    shapes, seen = [shape() for _ in range(40)], set()
    for _ in range(15):
        shapes[choices.randrange(len(shapes))] = shape()
        patched = pixels()
        ui.sprite_batch.compositor.invalidate()
        assert patched == pixels()
        seen.add(patched)
    assert len(seen) > 10
