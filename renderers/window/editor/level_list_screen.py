"""The screen from which a level is opened in the editor: a new one, one of the designer's, or a built-in one."""

from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.editor.board_view import thumbnail
from rogueboard.renderers.window.editor.popups import TextPopup
from rogueboard.renderers.window.menus.base_screen import draw_menu_frame
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.config.resolve import built_in_names
from rogueboard.scenarios.editing import history
from rogueboard.scenarios.editing.document import Document
from rogueboard.scenarios.editing.level import Level
from rogueboard.scenarios.errors import RogueboardError

_COLUMNS, _ROWS, _GAP = 6, 3, 10
_TILE, _MAX_PICTURED_SIDE, _MAX_RECENT = 32, 32, 50
_FAMILIES = "enemies/", "goals/"


class _Card(NamedTuple):
    title: str
    note: str
    picture: Image.Image | None = None


class LevelListScreen(Screen):
    """Shows a card for each level. Their titles and pictures are read on another thread, a page at a time."""

    arrows_move_focus = True

    def __init__(self, host: ScreenHost) -> None:
        super().__init__(host)
        own = [
            *history.recent_files(_MAX_RECENT),
            *(path for path, _ in user_data.list_files(user_data.SCENARIOS, "toml")),
        ]
        built_in = [name for name in built_in_names() if name.startswith(_FAMILIES) and not name.endswith("-256")]
        self._names = ["", *dict.fromkeys(str(path.absolute()) for path in own), *built_in]  # The first is a new level.
        self._cards: dict[str, _Card | None] = {"": None}
        self._page, self._cache_key = 0, object()
        self.popup: TextPopup | None = None

    def _open(self, name: str) -> None:
        self.host.open(LaunchRequest(edit=name))

    def _ask_for_name(self) -> None:
        def accept(title: str) -> None:
            self._open(str(Document.create(title.strip()[:80] or "My level").path))

        note = "It is kept in your own folder, and is listed in the menu under More. You can change its title later."
        self.popup = TextPopup("What is it called?", note, partial(setattr, self, "popup", None), "My level", accept)

    def _turn_page(self, step: int) -> None:
        self._page = min(max(self._page + step, 0), self._pages - 1)

    @property
    def _pages(self) -> int:
        return ceil(len(self._names) / (_COLUMNS * _ROWS))

    def _read_cards(self, names: list[str]) -> None:
        """Start to read the first of these cards, and go on to the rest once it has come."""

        def take(card: _Card) -> None:
            self._cards[names[0]] = card
            self._read_cards(names[1:])

        if names:
            self.host.jobs.start(partial(_read_card, names[0]), take)

    def intercept_key(self, name: str) -> bool:
        return bool(self.popup and self.popup.intercept_key(name, set()))

    @property
    def text_field(self) -> TextPopup | None:
        return self.popup

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.open(LaunchRequest())
        elif name in ("PAGEUP", "PAGEDOWN"):
            self._turn_page(1 if name == "PAGEDOWN" else -1)

    def scroll(self, point: Point, notches: Point) -> None:
        self._turn_page(-round(notches[1]))

    def draw(self, ui: Ui) -> None:
        note = "Paint a level, and see how hard it is as you paint."
        room = draw_menu_frame(ui, "Level editor", note, partial(self.host.open, LaunchRequest()))
        names = self._names[self._page * _COLUMNS * _ROWS :][: _COLUMNS * _ROWS]
        unread = [name for name in names if name not in self._cards]
        self._cards |= dict.fromkeys(unread)
        self._read_cards(unread)
        pitch = (room.height - 44) / _ROWS
        for index, name in enumerate(names):
            row = Rect(room.x, room.y + index // _COLUMNS * pitch, room.width, pitch - _GAP)
            self._draw_card(ui, row.columns(_COLUMNS, _GAP)[index % _COLUMNS], name)
        if self._pages > 1:
            back, on = (
                partial(self._turn_page, step) if 0 <= self._page + step < self._pages else None for step in (-1, 1)
            )
            ui.stepper(
                Rect.around((room.centre[0], room.bottom - 20), 220, 40),
                "Page",
                f"{self._page + 1} of {self._pages}",
                back,
                on,
            )
        if self.popup:
            self.popup.draw(ui)

    def _draw_card(self, ui: Ui, rect: Rect, name: str) -> None:
        middle, frame = rect.centre[0], Rect.around((rect.centre[0], rect.y + 76), 132)
        if name:
            ui.button_background(rect, Button(name, partial(self._open, name)), palette.PANEL)
            card = self._cards[name] or _Card("", "")
        else:
            ui.button_background(rect, Button("New level", self._ask_for_name, primary=True))
            ui.picture("icon-plus", frame.inset(34), palette.GOLD)
            card = _Card("New level", "Blank, or generated")
        if picture := card.picture:
            scale = frame.width * ui.scale / max(picture.size)
            size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
            region = ui.sprite_batch.picture_region(
                (self._cache_key, name), size, partial(picture.resize, size, Image.Resampling.LANCZOS)
            )
            ui.put(region, Rect.around(frame.centre, size[0] / ui.scale, size[1] / ui.scale))
        ui.text(card.title, (middle, rect.bottom - 35), 16, weight="Bold", align=0.5, room=rect.width - 12)
        ink = palette.MUTED if name in built_in_names() else palette.GOLD
        ui.text(card.note, (middle, rect.bottom - 15), 13, ink, align=0.5, room=rect.width - 12)


def _read_card(name: str) -> _Card:
    """Return a level's title, whose it is, and its picture."""
    try:
        document = Document.open(name)
    except RogueboardError:
        return _Card(Path(name).name, "It cannot be read")
    level = Level(document.text, document.path)
    has_picture = level.has_board and max(level.grid.width, level.grid.height) <= _MAX_PICTURED_SIDE
    note = "Start from a copy" if document.copy_of else document.path.name
    return _Card(level.title, note, thumbnail(level, _TILE) if has_picture else None)
