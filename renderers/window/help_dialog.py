"""The help dialog, which F1 opens over any screen."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud_text import draw_keycap
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.help_text import RUN, TOPICS, HelpEntry, topics_of
from rogueboard.renderers.window.keys import full_screen_label
from rogueboard.renderers.window.menus.base_screen import draw_tabs
from rogueboard.renderers.window.screen import Screen, ScreenHost

_GLOBAL_KEYS = {"Tab": "next button", "Enter": "press it", "M": "mute", full_screen_label(): "full screen"}
_BOARD_KEYS = {"Arrows": "move the cursor", "SPACE": "choose a tile", "N": "next piece", "W": "why did it die?"}
_BOARD_KEYS |= {"U": "undo", "H": "hint", "R": "start again", "S": "save", "X": "pass"}
_CHESS_KEYS = {"F": "flip the board", "G": "resign", "COMMA": "look back", "C": "clock", "V": "review"}
_ZOOM_KEYS = {"EQUAL": "zoom in", "MINUS": "zoom out", "PAGEUP": "read the log", "V": "review"}
_MAX_WITH_PICTURES, _COLUMNS = 4, 4


class HelpDialog:
    """Shows how to play the game on a screen, with a tab for each topic and a list of keys."""

    def __init__(self, host: ScreenHost, screen: Screen, close: Callback) -> None:
        self.host, self._close, self.topics = host, close, topics_of(screen.stage, screen.fights)
        self._title = "How to play"
        self._keys = {"Esc": "pause" if screen.fights else "back"} | _GLOBAL_KEYS
        if screen.stage:
            self._keys = _BOARD_KEYS | (_CHESS_KEYS if screen.stage.is_chess else _ZOOM_KEYS) | _GLOBAL_KEYS
        if screen.one_life:
            self._keys = {key: meaning for key, meaning in self._keys.items() if key not in ("U", "R", "S", "C")}
            self._keys["G"] = "give the run up"
            self.topics = self.topics | {RUN: TOPICS[RUN]}
        if screen.own_help:
            self._title, self.topics, self._keys = screen.own_help
        self.topic = next(iter(self.topics))

    def _select_topic(self, topic: str) -> None:
        self.topic = topic

    def draw(self, ui: Ui) -> None:
        """Draw the help as a modal card, with a tab for each topic."""
        ui.begin_modal(0.7)
        room = ui.card(Rect.around(ui.whole.centre, 820, 716))
        ui.text(self._title, (room.x, room.y + 12), 30, weight="Bold")
        body = Rect(room.x, room.y + 46, room.width, 432)
        if len(self.topics) > 1:
            body = draw_tabs(ui, body, list(self.topics), self.topic, self._select_topic)
        entries = self.topics[self.topic]
        pitch = body.height / max(len(entries), _MAX_WITH_PICTURES)
        for row, entry in enumerate(entries):
            _draw_entry(ui, Rect(body.x, body.y + 4 + row * pitch, body.width, pitch), entry)
        ui.fill(Rect(room.x, body.bottom + 2, room.width, 1), palette.LIT)
        for index, (key, meaning) in enumerate(self._keys.items()):
            row, column = divmod(index, _COLUMNS)
            x, y = room.x + column * room.width / _COLUMNS, body.bottom + 20 + row * 25
            indent = draw_keycap(ui, ui.key_label(key), (x, y)) + 8
            ui.text(meaning, (x + indent, y), 15, palette.MUTED, room=room.width / _COLUMNS - indent - 4)
        buttons = [self.host.rules_button(), self.host.settings_button(), Button("Got it", self._close, primary=True)]
        ui.row(Rect(room.x, room.bottom - 48, room.width, 48), buttons)


def _draw_entry(ui: Ui, rect: Rect, entry: HelpEntry) -> None:
    """Draw one help entry, with its picture if there is room."""
    if rect.height < 80:  # A boss with many cheats leaves no room for pictures.
        ui.text(entry.heading, (rect.x, rect.y + 10), 15, palette.GOLD, "Bold")
        ui.paragraph(entry.words, Rect(rect.x + 190, rect.y, rect.width - 190, rect.height), 14)
        return
    tile = Rect(rect.x, rect.y, 76, 76)
    ui.tile(tile, entry.picture)
    ui.text(entry.heading, (tile.right + 18, tile.y + 12), 19, palette.GOLD, "Bold")
    ui.paragraph(entry.words, Rect(tile.right + 18, tile.y + 28, rect.width - 94, 50), 17)
