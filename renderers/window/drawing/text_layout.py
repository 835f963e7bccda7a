"""Text layout for the window: measuring, word wrap and rendering.

Text that Barlow alone can show is set from cached glyphs, so that a new line fits in a frame. Other text is shaped.
"""

import math
from bisect import bisect
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageDraw

from rogueboard.renderers.text.fonts import barlow, needs_shaping
from rogueboard.renderers.text.raster import render_shaped
from rogueboard.renderers.text.shaping import graphemes, shape, unbreakable_pieces

_SUPERSAMPLE = 4  # Glyphs are drawn large and then shrunk, because hinting at small sizes spaces them unevenly.
_MAX_LINE_CHARACTERS = 400


class GlyphCache(dict[str, float]):
    """Barlow's glyphs at one size and weight. Indexing by a character gives its advance, in pixels."""

    def __init__(self, pixels: int, weight: str) -> None:
        self.font = barlow(_SUPERSAMPLE * pixels, weight)
        self._masks: dict[str, tuple[int, int, Image.Image]] = {}

    def __missing__(self, character: str) -> float:
        """Measure a character's advance in pixels, cache it and return it."""
        return self.setdefault(character, self.font.getlength(character) / _SUPERSAMPLE)

    def mask(self, character: str) -> tuple[int, int, Image.Image]:
        """Return the glyph's left and top, measured from its origin on the baseline, and its mask."""
        if character not in self._masks:
            left, top, right, bottom = map(int, self.font.getbbox(character, anchor="ls"))
            mask = Image.new("L", (right - left, bottom - top))
            ImageDraw.Draw(mask).text((-left, -top), character, 255, self.font, "ls")
            self._masks[character] = left, top, mask
        return self._masks[character]


_glyph_cache = lru_cache(128)(GlyphCache)


def render_line(text: str, pixels: int, weight: str) -> Image.Image:
    """Return the text in white on a transparent image, with a capital's middle at half its height."""
    width, height = math.ceil(text_width(text, pixels, weight)) + 1, 2 * round(0.7 * pixels)
    baseline = round(height / 2 + 0.35 * pixels)
    if needs_shaping(text):
        padding = round(0.3 * pixels)  # Other scripts reach further above and below the line.
        return render_shaped(text, pixels, weight, (width, height + 2 * padding), (0, baseline + padding))
    glyphs, x = _glyph_cache(pixels, weight), 0.0
    coverage = Image.new("L", (_SUPERSAMPLE * width, _SUPERSAMPLE * height))
    for character in text:
        left, top, mask = glyphs.mask(character)
        coverage.paste(255, (round(_SUPERSAMPLE * x) + left, _SUPERSAMPLE * baseline + top), mask)
        x += glyphs[character]
    line = Image.new("RGBA", (width, height), "white")
    line.putalpha(coverage.reduce(_SUPERSAMPLE))
    return line


@lru_cache(8192)
def text_width(text: str, pixels: int, weight: str) -> float:
    """Return the width of one line, in pixels."""
    if needs_shaping(text):
        return pixels * shape(text, weight).width
    return sum(map(_glyph_cache(pixels, weight).__getitem__, text))


@lru_cache(4096)
def ellipsize(text: str, pixels: int, weight: str, room: float) -> str:
    """Return the text as one line, cut short with an ellipsis if it is wider than `room` pixels."""
    text = " ".join(text[:2000].split())
    if text_width(text, pixels, weight) <= room + 1:
        return text
    return text[: _fitting_length(text, pixels, weight, room - pixels)].rstrip() + "…"


@lru_cache(4096)
def wrap_lines(text: str, pixels: int, weight: str, room: float) -> tuple[str, ...]:
    """Return the text broken into lines of at most `room` pixels. A word that is too long for a line is split."""
    lines = []
    for rest in text[:4000].splitlines():
        while rest := rest.strip():
            end = _fitting_length(rest[:_MAX_LINE_CHARACTERS], pixels, weight, room)
            if end < len(rest):
                end = _last_break(rest[: end + 1]) or end
            lines.append(rest[:end].rstrip())
            rest = rest[end:]
    return tuple(lines)


def _fitting_length(text: str, pixels: int, weight: str, room: float) -> int:
    """Return how many characters fit in `room` pixels. It never splits a grapheme, and takes at least one."""
    if not needs_shaping(text):
        return max(1, bisect(list(accumulate(map(_glyph_cache(pixels, weight).__getitem__, text))), room))
    ends = list(accumulate(map(len, graphemes(text))))
    fitting = bisect(ends, room, key=lambda end: text_width(text[:end], pixels, weight))
    return ends[max(0, fitting - 1)]


def _last_break(text: str) -> int:
    """Return the last index at which a line may end, or 0. The last character is the first that does not fit."""
    if text.endswith(" ") or not needs_shaping(text):
        return max(0, text.rfind(" "))
    return len(text) - len(unbreakable_pieces(text)[-1])
