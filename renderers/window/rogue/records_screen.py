"""The screen of the player's records: their totals, and lists of finished runs with the summary of each."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.list_widget import ListWidget
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.menus.base_screen import MenuScreen, cycle_item, draw_menu_frame, draw_tabs
from rogueboard.renderers.window.rogue.army_bar import draw_pointed
from rogueboard.renderers.window.rogue.summary import SUMMARY_HEIGHT, draw_figures, draw_summary
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app.rogue import wording
from rogueboard.scenarios.app.rogue.autosave import ROGUE
from rogueboard.scenarios.app.rogue.records import Records, RunRecord, read_records
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.view import BoardInfo

BEST, LATEST, DAILY = "Best", "Latest", "Daily"

_LIST = 400


def _load() -> tuple[Records, BoardInfo]:
    """Return the records, and the cards of the characters. Raises FileError."""
    return read_records(), RogueScenario.load(ROGUE, interpreted=True).cast


class RecordsScreen(MenuScreen):
    """Lists the best, the latest or the daily runs, beside the summary of the selected one."""

    arrows_move_focus, arrows_scroll_list = False, True

    def __init__(self, host: ScreenHost) -> None:
        super().__init__(host)
        self.records, self._status = Records(), ""
        self._cast: BoardInfo | None = None
        self._select_tab(BEST)
        host.jobs.start(_load, self._on_loaded, self._on_error, waits=True)

    def _on_loaded(self, loaded: tuple[Records, BoardInfo]) -> None:
        self.records, self._cast = loaded
        self._status = "No finished run is listed here yet."
        self._select_tab(self.tab)

    def _on_error(self, error: RogueboardError) -> None:
        self._status = str(error)

    def _select_tab(self, tab: str) -> None:
        """Switch to a tab, and list its runs."""
        records = self.records
        self.runs: list[RunRecord] = {BEST: records.best, LATEST: records.runs[::-1], DAILY: records.dailies}[tab]
        self.tab, self.list_widget = tab, ListWidget([run.id for run in self.runs])
        self._figures = wording.record_figures(records)

    def key(self, name: str, command: bool) -> None:
        """Switch tabs with Left and Right, or move through the list."""
        if name in ("LEFT", "RIGHT"):
            self._select_tab(cycle_item([BEST, LATEST, DAILY], self.tab, 1 if name == "RIGHT" else -1))
        self.list_widget.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.list_widget.scroll(point, notches)

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, "Records", "Only your first run with a seed counts.", self.host.pop_screen)
        draw_figures(ui, room._replace(height=76), self._figures)
        room = room._replace(y=room.y + 90, height=room.height - 90)
        left = draw_tabs(ui, room._replace(width=_LIST), [BEST, LATEST, DAILY], self.tab, self._select_tab)
        for index, row in self.list_widget.rows(ui, left, 54):
            run, width = self.runs[index], row.width - 30
            ink = palette.MUTED if run.is_repeat else palette.GOLD if run.is_won else palette.PAPER
            ui.text(wording.how_far(run), (row.x + 18, row.y + 17), 17, ink, "SemiBold", room=width)
            ui.text(wording.record_origin(run), (row.x + 18, row.y + 37), 13, palette.MUTED, room=width)
        card = ui.card(Rect(left.right + 18, room.y + 2, room.width - _LIST - 20, room.height - 4))
        if self.runs and self._cast:
            place = Rect.around(card.centre, card.width, SUMMARY_HEIGHT)
            draw_pointed(ui, draw_summary(ui, place, self.runs[self.list_widget.at], self._cast))
        else:
            ui.paragraph(self._status, card._replace(y=card.centre[1] - 40, height=160), 19, palette.MUTED, align=0.5)
