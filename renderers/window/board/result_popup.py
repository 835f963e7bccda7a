"""The popup that shows the result of a finished board game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.scenarios.config.resolve import built_in_names
from rogueboard.scenarios.text.messages import describe_outcome, score_line
from rogueboard.scenarios.view import Scene

_COLOURS = {"Defeat": palette.ROSE, "Out of time": palette.ROSE, "Draw": palette.BLUE}


def draw_result_popup(
    ui: Ui,
    port: Rect,
    scene: Scene,
    final_blow: str,
    is_new_best: bool,
    dismiss: Callback,
    buttons: Sequence[Button],
    review: Button,
    advice: str = "",
    note: str = "",
) -> None:
    """Draw the result over the board. `final_blow`, if it is not empty, replaces the outcome's reason.

    `note` is a line under the score.
    A scene with no outcome is a four-player game that every human is out of.
    """
    headline, reason, escape = "Defeat", "You are out of the game.", "Esc lets the others play on."
    if scene.status.outcome:
        headline, reason = describe_outcome(scene.status.outcome, scene.stage)
        escape = "Esc shows the board."
    colour = _COLOURS.get(headline, palette.GOLD)
    ui.fill(port, palette.NIGHT, 0.4)
    ui.buttons.append((port, Button("Look at the board", dismiss)))
    extra = 28 if note else 0
    area = ui.card(Rect.around(port.centre, 520, (358 if review.callback else 310) + extra), colour)
    middle = area.centre[0]
    ui.text(headline, (middle, area.y + 30), 52, colour, "Black", 0.5)
    ui.paragraph(final_blow or reason, Rect(area.x, area.y + 84, area.width, 54), 19, align=0.5)
    score = score_line(scene)
    if is_new_best:
        score += "  ·  your best yet"
    ui.text(score, (middle, area.y + 146), 16, palette.MUTED, align=0.5)
    if note:
        ui.text(note, (middle, area.y + 174), 16, palette.GOLD, "SemiBold", 0.5, room=area.width)
    ui.text(advice + escape, (middle, area.y + 178 + extra), 14, palette.MUTED, align=0.5, alpha=0.8)
    ui.row(Rect(area.x, area.bottom - 50, area.width, 50), buttons)
    if review.callback:
        ui.button(Rect(area.x, area.bottom - 98, area.width, 40), replace(review, label="See where it turned"))


def next_level(name: str) -> str | None:
    """Return the built-in scenario that follows `name`, or None. The bosses follow the last level."""
    levels = [level for level in built_in_names() if "level-" in level or level.startswith("bosses/")]
    return dict(pairwise(levels)).get(name)
