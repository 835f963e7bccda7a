"""The legend of boss telegraphs in the pause menu."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.souls.boss.telegraphs import HELD_COLOUR

_SIGNS = (
    ("souls-ring", palette.AMBER, "A closing hoop", "The blow lands as it shuts. The bar on the floor is its reach."),
    ("souls-ring", HELD_COLOUR, "A blue hoop", "The blow is held back. Wait until the hoop closes again."),
    ("souls-peril", palette.WHITE, "A red sign", "It cannot be blocked or parried. Dodge, or step away."),
    ("souls-eye", palette.WHITE, "An eye over red floor", "A pillar, where your usual dodge ends. Go the other way."),
    ("fx-guard", palette.YELLOW, "A yellow guard", "Attack into it and you are parried."),
    ("souls-wave", palette.AMBER, "A wave along the floor", "Jump it."),
)


def draw_telegraph_help(canvas: Canvas, area: Rect) -> None:
    """Draw the legend that explains the bosses' telegraphs."""
    canvas.text("Reading a boss", (area.x, area.y + 12), 21, palette.ROSE, "Black")
    for row, (picture, colour, heading, words) in enumerate(_SIGNS):
        y = area.y + 38 + 58 * row
        canvas.picture(picture, Rect(area.x, y, 44, 44), colour)
        canvas.text(heading, (area.x + 60, y + 11), 17, weight="Bold")
        canvas.text(words, (area.x + 60, y + 33), 14, palette.MUTED, room=area.width - 60)
