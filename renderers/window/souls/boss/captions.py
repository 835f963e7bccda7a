"""Text over a boss fight: the boss's speech, notices of habits that it has seen, and banners."""

from dataclasses import dataclass

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT, Canvas
from rogueboard.renderers.window.drawing.rects import Rect

_SPEECH_SIZE, _SPEECH_WIDTH = 22, 860
_FADE_SECONDS = 0.2
_MIN_LINE_SECONDS = 1.8  # How long a line stays when another is waiting


@dataclass
class Caption:
    """A text that fades in, and has faded out again after `seconds`."""

    words: str
    seconds: float
    heading: str = ""
    icon: str = ""
    colour: palette.Colour = palette.PAPER
    age: float = 0

    @property
    def alpha(self) -> float:
        """The caption's opacity, from 0 to 1, as it fades in and out."""
        return max(0.0, min(1.0, self.age / _FADE_SECONDS, (self.seconds - self.age) / _FADE_SECONDS))


class Captions:
    """The captions of one fight: a queue of speech lines, up to two notices and one banner."""

    def __init__(self) -> None:
        self.lines: list[Caption] = []
        self.notices: list[Caption] = []
        self.banners: list[Caption] = []

    def say(self, words: str, urgent: bool) -> None:
        """Queue a line of speech, unless it is queued already. An `urgent` one goes straight after the current one."""
        if all(line.words != words for line in self.lines):
            self.lines.insert(1 if urgent else len(self.lines), Caption(words, 2 + len(words) / 22))

    def notice(self, heading: str, words: str, icon: str, colour: palette.Colour) -> None:
        """Show a notice in the corner. One that is already showing restarts its timer instead."""
        for notice in self.notices:
            if notice.words == words:
                notice.age = min(notice.age, _FADE_SECONDS)
                return
        self.notices = [*self.notices[-1:], Caption(words, 4, heading, icon, colour)]

    def dismiss(self, words: str) -> None:
        """Fade out any notice or banner with these words."""
        for caption in (*self.notices, *self.banners):
            if caption.words == words:
                caption.age = max(caption.age, caption.seconds - _FADE_SECONDS)

    def announce(self, heading: str, words: str, colour: palette.Colour, seconds: float = 2) -> None:
        """Show a banner in the middle, replacing any other."""
        self.banners = [Caption(words, seconds, heading, colour=colour)]

    def update(self, seconds: float) -> None:
        """Age the captions and drop the expired ones. A speech line is cut short if another is waiting."""
        for caption in (*self.lines[:1], *self.notices, *self.banners):
            caption.age += seconds
        if len(self.lines) > 1:
            self.lines[0].seconds = min(
                self.lines[0].seconds, max(_MIN_LINE_SECONDS, self.lines[0].age) + _FADE_SECONDS
            )
        if self.lines and self.lines[0].age >= self.lines[0].seconds:
            del self.lines[0]
        self.notices = [notice for notice in self.notices if notice.age < notice.seconds]
        self.banners = [banner for banner in self.banners if banner.age < banner.seconds]

    def draw(self, canvas: Canvas, speech_colour: palette.Colour) -> None:
        """Draw the current line of speech, the notices and the banners."""
        if self.lines:
            draw_speech(canvas, self.lines[0], speech_colour)
        for row, notice in enumerate(self.notices):
            draw_notice(canvas, notice, row)
        for banner in self.banners:
            draw_banner(canvas, banner)


def draw_speech(canvas: Canvas, line: Caption, speech_colour: palette.Colour) -> None:
    """Draw a line of speech, on at most two rows."""
    rows = canvas.wrap(line.words, _SPEECH_SIZE, _SPEECH_WIDTH, "SemiBoldItalic")[:2]
    width = max((canvas.measure(row, _SPEECH_SIZE, "SemiBoldItalic") for row in rows), default=0) + 40
    plate = Rect(canvas.whole.centre[0] - width / 2, 152, width, len(rows) * _SPEECH_SIZE * LINE_HEIGHT + 14)
    canvas.fill(plate, palette.INK, 0.85 * line.alpha)
    for x in plate.x, plate.right - 3:
        canvas.fill(Rect(x, plate.y, 3, plate.height), speech_colour, line.alpha)
    for number, row in enumerate(rows):
        at = plate.centre[0], plate.y + 7 + (number + 0.5) * _SPEECH_SIZE * LINE_HEIGHT
        canvas.text(row, at, _SPEECH_SIZE, speech_colour, "SemiBoldItalic", 0.5, line.alpha)


def draw_notice(canvas: Canvas, notice: Caption, row: int) -> None:
    """Draw a notice in the top right corner, `row` places down."""
    alpha, width = notice.alpha, max(190, canvas.measure(notice.words, 18, "SemiBold") + 78)
    slide = 0 if canvas.reduced_motion else 30 * (1 - alpha)
    rect = Rect(canvas.whole.centre[0] + 588 - width + slide, 18 + 62 * row, width, 54)
    canvas.fill(rect, palette.INK, 0.9 * alpha)
    canvas.frame(rect, notice.colour, 2, alpha)
    canvas.put(canvas.art(notice.icon, 42, 42), Rect(rect.x + 10, rect.y + 6, 42, 42), alpha=alpha)
    canvas.text(notice.heading, (rect.x + 62, rect.y + 16), 12, notice.colour, "Bold", alpha=alpha)
    canvas.text(notice.words, (rect.x + 62, rect.y + 35), 18, weight="SemiBold", alpha=alpha)


def draw_banner(canvas: Canvas, banner: Caption) -> None:
    """Draw a banner's heading and words above the middle of the canvas."""
    x, y = canvas.whole.centre[0], canvas.whole.centre[1] - 80
    draw_outlined_text(canvas, banner.heading, (x, y - 42), 18, palette.PAPER, banner.alpha)
    draw_outlined_text(canvas, banner.words, (x, y), 44, banner.colour, banner.alpha)
    half = 260 * (1 if canvas.reduced_motion else min(1, 3 * banner.age))
    canvas.fill(Rect(x - half, y + 34, 2 * half, 2), banner.colour, banner.alpha)
