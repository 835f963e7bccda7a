"""A result shows as tables and plots in a notebook, and keeps to its own cell."""

import pickle

import pytest

import rogueboard as rb
from tests.lab.helpers import LEVEL, ctrl_c
from tests.report.conftest import Page

HOSTILE = "<img src=x onerror=alert(1)></style>$x$"
FEW = {"games": 2, "seed": 1, "settings": {"max_turns": 4, "description": HOSTILE}}
STUDIES = {
    "simulate": lambda: rb.simulate(LEVEL, **FEW),
    "rate": lambda: rb.rate(LEVEL, **FEW),
    "compare": lambda: rb.compare(LEVEL, change={"enemy.grunt.hp": 3}, **FEW),
    "sweep": lambda: rb.sweep(LEVEL, {"enemy.grunt.hp": "1..2"}, **FEW),
    "ablate": lambda: rb.ablate("enemies/level-9", **FEW),
    "tune": lambda: rb.tune(LEVEL, "turns=0..", {"enemy.grunt.hp": "1..2"}, confirm_games=2, **FEW),
    "expect": lambda: rb.expect(LEVEL, games=2, settings=FEW["settings"] | {"expect": [{"wins": "1%.."}]}),
    "matrix": lambda: rb.matrix(games=1, settings={"duel.seconds": 1, "description": HOSTILE}),
    "bench": lambda: rb.bench(LEVEL, 0.01, settings=FEW["settings"]),
}
NOTEBOOK = """<!doctype html><meta charset="utf-8">
<style>.cell tbody tr:nth-child(odd) { background: white } .cell td { color: black; padding: 40px }</style>
<div class="cell"><h1>Mine</h1><p class="note">Mine</p><table><tr><td>1</td></tr></table><svg></svg></div>
"""


@pytest.mark.parametrize("name", STUDIES)
def test_every_result_has_a_table_with_a_plot_and_users_text_stays_text(name):
    shown = pickle.loads(pickle.dumps(STUDIES[name]()))._repr_html_()
    assert "<table" in shown and "<svg" in shown and "<script" not in shown
    assert "<img" not in shown and "&lt;img" in shown and shown.count("</style>") == 1


def test_a_batch_that_was_written_to_a_folder_shows_its_history(tmp_path):
    assert "Where they fall" in rb.simulate(LEVEL, out=tmp_path, **FEW)._repr_html_()


def test_a_study_that_was_stopped_before_its_first_game_says_so():
    with pytest.raises(rb.Interrupted) as caught:
        rb.simulate(LEVEL, progress=ctrl_c(0), **FEW)
    assert "interrupted" in caught.value.result._repr_html_()


def test_styles_cross_the_edge_of_the_cell_in_neither_direction(browser, tmp_path):
    def styles(markup, selector):
        (tmp_path / "notebook.html").write_text(markup, "utf-8")
        properties = "['color', 'background-color', 'font', 'padding', 'margin', 'box-sizing', 'color-scheme']"
        read = f"{properties}.map(name => getComputedStyle(e).getPropertyValue(name))"
        return Page(browser, tmp_path / "notebook.html").each(selector, read)

    shown = STUDIES["rate"]()._repr_html_()
    together, theirs = f'{NOTEBOOK}<div class="cell ours">{shown}</div>', "html, body, .cell:not(.ours) *"
    assert styles(together, theirs) == styles(NOTEBOOK, theirs)
    cells = styles(together, ".ours :is(tr, td)")
    assert cells and cells == styles(f"<!doctype html>{shown}", "tr, td")
