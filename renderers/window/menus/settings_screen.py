"""The Settings screen: sound, text size, motion, colours and keys."""

from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.keys import full_screen_label
from rogueboard.renderers.window.menus.base_screen import MenuScreen, draw_menu_frame, draw_tabs
from rogueboard.renderers.window.menus.key_bindings import KeyBindingEditor
from rogueboard.renderers.window.screen import ScreenHost

_GENERAL, _BOARD, _ARENA = _TABS = "Sound and picture", "Board keys", "Arena keys"
_VOLUMES, _SPEEDS = range(0, 101, 10), (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0)
_TEXT_SIZES = 100, 110, 125
_NOTES = {
    "Sound": "M turns it on or off anywhere.",
    "Volume": "How loud every sound in the game is.",
    "Music": "How loud the music is beside the other sounds. At 0% it is off.",
    "Text size": "How large the small text is. The board and the headings stay as they are.",
    "Animation speed": "How fast pieces and effects move. It does not change the pace of a fight.",
    "Reduced motion": "Nothing shakes, flashes or drifts.",
    "Colour-blind palette": "Signals that do not depend on telling red from green.",
    "Full screen": f"{full_screen_label()} does the same. It lasts until the window is closed.",
}
_SIGNALS = {
    "Danger": palette.RED,
    "Warning": palette.AMBER,
    "Parry": palette.YELLOW,
    "Health": palette.GREEN,
    "Your move": palette.BLUE,
    "Magic": palette.PURPLE,
}
_ROW, _CONTROL = 63, 250


class SettingsScreen(MenuScreen):
    """Edits the player's profile. Every change takes effect and is saved at once."""

    def __init__(self, host: ScreenHost) -> None:
        super().__init__(host)
        self.tab, self.key_editor = _GENERAL, KeyBindingEditor(host)

    def intercept_key(self, name: str) -> bool:
        return self.key_editor.capture_key(name)

    def _select_tab(self, tab: str) -> None:
        """Switch to a tab, and cancel any key rebinding."""
        self.tab, self.key_editor.waiting = tab, None

    def _set(self, name: str, value: object) -> None:
        """Change a field of the profile, and save it."""
        setattr(self.host.profile, name, value)
        self.host.save_profile()
        if name == "volume":
            self.host.sound_player.play("chime")

    def _steps(self, name: str, values: tuple[float, ...] | range) -> list[Callback | None]:
        """Return callbacks that lower and raise a setting to the nearest of `values`, or None where there is none."""
        current = getattr(self.host.profile, name)
        nearest = (
            max((value for value in values if value < current), default=None),
            min((value for value in values if value > current), default=None),
        )
        return [None if value is None else partial(self._set, name, value) for value in nearest]

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, "Settings", "Changes are saved as you make them.", self.host.pop_screen)
        room = ui.card(draw_tabs(ui, room, _TABS, self.tab, self._select_tab))
        tabs = {_GENERAL: self._draw_general, _BOARD: self.key_editor.draw_board, _ARENA: self.key_editor.draw_arena}
        tabs[self.tab](ui, room)

    def _draw_general(self, ui: Ui, room: Rect) -> None:
        """Draw the General tab, with a row for each option."""
        profile, places = self.host.profile, {}
        notes = _NOTES | {"Sound": self.host.sound_player.problem or _NOTES["Sound"]}
        for row, (title, note) in enumerate(notes.items()):
            y = room.y + row * _ROW
            ui.text(title, (room.x, y + 14), 20, weight="Bold")
            ui.text(note, (room.x, y + 40), 16, palette.MUTED, room=room.width - _CONTROL - 16)
            ui.fill(Rect(room.x, y + _ROW - 6, room.width, 1), palette.RAISED)
            places[title] = Rect(room.right - _CONTROL, y + 3, _CONTROL, 46)

        def switch(title: str, on: bool, callback: Callback) -> None:
            ui.switch(places[title], Button(title, callback), on, "On" if on else "Off")

        switch("Sound", not profile.muted, partial(self._set, "muted", not profile.muted))
        ui.stepper(places["Volume"], "Volume", f"{profile.volume}%", *self._steps("volume", _VOLUMES))
        ui.stepper(places["Music"], "Music", f"{profile.music_volume}%", *self._steps("music_volume", _VOLUMES))
        ui.stepper(places["Text size"], "Text size", f"{profile.text_size}%", *self._steps("text_size", _TEXT_SIZES))
        speed = f"{profile.animation_speed:g}×"
        ui.stepper(places["Animation speed"], "Animation speed", speed, *self._steps("animation_speed", _SPEEDS))
        for title, name in ("Reduced motion", "reduced_motion"), ("Colour-blind palette", "colour_blind"):
            switch(title, getattr(profile, name), partial(self._set, name, not getattr(profile, name)))
        switch("Full screen", self.host.full_screen, self.host.toggle_full_screen)
        strip = Rect(room.x, room.bottom - 46, room.width, 46)
        for place, (word, colour) in zip(strip.columns(len(_SIGNALS), 8), _SIGNALS.items(), strict=True):
            ui.box(place, palette.NIGHT)
            ui.disc((place.x + 26, place.centre[1]), 26, colour)
            ui.text(word, (place.x + 48, place.centre[1]), 16, weight="SemiBold")
