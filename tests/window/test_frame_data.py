"""The rules reference gives the numbers that a fight uses."""

import pytest

import rogueboard as rb


@pytest.mark.window
@pytest.mark.parametrize(
    ("name", "settings", "heal"),
    [("souls/run", {"souls.damage": 31}, "3.1"), ("souls/run", {"souls.damage": 150}, "10"), ("bloody/duel", {}, "10")],
)
def test_the_kings_page_says_what_his_parry_heals(display, name, settings, heal):
    from rogueboard.renderers.window.menus.rules_reference import duel_chapters

    pages = duel_chapters(rb.load(name, 1, settings).scenario, alone=False)["Fighters"]
    king = next(page for page in pages if page.title == "King")
    assert f"a parry gives back {heal} health" in dict(king.sections)["Body"]
