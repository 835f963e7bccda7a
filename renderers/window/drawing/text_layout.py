"""Measures, breaks and sets lines of text. Each letter is drawn only once, so a new line fits in a frame."""

import math
from bisect import bisect
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageDraw

from rogueboard.renderers import assets

_SUPERSAMPLE = 4  # Letters are drawn large and then shrunk, because hinting at small sizes spaces them unevenly.


class FontFace(dict[str, float]):
    """The typeface at one size and weight, and the width of each letter. It has no kerning that Pillow would use."""

    def __init__(self, pixels: int, weight: str) -> None:
        self.font, self.height = assets.font(_SUPERSAMPLE * pixels, weight), 2 * round(0.7 * pixels)
        self.baseline = round(self.height / 2 + 0.35 * pixels)  # Puts the middle of a capital on that of the line.
        self._shapes: dict[str, tuple[int, int, Image.Image]] = {}

    def __missing__(self, letter: str) -> float:
        return self.setdefault(letter, self.font.getlength(letter) / _SUPERSAMPLE)

    def fitting(self, words: str, room: float) -> int:
        """How many letters fit, and at least one."""
        return max(1, bisect(list(accumulate(map(self.__getitem__, words))), room))

    def shape(self, letter: str) -> tuple[int, int, Image.Image]:
        """With its corner, measured from its place on the baseline."""
        if letter not in self._shapes:
            left, top, right, bottom = map(int, self.font.getbbox(letter, anchor="ls"))
            mask = Image.new("L", (right - left, bottom - top))
            ImageDraw.Draw(mask).text((-left, -top), letter, 255, self.font, "ls")
            self._shapes[letter] = left, top, mask
        return self._shapes[letter]


_font_face = lru_cache(128)(FontFace)


def render_mask(words: str, pixels: int, weight: str) -> Image.Image:
    face, x = _font_face(pixels, weight), 0.0
    line = Image.new(
        "L", (_SUPERSAMPLE * (math.ceil(text_width(words, pixels, weight)) + 1), _SUPERSAMPLE * face.height)
    )
    for letter in words:
        left, top, shape = face.shape(letter)
        line.paste(255, (round(_SUPERSAMPLE * x) + left, _SUPERSAMPLE * face.baseline + top), shape)
        x += face[letter]
    return line.reduce(_SUPERSAMPLE)


@lru_cache(8192)
def text_width(words: str, pixels: int, weight: str) -> float:
    return sum(map(_font_face(pixels, weight).__getitem__, words))


@lru_cache(4096)
def ellipsize(words: str, pixels: int, weight: str, room: float) -> str:
    words = " ".join(words[:2000].split())
    if text_width(words, pixels, weight) <= room + 1:
        return words
    return words[: _font_face(pixels, weight).fitting(words, room - pixels)].rstrip() + "…"


@lru_cache(4096)
def wrap_lines(words: str, pixels: int, weight: str, room: float) -> tuple[str, ...]:
    lines = []
    for rest in words[:4000].splitlines():
        while rest := rest.strip():
            end = _font_face(pixels, weight).fitting(rest[:400], room)
            if end < len(rest) and " " in rest[: end + 1]:
                end = rest.rindex(" ", 0, end + 1)
            lines.append(rest[:end])
            rest = rest[end:]
    return tuple(lines)
