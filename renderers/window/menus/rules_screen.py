"""The Rules screen, which shows the rules reference."""

from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.list_widget import ListWidget, draw_scrollbar
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.menus import rules_reference
from rogueboard.renderers.window.menus.base_screen import MenuScreen, cycle_item, draw_menu_frame, draw_tabs
from rogueboard.renderers.window.menus.rules_reference import Reference, ReferenceEntry
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.errors import RogueboardError

_LIST, _PORTRAIT, _DIAGRAM, _TEXT, _NOTCH = 300, 104, 182, 17, 48


class RulesScreen(MenuScreen):
    """Shows a tab for each chapter, a list of its entries, and the selected entry."""

    arrows_move_focus, arrows_scroll_list = False, True

    def __init__(
        self, host: ScreenHost, source: ScenarioSource | None, chapters_of: rules_reference.ChapterMaker
    ) -> None:
        """Start building the reference of one scenario, or of the whole library if `source` is None."""
        super().__init__(host)
        self.reference: Reference = {}
        self.note = "The rules of every game."
        if source:
            self.note = f"The rules as they are in {source.values.get('title', source.name)}."
        self.chapter, self.list_widget, self._status = "", ListWidget([]), "Reading the rules…"
        self._scrolled, self._text = 0.0, Rect(0, 0, 0, 0)
        self._scrolled_in: ReferenceEntry | None = None
        host.jobs.start(partial(rules_reference.build_reference, source, chapters_of), self._on_loaded, self._on_error)

    @property
    def entry(self) -> ReferenceEntry:
        """The selected entry of the current chapter."""
        return self.reference[self.chapter][self.list_widget.at]

    def _on_loaded(self, reference: Reference) -> None:
        """Keep the loaded reference, and open its first chapter."""
        self.reference = reference
        self._select_chapter(next(iter(reference)))

    def _on_error(self, error: RogueboardError) -> None:
        """Show the error as the screen's status."""
        self._status = str(error)

    def _select_chapter(self, chapter: str) -> None:
        """Switch to a chapter, and list its entries."""
        self.chapter, self.list_widget = chapter, ListWidget([entry.title for entry in self.reference[chapter]])

    def key(self, name: str, command: bool) -> None:
        """Change chapter with Left and Right, scroll with Page Up and Page Down, or move through the entries."""
        if self.reference and name in ("LEFT", "RIGHT"):
            self._select_chapter(cycle_item(list(self.reference), self.chapter, 1 if name == "RIGHT" else -1))
        self._scrolled += {"PAGEUP": -0.8, "PAGEDOWN": 0.8}.get(name, 0) * self._text.height
        self.list_widget.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.list_widget.scroll(point, notches)
        if self._text.contains(point):
            self._scrolled -= _NOTCH * notches[1]

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, "Rules", self.note, self.host.pop_screen)
        if not self.reference:
            ui.paragraph(self._status, room._replace(y=room.centre[1] - 60), 20, palette.MUTED, align=0.5)
            return
        room = draw_tabs(ui, room, list(self.reference), self.chapter, self._select_chapter)
        for index, row in self.list_widget.rows(ui, room._replace(width=_LIST), 45):
            entry = self.reference[self.chapter][index]
            _draw_picture(ui, Rect.around((row.x + 32, row.centre[1]), 36), entry)
            ui.text(entry.title, (row.x + 60, row.centre[1]), 17, weight="SemiBold", room=row.width - 66)
        self._draw_entry(ui, ui.card(Rect(room.x + _LIST + 18, room.y + 2, room.width - _LIST - 20, room.height - 4)))

    def _draw_entry(self, ui: Ui, room: Rect) -> None:
        """Draw the selected entry's picture, title, figures, diagrams and text."""
        entry, left = self.entry, room.x + _PORTRAIT + 20
        _draw_picture(ui, Rect(room.x, room.y, _PORTRAIT, _PORTRAIT), entry)
        width = ui.text(entry.title, (left, room.y + 14), 30, weight="Bold", room=room.right - left) + 14
        ui.text(entry.note, (left + width, room.y + 18), 16, palette.GOLD, "SemiBold", room=room.right - left - width)
        strip = Rect(left, room.y + 44, room.right - left, 60).columns(max(5, len(entry.figures)), 8)
        for place, (label, figure) in zip(strip, entry.figures, strict=False):
            ui.box(place, palette.NIGHT)
            ui.text(figure, (place.centre[0], place.y + 22), 22, weight="Bold", align=0.5, room=place.width - 8)
            ui.text(label, (place.centre[0], place.y + 46), 13, palette.MUTED, align=0.5, room=place.width - 8)
        if entry.summary:
            ui.paragraph(entry.summary, Rect(left, room.y + 44, room.right - left, 70), _TEXT, palette.MUTED)
        body = Rect(room.x, room.y + _PORTRAIT + 20, room.width, room.height - _PORTRAIT - 20)
        for number, (caption, colour, tiles) in enumerate(entry.diagrams):
            square = Rect(body.right - _DIAGRAM, body.y + number * (_DIAGRAM + 36), _DIAGRAM, _DIAGRAM)
            _draw_diagram(ui, square, caption, colour, tiles)
        if entry.diagrams:
            body = body._replace(width=body.width - _DIAGRAM - 20)
        self._draw_sections(ui, body)

    def _draw_sections(self, ui: Ui, room: Rect) -> None:
        """Draw the selected entry's text, which scrolls if it is too long."""
        entry, width, self._text = self.entry, room.width - 22, room
        heights = [len(ui.wrap(words, _TEXT, width)) * _TEXT * LINE_HEIGHT + 40 for _, words in entry.sections]
        if sum(heights) > room.height:
            room = room._replace(height=room.height - 16)
            hint = "Page Up, Page Down or the wheel for more"
            ui.text(hint, (room.right, room.bottom + 18), 13, palette.MUTED, align=1)
        max_scroll = max(0, sum(heights) - room.height) if entry is self._scrolled_in else 0
        self._scrolled, self._scrolled_in = min(max(self._scrolled, 0), max_scroll), entry
        draw_scrollbar(ui, room, self._scrolled, room.height, sum(heights))
        y = room.y - self._scrolled
        with ui.clipped(room):
            for (heading, words), height in zip(entry.sections, heights, strict=True):
                if room.y - height < y < room.bottom:
                    ui.text(heading, (room.x, y + 12), 18, palette.GOLD, "Bold", room=width)
                    ui.paragraph(words, Rect(room.x, y + 25, width, height), _TEXT)
                y += height


