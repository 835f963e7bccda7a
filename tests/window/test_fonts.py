"""Text in scripts that Barlow lacks. A missing glyph is a box, so two texts of one length would look the same."""

from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from rogueboard import api
from rogueboard.lab.report.picture import to_png
from rogueboard.renderers.export.images import render_scene
from rogueboard.renderers.text import fonts, shaping
from rogueboard.renderers.text.raster import draw_text
from rogueboard.renderers.window.drawing import text_layout

PAIRS = [("東方の城", "ゲーム盤"), ("Замок", "Битва"), ("Κάστρο", "Πύργος"), ("한국어", "체스판")]
JAPANESE = "むかしむかし、あるところに、ちいさなお城がありました。「王様はどこ」と、騎士はたずねました。"


def forget_fonts():
    for cached in fonts.font_for, shaping.shape, text_layout.text_width:
        cached.cache_clear()


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", tuple)
    forget_fonts()
    yield
    forget_fonts()


def glyph_ids(text):
    return [glyph.id for glyph in shaping.shape(text, "Medium").glyphs]


@pytest.mark.parametrize("weight", ["Italic", "Medium", "SemiBold", "SemiBoldItalic", "Bold", "Black"])
@pytest.mark.parametrize("pair", PAIRS)
def test_the_window_draws_other_scripts_without_system_fonts(no_system_fonts, pair, weight):
    first, second = (text_layout.render_line(text, 20, weight) for text in pair)
    assert first.tobytes() != second.tobytes()
    assert 0 not in glyph_ids("".join(pair))
    left, top, right, bottom = first.getbbox()
    assert right - left > 0.8 * first.width
    assert 0 < top < bottom < first.height


def test_an_exported_picture_shows_a_title_in_another_script(no_system_fonts):
    scene = api.load("chess", seed=1).scene()
    for pair in PAIRS[:2]:
        first, second = (render_scene(replace(scene, stage=replace(scene.stage, title=title))) for title in pair)
        assert ImageChops.difference(first, second).getbbox()


@pytest.mark.parametrize("pair", PAIRS)
def test_the_matrix_picture_shows_other_scripts(no_system_fonts, pair):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="30" font-family="Barlow">{}</svg>'
    first, second = (to_png(svg.format(f'<text y="20">{text}: a fight</text>')) for text in pair)
    assert first != second


def test_latin_text_is_not_shaped():
    assert not fonts.needs_shaping("Château – “Łódź” × 2…")


def test_a_combining_accent_joins_its_letter():
    assert fonts.needs_shaping("e\u0301")
    assert glyph_ids("e\u0301") == glyph_ids("é")


def test_arabic_letters_join_in_a_system_font():
    if not any(font.covers("ب") for font in fonts.system_fonts()):
        pytest.skip("this system has no Arabic font")
    assert len({*glyph_ids("ببب"), *glyph_ids("ب")}) == 4  # Initial, medial, final and isolated


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [("ab אב 12 גד cd", ["ab ", "דג ", "12", " בא", " cd"]), ("אב 1,200 ab!", ["!", "ab", " ", "1,200", " בא"])],
)
def test_right_to_left_text_is_reordered_around_numbers_and_latin_words(text, left_to_right):
    assert glyph_ids(text) == [glyph for letter in "".join(left_to_right) for glyph in glyph_ids(letter)]


def test_text_without_spaces_wraps_and_no_line_starts_with_punctuation():
    for room in range(100, 300, 20):
        lines = text_layout.wrap_lines(JAPANESE, 20, "Medium", room)
        assert "".join(lines) == JAPANESE
        assert all(room - 60 <= text_layout.text_width(line, 20, "Medium") <= room for line in lines[:-1])
        assert not any(line[0] in "、。」" or line[-1] == "「" for line in lines)


def test_cyrillic_wraps_between_words():
    assert text_layout.wrap_lines("Битва за старый замок", 20, "Medium", 110) == ("Битва за", "старый", "замок")


def test_shortening_keeps_a_letter_with_its_accent():
    for room in range(40, 80, 3):
        short = text_layout.ellipsize("и\u0301" * 30, 20, "Medium", room)
        assert short.endswith("и\u0301…")
        assert text_layout.text_width(short, 20, "Medium") <= room


@pytest.mark.parametrize("text", ["城\udc80", "\U0010ff00", "\u200b城\0", "\u0301", "城" * 5000], ids=range(5))
def test_odd_text_still_draws_something(text):
    image = Image.new("RGB", (200, 40))
    draw_text(image, (20, 5), text, (255, 255, 255), 20)
    assert image.getbbox()
    assert text_layout.wrap_lines(text[:300], 20, "Medium", 1)
