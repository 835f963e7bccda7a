"""The card that lies over the board when a game has ended."""

from collections.abc import Sequence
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
    blow: str,
    best: bool,
    dismiss: Callback,
    buttons: Sequence[Button],
    advice: str = "",
) -> None:
    """Draw the result. `blow` says what ended the game, if the bare reason does not.

    A scene with no outcome is a game of four that the people are out of.
    """
    headline, reason, escape = "Defeat", "You are out of the game.", "Esc lets the bots play on."
    if scene.status.outcome:
        headline, reason = describe_outcome(scene.status.outcome, scene.stage)
        escape = "Esc shows the board."
    colour = _COLOURS.get(headline, palette.GOLD)
    ui.fill(port, palette.NIGHT, 0.4)
    ui.buttons.append((port, Button("Look at the board", dismiss)))
    room = ui.card(Rect.around(port.centre, 520, 310), colour)
    middle = room.centre[0]
    ui.text(headline, (middle, room.y + 30), 52, colour, "Black", 0.5)
    ui.paragraph(blow or reason, Rect(room.x, room.y + 84, room.width, 54), 19, align=0.5)
    ui.text(score_line(scene) + "  ·  your best yet" * best, (middle, room.y + 146), 16, palette.MUTED, align=0.5)
    ui.text(advice + escape, (middle, room.y + 178), 14, palette.MUTED, align=0.5, alpha=0.8)
    ui.row(Rect(room.x, room.bottom - 50, room.width, 50), buttons)


def next_level(name: str) -> str | None:
    """The bosses follow the last level."""
    return dict(pairwise(name for name in built_in_names() if "level-" in name or name.startswith("bosses/"))).get(name)