def _draw_picture(ui: Ui, rect: Rect, entry: ReferenceEntry) -> None:
    """Draw an entry's picture: a boss's figure, or else a tile."""
    if entry.figure:
        ui.box(rect, palette.RAISED, radius=rect.width / 8)
        with ui.clipped(rect):
            draw_boss(ui, entry.picture, (rect.centre[0], rect.bottom - 0.08 * rect.height), 0.68 * rect.height)
    else:
        ui.tile(rect, entry.picture, entry.hue, entry.shape)


def _draw_diagram(ui: Ui, rect: Rect, caption: str, colour: palette.Colour, tiles: rules_reference.Tiles) -> None:
    """Draw a small board with a dot on each of `tiles`, which are offsets from its centre."""
    radius = max([2, *(abs(part) for tile in tiles for part in tile)])
    side = rect.width / (2 * radius + 1)
    ui.fill(rect, palette.RAISED)
    for dx in range(-radius, radius + 1):
        for dy in range(-radius, radius + 1):
            cell = Rect(rect.x + (radius + dx) * side, rect.y + (radius - dy) * side, side, side)
            if (dx + dy) % 2:
                ui.fill(cell, palette.LIT)
            if not (dx or dy):
                ui.frame(cell, palette.PAPER, 2)
            if (dx, dy) in tiles:
                ui.disc(cell.centre, 0.55 * side, colour)
    ui.text(caption, (rect.centre[0], rect.bottom + 13), 13, palette.MUTED, align=0.5)
