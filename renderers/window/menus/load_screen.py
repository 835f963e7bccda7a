"""The screen that lists the player's replays and saves."""

from collections.abc import Set
from functools import partial
from pathlib import Path

from PIL import Image

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.list_widget import ListWidget
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.menus.base_screen import MenuScreen, cycle_item, draw_menu_frame, draw_tabs
from rogueboard.renderers.window.menus.file_preview import FilePreview
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import save_list, user_data
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.persist import files

REPLAYS, SAVED_GAMES = "Replays", "Saved games"

_KINDS = {REPLAYS: user_data.REPLAYS, SAVED_GAMES: user_data.SAVES}
_NONE_YET = {
    user_data.REPLAYS: "Every game in which you make a move leaves a replay here.",
    user_data.SAVES: "A game that you leave unfinished, or save, is kept here.",
}
_LIST = 470


def _preview(host: ScreenHost, kind: str, path: Path) -> FilePreview:
    """Read a save or a replay, and return its preview. Raises FileError."""
    if kind == user_data.SAVES:
        data = files.read_save(path)
        with files.reading(path, "save"):
            return host.ui_for(modes.mode_of_data(data).name).preview_save(data)
    replay = modes.read_replay(path)
    replay_ui = host.ui_for(replay.mode).replay
    assert replay_ui
    with files.reading(path, "replay"):
        return replay_ui.preview(replay)


class LoadScreen(MenuScreen):
    """Lists replays or saves, newest first, beside a preview of the selected one."""

    arrows_move_focus, arrows_scroll_list = False, True

    def __init__(self, host: ScreenHost, deleted: Callback, tab: str = REPLAYS, chosen: Path | None = None) -> None:
        """Set up the list of files.

        `deleted` is called whenever a file has been deleted.
        """
        super().__init__(host)
        self._deleted = deleted
        self.preview: FilePreview | None = None
        self._previewed: Path | None = None
        self._reading = False
        self._select_tab(tab)
        self.list_widget.choose(next((index for index, (path, _) in enumerate(self.files) if path == chosen), 0))

    def _select_tab(self, tab: str) -> None:
        """Switch to a tab, and list its files."""
        self.tab, self.kind, self.files = tab, _KINDS[tab], user_data.list_files(_KINDS[tab])
        self.list_widget = ListWidget([path.name for path, _ in self.files])

    @property
    def path(self) -> Path | None:
        """The selected file, or None if the list is empty."""
        return self.files[self.list_widget.at][0] if self.files else None

    def _caption(self, path: Path) -> str:
        """Return the file's caption in the list."""
        return save_list.caption(self.kind, path)

    def _ask_to_delete(self, path: Path) -> None:
        """Ask for confirmation, and then delete the file in the background."""
        delete = partial(self.host.jobs.queue, partial(files.remove, path), self._refresh)
        answers = [Button("Keep it", lambda: None, primary=True), Button("Delete it", delete)]
        self.host.ask(f"Delete “{self._caption(path)}” for good?", answers)

    def _refresh(self, _: object) -> None:
        """List the files again, after one has been deleted."""
        self.files = user_data.list_files(self.kind)
        self.list_widget.labels = [path.name for path, _ in self.files]
        self.list_widget.choose(self.list_widget.at)
        self._deleted()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Start reading the selected file's preview. Only one is read at a time, however fast the selection moves."""

        def read(preview: FilePreview) -> None:
            self.preview, self._previewed, self._reading = preview, path, False

        def refused(error: RogueboardError) -> None:
            read(FilePreview(fault=str(error).removeprefix(f"{path}: ")))

        if (path := self.path) and path != self._previewed and not self._reading:
            self._reading = True
            self.host.jobs.start(partial(_preview, self.host, self.kind, path), read, refused)
        return False

    def key(self, name: str, command: bool) -> None:
        """Switch tabs with Left and Right, or move through the list of files."""
        if name in ("LEFT", "RIGHT"):
            self._select_tab(cycle_item(list(_KINDS), self.tab, 1))
        self.list_widget.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.list_widget.scroll(point, notches)

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, "Replays and saves", "The newest are first.", self.host.pop_screen)
        left = draw_tabs(ui, room._replace(width=_LIST), list(_KINDS), self.tab, self._select_tab)
        for index, row in self.list_widget.rows(ui, left, 54):
            path, when = self.files[index]
            ui.text(self._caption(path), (row.x + 18, row.y + 18), 17, weight="SemiBold", room=row.width - 30)
            ui.text(save_list.format_time(when), (row.x + 18, row.y + 39), 13, palette.MUTED)
        card = ui.card(Rect(left.right + 18, room.y + 2, room.width - _LIST - 20, room.height - 4))
        if not (chosen := self.path):
            ui.text(_NONE_YET[self.kind], card.centre, 19, palette.MUTED, align=0.5)
            return
        ui.text(self._caption(chosen), (card.x, card.y + 10), 26, weight="Bold", room=card.width)
        preview = self.preview if self._previewed == chosen else None
        if preview:
            self._draw_preview(ui, Rect(card.x, card.y + 40, card.width, card.height - 104), preview)
        saved = self.kind == user_data.SAVES
        open_it = partial(self.host.open, LaunchRequest(save=chosen) if saved else LaunchRequest(replay=chosen))
        open_button = Button(
            "Play on" if saved else "Watch", None if preview and preview.fault else open_it, "play", primary=True
        )
        ui.button(Rect(card.right - 190, card.bottom - 50, 190, 50), open_button)
        delete = Button("Delete", partial(self._ask_to_delete, chosen), key="DELETE")
        ui.button(Rect(card.right - 308, card.bottom - 50, 110, 50), delete)
        name = Rect(card.x, card.bottom - 36, card.width - 320, 22)
        ui.text("Point here to see where its file is.", (name.x, name.centre[1]), 13, palette.MUTED, room=name.width)
        ui.tip(name, str(chosen))

    def _draw_preview(self, ui: Ui, room: Rect, preview: FilePreview) -> None:
        """Draw a file's preview, or the reason why it cannot be opened."""
        if preview.fault:
            ui.paragraph(f"This cannot be opened: {preview.fault}", room, 18, palette.ROSE)
            return
        y = room.y + (ui.paragraph(preview.words, room._replace(height=100), 17) + 10 if preview.words else 0)
        ui.text("  ·  ".join(preview.facts), (room.x, y + 6), 15, palette.MUTED, room=room.width)
        free = Rect(room.x, y + 26, room.width, room.bottom - y - 26)
        if preview.boss:
            draw_boss(ui, preview.boss, (free.centre[0], free.bottom - 50), 260)
        if not (picture := preview.picture):
            return
        zoom = min(free.width / picture.width, free.height / picture.height)
        place = Rect.around(free.centre, zoom * picture.width, zoom * picture.height)
        size = ui.pixels(place)[2:]
        ui.put(
            ui.sprite_batch.picture_region(
                self._previewed, size, lambda: picture.resize(size, Image.Resampling.LANCZOS)
            ),
            place,
        )
