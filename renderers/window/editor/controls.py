"""The editor's small widgets. A button's `label` only tells it from the others, and `words` are what it shows."""

from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui

NOTE_SIZE = 14


def heading(ui: Ui, words: str, at: Point) -> None:
    """Draw the heading of a part of a pane."""
    ui.text(words.upper(), at, 12, palette.MUTED, "Bold")


def small_button(ui: Ui, rect: Rect, button: Button, words: str | None = None, is_on: bool = False) -> None:
    """Draw a compact button with its icon and words, which are its label unless given. One that `is_on` is gold."""
    words = button.label if words is None else words
    is_gold = is_on or (button.primary and button.callback is not None)
    ui.button_background(rect, button, palette.GOLD if is_gold else palette.RAISED)
    ink, alpha = palette.INK if is_gold else palette.PAPER, 1.0 if button.callback or is_on else 0.3
    icon = 18 if button.icon else 0
    room = rect.width - icon - 10
    gap = 6 if icon and words else 0
    left = rect.centre[0] - (icon + gap + min(room, ui.measure(words, 15, "SemiBold"))) / 2
    if icon:
        ui.picture(f"icon-{button.icon}", Rect(left, rect.centre[1] - 9, 18, 18), ink, alpha)
    if words:
        ui.text(words, (left + icon + gap, rect.centre[1]), 15, ink, "SemiBold", alpha=alpha, room=room)


def counter(
    ui: Ui,
    rect: Rect,
    button: Button,
    words: str,
    steps: tuple[Callback | None, Callback | None],
    colour: palette.Colour = palette.PAPER,
) -> None:
    """Draw a value between a minus and a plus, which are labelled "LABEL down" and "LABEL up"."""
    end = min(rect.height, 28 if rect.width < 150 else 36, rect.width / 3.2)
    middle = Rect(rect.x + end + 2, rect.y, rect.width - 2 * end - 4, rect.height)
    down, up = (
        replace(button, label=f"{button.label} {way}", callback=it)
        for way, it in zip(("down", "up"), steps, strict=True)
    )
    small_button(ui, rect._replace(width=end), down, "−")
    ui.button_background(middle, button, palette.NIGHT)
    ui.text(words, middle.centre, 15, colour, "Bold", 0.5, room=middle.width)
    small_button(ui, Rect(rect.right - end, rect.y, end, rect.height), up, "+")


def scroll_bar(ui: Ui, room: Rect, first: int, shown: int, total: int) -> None:
    """Draw a thin bar beside a list, if some of its rows are out of view."""
    if shown < total:
        thumb = Rect(room.right + 5, room.y + room.height * first / total, 4, room.height * shown / total)
        ui.box(Rect(thumb.x, room.y, 4, room.height), palette.RAISED, radius=2)
        ui.box(thumb, palette.STONE, radius=2)


def note_height(ui: Ui, words: str, width: float, max_lines: int = 6) -> float:
    """Return the height of a paragraph of small text."""
    return min(max_lines, len(ui.wrap(words, NOTE_SIZE, width))) * NOTE_SIZE * 1.32 + 1


def capitalized(words: str) -> str:
    """Return the words with a capital first, and the rest as they are."""
    return words[:1].upper() + words[1:]
