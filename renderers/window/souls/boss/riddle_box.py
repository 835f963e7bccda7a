"""The box in which a boss asks a riddle."""

import math
from collections.abc import Callable
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.base_screen import TICK_RATE
from rogueboard.renderers.window.arena.hud_text import draw_digits, draw_keycap
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.scenarios.arena.view import Riddle

_WIDTH, _LOW_TIME_SECONDS = 820, 3


def draw_riddle(ui: Ui, riddle: Riddle, time_limit: int, answer: Callable[[int], None] | None) -> None:
    """Draw the question, its answers and the time left out of `time_limit` frames.

    `answer` is called with the number of the chosen answer. It is None when nobody can answer, as in a replay.
    """
    height = min(3, len(ui.wrap(riddle.question, 24, _WIDTH - 40, "SemiBold"))) * 24 * LINE_HEIGHT + 1
    card = Rect(ui.whole.centre[0] - _WIDTH / 2, ui.whole.centre[1] - 160, _WIDTH, height + 146)
    ui.box(card, palette.PANEL, radius=12)
    ui.box(card.inset(-2), palette.GOLD, radius=3, hollow=True)
    area = card.inset(20)
    ui.paragraph(riddle.question, area._replace(height=height), 24, weight="SemiBold", align=0.5)
    places = Rect(area.x, area.y + height + 16, area.width, 58).columns(len(riddle.answers), 10)
    for number, (place, words) in enumerate(zip(places, riddle.answers, strict=True), 1):
        callback = partial(answer, number) if answer else None
        ui.button_background(place, Button(words, callback, key=f"_{number}"))
        draw_keycap(ui, str(number), (place.x + 12, place.centre[1]))
        size = 18 if ui.measure(words, 18, "SemiBold") < place.width - 54 else 15
        rows = min(2, len(ui.wrap(words, size, place.width - 54, "SemiBold"))) * size * LINE_HEIGHT
        ui.paragraph(
            words, Rect(place.x + 46, place.centre[1] - rows / 2, place.width - 54, rows + 1), size, weight="SemiBold"
        )
    y = area.bottom - 8
    if riddle.frames_left is None:
        ui.text("Take your time.", (area.centre[0], y), 15, palette.MUTED, align=0.5)
        return
    seconds = math.ceil(riddle.frames_left / TICK_RATE)
    colour = palette.ROSE if seconds <= _LOW_TIME_SECONDS else palette.GOLD
    track = Rect(area.x, y - 4, area.width - 36, 8)
    ui.fill(track, palette.RAISED)
    ui.fill(track._replace(width=track.width * riddle.frames_left / max(1, time_limit)), colour)
    draw_digits(ui, str(seconds), (area.right, y), 18, colour, 1)
