"""The modal dialogs that can cover any screen: an error, a question or the help."""

from collections.abc import Sequence

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.help_dialog import HelpDialog

_MAX_ANSWERS_IN_A_ROW = 4
_ANSWER_HEIGHT, _ANSWER_GAP = 50, 8


class Dialogs:
    """The open dialogs. Only one is drawn: an error before a question, and a question before the help."""

    def __init__(self) -> None:
        self.error = self._advice = self._heading = ""
        self.question: tuple[str, list[Button]] | None = None
        self.help: HelpDialog | None = None

    @property
    def shown(self) -> bool:
        """Whether an error, a question or the help is open."""
        return bool(self.error or self.question or self.help)

    def show_error(
        self, message: str, advice: str = "Nothing has been changed.", heading: str = "This cannot be opened"
    ) -> None:
        """Open the error dialog."""
        self.error, self._advice, self._heading = message, advice, heading

    def dismiss(self) -> None:
        """Close every dialog."""
        self.error, self.question, self.help = "", None, None

    def draw(self, ui: Ui) -> None:
        """Draw the open dialog. An error comes before a question, and a question before the help."""
        if self.error:
            _draw_error(ui, self._heading, self.error, self._advice, self.dismiss)
        elif self.question:
            _draw_question(ui, *self.question)
        elif self.help:
            self.help.draw(ui)


def _draw_question(ui: Ui, question: str, choices: Sequence[Button]) -> None:
    """Draw a modal dialog with a question and a button for each answer. Many answers go one below another."""
    ui.begin_modal(0.6)
    rows = [choices] if len(choices) <= _MAX_ANSWERS_IN_A_ROW else [[choice] for choice in choices]
    pitch = _ANSWER_HEIGHT + _ANSWER_GAP
    width, height = max(500, ui.measure(question, 21, "SemiBold") + 60), 170 + (len(rows) - 1) * pitch
    room = ui.card(Rect.around(ui.whole.centre, width, height))
    ui.text(question, (room.centre[0], room.y + 20), 21, weight="SemiBold", align=0.5)
    top = room.bottom + _ANSWER_GAP - len(rows) * pitch
    for index, row in enumerate(rows):
        ui.row(Rect(room.x, top + index * pitch, room.width, _ANSWER_HEIGHT), row)


def _draw_error(ui: Ui, heading: str, message: str, advice: str, close: Callback) -> None:
    """Draw a modal error dialog with a Dismiss button."""
    ui.begin_modal(0.6)
    width = 760
    height = min(16, len(ui.wrap(message, 17, width - 52))) * 17 * LINE_HEIGHT + 1
    room = ui.card(Rect.around(ui.whole.centre, width, height + 150), palette.RED)
    ui.text(heading, (room.x, room.y + 10), 22, palette.ROSE, "Bold")
    ui.paragraph(message, Rect(room.x, room.y + 36, room.width, height), 17)
    ui.text(advice, (room.x, room.bottom - 20), 15, palette.MUTED)
    ui.button(Rect(room.right - 120, room.bottom - 42, 120, 42), Button("Dismiss", close, primary=True))
