"""Which files may be a scenario's pictures, and how the others are refused."""

import base64
import io
import os

import pytest
from PIL import Image

import rogueboard as rb
from rogueboard.renderers import assets
from rogueboard.scenarios.art import scenario_pictures
from rogueboard.scenarios.art.picture_files import MAX_BYTES, read_picture
from tests.art.helpers import LEVEL, MAGENTA, level_with_look, pixels_of, png, svg, write

SQUARE = '<rect width="10" height="10" fill="#f0f"/>'


def sprite_of(folder, name, side=40):
    return assets.render_sprite(assets.own_sprite(read_picture(folder, name)), side, side)


def encoded(image, kind="png"):
    image.save(content := io.BytesIO(), kind)
    return content.getvalue()


def embedding(content):
    return svg(
        f'<image width="10" height="10" xlink:href="data:image/png;base64,{base64.encodebytes(content).decode()}"/>'
    )


@pytest.mark.parametrize(
    ("image", "colour"),
    [
        (Image.new("RGB", (9, 9), MAGENTA).quantize(), MAGENTA),
        (Image.new("RGBA", (900, 900), MAGENTA), MAGENTA),
        (Image.new("L", (9, 9), 90), (90, 90, 90)),
        (Image.new("LA", (9, 9), (90, 255)), (90, 90, 90)),
        (Image.new("I;16", (9, 9), 90 * 257), (90, 90, 90)),
        (Image.new("1", (1, 1), 1), (255, 255, 255)),
    ],
    ids=lambda value: getattr(value, "mode", ""),
)
def test_a_png_of_any_depth_keeps_its_colour(tmp_path, image, colour):
    write(tmp_path / "Art" / "My imp.PNG", encoded(image))
    assert pixels_of(sprite_of(tmp_path, r"Art\My imp.PNG"), colour) == 40 * 40


@pytest.mark.parametrize(
    "content",
    [
        svg(SQUARE),
        svg('<rect width="100%" height="100%" fill="#f0f"/>', 'width="210mm" height="210mm"'),
        svg(SQUARE, 'viewBox="0 0 10 10" width="900000" height="900000"'),
        f'<svg viewBox="0 0 10 10">{SQUARE}</svg>',
        f'<?xml version="1.0" encoding="UTF-16"?>{svg(SQUARE)}'.encode("utf-16"),
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY pink "#f0f">]>'
        + svg(SQUARE.replace("#f0f", "&pink;")),
        svg(
            '<style>.a{fill:#f0f}</style><defs><path id="a" class="a" d="M0 0H10V10H0Z"/></defs><use xlink:href="#a"/>'
        ),
        embedding(encoded(Image.new("RGB", (4, 4), MAGENTA))),
    ],
    ids=["plain", "millimetres", "vast", "no-namespace", "utf-16", "entities", "use", "embedded"],
)
def test_an_svg_is_drawn_as_editors_save_it(tmp_path, content):
    write(tmp_path / "a.svg", content)
    assert pixels_of(sprite_of(tmp_path, "a.svg")) > 0.9 * 40 * 40


def test_an_svgs_text_is_drawn(tmp_path):
    write(tmp_path / "a.svg", svg('<text y="9" font-size="12" font-family="Arial" fill="#f0f">M</text>'))
    assert pixels_of(sprite_of(tmp_path, "a.svg")) > 100


