"""The training screen's frame meter and input history."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.controls import BUTTONS
from rogueboard.renderers.window.arena.hud_text import draw_digits
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.scenarios.arena.view import Fighter, Frame, Happening

_LENGTH = 90  # Frames on the meter
_RESET_AFTER_FRAMES = 12  # After more idle frames than this, the next move clears the meter.
_COLOURS = {
    "windup": palette.GREEN,
    "active": palette.RED,
    "recovery": palette.BLUE,
    "hurt": palette.YELLOW,
    "block": palette.MUTED,
    "parry": palette.PURPLE,
    "invulnerable": palette.WHITE,
}
_ANGLES = {"right": 0.0, "down": 1.571, "left": 3.142, "up": -1.571}
_LINES = 12  # Rows of input history
_MAX_HOLD = 99  # The highest frame count that a row shows


class FrameMeter:
    """Both fighters' phase in each frame of the last exchange.

    `advantage` is the frame advantage: how many frames sooner than Black White can act after the last contact.
    """

    def __init__(self) -> None:
        self.frames: deque[tuple[str, ...]] = deque(maxlen=_LENGTH)
        self.advantage: int | None = None
        self._idle = 0

    def note(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        """Record one frame."""
        white, black = frame.fighters[:2]
        if not any(fighter.move or fighter.busy or "parrying" in fighter.marks for fighter in (white, black)):
            self._idle += 1
            return
        if self._idle > _RESET_AFTER_FRAMES:
            self.frames.clear()
            self.advantage = None
        else:
            self.frames.extend([("", "")] * self._idle)
        self._idle = 0
        self.frames.append((_phase(white), _phase(black)))
        if any(happening.kind in ("hit", "block", "parry") for happening in happenings):
            self.advantage = black.busy - white.busy

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Draw a row of coloured runs for each fighter, with the legend and the frame advantage above."""
        cell = area.width / _LENGTH
        canvas.box(Rect(area.x - 8, area.y - 24, area.width + 16, area.height + 31), palette.INK, radius=8)
        for row in 0, 1:
            y, first = area.y + 20 * row, 0
            for phase, run in groupby(phases[row] for phases in self.frames):
                count = len(list(run))
                if phase:
                    rect = Rect(area.x + first * cell, y, count * cell - 1, 18)
                    canvas.fill(rect, _COLOURS[phase])
                    draw_digits(canvas, str(count), rect.centre, 13, palette.INK)
                first += count
        x = area.x
        for phase, colour in _COLOURS.items():
            canvas.fill(Rect(x, area.y - 15, 9, 9), colour)
            x += canvas.text(phase.replace("windup", "wind-up"), (x + 13, area.y - 11), 13, weight="SemiBold") + 28
        if self.advantage is not None:
            if self.advantage > 0:
                colour = palette.GREEN
            elif self.advantage < 0:
                colour = palette.ROSE
            else:
                colour = palette.PAPER
            canvas.text("Advantage", (area.right - 40, area.y - 11), 14, weight="Bold", align=1)
            draw_digits(canvas, f"{self.advantage:+}", (area.right, area.y - 11), 18, colour, 1)


def _phase(fighter: Fighter) -> str:
    """Return the key in `_COLOURS` for what a fighter is doing, or "" if it is free to act."""
    if "invulnerable" in fighter.marks:
        return "invulnerable"
    if "parrying" in fighter.marks:
        return "parry"
    if fighter.state == "stunned":
        return "hurt"
    if fighter.state in _COLOURS:
        return fighter.state
    return "recovery" if fighter.busy else ""


class InputHistory:
    """The button combinations that were held, newest first, each with its length in frames."""

    def __init__(self) -> None:
        self.lines: deque[tuple[frozenset[str], int]] = deque(maxlen=_LINES)

    def note(self, buttons: frozenset[str]) -> None:
        """Record one frame's buttons, extending the newest row if they have not changed."""
        frames = self.lines.popleft()[1] if self.lines and self.lines[0][0] == buttons else 0
        self.lines.appendleft((buttons, min(frames + 1, _MAX_HOLD)))

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        """Draw the input history: a row for each set of buttons, with the frames for which it was held."""
        for row, (buttons, frames) in enumerate(self.lines):
            x, y = left + 28, top + 19 * row
            draw_digits(canvas, str(frames), (left + 18, y), 13, palette.PAPER, 1)
            for button in (button for button in BUTTONS if button in buttons):
                if button in _ANGLES:
                    canvas.arrowhead((x + 6, y), _ANGLES[button], 14, palette.PAPER)
                    x += 18
                else:
                    x += canvas.text(button, (x, y), 13, palette.YELLOW, "Bold") + 6
