"""What is drawn over any screen: questions, a scenario's errors, and passing messages."""

from collections.abc import Sequence

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import LEADING
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Deed, Ui
from rogueboard.renderers.window.panel import column as panel
from rogueboard.renderers.window.screen import ToastPlace


def draw_question(ui: Ui, question: str, choices: Sequence[Button]) -> None:
    ui.shut_out(0.6)
    room = ui.card(Rect.around(ui.whole.centre, max(500, ui.measure(question, 21, "SemiBold") + 60), 170))
    ui.text(question, (room.centre[0], room.y + 20), 21, weight="SemiBold", align=0.5)
    ui.row(Rect(room.x, room.bottom - 50, room.width, 50), choices)


def draw_complaint(ui: Ui, heading: str, words: str, advice: str, close: Deed) -> None:
    ui.shut_out(0.6)
    width = 760
    height = min(16, len(ui.wrap(words, 17, width - 52))) * 17 * LEADING + 1
    room = ui.card(Rect.around(ui.whole.centre, width, height + 150), palette.RED)
    ui.text(heading, (room.x, room.y + 10), 22, palette.ROSE, "Bold")
    ui.paragraph(words, Rect(room.x, room.y + 36, room.width, height), 17)
    ui.text(advice, (room.x, room.bottom - 20), 15, palette.MUTED)
    ui.button(Rect(room.right - 120, room.bottom - 42, 120, 42), Button("Dismiss", close, primary=True))


def draw_toast(ui: Ui, words: str, alpha: float, place: ToastPlace) -> None:
    """Over the foot of the log, a menu's heading or the foot of the map, where it hides no tile and no button."""
    across = ui.whole.width - panel.WIDTH * (place == "map")
    width = panel.WIDTH - 44 if place == "log" else min(860, across - 24, ui.measure(words, 17, "SemiBold") + 40)
    height = min(8, len(ui.wrap(words, 17, width - 24, "SemiBold"))) * 17 * LEADING + 1
    rect = Rect(ui.whole.width - width - 22, ui.whole.height - height - 148, width, height + 22)
    if place != "log":
        rect = rect._replace(x=(across - width) / 2, y=12 if place == "heading" else ui.whole.height - rect.height - 12)
    ui.toast_top = rect.y - 4
    ui.box(rect, palette.PAPER, alpha)
    if alpha > 0.5:
        ui.paragraph(words, Rect(rect.x + 12, rect.y + 11, width - 24, height), 17, palette.INK, "SemiBold", 0.5)
