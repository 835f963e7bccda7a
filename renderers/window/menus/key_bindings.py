"""The two tabs of the settings on which keys are rebound."""

from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window import keys
from rogueboard.renderers.window.arena import controls
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import ScreenHost

_NAMES, _ROW, _COLUMNS, _KEY = 170, 41, 3, 130
_MEANINGS = {"up": "Up (jump or fly)", "item": "Flask"}


class KeyBindingEditor:
    """Draws the key bindings, and rebinds the one that the player clicks to the next key pressed."""

    def __init__(self, host: ScreenHost) -> None:
        self.host = host
        self.waiting: tuple[str, str] | None = None  # The layout and the button that the next key goes to

    def capture_key(self, name: str) -> bool:
        """Bind the key if one is being waited for, and return whether one was."""
        if not self.waiting:
            return False
        (layout, button), control = self.waiting, controls.pad_control(name)
        if (control or name) in ("ESCAPE", "start"):
            self.waiting = None
        elif name in keys.RESERVED or (layout == keys.LAYOUT and name in keys.RESERVED_ON_BOARD):
            self.host.toast(f"{keys.key_label(name)} is reserved. Press another key.")
        elif bool(control) == (layout == "pad"):
            if layout == keys.LAYOUT:
                keys.bind(self.host.profile, button, name)
            else:
                controls.bind(self.host.profile, layout, button, control or name)
            self.host.save_profile()
            self.waiting = None
        return True

    def _wait_for_key(self, layout: str, button: str) -> None:
        """Start rebinding the button to the next key pressed."""
        self.waiting = layout, button

    def _reset(self, layouts: set[str]) -> None:
        """Restore the default bindings of these layouts."""
        profile, self.waiting = self.host.profile, None
        profile.controls = {layout: bound for layout, bound in profile.controls.items() if layout not in layouts}
        self.host.save_profile()

    def draw_board(self, ui: Ui, room: Rect) -> None:
        """Draw the board's key bindings."""
        columns, rows = room.columns(_COLUMNS, 40), -(-len(keys.BOARD_KEYS) // _COLUMNS)
        pitch = min(56, (room.height - 60) / rows)
        for index, (default, key) in enumerate(keys.bindings(self.host.profile).items()):
            column, words = columns[index // rows], keys.BOARD_KEYS[default]
            rect = Rect(column.right - _KEY, room.y + index % rows * pitch, _KEY, min(42, pitch - 7))
            ui.text(words, (column.x, rect.centre[1]), 17, weight="SemiBold", room=column.width - _KEY - 8)
            self._draw_key(ui, rect, f"Key: {words}", (keys.LAYOUT, default), key)
        self._draw_footer(ui, room, {keys.LAYOUT}, "")

    def draw_arena(self, ui: Ui, room: Rect) -> None:
        """Draw the duels' key bindings, with a column for each player and for gamepads."""
        for row, button in enumerate(controls.BUTTONS):
            ui.text(_MEANINGS.get(button, button.title()), (room.x, room.y + 45 + row * _ROW), 17, weight="SemiBold")
        columns = Rect(room.x + _NAMES, room.y + 28, room.width - _NAMES, _ROW - 7).columns(len(controls.LAYOUTS), 10)
        for column, (layout, title) in zip(columns, controls.LAYOUTS.items(), strict=True):
            ui.text(title, (column.centre[0], column.y - 22), 16, palette.GOLD, "Bold", 0.5)
            for row, (button, key) in enumerate(controls.bindings(self.host.profile, layout).items()):
                self._draw_key(
                    ui, column._replace(y=column.y + row * _ROW), f"{title}: {button}", (layout, button), key
                )
        pads = len(self.host.gamepads.numbers)
        found = f"Gamepads found: {pads}. Of two players, Black has the last." if pads else "No gamepad was found."
        self._draw_footer(ui, room, set(controls.LAYOUTS), self.host.gamepads.problem or found)

    def _draw_key(self, ui: Ui, rect: Rect, label: str, slot: tuple[str, str], key: str) -> None:
        """Draw one binding as a button that starts rebinding it."""
        asked = self.waiting == slot
        ui.button_background(
            rect, Button(label, partial(self._wait_for_key, *slot)), palette.GOLD if asked else palette.RAISED
        )
        words, ink = ("Press…", palette.INK) if asked else (keys.key_label(key), palette.PAPER)
        ui.text(words, rect.centre, 16, ink, "SemiBold", 0.5)

    def _draw_footer(self, ui: Ui, room: Rect, layouts: set[str], note: str) -> None:
        """Draw the instructions, and the button that resets `layouts` to their default keys."""
        advice = f"Choose a key to change it. If the new key is in use, the two are swapped. {note}"
        if self.waiting:
            advice = f"Press the new {'button' if self.waiting[0] == 'pad' else 'key'}, or Esc to keep the old one."
        ink = palette.GOLD if self.waiting else palette.MUTED
        ui.paragraph(advice, Rect(room.x, room.bottom - 46, room.width - 190, 46), 16, ink)
        reset = partial(self._reset, layouts) if layouts & self.host.profile.controls.keys() else None
        button = Button("Reset", reset, "restart", tip="Restores this page's default keys.")
        ui.button(Rect(room.right - 170, room.bottom - 46, 170, 46), button)
