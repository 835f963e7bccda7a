"""What is drawn over any screen: how to play, a scenario's errors, and passing messages."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.canvas import LEADING
from rogueboard.renderers.window.rects import Point, Rect
from rogueboard.renderers.window.widgets import Button, Deed, Ui

_LESSONS = (
    (
        "rook",
        "Move as in chess",
        "Click a piece and then a dot, or drag it. There is no check, but if your king is struck, you lose.",
    ),
    (
        "grunt",
        "Hit to push",
        "Move onto an enemy to take 1 HP and knock it back a tile. Point at it first to see where both will end up.",
    ),
    (
        "warning",
        "Red means next",
        "Whatever stands on a red tile after your move dies. Step away, or kill the attacker. Numbers give the order.",
    ),
    (
        "wall",
        "Use the ground",
        "Walls and other units block a push, and an enemy that cannot be pushed is easy to hit again.",
    ),
)
_KEYS = (
    ("U", "undo"),
    ("H", "hint"),
    ("R", "start again"),
    ("S", "save"),
    ("M", "mute"),
    ("Space", "skip the animation"),
    ("Arrows", "scroll (or drag)"),
    ("+ and -", "zoom (or the wheel)"),
    ("F11", "full screen"),
)


def draw_help(ui: Ui, close: Deed) -> None:
    ui.shut_out(0.7)
    room = ui.card(Rect.around(ui.whole.centre, 720, 640))
    ui.text("How to play", (room.x, room.y + 12), 30, weight="Bold")
    for index, (picture, heading, words) in enumerate(_LESSONS):
        tile = Rect(room.x, room.y + 52 + index * 90, 76, 76)
        ui.picture("tile-light-1", tile)
        ui.picture(picture, tile)
        ui.text(heading, (tile.right + 18, tile.y + 12), 19, palette.GOLD, "Bold")
        ui.paragraph(words, Rect(tile.right + 18, tile.y + 28, room.width - 94, 50), 17)
    for index, (key, meaning) in enumerate(_KEYS):
        column, row = divmod(index, 3)
        x, y = room.x + (0, 190, 430)[column], room.y + 436 + row * 27
        ui.text(key, (x, y), 16, palette.GOLD, "Bold")
        ui.text(meaning, (x + (26, 56, 68)[column], y), 16, palette.MUTED)
    ui.button(Rect(room.right - 180, room.bottom - 48, 180, 48), Button("Got it", close, primary=True))


def draw_complaint(ui: Ui, words: str, advice: str, close: Deed | None) -> None:
    width = 700
    height = min(12, len(ui.wrap(words, 17, width - 52))) * 17 * LEADING + 1
    room = ui.card(Rect(60, 50, width, height + 140), palette.RED)
    ui.text("This cannot be played", (room.x, room.y + 10), 22, palette.ROSE, "Bold")
    ui.paragraph(words, Rect(room.x, room.y + 36, room.width, height), 17)
    ui.text(advice, (room.x, room.bottom - 14), 15, palette.MUTED)
    if close:
        ui.button(Rect(room.right - 110, room.bottom - 34, 110, 40), Button("Dismiss", close))


def draw_toast(ui: Ui, words: str, above: Point, alpha: float) -> None:
    lines = ui.wrap(words, 17, 700, "SemiBold")[:4]
    width, height = max(ui.measure(line, 17, "SemiBold") for line in lines) + 40, len(lines) * 17 * LEADING + 20
    rect = Rect(above[0] - width / 2, above[1], width, height)
    ui.box(rect.inset(-2), palette.INK, alpha, 12)
    ui.box(rect, palette.PAPER, alpha)
    for number, line in enumerate(lines):
        at = above[0], rect.y + 10 + (number + 0.5) * 17 * LEADING
        ui.text(line, at, 17, palette.INK, "SemiBold", 0.5, alpha)
