"""What is drawn over any screen: questions, a scenario's errors, and passing messages."""

from collections.abc import Sequence

from rogueboard.renderers import palette
from rogueboard.renderers.window import panel
from rogueboard.renderers.window.canvas import LEADING
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.widgets import Button, Deed, Ui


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


def draw_toast(ui: Ui, words: str, alpha: float, on_a_page: bool) -> None:
    """Over the foot of the log, where it hides no tile, or in the menus over the heading, where it hides no button."""
    width = min(860, ui.measure(words, 17, "SemiBold") + 40) if on_a_page else panel.WIDTH - 44
    height = min(8, len(ui.wrap(words, 17, width - 24, "SemiBold"))) * 17 * LEADING + 1
    rect = Rect(ui.whole.width - width - 22, ui.whole.height - height - 148, width, height + 22)
    if on_a_page:
        rect = rect._replace(x=ui.whole.centre[0] - width / 2, y=12)
    ui.toast_top = rect.y - 4
    ui.box(rect, palette.PAPER, alpha)
    if alpha > 0.5:
        ui.paragraph(words, Rect(rect.x + 12, rect.y + 11, width - 24, height), 17, palette.INK, "SemiBold", 0.5)
