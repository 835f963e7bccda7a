"""Draws what a cutscene lays over the board: its fade from the dark, and its title card."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.animation.components import ease_out
from rogueboard.renderers.window.board.cutscenes.cutscene import Cutscene, TitleCard
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT, Canvas
from rogueboard.renderers.window.drawing.rects import Rect

_HEIGHT, _PORTRAIT, _TEXT_WIDTH = 248, 270, 500
_DROP = 42  # Below the middle, the band leaves three ranks of Black's in view.
_FADE_SECONDS, _DARK_SECONDS = 0.3, 0.6
_SPEECH_DELAY, _NOTE_DELAY = 0.45, 1.0
_HEADLINE_SIZES = 46, 36, 28, 22


def card_band(area: Rect) -> Rect:
    """Return where the title card lies in the board's part of the window."""
    return Rect.around((area.centre[0], area.centre[1] + _DROP), area.width, _HEIGHT)


def draw_cutscene(canvas: Canvas, area: Rect, cutscene: Cutscene) -> None:
    """Draw the cutscene's overlay, and let its clock start once every picture is there."""
    canvas.art(cutscene.card.portrait, _PORTRAIT, _PORTRAIT)
    cutscene.is_ready |= canvas.is_complete
    if cutscene.is_opening and cutscene.now < _DARK_SECONDS:
        canvas.fill(area, palette.NIGHT, 1 - cutscene.now / _DARK_SECONDS)
    if cutscene.now > cutscene.card.start:
        with canvas.clipped(area):
            _draw_card(canvas, card_band(area), cutscene.card, cutscene.now - cutscene.card.start)


def _draw_card(canvas: Canvas, band: Rect, card: TitleCard, age: float) -> None:
    """Draw the card at that age. The portrait and the headline slide in from opposite sides."""

    def opacity(delay: float) -> float:
        return max(0, min(1, (age - delay) / _FADE_SECONDS, (card.seconds - age) / _FADE_SECONDS))

    alpha, slide, bob = opacity(0), 1 - ease_out(min(1, age / 0.5)), 3 * math.sin(3 * age)
    if canvas.reduced_motion:
        slide = bob = 0
    canvas.fill(band, palette.NIGHT, alpha)
    for y in band.y, band.bottom - 4:
        canvas.fill(Rect(band.x, y, band.width, 4), card.colour, alpha)
    face = Rect(band.centre[0] - (_PORTRAIT + 24 + _TEXT_WIDTH) / 2, band.bottom - _PORTRAIT - 6, _PORTRAIT, _PORTRAIT)
    canvas.put(
        canvas.art("glow", 128, 128), Rect.around((face.centre[0], band.centre[1]), 400, 240), card.colour, alpha / 2
    )
    portrait = canvas.art(card.portrait, _PORTRAIT, _PORTRAIT)
    canvas.put(portrait, face._replace(x=face.x - 220 * slide, y=face.y + bob), alpha=alpha)

    rows = min(3, len(canvas.wrap(card.speech, 18, _TEXT_WIDTH - 28, "SemiBold"))) if card.speech else 0
    speech_height = rows * 18 * LINE_HEIGHT + 18 if rows else 0
    heading_height, note_height = 22 if card.heading else 0, 54 if card.note else 0
    left, y = face.right + 24, band.centre[1] - (heading_height + 60 + speech_height + note_height) / 2
    if card.heading:
        at = left + 120 * slide, y + 11
        canvas.text(card.heading.upper(), at, 16, card.colour, "Bold", alpha=alpha, room=_TEXT_WIDTH)
    y += heading_height
    fitting = (size for size in _HEADLINE_SIZES if canvas.measure(card.headline, size, "Black") <= _TEXT_WIDTH)
    size = next(fitting, _HEADLINE_SIZES[-1])
    canvas.text(card.headline, (left + 200 * slide, y + 24), size, weight="Black", alpha=alpha, room=_TEXT_WIDTH)
    bubble = Rect(left, y + 60, min(_TEXT_WIDTH, canvas.measure(card.speech, 18, "SemiBold") + 32), speech_height)
    if rows:
        _draw_speech(canvas, bubble, card.speech, opacity(_SPEECH_DELAY))
    if card.note:
        place = Rect(left, bubble.bottom + 10, _TEXT_WIDTH, 44)
        canvas.paragraph(card.note, place, 16, palette.PAPER, alpha=opacity(_NOTE_DELAY))


def _draw_speech(canvas: Canvas, bubble: Rect, words: str, alpha: float) -> None:
    """Draw a speech bubble that points left, at the portrait."""
    canvas.arrowhead((bubble.x - 5, bubble.y + 21), math.pi, 18, palette.PAPER, alpha)
    canvas.box(bubble, palette.PAPER, alpha)
    place = Rect.around(bubble.centre, bubble.width - 28, bubble.height - 17)
    canvas.paragraph(words, place, 18, palette.INK, "SemiBold", alpha=alpha)