@pytest.mark.parametrize("name", ["wide.png", "wide.svg"])
def test_a_picture_keeps_its_proportions(tmp_path, name):
    png(tmp_path / "wide.png", size=(200, 100))
    write(tmp_path / "wide.svg", svg('<rect width="20" height="10"/>', 'viewBox="0 0 20 10"'))
    assert sprite_of(tmp_path, name).getbbox() == (0, 10, 40, 30)
    tile = assets.render_sprite(assets.own_sprite(read_picture(tmp_path, name), "cover"), 40, 40)
    assert tile.getbbox() == (0, 0, 40, 40)


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30))
UNFIT = {
    "big.png": (lambda: bytes(MAX_BYTES + 1), "over the limit of 4 MB"),
    "wide.png": (lambda: encoded(Image.new("1", (4097, 1))), "4097 × 1, which is over the limit of 4096 × 4096"),
    "photo.png": (lambda: encoded(Image.new("RGB", (4, 4)), "jpeg"), "not a PNG"),
    "cut.png": (lambda: encoded(Image.linear_gradient("L"))[:-40], "damaged or cut short"),
    "empty.png": (lambda: b"", "not a PNG"),
    "broken.svg": (lambda: "<svg><g></svg>", "not valid SVG"),
    "page.svg": (lambda: "<html/>", "not an SVG drawing"),
    "file.svg": (lambda: svg('<image xlink:href="../secret.png"/>'), "refers to '../secret.png'"),
    "hash.svg": (lambda: svg('<image href="#/../secret.png"/>'), "must stand alone"),
    "use.svg": (lambda: svg('<use href="other.svg#a"/>'), "must stand alone"),
    "fill.svg": (lambda: svg('<path style="fill: URL( other.svg#a)"/>'), "must stand alone"),
    "import.svg": (lambda: svg('<style>@import "other.css";</style>'), "must stand alone"),
    "entity.svg": (lambda: '<!DOCTYPE svg [<!ENTITY a SYSTEM "secret.txt">]>' + svg("&a;"), "must stand alone"),
    "nested.svg": (lambda: embedding(svg('<image href="secret.png"/>').encode()), "inside it is unfit"),
    "inner.svg": (lambda: embedding(encoded(Image.new("1", (1, 5000)))), "over the limit of 4096"),
    "doubling.svg": (lambda: svg(f'<path id="g0"/>{DOUBLING}'), "over the limit of 20,000 shapes"),
    "slow.svg": (lambda: svg('<filter><feMorphology radius="9"/></filter>'), "too slow to draw"),
    "loop.svg": (lambda: svg('<g id="a"><use href="#a"/></g>'), "uses itself"),
}


@pytest.mark.parametrize("name", UNFIT)
def test_an_unfit_picture_is_refused_with_its_file_key_and_cause(tmp_path, name):
    make, cause = UNFIT[name]
    write(tmp_path / name, make())
    with pytest.raises(rb.ScenarioError, match=f"level.toml: enemy.grunt.look: {name}: .*{cause}"):
        rb.load(level_with_look(tmp_path, name))


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        ("../secret.png", "must be inside the scenario's folder"),
        (r"art\..\..\secret.png", "must be inside the scenario's folder"),
        ("{outside}/secret.png", "must be inside the scenario's folder"),
        ("C:secret.png", "must be inside the scenario's folder"),
        ("~/secret.png", "must be inside the scenario's folder"),
        ("link.png", "symbolic link leads out"),
        ("linked/secret.png", "symbolic link leads out"),
        ("missing.png", "no such file in"),
        ("folder.png", "no such file in"),
        ("photo.jpg", "not a .png or .svg file"),
        ("ogr", "did you mean ogre"),
    ],
)
def test_a_picture_comes_only_from_the_scenarios_folder(tmp_path, look, cause):
    secret, game = png(tmp_path / "secret.png"), tmp_path / "game"
    (game / "folder.png").mkdir(parents=True)
    (game / "link.png").symlink_to(secret)
    (game / "linked").symlink_to(tmp_path)
    look = look.format(outside=tmp_path)
    with pytest.raises(rb.ScenarioError, match=cause):
        rb.load(level_with_look(game, look))
    with pytest.raises(rb.ScenarioError, match=cause):
        rb.load(level_with_look(game, "ogre"), settings={"enemy.grunt.look": look})


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    with pytest.raises(ValueError, match="no such file"):
        read_picture(tmp_path, "pipe.png")


def test_a_backslash_that_toml_has_swallowed_is_explained(tmp_path):
    with pytest.raises(rb.ScenarioError, match="with / in place of each backslash"):
        rb.load(write(tmp_path / "a.toml", LEVEL + r'enemy.grunt.look = "art\bomber.png"'))


def test_a_file_has_a_limit_on_its_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(scenario_pictures, "MAX_PICTURES", 1)
    png(tmp_path / "a.png"), png(tmp_path / "b.png")
    with pytest.raises(rb.ScenarioError, match=r"scenery.dark: the file is over the limit of 1 pictures"):
        rb.load(write(tmp_path / "a.toml", LEVEL + '[scenery]\nlight = "a.png"\nwall = "a.png"\ndark = "b.png"'))
