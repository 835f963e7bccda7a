"""Each kind of study's page."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from rogueboard.lab import api
from rogueboard.lab.output import formatting
from rogueboard.lab.output.formatting import WIN_RATE, format_estimate
from rogueboard.lab.statistics.intervals import wilson_interval
from rogueboard.scenarios.persist.files import version

pytestmark = pytest.mark.slow

LEVEL, HP = "enemies/level-4", "enemy.grunt.hp"
HOSTILE = "</script></title></pre><img src=x onerror=alert(1)><!--\"'&amp;{{ 7*7 }}"

BROKEN_WORDS = r"""
const broken = [];
for (const heading of document.querySelectorAll("h1, h2, th, dt, dd, td")) {
  const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
}
return broken;
"""

STUDIES = {
    "Batch": (api.simulate, {"games": 40}),
    "Comparison": (api.compare, {"change": {HP: 4}, "games": 40}),
    "Sweep": (api.sweep, {"vary": {HP: [1, 3], "description": [HOSTILE, "plain"]}, "games": 20}),
    "Ablation": (api.ablate, {"games": 20}),
    "Tuning": (api.tune, {"target": "white=0..60%", "vary": {HP: range(1, 6)}, "games": 20}),
    "Expectations": (api.expect, {"games": 40}),
    "Matrix": (api.matrix, {"games": 3}),
}


@pytest.mark.parametrize("kind", STUDIES)
def test_a_page_says_how_it_came_about_and_keeps_a_scenarios_text_as_text(report, kind):
    question, options = STUDIES[kind]
    settings = {"title": HOSTILE, "expect": [{"wins": "1..100%", "note": HOSTILE}]}
    study, page = report(
        question, "bloody/duel" if kind == "Matrix" else "enemies/level-9", settings=settings, **options
    )
    facts = dict(zip(page.each("dt"), page.each("dd"), strict=True))
    assert (facts["Seed"], facts["Version"]) == ("31", version())
    assert f"White: {study.bots['white']}" in facts["Bots"]
    assert "bots', not people's" in page.text("header")
    assert 'players.white = "human"' in page.text("pre").splitlines()
    assert page.each("svg .error")
    assert page.each("tbody tr")
    changes = page.each("h1 b")
    assert (page.text("h1 span"), changes[0]) == (HOSTILE, *formatting.format_assignments({"title": HOSTILE}))
    assert page.browser.title == f"{HOSTILE} with {', '.join(changes)}: {kind.lower()}"
    page.resize(390)
    assert page.browser.execute_script(BROKEN_WORDS) == []
    assert set(page.each(".table", "e.scrollWidth - e.clientWidth")) == {0}
    assert page.each("img") == []


def test_on_a_phone_a_sweep_has_its_changes_in_the_heading_and_its_names_beside_every_row(report):
    vary = {HP: [1, 2], "rules.knockback_interrupts": [True]}
    _, page = report(api.sweep, LEVEL, vary, games=4, settings={"enemy.grunt.sight": 3})
    page.resize(390)
    assert " ".join(page.find("h1").text.split()) == "The raiding party with enemy.grunt.sight = 3"
    assert page.browser.execute_script(BROKEN_WORDS) == []
    assert max(page.each("td", "e.getBoundingClientRect().right")) <= 390
    labelled = page.each("td.words", "getComputedStyle(e, '::before').content + e.textContent")
    assert labelled[:2] == [f'"{HP}"1', '"rules.knockback_interrupts"true']


def test_a_finger_can_read_a_heat_map_a_bar_and_a_piece(report):
    _, page = report(api.simulate, "enemies/level-9", 20)
    page.resize(390)
    assert page.each(".heat .count") == [tip.split(": ")[1] for tip in page.each(".heat title")] != []
    for shape in ".heat rect[opacity]", ".bar", ".unit":
        page.tap(shape, 2)
        words = page.each(f"{shape} title")[2]
        WebDriverWait(page.browser, 10, 0.02).until(lambda _, words=words: page.find("#tip").text == words)
        left, right = page.each("#tip", "[e.offsetLeft, e.offsetLeft + e.offsetWidth]")[0]
        assert 0 <= left < right <= 390
    page.tap("#forward")
    WebDriverWait(page.browser, 10, 0.02).until(lambda _: page.text("#counter").startswith("Step 1 "))
    assert not page.find("#tip").is_displayed()


def test_the_policy_stops_a_script_that_is_not_the_pages_own(report):
    _, page = report(api.simulate, LEVEL, 2)
    page.each("body", "void e.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.browser.execute_script("return window.ran") is None
    assert "Content Security Policy" in page.browser.get_log("browser")[0]["message"]


def test_a_batchs_charts_have_its_figures(report):
    summary, page = report(api.simulate, "enemies/level-9", 60)
    wins, history = summary.rates["white"], summary.history
    ends = page.each("td .error", "[e.x1, e.x2].map(x => x.baseVal.valueInSpecifiedUnits)")[0]
    assert ends == pytest.approx([100 * wins.low, 100 * wins.high], abs=0.01)
    assert sum(int(tip.split(": ")[1]) for tip in page.each(".bar title") if "turns" in tip) == 60
    ranks = history.deaths["black"]
    fallen = {
        (x, len(ranks) - 1 - y, f"{chr(ord('a') + x)}{y + 1}: {count}")
        for y, rank in enumerate(ranks)
        for x, count in enumerate(rank)
        if count
    }
    spots = page.each(".heat .purple rect[opacity]", "[e.x.baseVal.value, e.y.baseVal.value, e.textContent]")
    assert set(map(tuple, spots)) == fallen


def test_a_large_boards_heat_map_gathers_tiles_and_loses_no_death(report):
    summary, page = report(api.simulate, LEVEL, 10, settings={"board.width": 70, "board.height": 41})
    assert page.find(".heat svg").get_dom_attribute("viewBox") == "0 0 24 14"
    deaths = sum(count for grid in summary.history.deaths.values() for rank in grid for count in rank)
    assert sum(int(tip.split(": ")[1]) for tip in page.each(".heat title")) == deaths > 0


def test_cheats_are_counted_as_fired_or_fizzled(report):
    settings = {"players.black": "random", "max_turns": 120}
    summary, page = report(api.simulate, "bosses/queen", 10, settings=settings, bot="random")
    fired, fizzled = (f"{summary.events[kind]['slack'] / 10:.2f}" for kind in ("cheat", "fizzle"))
    assert ["Cut the Slack!", "", fired, fizzled] in page.each("tr", "[...e.cells].map(c => c.textContent.trim())")


def test_a_career_has_a_point_for_each_run(report):
    _, page = report(api.simulate, "souls/run", 1, settings={"souls.career": 2}, bot="novice")
    assert [tip.split(":")[0] for tip in page.each(".plot circle")] == ["Run 1", "Run 2"]


def test_a_sweep_of_three_keys_plots_every_point(report):
    vary = {"max_turns": [30, 60], HP: [1, 2, 3], "players.white": ["random", "greedy"]}
    sweep, page = report(api.sweep, LEVEL, vary, games=10)
    assert page.each("h2")[:2] == ['players.white = "random"', 'players.white = "greedy"']
    assert len(page.each(".plot circle")) == len(page.each("tbody tr")) == 12
    best = format_estimate(WIN_RATE, sweep.points[-1].estimates["win-rate"])
    assert page.each(".plot circle")[-1].endswith(f'= 3, players.white = "greedy": {best.value} ({best.interval})')


def test_one_loss_in_a_million_is_not_shown_as_none():
    assert format_estimate(WIN_RATE, wilson_interval(999_998, 1_000_000)).value == "99.9998%"
