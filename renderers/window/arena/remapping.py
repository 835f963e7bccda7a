"""The screen on which the controls are changed."""

from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import controls
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.screen import Host, Screen
from rogueboard.renderers.window.widgets import Button, Ui

_NAMES, _ROW = 170, 43
_MEANINGS = {"up": "Up (jump or fly)", "item": "Flask"}


class Remapping(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.waiting: tuple[str, str] | None = None  # The layout and the button that the next key goes to

    def grab(self, name: str) -> bool:
        if not self.waiting:
            return False
        (layout, button), control = self.waiting, controls.pad_control(name)
        if (control or name) in controls.RESERVED:
            self.waiting = None
        elif bool(control) == (layout == "pad"):
            controls.bind(self.host.profile, layout, button, control or name)
            self.host.keep_profile()
            self.waiting = None
        return True

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.back()

    def _wait(self, layout: str, button: str) -> None:
        self.waiting = layout, button

    def _reset(self) -> None:
        self.host.profile.controls, self.waiting = {}, None
        self.host.keep_profile()

    def draw(self, ui: Ui) -> None:
        room = ui.card(Rect.around(ui.whole.centre, 940, 710))
        ui.text("Controls", (room.x, room.y + 12), 30, weight="Bold")
        advice = "Click a key to change it. A key that is taken changes places."
        if self.waiting:
            advice = f"Press the new {'button' if self.waiting[0] == 'pad' else 'key'}, or Esc to keep the old one."
        ui.text(advice, (room.right, room.y + 14), 16, palette.GOLD if self.waiting else palette.MUTED, align=1)
        for row, button in enumerate(controls.BUTTONS):
            ui.text(_MEANINGS.get(button, button.title()), (room.x, room.y + 108 + row * _ROW), 17, weight="SemiBold")
        columns = Rect(room.x + _NAMES, room.y + 90, room.width - _NAMES, _ROW - 7).columns(len(controls.LAYOUTS), 10)
        for column, (layout, title) in zip(columns, controls.LAYOUTS.items(), strict=True):
            ui.text(title, (column.centre[0], column.y - 22), 16, palette.GOLD, "Bold", 0.5)
            for row, (button, key) in enumerate(controls.bindings(self.host.profile, layout).items()):
                rect, asked = column._replace(y=column.y + row * _ROW), self.waiting == (layout, button)
                wait = Button(f"{title}: {button}", partial(self._wait, layout, button))
                ui.plate(rect, wait, palette.GOLD if asked else palette.RAISED)
                words, ink = ("Press…", palette.INK) if asked else (controls.label_of(key), palette.PAPER)
                ui.text(words, rect.centre, 16, ink, "SemiBold", 0.5)
        pads = len(self.host.pads.numbers)
        found = f"Gamepads found: {pads}. Of two players, Black has the last." if pads else "No gamepad was found."
        ui.text(found, (room.x, room.bottom - 24), 15, palette.MUTED)
        reset = Button("Reset", self._reset if self.host.profile.controls else None, "restart")
        ui.row(Rect(room.right - 350, room.bottom - 48, 350, 48), [reset, Button("Done", self.host.back, primary=True)])
