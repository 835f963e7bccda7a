"""The screen that ends a run."""

from collections.abc import Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.rogue.army_bar import draw_pointed
from rogueboard.renderers.window.rogue.records_screen import RecordsScreen
from rogueboard.renderers.window.rogue.route_map import draw_scenery
from rogueboard.renderers.window.rogue.summary import SUMMARY_HEIGHT, draw_summary
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.renderers.window.souls.ambient_particles import draw_ambient_particles
from rogueboard.scenarios.app.rogue.autosave import RogueAutosave, summarize
from rogueboard.scenarios.app.rogue.records import RunRecord


class SummaryScreen(Screen):
    """Shows a finished run's summary over the world in which it ended."""

    arrows_move_focus = True
    music = "menu"

    def __init__(self, host: ScreenHost, autosave: RogueAutosave) -> None:
        super().__init__(host)
        self.run, self._autosave, self.source = autosave.run, autosave, autosave.run.scenario.source
        self._unstored, self._view, self._clock = summarize(self.run), self.run.view(), 0.0
        queue_save(host, autosave.prepare())

    @property
    def record(self) -> RunRecord:
        """The run's record. Once it has been stored, it also says which records the run has beaten."""
        return self._autosave.record or self._unstored

    def update(self, seconds: float, keys: Set[str]) -> bool:
        self.animates_when_idle = self.record.is_won and not self.host.profile.reduced_motion
        self._clock += seconds
        return False

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.open(LaunchRequest())

    def draw(self, ui: Ui) -> None:
        host, record = self.host, self.record
        draw_scenery(ui, self._view, ui.whole)
        ui.fill(ui.whole, palette.NIGHT, 0.25 if record.is_won else 0.6)
        if self.animates_when_idle:
            draw_ambient_particles(ui, ui.whole, palette.YELLOW, 70, self._clock)
        edge = palette.GOLD if record.is_won else palette.LIT
        room = ui.card(Rect.around(ui.whole.centre, 780, SUMMARY_HEIGHT + 124), edge)
        pointed = draw_summary(ui, room, record, self.run.scenario.cast)
        again = LaunchRequest(scenario=self.run.scenario, afresh=True)
        buttons = [
            Button("Menu", partial(host.open, LaunchRequest()), "menu", "Esc"),
            Button("Records", lambda: host.push_screen(RecordsScreen(host)), "book"),
            Button("New run", partial(host.open, again), "restart", primary=True),
        ]
        ui.row(Rect(room.x, room.bottom - 52, room.width, 52), buttons)
        draw_pointed(ui, pointed)
