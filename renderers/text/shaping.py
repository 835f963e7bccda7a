"""Splits a line into runs of one font and one direction, and has HarfBuzz turn each run into placed glyphs.

This is text shaping: kerning, ligatures and bidirectional (bidi) ordering.
"""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb
import unicode_segmentation_rs

from rogueboard.renderers.text.fonts import font_for

_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl", "EN": "number", "AN": "number"}  # By Unicode's bidi class


class Glyph(NamedTuple):
    """A glyph and its origin, in ems rightwards and upwards from the start of the baseline."""

    font: hb.Font
    id: int
    x: float
    y: float


class ShapedLine(NamedTuple):
    """A line's glyphs from left to right, and its width in ems."""

    glyphs: tuple[Glyph, ...]
    width: float


class _Run(NamedTuple):
    """A stretch of text that has one font and one direction."""

    text: str
    font: hb.Font
    level: int  # Its embedding level, which is odd if it reads from right to left


def graphemes(text: str) -> list[str]:
    """Split the text into what a reader takes for single characters, such as a letter with its accents."""
    return unicode_segmentation_rs.graphemes(_without_surrogates(text), True)


def unbreakable_pieces(text: str) -> list[str]:
    """Split the text at each place where Unicode lets a line end."""
    return unicode_segmentation_rs.line_break_units(_without_surrogates(text))


@lru_cache(512)
def shape(text: str, weight: str) -> ShapedLine:
    """Return the glyphs of one line of text."""
    glyphs, x = [], 0.0
    for run in _visual_order(_runs(text, weight)):
        buffer = hb.Buffer()
        buffer.add_str(run.text)
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.guess_segment_properties()
        hb.shape(run.font, buffer)
        em = run.font.face.upem
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(run.font, info.codepoint, x + position.x_offset / em, position.y_offset / em))
            x += position.x_advance / em
    return ShapedLine(tuple(glyphs), x)


def _without_surrogates(text: str) -> str:
    """Replace each lone surrogate, such as an undecodable file name leaves, by a question mark."""
    return text.encode(errors="replace").decode()


def _runs(text: str, weight: str) -> list[_Run]:
    """Return the text's runs in reading order."""
    clusters = graphemes(text)
    levelled = zip(clusters, _embedding_levels(clusters), strict=True)
    groups = groupby(levelled, lambda pair: (font_for(pair[0], weight).hb_font, pair[1]))
    return [_Run("".join(cluster for cluster, _ in group), font, level) for (font, level), group in groups]


def _embedding_levels(clusters: list[str]) -> list[int]:
    """Return each grapheme's level, by the implicit rules of Unicode's bidi algorithm.

    The first letter sets the line's direction. Explicit embeddings and bracket pairs are not taken into account.
    """
    classes = [unicodedata.bidirectional(cluster[0]) for cluster in clusters]
    kinds = [_DIRECTIONS.get(bidi_class, "neutral") for bidi_class in classes]
    if "rtl" not in kinds:
        return [0] * len(kinds)
    base = last_letter = next(kind for kind in kinds if kind in ("ltr", "rtl"))
    for index, kind in enumerate(kinds):
        if kind in ("ltr", "rtl"):
            last_letter = kind
        elif kind == "number" and last_letter == "ltr":
            kinds[index] = "ltr"
        elif classes[index] in ("CS", "ES") and kinds[index - 1 : index + 2 : 2] == ["number", "number"]:
            kinds[index] = "number"  # A separator, as in 1,000

    level_of = {"ltr": 0 if base == "ltr" else 2, "rtl": 1, "number": 2}
    spans = [(kind, len(list(group))) for kind, group in groupby(kinds)]
    # For the spaces and punctuation beside it, a number counts as right to left.
    sides = [base, *("ltr" if kind == "ltr" else "rtl" for kind, _ in spans), base]
    levels = []
    for index, (kind, length) in enumerate(spans):
        if kind == "neutral":
            before, after = sides[index], sides[index + 2]
            kind = before if before == after else base
        levels += [level_of[kind]] * length
    return levels


def _visual_order(runs: list[_Run]) -> list[_Run]:
    """Return the runs from left to right: each stretch at a level or above is reversed, from the highest level down."""
    for level in 2, 1:
        runs = _reverse_stretches(runs, level)
    return runs


def _reverse_stretches(runs: list[_Run], level: int) -> list[_Run]:
    """Do one step of bidi reordering: return the runs with each unbroken stretch at `level` or above reversed."""
    reordered: list[_Run] = []
    for is_inside, stretch in groupby(runs, lambda run: run.level >= level):
        members = list(stretch)
        reordered += reversed(members) if is_inside else members
    return reordered
