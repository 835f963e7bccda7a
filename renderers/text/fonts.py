"""Finds a font for each character: Barlow, then the fallback fonts that we install, then the system's."""

import os
import sys
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import fontpkg_barlow
import fontpkg_roboto
import noto_cjk_sans_jp_regular
import uharfbuzz as hb
from PIL import ImageFont

BARLOW_DIR = fontpkg_barlow.ROOT / "files"

_FALLBACK_FILES = fontpkg_roboto.ROOT / "files" / "Roboto[wdth,wght].ttf", Path(str(noto_cjk_sans_jp_regular.FONT_PATH))
# The weight of each style of Barlow that we use. Fallback fonts are always upright.
_WEIGHTS = {"Italic": 400, "Medium": 500, "SemiBold": 600, "SemiBoldItalic": 600, "Bold": 700, "Black": 900}
_EMBOLDEN_PER_WEIGHT = 0.00008  # The share of an em by which strokes thicken for each unit of weight that a font lacks


class Font(NamedTuple):
    """A HarfBuzz font, and the file that it came from."""

    path: Path
    hb_font: hb.Font

    def covers(self, characters: str) -> bool:
        """Return whether the font has a glyph for each of the characters."""
        return all(self.hb_font.get_nominal_glyph(ord(character)) for character in characters)


@lru_cache(128)
def barlow(size: int, weight: str = "Medium") -> ImageFont.FreeTypeFont:
    """Return Barlow as a Pillow font, which neither shapes nor falls back."""
    return ImageFont.truetype(_barlow_file(weight), size, layout_engine=ImageFont.Layout.BASIC)


def needs_shaping(text: str) -> bool:
    """Return whether the text has a combining mark or a character that Barlow lacks."""
    return not (text.isascii() or _plain_characters().issuperset(text))


@lru_cache(8192)
def font_for(grapheme: str, weight: str) -> Font:
    """Return the first font that can draw the grapheme. If none can, return Barlow, which draws a box."""
    visible = "".join(character for character in grapheme if not _is_invisible(character))
    primary = _load(_barlow_file(weight), weight)
    if primary.covers(visible):
        return primary
    for path in _FALLBACK_FILES:
        if _load(path, weight).covers(visible):
            return _load(path, weight)
    candidates = [font for font in system_fonts() if font.covers(visible)]
    if not candidates:
        return primary
    return _load(min(candidates, key=lambda font: _style_distance(font, weight)).path, weight)


def font_files(text: str, weight: str = "Medium") -> list[str]:
    """Return the font files that the text needs, Barlow first, for a library that draws text itself."""
    paths = [_barlow_file(weight), *(font_for(character, weight).path for character in sorted(set(text)))]
    return [str(path) for path in dict.fromkeys(paths)]


@cache
def system_fonts() -> tuple[Font, ...]:
    """Return the fonts in the system's folders. They are opened only once some text needs one."""
    fonts = []
    for folder in _system_font_folders():
        for path in sorted(folder.rglob("*")):
            # LastResort, on macOS, has a box for every character.
            if path.suffix.lower() in (".ttf", ".otf", ".ttc") and path.stem != "LastResort":
                try:
                    fonts.append(Font(path, _open(path)))
                except hb.HarfBuzzError:
                    continue  # It is unreadable, or a broken link.
    return tuple(fonts)


def _system_font_folders() -> list[Path]:
    """Return the folders in which this operating system keeps its fonts."""
    home = Path.home()
    if sys.platform == "win32":
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), home / "AppData/Local/Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    return [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), home / ".local/share/fonts", home / ".fonts"]


def _barlow_file(weight: str) -> Path:
    """Return the path of the bundled Barlow font of that weight."""
    return Path(BARLOW_DIR, f"Barlow-{weight}.ttf")


@cache
def _plain_characters() -> frozenset[str]:
    """Return the characters that Barlow draws correctly one at a time."""
    covered = map(chr, [*range(128), *_open(_barlow_file("Medium")).face.unicodes])
    return frozenset(character for character in covered if not unicodedata.combining(character))


def _is_invisible(character: str) -> bool:
    """Return whether the character needs no glyph: a control, a joiner or a variation selector."""
    return unicodedata.category(character) in ("Cc", "Cf") or "VARIATION SELECTOR" in unicodedata.name(character, "")


def _style_distance(font: Font, weight: str) -> tuple[bool, bool, float]:
    """Return a sort key that puts upright fonts first, then proportional sans serifs, then the nearest in weight."""
    name = font.path.stem.lower()
    slanted = font.hb_font.get_style_value(hb.StyleTag.ITALIC) or font.hb_font.get_style_value(hb.StyleTag.SLANT_ANGLE)
    weight_gap = abs(font.hb_font.get_style_value(hb.StyleTag.WEIGHT) - _WEIGHTS[weight])
    return bool(slanted), "serif" in name or "mono" in name, weight_gap


def _open(path: Path) -> hb.Font:
    """Load a font file into HarfBuzz."""
    return hb.Font(hb.Face(hb.Blob.from_file_path(path)))


@cache
def _load(path: Path, weight: str) -> Font:
    """Return the file's font at that weight. A variable font is set to it, and a lighter one is thickened."""
    font = _open(path)
    font.set_variations({"wght": _WEIGHTS[weight]})
    missing_weight = _WEIGHTS[weight] - font.get_style_value(hb.StyleTag.WEIGHT)
    if missing_weight > 0:
        font.synthetic_bold = missing_weight * _EMBOLDEN_PER_WEIGHT
    return Font(path, font)
