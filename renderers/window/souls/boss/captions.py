"""Words over a fight: what the boss says, what it has noticed, and the name of a new phase."""

from dataclasses import dataclass

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT, Canvas
from rogueboard.renderers.window.drawing.rects import Rect

_SPEECH, _SPEECH_WIDTH = 22, 860
_FADE, _HURRIED = 0.2, 1.8  # Seconds; a line gives way after the second if another is waiting


@dataclass
class Caption:
    words: str
    seconds: float
    heading: str = ""
    icon: str = ""
    colour: palette.Colour = palette.PAPER
    age: float = 0

    @property
    def alpha(self) -> float:
        return max(0.0, min(1.0, self.age / _FADE, (self.seconds - self.age) / _FADE))


class Captions:
    def __init__(self) -> None:
        self.lines: list[Caption] = []
        self.notices: list[Caption] = []
        self.banners: list[Caption] = []

    def say(self, words: str, urgent: bool) -> None:
        """A line about what has just happened is `urgent`, and goes before any that are waiting."""
        if all(line.words != words for line in self.lines):
            self.lines.insert(1 if urgent else len(self.lines), Caption(words, 2 + len(words) / 22))

    def notice(self, heading: str, words: str, icon: str, colour: palette.Colour) -> None:
        """One that is already up stays for longer, instead of being listed twice."""
        for notice in self.notices:
            if notice.words == words:
                notice.age = min(notice.age, _FADE)
                return
        self.notices = [*self.notices[-1:], Caption(words, 4, heading, icon, colour)]

    def announce(self, heading: str, words: str, colour: palette.Colour, seconds: float = 2) -> None:
        self.banners = [Caption(words, seconds, heading, colour=colour)]

    def update(self, seconds: float) -> None:
        for caption in (*self.lines[:1], *self.notices, *self.banners):
            caption.age += seconds
        if len(self.lines) > 1:
            self.lines[0].seconds = min(self.lines[0].seconds, max(_HURRIED, self.lines[0].age) + _FADE)
        if self.lines and self.lines[0].age >= self.lines[0].seconds:
            del self.lines[0]
        self.notices = [notice for notice in self.notices if notice.age < notice.seconds]
        self.banners = [banner for banner in self.banners if banner.age < banner.seconds]

    def draw(self, canvas: Canvas, voice: palette.Colour) -> None:
        if self.lines:
            draw_speech(canvas, self.lines[0], voice)
        for row, notice in enumerate(self.notices):
            draw_notice(canvas, notice, row)
        for banner in self.banners:
            draw_banner(canvas, banner)


def draw_speech(canvas: Canvas, line: Caption, voice: palette.Colour) -> None:
    rows = canvas.wrap(line.words, _SPEECH, _SPEECH_WIDTH, "SemiBoldItalic")[:2]
    width = max((canvas.measure(row, _SPEECH, "SemiBoldItalic") for row in rows), default=0) + 40
    plate = Rect(canvas.whole.centre[0] - width / 2, 152, width, len(rows) * _SPEECH * LINE_HEIGHT + 14)
    canvas.fill(plate, palette.INK, 0.85 * line.alpha)
    for x in plate.x, plate.right - 3:
        canvas.fill(Rect(x, plate.y, 3, plate.height), voice, line.alpha)
    for number, row in enumerate(rows):
        at = plate.centre[0], plate.y + 7 + (number + 0.5) * _SPEECH * LINE_HEIGHT
        canvas.text(row, at, _SPEECH, voice, "SemiBoldItalic", 0.5, line.alpha)


def draw_notice(canvas: Canvas, notice: Caption, row: int) -> None:
    alpha, width = notice.alpha, max(190, canvas.measure(notice.words, 18, "SemiBold") + 78)
    rect = Rect(
        canvas.whole.centre[0] + 588 - width + 30 * (1 - alpha) * (not canvas.reduced_motion), 18 + 62 * row, width, 54
    )
    canvas.fill(rect, palette.INK, 0.9 * alpha)
    canvas.frame(rect, notice.colour, 2, alpha)
    canvas.put(canvas.art(notice.icon, 42, 42), Rect(rect.x + 10, rect.y + 6, 42, 42), alpha=alpha)
    canvas.text(notice.heading, (rect.x + 62, rect.y + 16), 12, notice.colour, "Bold", alpha=alpha)
    canvas.text(notice.words, (rect.x + 62, rect.y + 35), 18, weight="SemiBold", alpha=alpha)


def draw_banner(canvas: Canvas, banner: Caption) -> None:
    x, y = canvas.whole.centre[0], canvas.whole.centre[1] - 80
    draw_outlined_text(canvas, banner.heading, (x, y - 42), 18, palette.PAPER, banner.alpha)
    draw_outlined_text(canvas, banner.words, (x, y), 44, banner.colour, banner.alpha)
    half = 260 * (1 if canvas.reduced_motion else min(1, 3 * banner.age))
    canvas.fill(Rect(x - half, y + 34, 2 * half, 2), banner.colour, banner.alpha)
