"""Stepping through a batch's games in its page."""

import math

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

import rogueboard as rb
from rogueboard.lab import api
from rogueboard.lab.report import replay_data
from rogueboard.scenarios.text.messages import describe_events
from rogueboard.systems.board.geometry import tile_xy
from tests.mods.conftest import example, no_mod_stays_loaded  # noqa: F401
from tests.report.test_pages import HOSTILE

pytestmark = pytest.mark.slow

TO_THE_FIRST_BLOW = """for (let n = 0; n < 2000 && !document.querySelector(".hitbox"); n++)
    document.getElementById("forward").click()"""


def replay_on_show(page, tmp_path):
    return rb.read_replay(tmp_path / "out" / page.text("#command").removeprefix("rogueboard replay "))


def assert_shows(page, scene):
    def described(unit):
        words = f"{unit.side} {unit.kind}" if unit.hp is None else f"{unit.kind}, {unit.hp} HP"
        return [f"translate({unit.x} {scene.stage.height - unit.y - unit.height})", f"{unit.tile}: {words}"]

    units = page.each(".unit", "[e.getAttribute('transform'), e.firstChild.textContent]")
    assert sorted(units) == sorted(map(described, scene.units.values()))
    assert page.find("#stage .warning").get_attribute("d").count("M") == len(scene.highlighted)


def test_buttons_keys_and_the_slider_show_each_position(report, tmp_path):
    summary, page = report(api.simulate, "enemies/level-9", 20)
    page.click("longest")
    replay = replay_on_show(page, tmp_path)
    scenes = [scene for scene, _ in replay.scenes()]
    assert replay.game == summary.history.highlights["longest"]
    assert_shows(page, scenes[0])
    page.click("forward", "forward", "forward", "back")
    assert_shows(page, scenes[2])
    assert page.text("#lines li") == describe_events(replay.steps[2].events)[0][1]
    page.press(Keys.END, Keys.LEFT)
    assert_shows(page, scenes[-2])
    page.click("slider")
    step = int(page.find("#slider").get_property("value"))
    assert abs(step - replay.length / 2) <= 1
    assert_shows(page, scenes[step])
    page.press(Keys.HOME, Keys.RIGHT)
    assert_shows(page, scenes[1])
    page.press(Keys.SPACE)
    WebDriverWait(page.browser, 20, 0.1).until(lambda _: not page.text("#counter").startswith("Step 1 "))


def go_to(page, step):
    page.each("#slider", f"(e.value = {step}, e.dispatchEvent(new Event('input')))")


def marked(page, selector, height):
    """The tiles on which the shapes stand."""
    corners = page.each(selector, "(m => [m.e, m.f])(e.transform.baseVal.consolidate().matrix)")
    return {(int(x), height - 1 - int(y)) for x, y in corners}


def test_each_tab_says_who_won_and_a_defeat_shows_its_deaths(report, tmp_path):
    _, page = report(api.simulate, "enemies/level-9", 30)
    for name, words in page.each(".tabs button", "[e.id, e.textContent]"):
        winner = rb.read_replay(tmp_path / "out" / "replays" / f"{name}.json").steps[-1].status.outcome.winner
        assert f"{winner.title()} wins" in words
    page.click("typical-defeat", "last")
    last = replay_on_show(page, tmp_path).steps[-1]
    fallen = [event for event in last.events if event.kind in ("capture", "death")]
    assert "king" in [event.name for event in fallen]
    assert page.each(".fallen title") == list(map(str, fallen))
    assert marked(page, ".fallen", 8) == {tile_xy(event.source) for event in fallen}


def first_event(page, tmp_path, kind):
    """Show the first step of the longest game that has such an event, and return the event."""
    page.click("longest")
    steps = replay_on_show(page, tmp_path).steps
    step, event = next((n, event) for n, step in enumerate(steps) for event in step.events if event.kind == kind)
    go_to(page, step)
    return event


