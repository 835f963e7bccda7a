"""The popup that replaces the level with a generated one."""

from functools import partial
from threading import Event

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.editor.controls import counter, heading, small_button
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.renderers.window.editor.popups import Popup
from rogueboard.scenarios.editing.edits import edited_text, value_at
from rogueboard.scenarios.errors import RogueboardError

_SOURCES = {
    "The bestiary": "enemies/bestiary",
    "The menagerie": "enemies/menagerie",
    "Pits and lava": "enemies/pitfalls",
    "Ice and water": "enemies/thin-ice",
}
_LOWEST, _HIGHEST, _STEP = 700, 2000, 100
_NOTE = "A player of the rating that you choose will win about half the time. Undo brings back the level you had."


class GeneratePopup(Popup):
    """Asks for a rating and a source, and then shows the generator's progress."""

    def __init__(self, model: EditorModel) -> None:
        super().__init__("Generate a level", _NOTE, model.close_popup)
        self.model, self.rating, self._sources = model, 1200, dict(_SOURCES)
        parent = value_at(model.level.own, ("extends",))
        if isinstance(parent, str) and (model.document.path.parent / parent).is_file():
            self._sources[parent] = str(model.document.path.parent / parent)
        self.source = next(iter(self._sources.values()))
        self.progress: float | None = None  # None unless it is working
        self._drawn: float | None = None
        self._cancelled, self._error = Event(), ""

    def cancel(self) -> None:
        self._cancelled.set()
        super().cancel()

    def has_news(self) -> bool:
        is_new, self._drawn = self.progress != self._drawn, self.progress
        return is_new

    def _start(self) -> None:
        model, self.progress, self._error = self.model, 0.0, ""
        report = partial(setattr, self, "progress")
        work = partial(
            model.analyst.generate, self.source, self.rating, model.document.path, None, self._cancelled, report
        )
        model.host.jobs.start(work, self._take, self._refuse)

    def _take(self, text: str) -> None:
        if not self._cancelled.is_set():
            self._close()
            model, title = self.model, value_at(self.model.level.own, ("title",))
            kept = {"title": title} if title else {}  # The designer has named the level already.
            model.step(lambda: model.document.replace(edited_text(text, kept, model.document.path)))
            model.wave = 0

    def _refuse(self, error: RogueboardError) -> None:
        self.progress, self._error = None, str(error)

    def draw(self, ui: Ui) -> None:
        room, is_idle = self._draw_card(ui, 680, 232), self.progress is None
        heading(ui, "Rating", (room.x, room.y + 8))
        ratings = self.rating - _STEP, self.rating + _STEP
        down, up = (
            partial(setattr, self, "rating", it) if is_idle and _LOWEST <= it <= _HIGHEST else None for it in ratings
        )
        counter(
            ui, Rect(room.x, room.y + 22, 170, 38), Button("Rating", None), str(self.rating), (down, up), palette.GOLD
        )
        player = "a beginner" if self.rating < 1000 else "a casual player" if self.rating < 1400 else "a club player"
        ui.text(f"A fair fight for {player}", (room.x + 186, room.y + 41), 15, palette.MUTED)
        heading(ui, "Enemies and terrain", (room.x, room.y + 84))
        places = Rect(room.x, room.y + 98, room.width, 38).columns(len(self._sources), 6)
        for place, (label, name) in zip(places, self._sources.items(), strict=True):
            choose = partial(setattr, self, "source", name) if is_idle else None
            small_button(ui, place, Button(label, choose), is_on=name == self.source)
        if self.progress is not None:
            ui.bar(Rect(room.x, room.y + 160, room.width, 8), self.progress)
            ui.text("Drawing levels and playing them…", (room.x, room.bottom - 20), 15, palette.MUTED)
        ui.paragraph(self._error, Rect(room.x, room.y + 146, room.width, 40), 14, palette.ROSE)
        start = Button("Generate", self._start if is_idle else None, "dice", primary=True)
        self._draw_buttons(ui, room, Button("Cancel", self.cancel), start)
