"""Shows the file's text, with the lines of the last edit marked. A click on a line edits it."""

import re
from difflib import SequenceMatcher
from functools import lru_cache, partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.editor.controls import scroll_bar
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.renderers.window.editor.popups import TextPopup
from rogueboard.scenarios.editing.toml_text import split_lines
from rogueboard.systems.board.settings import printable

_PITCH, _SIZE, _GUTTER, _TILE = 20, 13, 30, 15
_RANK = re.compile(r"\s*(?:[^\s\"'] )+[^\s\"']\s*|\s*[^\s\"']*\.\.[^\s\"']*\s*")  # A line of a layout


class TextPane:
    """The Text tab, which also takes the board's place when there is no board to show."""

    def __init__(self, model: EditorModel) -> None:
        self.model, self._first = model, 0
        self._followed: tuple[str, int] = "", 0  # The text and the faulty line that were last scrolled to

    def scroll(self, rows: int) -> None:
        """Scroll down by so many lines."""
        self._first += rows

    def draw(self, ui: Ui, room: Rect) -> None:
        """Draw the lines that fit. It scrolls to a mistake or a change when that is new."""
        model, rows = self.model, int(room.height // _PITCH)
        lines, changed = _compared(model.previous_text, model.level.text)
        faulty = next((problem.line for problem in model.verdict.problems if problem.line), 0)
        if self._followed != (model.level.text, faulty):
            self._followed, wanted = (
                (model.level.text, faulty),
                faulty - 1 if faulty else min(changed, default=self._first),
            )
            self._first = self._first if self._first <= wanted < self._first + rows else wanted - rows // 2
        if focused := re.fullmatch(r"Line (\d+)", ui.focus):
            self._first = min(max(self._first, int(focused[1]) + 1 - rows), int(focused[1]) - 2)
        self._first = max(0, min(self._first, len(lines) - rows))
        ui.box(room.inset(-3), palette.NIGHT, radius=8)
        for index, line in enumerate(lines[self._first : self._first + rows], self._first):
            place = Rect(room.x, room.y + (index - self._first) * _PITCH, room.width, _PITCH)
            button = Button(f"Line {index + 1}", partial(self._edit, index))
            ui.buttons.append((place, button))
            if index + 1 == faulty or index in changed:
                ui.fill(place, palette.RED if index + 1 == faulty else palette.GOLD, 0.4 if faulty else 0.2)
            if place.contains(ui.pointer) or ui.focus == button.label:
                ui.frame(place, palette.STONE, 1)
            ui.text(str(index + 1), (place.x + _GUTTER - 7, place.centre[1]), 11, palette.STONE, align=1)
            _draw_line(
                ui, Rect(place.x + _GUTTER, place.y, place.width - _GUTTER, _PITCH), printable(line[:300].rstrip())
            )
        scroll_bar(ui, room, self._first, rows, len(lines))

    def _edit(self, index: int) -> None:
        """Open the popup in which a line is typed. The line after the last is a new one."""
        model = self.model
        old = _compared(model.previous_text, model.level.text)[0][index].rstrip("\r\n")
        note, accept = "The file is TOML. Leave the line empty to remove it.", partial(self._replace, index, old)
        model.popup = TextPopup(f"Line {index + 1}", note, model.close_popup, old, accept, is_selected=False)

    def _replace(self, index: int, old: str, typed: str) -> None:
        """Replace a line. A change from outside may have moved it, or changed it, while it was being typed."""
        model = self.model
        lines, usual = [*split_lines(model.level.text), ""], "\r\n" if "\r\n" in model.level.text else "\n"
        same = [number for number, line in enumerate(lines) if line.rstrip("\r\n") == old]
        if not same:
            model.host.toast("Another program has changed that line, so it is left as it is.")
        elif typed != old:
            index = min(same, key=lambda number: abs(number - index))
            lines[index] = typed and typed + (lines[index][len(old) :] or usual)
            if index and not lines[index - 1].endswith("\n"):
                lines[index - 1] += usual
            model.step(partial(model.document.replace, "".join(lines)))


@lru_cache(1)
def _compared(before: str, text: str) -> tuple[tuple[str, ...], frozenset[int]]:
    """Return the text's lines followed by an empty one, and the indices of those that the text before lacked."""
    lines = split_lines(text)
    opcodes = SequenceMatcher(None, split_lines(before), lines).get_opcodes()
    return (*lines, ""), frozenset(n for tag, _, _, start, end in opcodes if tag != "equal" for n in range(start, end))


def _draw_line(ui: Ui, rect: Rect, line: str) -> None:
    """Draw a line in the colour of its kind. The tiles of a layout are spaced evenly."""
    y, tiles = rect.centre[1], "".join(line.split())
    if _RANK.fullmatch(line) and len(tiles) * 8 < rect.width:
        pitch = min(_TILE, rect.width / len(tiles))
        for index, tile in enumerate(tiles):
            ui.text(tile, (rect.x + (index + 0.4) * pitch, y), _SIZE, palette.STEEL, "SemiBold", 0.5)
    elif tiles:
        indent = min(24, 3 * (len(line) - len(line.lstrip())))
        colour = {"#": palette.STONE, "[": palette.GOLD}.get(tiles[0], palette.PAPER)
        ui.text(line, (rect.x + indent, y), _SIZE, colour, room=rect.width - indent)
        if ui.measure(line.strip(), _SIZE) > rect.width - indent:
            ui.tip(rect, line)