def test_a_blast_marks_every_tile_that_it_reaches(report, tmp_path):
    settings = {"players.black": "greedy", "max_turns": 80}
    _, page = report(api.simulate, "bosses/queen", 10, settings=settings, bot="greedy")
    x, y = tile_xy(first_event(page, tmp_path, "blast").target)
    reached = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if 0 <= x + dx < 8 and 0 <= y + dy < 8}
    assert marked(page, ".effect", 8) >= reached


def test_a_spell_marks_its_caster_and_its_tiles(report, tmp_path):
    settings = {"players.black": "random", "max_turns": 30}
    _, page = report(api.simulate, "gensou/chaos", 1, settings=settings, bot="random")
    spell = first_event(page, tmp_path, "ability")
    assert marked(page, ".effect", 8) >= set(map(tile_xy, (spell.source, *spell.tiles)))


def test_a_mods_zone_has_its_colour_and_its_name(report):
    settings = example("quicksand") | {"players.black": "random", "max_turns": 2}
    _, page = report(api.simulate, "chess", 1, settings=settings, bot="random")
    zones = page.each(".zone", "[e.getBBox().x, e.getBBox().y, e.getBBox().width, getComputedStyle(e).fill]")
    assert (zones, page.each(".zone-name")) == ([[3, 3, 2, "rgb(255, 160, 64)"]], ["the sand"])


def test_a_souls_boss_has_its_own_picture_and_the_loser_is_crossed_out(report):
    _, page = report(api.simulate, "souls/ash-knight", 1, bot="novice")
    wardrobe = replay_data.SpriteTable()
    wardrobe.number("souls-ash-knight-1", size=256)
    pictures = page.each(".fighter", "document.querySelector(e.href.baseVal).href.baseVal")
    assert pictures[1] == wardrobe.data_urls[0]
    assert page.each(".cross") == []
    page.click("last")
    assert len(page.each(".cross")) == 1


def test_a_characters_name_stays_text(report):
    settings = {"characters.d1": "reimu", "character.reimu.name": HOSTILE[:24], "players.black": "random"}
    _, page = report(api.simulate, "gensou/standard", 1, settings=settings | {"max_turns": 6}, bot="random")
    assert f"d1: white queen, {HOSTILE[:24]}" in page.each(".unit title")


def test_a_fight_shows_its_bodies_blows_and_health(report, tmp_path):
    _, page = report(api.simulate, "bloody/duel", 1, settings={"move.short-sword.title": HOSTILE[:24]})
    film = replay_on_show(page, tmp_path).film
    page.click("first")
    page.browser.execute_script(TO_THE_FIRST_BLOW)
    frame, _ = film[int(page.text("#counter").split()[1])]
    for look, boxes in ("body", [f.hurtbox for f in frame.fighters]), ("hitbox", [f.hitbox for f in frame.fighters]):
        drawn = page.each(f"#stage .{look}", "[e.x.baseVal.value, -e.y.baseVal.value]")
        assert drawn == [[round(box.left), round(box.top)] for box in boxes if box] != []
    page.click("last")
    assert HOSTILE[:24] in page.text("#lines")
    healths = [int(words.split(": ")[1]) for words in page.each("#stage .name")]
    assert healths == [math.ceil(left) for left, _ in film[-1][0].health.values()]


@pytest.mark.slow
def test_a_game_that_is_too_large_is_left_out_and_no_older_replay_stands_in_for_it(report, tmp_path):
    rb.simulate("enemies/level-1", 2, out=tmp_path / "out")
    (tmp_path / "out" / "replays" / "mine.json").write_text("{}")
    _, page = report(api.simulate, "enemies/horde-256", 1, settings={"max_turns": 30})
    assert page.find("#left-out").is_displayed()
    assert page.text("#command") == "rogueboard replay . --game 0"
    assert [path.name for path in (tmp_path / "out" / "replays").iterdir()] == ["mine.json"]
    assert (tmp_path / "out" / "report.html").stat().st_size < 1_000_000
