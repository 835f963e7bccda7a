"""The editor's modal popups: for typing a value, choosing one, drawing a pattern, and a message with buttons."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from itertools import product
from math import ceil

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.editor.controls import note_height, small_button
from rogueboard.renderers.window.keys import ENTER_KEYS

COMMAND_KEYS = {"LCTRL", "RCTRL", "LCOMMAND", "RCOMMAND"}

_TEXT_SIZE, _TEXT_PITCH, _MAX_TEXT_LINES = 18, 26, 8
_MAX_CHOICES = 70


class Popup:
    """A card over the editor, with a title and a note. A click beside it, or Esc, closes it."""

    def __init__(self, title: str, note: str, close: Callback) -> None:
        self.title, self.note, self._close = title, note, close

    def draw(self, ui: Ui) -> None:
        """Draw the popup over everything else."""
        raise NotImplementedError

    def cancel(self) -> None:
        """Close the popup, and change nothing."""
        self._close()

    def has_news(self) -> bool:
        """Return whether it has changed by itself since it was last asked."""
        return False

    def intercept_key(self, name: str, held: Set[str]) -> bool:
        """Return True to take a key before any shortcut can."""
        return False

    def _draw_card(self, ui: Ui, width: float, height: float) -> Rect:
        """Draw the card with its title and note, and return the room of that height under them."""
        ui.begin_modal(0.55)
        note = note_height(ui, self.note, width - 52) + 10 if self.note else 0
        card = Rect.around(ui.whole.centre, width, height + note + 88)
        room = ui.card(card)
        whole = ui.whole
        beside = [whole._replace(height=card.y), whole._replace(y=card.bottom)]
        beside += [whole._replace(width=card.x), whole._replace(x=card.right)]
        ui.links += [(rect, Button("Close the popup", self.cancel)) for rect in beside]
        ui.text(self.title, (room.x, room.y + 10), 22, weight="Bold", room=room.width)
        ui.paragraph(self.note, Rect(room.x, room.y + 32, room.width, note), 14, palette.MUTED)
        return Rect(room.x, room.bottom - height, room.width, height)

    def _draw_buttons(self, ui: Ui, room: Rect, *buttons: Button) -> None:
        """Draw a row of buttons at the lower right."""
        x = room.right + 8
        places: list[Rect] = []
        for button in reversed(buttons):
            width = max(100, ui.measure(button.label, 15, "SemiBold") + 54)
            x -= width + 8
            places.insert(0, Rect(x, room.bottom - 40, width, 40))
        for place, button in zip(places, buttons, strict=True):
            small_button(ui, place, button)

    def _then(self, action: Callback) -> Callback:
        """Return a callback that closes the popup and then acts."""
        return lambda: (self._close(), action())


class MessagePopup(Popup):
    """Says something, and offers a few buttons."""

    def __init__(self, title: str, note: str, close: Callback, choices: Mapping[str, Callback]) -> None:
        super().__init__(title, note, close)
        self._choices = choices

    def draw(self, ui: Ui) -> None:
        last = list(self._choices)[-1]
        buttons = [Button(label, self._then(it), primary=label == last) for label, it in self._choices.items()]
        self._draw_buttons(ui, self._draw_card(ui, 600, 46), *buttons)


class TextPopup(Popup):
    """Edits a line of text. With `is_selected`, the first thing typed replaces all of it."""

    def __init__(
        self,
        title: str,
        note: str,
        close: Callback,
        text: str,
        accept: Callable[[str], object],
        is_selected: bool = True,
    ) -> None:
        super().__init__(title, note, close)
        self.text, self._caret, self._is_selected = text, len(text), is_selected
        self._accept = self._then(lambda: accept(self.text))

    def intercept_key(self, name: str, held: Set[str]) -> bool:
        if name in ENTER_KEYS:
            self._accept()
        elif name == "ESCAPE":
            self.cancel()
        elif name == "A" and COMMAND_KEYS & held:
            self._is_selected = True
        return True

    def type_text(self, text: str) -> None:
        if text := "".join(filter(str.isprintable, text.replace("\n", " "))):
            self._replace(self._caret, self._caret, text)

    def move_caret(self, motion: str) -> None:
        caret, words = self._caret, [0, *(word.start() for word in re.finditer(r"\S+|$", self.text))]
        if motion == "BACKSPACE":
            self._replace(max(0, caret - 1), caret, "")
        elif motion == "DELETE":
            self._replace(caret, caret + 1, "")
        else:
            places = {
                "LEFT": 0 if self._is_selected else caret - 1,
                "RIGHT": caret + 1,
                "PREVIOUS_WORD": max((start for start in words if start < caret), default=0),
                "NEXT_WORD": min((start for start in words if start > caret), default=caret),
            }
            start = motion == "UP" or motion.startswith("BEGINNING")
            self._put_caret(places.get(motion, 0 if start else len(self.text)))

    def _put_caret(self, place: int) -> None:
        self._caret, self._is_selected = min(max(place, 0), len(self.text)), False

    def _replace(self, start: int, end: int, text: str) -> None:
        """Replace a stretch of the text, or all of it if it is selected."""
        start, end = (0, len(self.text)) if self._is_selected else (start, end)
        self.text = self.text[:start] + text + self.text[end:]
        self._put_caret(start + len(text))

    def draw(self, ui: Ui) -> None:
        words = list(self._lay_out(ui, 640 - 52 - 24))
        caret_word = next(word for word in reversed(words) if word[0] <= self._caret)
        lines = min(words[-1][3] + 1, _MAX_TEXT_LINES)
        first = max(0, caret_word[3] + 1 - lines)
        room = self._draw_card(ui, 640, lines * _TEXT_PITCH + 76)
        box = room._replace(height=lines * _TEXT_PITCH + 18)
        ui.box(box.inset(-2), palette.GOLD, radius=11, hollow=True)
        ui.box(box, palette.NIGHT, radius=9)
        for start, word, x, line in words:
            if first <= line < first + lines:
                place = Rect(box.x + 12 + x, box.y + 9 + (line - first) * _TEXT_PITCH, ui.measure(word, _TEXT_SIZE), 26)
                if self._is_selected:
                    ui.fill(place, palette.BLUE, 0.45)
                ui.text(word, (place.x, place.centre[1]), _TEXT_SIZE)
                ui.links.append(
                    (
                        place._replace(width=box.right - place.x),
                        Button(f"Caret {start}", partial(self._click, ui, start, word, place.x)),
                    )
                )
                if start == caret_word[0]:
                    before = ui.measure(word[: self._caret - start], _TEXT_SIZE)
                    ui.fill(Rect(place.x + before, place.y + 2, 1.5, place.height - 4), palette.GOLD)
        self._draw_buttons(ui, room, Button("Cancel", self.cancel), Button("OK", self._accept, primary=True))

    def _click(self, ui: Ui, start: int, word: str, left: float) -> None:
        """Put the caret where a word was clicked."""
        ends = range(len(word) + 1)
        self._put_caret(
            start + min(ends, key=lambda end: abs(left + ui.measure(word[:end], _TEXT_SIZE) - ui.pointer[0]))
        )

    def _lay_out(self, ui: Ui, width: float) -> list[tuple[int, str, float, int]]:
        """Return each word and each space, with its index in the text, its x and its line. The last is empty."""
        placed, x, line = [], 0.0, 0
        for word in re.finditer(r"\S{1,30}|\s|$", self.text):
            across = ui.measure(word[0], _TEXT_SIZE)
            if x + across > width and word[0].strip():
                x, line = 0.0, line + 1
            placed.append((word.start(), word[0], x, line))
            x += across
        return placed


class ChoicePopup(Popup):
    """Offers a grid of choices, each with a sprite if it has one. `others` are buttons under them."""

    def __init__(
        self,
        title: str,
        note: str,
        close: Callback,
        choices: Sequence[tuple[str, str, Callback]],
        chosen: str,
        others: Mapping[str, Callback],
    ) -> None:
        super().__init__(title, note, close)
        self._choices, self._chosen, self._others = choices[:_MAX_CHOICES], chosen, others

    def draw(self, ui: Ui) -> None:
        columns = 3 if len(self._choices) <= 18 else 6
        room = self._draw_card(ui, 52 + 172 * columns, ceil(len(self._choices) / columns) * 44 + 52)
        for index, (label, sprite, choose) in enumerate(self._choices):
            place = Rect(room.x, room.y + index // columns * 44, room.width, 38).columns(columns, 6)[index % columns]
            is_on = label == self._chosen
            ui.button_background(place, Button(label, self._then(choose)), palette.GOLD if is_on else palette.RAISED)
            if sprite:
                ui.picture(sprite, Rect(place.x + 6, place.y + 3, 32, 32))
            left, ink = place.x + (46 if sprite else 14), palette.INK if is_on else palette.PAPER
            ui.text(label, (left, place.centre[1]), 16, ink, "SemiBold", room=place.right - left - 4)
        others = [Button(label, self._then(action)) for label, action in self._others.items()]
        self._draw_buttons(ui, room, *others, Button("Cancel", self.cancel))


class PatternPopup(Popup):
    """Lets tiles around a centre be switched on and off, and gives their offsets."""

    def __init__(
        self,
        title: str,
        note: str,
        close: Callback,
        offsets: Sequence[tuple[int, int]],
        centre: str,
        accept: Callable[[list[list[int]]], object],
        type_instead: Callback,
    ) -> None:
        super().__init__(title, note, close)
        self._offsets, self._centre, self._type_instead = dict.fromkeys(offsets), centre, type_instead
        self._accept = self._then(lambda: accept([list(offset) for offset in self._offsets]))
        self._reach = min(7, max([3, *(abs(distance) for offset in offsets for distance in offset)]))

    def _toggle(self, offset: tuple[int, int]) -> None:
        if offset in self._offsets:
            del self._offsets[offset]
        else:
            self._offsets[offset] = None

    def draw(self, ui: Ui) -> None:
        room, reach = self._draw_card(ui, 480, 410), self._reach
        pitch = 350 / (2 * reach + 1)
        for down, across in product(range(-reach, reach + 1), repeat=2):
            offset = across, -down
            place = Rect.around((room.centre[0] + across * pitch, room.y + 175 + down * pitch), pitch - 4)
            ui.button_background(place, Button(f"Offset {across}, {-down}", partial(self._toggle, offset)))
            if offset in self._offsets:
                ui.box(place.inset(2), palette.AMBER, radius=7)
            if offset == (0, 0):
                ui.picture(self._centre, place.inset(3))
        typed, accept = self._then(self._type_instead), self._accept if self._offsets else None
        self._draw_buttons(
            ui, room, Button("Type it", typed), Button("Cancel", self.cancel), Button("OK", accept, primary=True)
        )
