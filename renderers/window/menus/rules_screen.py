"""The screen on which the rules reference is read."""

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
    arrows_move_focus, arrows_scroll_list = False, True

    def __init__(self, host: ScreenHost, source: ScenarioSource | None) -> None:
        """Of one scenario, or with none of the whole library."""
        super().__init__(host)
        self.book: Reference = {}
        self.note = (
            f"As they are in {source.values.get('title', source.name)}." if source else "Of every built-in game."
        )
        self.chapter, self.listing, self._waiting = "", ListWidget([]), "Reading the scenarios…"
        self._scrolled, self._text = 0.0, Rect(0, 0, 0, 0)
        self._scrolled_in: ReferenceEntry | None = None
        host.jobs.start(partial(rules_reference.build_reference, source), self._read, self._refused)

    @property
    def entry(self) -> ReferenceEntry:
        return self.book[self.chapter][self.listing.at]

    def _read(self, book: Reference) -> None:
        self.book = book
        self._turn(next(iter(book)))

    def _refused(self, error: RogueboardError) -> None:
        self._waiting = str(error)

    def _turn(self, chapter: str) -> None:
        self.chapter, self.listing = chapter, ListWidget([entry.title for entry in self.book[chapter]])

    def key(self, name: str, command: bool) -> None:
        if self.book and name in ("LEFT", "RIGHT"):
            self._turn(cycle_item(list(self.book), self.chapter, 1 if name == "RIGHT" else -1))
        self._scrolled += {"PAGEUP": -0.8, "PAGEDOWN": 0.8}.get(name, 0) * self._text.height
        self.listing.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.listing.scroll(point, notches)
        self._scrolled -= _NOTCH * notches[1] * self._text.holds(point)

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, "Rules", self.note, self.host.pop_screen)
        if not self.book:
            ui.paragraph(self._waiting, room._replace(y=room.centre[1] - 60), 20, palette.MUTED, align=0.5)
            return
        room = draw_tabs(ui, room, list(self.book), self.chapter, self._turn)
        for index, row in self.listing.rows(ui, room._replace(width=_LIST), 45):
            entry = self.book[self.chapter][index]
            _draw_picture(ui, Rect.around((row.x + 32, row.centre[1]), 36), entry)
            ui.text(entry.title, (row.x + 60, row.centre[1]), 17, weight="SemiBold", room=row.width - 66)
        self._draw_entry(ui, ui.card(Rect(room.x + _LIST + 18, room.y + 2, room.width - _LIST - 20, room.height - 4)))

    def _draw_entry(self, ui: Ui, room: Rect) -> None:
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
        self._draw_sections(ui, body._replace(width=body.width - (_DIAGRAM + 20) * bool(entry.diagrams)))

    def _draw_sections(self, ui: Ui, room: Rect) -> None:
        entry, width, self._text = self.entry, room.width - 22, room
        heights = [len(ui.wrap(words, _TEXT, width)) * _TEXT * LINE_HEIGHT + 40 for _, words in entry.sections]
        if sum(heights) > room.height:
            room = room._replace(height=room.height - 16)
            hint = "Page Up, Page Down or the wheel for more"
            ui.text(hint, (room.right, room.bottom + 18), 13, palette.MUTED, align=1)
        most = max(0, sum(heights) - room.height) if entry is self._scrolled_in else 0
        self._scrolled, self._scrolled_in = min(max(self._scrolled, 0), most), entry
        draw_scrollbar(ui, room, self._scrolled, room.height, sum(heights))
        y = room.y - self._scrolled
        with ui.clipped(room):
            for (heading, words), height in zip(entry.sections, heights, strict=True):
                if room.y - height < y < room.bottom:
                    ui.text(heading, (room.x, y + 12), 18, palette.GOLD, "Bold", room=width)
                    ui.paragraph(words, Rect(room.x, y + 25, width, height), _TEXT)
                y += height


def _draw_picture(ui: Ui, rect: Rect, entry: ReferenceEntry) -> None:
    if entry.figure:
        ui.box(rect, palette.RAISED, radius=rect.width / 8)
        with ui.clipped(rect):
            draw_boss(ui, entry.picture, (rect.centre[0], rect.bottom - 0.08 * rect.height), 0.68 * rect.height)
    else:
        ui.tile(rect, entry.picture, entry.hue, entry.shape)


def _draw_diagram(ui: Ui, rect: Rect, caption: str, colour: palette.Colour, tiles: rules_reference.Tiles) -> None:
    far = max([2, *(abs(part) for tile in tiles for part in tile)])
    side = rect.width / (2 * far + 1)
    ui.fill(rect, palette.RAISED)
    for dx in range(-far, far + 1):
        for dy in range(-far, far + 1):
            cell = Rect(rect.x + (far + dx) * side, rect.y + (far - dy) * side, side, side)
            if (dx + dy) % 2:
                ui.fill(cell, palette.LIT)
            if not (dx or dy):
                ui.frame(cell, palette.PAPER, 2)
            if (dx, dy) in tiles:
                ui.disc(cell.centre, 0.55 * side, colour)
    ui.text(caption, (rect.centre[0], rect.bottom + 13), 13, palette.MUTED, align=0.5)
