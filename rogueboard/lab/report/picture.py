"""Draws the cards of a study's page as an SVG or PNG file."""

import resvg_py

from rogueboard.lab.output import formatting
from rogueboard.lab.report import page, study_cards
from rogueboard.lab.studies.matchup_matrix import Matrix
from rogueboard.renderers import palette
from rogueboard.renderers.text.fonts import font_files


def matrix_svg(matrix: Matrix) -> str:
    """Return the grid of win rates and the damage by move, side by side."""
    content = study_cards.study_content(matrix)
    bots = formatting.format_bots(matrix.bots)
    caption = f"{matrix.scenario}: {matrix.games:,} {content.each}, seed {matrix.seed}, played by bots ({bots})"
    template = page.templates().from_string('{% import "charts.html" as c %}{{ c.Picture(cards, caption, palette) }}')
    return template.render(cards=content.cards, caption=caption, palette=palette)


def to_png(svg: str) -> bytes:
    """Return the picture as a PNG, drawn in Barlow and any fallback fonts that its text needs."""
    return bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_files=font_files(svg)))
