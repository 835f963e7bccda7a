"""The matrix as a picture."""

import io
from dataclasses import replace
from xml.etree import ElementTree

from PIL import Image

import rogueboard as rb
from rogueboard.lab.report import charts, picture


def test_the_picture_shows_every_rate_and_keeps_a_name_as_text():
    matrix = replace(rb.matrix(games=2, seed=1), scenario="<b>&")
    svg = picture.matrix_svg(matrix)
    texts = [node.text or "" for node in ElementTree.fromstring(svg).findall(".//{*}text")]
    rates = [matchup.wins for row in matrix.pairings.values() for matchup in row.values()]
    assert [text for text in texts if text.endswith("%") and " " not in text] == [f"{r.value:.1%}" for r in rates]
    assert texts[-1].startswith("<b>&: 2 duels")
    colours = {colour for _, colour in Image.open(io.BytesIO(picture.to_png(svg))).convert("RGB").getcolors(1 << 20)}
    assert {charts.win_rate_colour(rate) for rate in rates} <= colours
