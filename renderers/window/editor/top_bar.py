"""The editor's top bar: the title, the tools, undo and redo, the board's size, and the actions on the whole level."""

from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.editor import brushes
from rogueboard.renderers.window.editor.actions import EditorActions
from rogueboard.renderers.window.editor.controls import counter, small_button
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.scenarios.editing.document import Document
from rogueboard.scenarios.editing.grid import MIN_SIDE
from rogueboard.scenarios.editing.painting import Brush
from rogueboard.systems.board.settings import MAX_SIDE

_ICON, _PITCH, _COUNTER = 40, 44, 122


def draw_top_bar(ui: Ui, bar: Rect, board_left: float, actions: EditorActions) -> None:
    """Draw the bar. Its tools begin at `board_left`."""
    model, document = actions.model, actions.model.document
    small_button(
        ui, bar._replace(width=_ICON), Button("Other levels", actions.close, "previous", tip="Other levels"), ""
    )
    title = Rect(bar.x + 46, bar.y - 4, board_left - bar.x - 56, bar.height + 8)
    rename = partial(model.show_key, ("title",)) if model.level.own is not None else None
    ui.button_background(title, Button("The title", rename, tip=str(document.path)), palette.PANEL)
    ui.text(model.level.title, (title.x + 8, title.y + 14), 18, weight="Bold", room=title.width - 12)
    words, colour = _file_status(document)
    ui.text(words, (title.x + 8, title.y + 33), 12, colour, room=title.width - 12)
    if model.level.has_board:
        _draw_tools(ui, bar._replace(x=board_left, width=_ICON), model)
    undo = partial(model.step, document.undo) if document.history.can_undo else None
    redo = partial(model.step, document.redo) if document.history.can_redo else None
    place = bar._replace(x=board_left + 144, width=_ICON)
    small_button(ui, place, Button("Undo", undo, "undo", tip="Undo (Ctrl+Z)"), "")
    small_button(ui, place._replace(x=place.x + _PITCH), Button("Redo", redo, "redo", tip="Redo (Ctrl+Y)"), "")
    if model.level.has_board:
        _draw_size(ui, bar._replace(x=board_left + 236, width=_COUNTER), actions)
    _draw_actions(ui, bar._replace(x=bar.right - 344), actions)


def _draw_tools(ui: Ui, first: Rect, model: EditorModel) -> None:
    for index, (key, tool) in enumerate(brushes.TOOLS.items()):
        card = brushes.card_of(model.level, Brush(tool))
        icon, tip = card.sprite.removeprefix("icon-"), f"{card.name} ({key}). {card.advice}"
        button = Button(card.name, partial(model.choose, Brush(tool)), icon, tip=tip)
        small_button(ui, first._replace(x=first.x + index * _PITCH), button, "", is_on=model.brush.tool is tool)


def _draw_size(ui: Ui, first: Rect, actions: EditorActions) -> None:
    """Draw a counter for the board's files, one for its ranks, and the switch of the corner that they move."""
    model = actions.model
    width, height = model.level.grid.width, model.level.grid.height
    second = first._replace(x=first.right + 6)
    for place, noun, side, (dx, dy) in (first, "files", width, (1, 0)), (second, "ranks", height, (0, 1)):
        less = partial(actions.resize, width - dx, height - dy) if side > MIN_SIDE else None
        more = partial(actions.resize, width + dx, height + dy) if side < MAX_SIDE else None
        counter(ui, place, Button(noun.title(), actions.type_size), f"{side} {noun}", (less, more))
    switch = partial(setattr, model, "resizes_at_bottom_left", not model.resizes_at_bottom_left)
    here, other = ("bottom left", "top right") if model.resizes_at_bottom_left else ("top right", "bottom left")
    tip = f"The board grows and shrinks at the {here}. Click for the {other}."
    icon = f"grow-{here.replace(' ', '-')}"
    small_button(ui, first._replace(x=second.right + 4, width=36), Button("Corner", switch, icon, tip=tip), "")


def _draw_actions(ui: Ui, bar: Rect, actions: EditorActions) -> None:
    """Draw Generate, Pack, Help and Play from the left of the rectangle."""
    model, x = actions.model, bar.x
    generate = actions.generate if model.level.has_board else None
    pack = None if model.verdict.errors else actions.pack
    play = actions.play if model.level.has_board and not model.verdict.errors else None
    for width, button in (
        (106, Button("Generate", generate, "dice", tip="Start from a generated level.")),
        (82, Button("Pack", pack, "pack", tip="Make one file of the level and its art, to hand to a friend.")),
        (_ICON, Button("Help", model.host.help_button().callback, "help", tip="Help (F1)")),
        (104, Button("Play", play, "play", primary=True, tip="Play it (P). P or Esc comes back.")),
    ):
        small_button(ui, bar._replace(x=x, width=width), button, "" if width == _ICON else None)
        x += width + 4


def _file_status(document: Document) -> tuple[str, palette.Colour]:
    """Return a line on where the level is saved, and its colour."""
    if document.write_error:
        return f"Not saved in {document.path.name}", palette.ROSE
    if document.is_saved:
        return f"Saved in {document.path.name}", palette.MUTED
    return f"Edits go into {'a copy, ' if document.copy_of else ''}{document.path.name}", palette.MUTED
