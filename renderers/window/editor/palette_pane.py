"""The Paint tab: a swatch for each brush, and a card on the one that is in hand or under the pointer."""

from collections.abc import Callable
from functools import partial
from math import ceil

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.editor import brushes
from rogueboard.renderers.window.editor.controls import heading, small_button
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.scenarios.editing.painting import Brush, Tool

_GROUPS = {"Ground": "terrain", "Pieces": "piece", "Enemies": "enemy"}  # Where a new one of each shelf is defined
_TABLES = {Tool.TERRAIN: "terrain", Tool.ENEMY: "enemy"}
_CARD_HEIGHT, _HEADING_HEIGHT, _GAP = 134, 28, 5


def draw_palette(ui: Ui, room: Rect, model: EditorModel, add_table: Callable[[KeyPath], object]) -> None:
    """Draw the brushes, as large as the room allows. `add_table` asks for the name of a new one."""
    shelves, pointed = brushes.shelves(model.level), model.brush

    def height(columns: int) -> float:
        rows = sum(ceil((len(shelf) + (title in _GROUPS)) / columns) for title, shelf in shelves.items())
        return rows * (room.width + _GAP) / columns + len(shelves) * _HEADING_HEIGHT

    columns = next((count for count in range(6, 16) if height(count) <= room.height - _CARD_HEIGHT), 16)
    pitch, y = (room.width + _GAP) / columns, room.y - 6
    for title, shelf in shelves.items():
        heading(ui, title, (room.x + 2, y + 16))
        y += _HEADING_HEIGHT
        count = len(shelf) + (title in _GROUPS)
        places = [
            Rect(room.x + n % columns * pitch, y + n // columns * pitch, pitch - _GAP, pitch - _GAP)
            for n in range(count)
        ]
        for place, brush in zip(places, shelf, strict=False):
            draw_swatch(ui, place, model, brush)
            if place.contains(ui.pointer):
                pointed = brush
        if group := _GROUPS.get(title):
            add = Button(f"New {group}", partial(add_table, (group,)), "plus", tip=f"Make a new kind of {group}.")
            small_button(ui, places[-1], add, "")
        y += ceil(count / columns) * pitch
    _draw_card(ui, Rect(room.x, room.bottom - _CARD_HEIGHT + 6, room.width, _CARD_HEIGHT - 6), model, pointed)


def draw_swatch(ui: Ui, place: Rect, model: EditorModel, brush: Brush) -> None:
    """Draw the button that takes a brush."""
    card, is_on = brushes.card_of(model.level, brush), brush == model.brush
    button = Button(card.name, partial(model.choose, brush), tip=card.name)
    ui.button_background(place, button, palette.GOLD if is_on else palette.RAISED)
    draw_brush(ui, place.inset(place.width * 0.09), model, brush)


def draw_brush(ui: Ui, place: Rect, model: EditorModel, brush: Brush) -> None:
    """Draw a brush's picture in a square. A badge is shown on a unit that could wear it."""
    card = brushes.card_of(model.level, brush)
    if brush.tool is Tool.ENEMY:
        width, height = model.level.enemies[brush.name].size
        scale = place.width / max(width, height)
        place = Rect.around(place.centre, width * scale, height * scale)
    elif brush.tool in (Tool.PROTECT, Tool.SLAY):
        ui.picture("bishop" if brush.tool is Tool.PROTECT else "grunt", place)
    elif card.sprite.startswith("icon-"):
        place = place.inset(place.width * 0.18)
    ui.picture(card.sprite, place, hue=card.hue)


def _draw_card(ui: Ui, rect: Rect, model: EditorModel, brush: Brush) -> None:
    """Draw what a brush paints, with a button that opens its settings."""
    card = brushes.card_of(model.level, brush)
    ui.box(rect, palette.NIGHT, radius=10)
    draw_brush(ui, Rect(rect.x + 10, rect.y + 8, 40, 40), model, brush)
    key: KeyPath = (_TABLES[brush.tool], brush.name) if brush.tool in _TABLES else ()
    if brush.tool in (Tool.REACH, Tool.PROTECT, Tool.SLAY):
        key = ("goal",)
    elif brush.tool is Tool.PIECE:
        key = "piece", model.level.letters[brush.name.upper()]
    ui.text(card.name, (rect.x + 58, rect.y + 28), 18, palette.GOLD, "Bold", room=rect.width - 160)
    ui.paragraph(card.about or card.advice, Rect(rect.x + 12, rect.y + 52, rect.width - 24, rect.height - 53), 14)
    if key and brush == model.brush:
        button = Button("Change it", partial(model.show_key, key), "pencil", tip="Open its settings.")
        small_button(ui, Rect(rect.right - 92, rect.y + 12, 82, 32), button, "Edit")
