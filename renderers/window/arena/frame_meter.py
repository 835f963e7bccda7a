"""Training's instruments: the frame meter and the input history."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.controls import BUTTONS
from rogueboard.renderers.window.arena.hud_text import draw_digits
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.scenarios.arena.view import Fighter, Frame, Happening

_LENGTH, _RESET_AFTER_FRAMES = 90, 12  # Frames on the meter, and idle ones after which it begins afresh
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
_LINES, _MAX_HOLD = 12, 99


class FrameMeter:
    """What both fighters did in each frame of the last exchange. `advantage` is how much sooner White was free."""

    def __init__(self) -> None:
        self.frames: deque[tuple[str, ...]] = deque(maxlen=_LENGTH)
        self.advantage: int | None = None
        self._idle = 0

    def note(self, frame: Frame, happenings: Sequence[Happening]) -> None:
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

    def draw(self, canvas: Canvas, room: Rect) -> None:
        cell = room.width / _LENGTH
        canvas.box(Rect(room.x - 8, room.y - 24, room.width + 16, room.height + 31), palette.INK, radius=8)
        for row in 0, 1:
            y, first = room.y + 20 * row, 0
            for phase, run in groupby(phases[row] for phases in self.frames):
                count = len(list(run))
                if phase:
                    rect = Rect(room.x + first * cell, y, count * cell - 1, 18)
                    canvas.fill(rect, _COLOURS[phase])
                    draw_digits(canvas, str(count), rect.centre, 13, palette.INK)
                first += count
        x = room.x
        for phase, colour in _COLOURS.items():
            canvas.fill(Rect(x, room.y - 15, 9, 9), colour)
            x += canvas.text(phase.replace("windup", "wind-up"), (x + 13, room.y - 11), 13, weight="SemiBold") + 28
        if self.advantage is not None:
            colour = palette.GREEN if self.advantage > 0 else palette.ROSE if self.advantage else palette.PAPER
            canvas.text("Advantage", (room.right - 40, room.y - 11), 14, weight="Bold", align=1)
            draw_digits(canvas, f"{self.advantage:+}", (room.right, room.y - 11), 18, colour, 1)


def _phase(fighter: Fighter) -> str:
    if "invulnerable" in fighter.marks:
        return "invulnerable"
    state = "parry" if "parrying" in fighter.marks else "hurt" if fighter.state == "stunned" else fighter.state
    return state if state in _COLOURS else "recovery" * bool(fighter.busy)


class InputHistory:
    """The buttons that were held, newest first, each with its frames."""

    def __init__(self) -> None:
        self.lines: deque[tuple[frozenset[str], int]] = deque(maxlen=_LINES)

    def note(self, buttons: frozenset[str]) -> None:
        frames = self.lines.popleft()[1] if self.lines and self.lines[0][0] == buttons else 0
        self.lines.appendleft((buttons, min(frames + 1, _MAX_HOLD)))

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        for row, (buttons, frames) in enumerate(self.lines):
            x, y = left + 28, top + 19 * row
            draw_digits(canvas, str(frames), (left + 18, y), 13, palette.PAPER, 1)
            for button in (button for button in BUTTONS if button in buttons):
                if button in _ANGLES:
                    canvas.arrowhead((x + 6, y), _ANGLES[button], 14, palette.PAPER)
                    x += 18
                else:
                    x += canvas.text(button, (x, y), 13, palette.YELLOW, "Bold") + 6
