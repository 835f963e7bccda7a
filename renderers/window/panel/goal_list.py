"""Draws a scenario's goals in the panel, each with its progress."""

from collections.abc import Sequence

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.view import Goal

_SIZE, _INDENT, _MAX_HEIGHT = 15, 26, 42


def draw_goals(ui: Ui, goals: Sequence[Goal], room: Rect) -> float:
    """Draw a row for each goal from the top of `room`, those that win first. Return the y at which they end."""
    y = room.y
    for place, goal in enumerate(sorted(goals, key=lambda goal: not goal.wins)):
        top, colour = y, palette.GOLD if goal.wins else palette.STEEL
        ui.picture("icon-flag" if goal.wins else "icon-invulnerable", Rect(room.x, y + 1, 18, 18), colour)
        taken = ui.text(goal.progress, (room.right, y + 10), 14, palette.PAPER, "Bold", 1, room=room.width / 2)
        words = f"Or {goal.text[:1].lower()}{goal.text[1:]}" if place and goal.wins else goal.text
        place_for_words = Rect(room.x + _INDENT, y, room.width - _INDENT - taken - 8, _MAX_HEIGHT)
        y += ui.paragraph(words, place_for_words, _SIZE, colour, "SemiBold") + 3
        if goal.total > 0:
            track = Rect(room.x + _INDENT, y, room.width - _INDENT, 4)
            ui.fill(track, palette.LIT)
            ui.fill(track._replace(width=track.width * min(1, max(0, goal.done / goal.total))), colour)
            y += 9
        stakes = "You win as soon as this is done." if goal.wins else "You lose if you fail in this."
        ui.tip(room._replace(y=top, height=y - top), stakes, goal.text)
    return y + 5
