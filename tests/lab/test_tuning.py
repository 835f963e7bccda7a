import itertools
import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.lab.statistics.intervals import wilson_interval
from rogueboard.lab.studies.expectations import band_verdict
from rogueboard.lab.studies.parameter_sweep import Trial
from rogueboard.lab.studies.tuning_confirmation import MAX_CONFIRMATIONS, Confirmation, sequential_test
from tests.lab.helpers import EVEN_ODDS, LEVEL

HP, TURNS = "enemy.grunt.hp", "max_turns"  # They start at 2 and 600.


@pytest.fixture
def pretend(monkeypatch):
    """Has the win rate be a function of the changed values. Tries are off by `luck`; tests are good to `margin`."""

    def use(curve, luck=0, margin=0):
        def try_out(lineup, changes, workshop, games, metric):
            rate = curve(*changes.values()) + luck
            return Trial(changes, games, {}, {"win-rate": rb.Estimate(rate, rate - 0.05, rate + 0.05)}, "", str(rate))

        def confirm(lineup, changes, metric, band, most, workshop):
            rate = curve(*changes.values())
            found = rb.Estimate(rate, rate - margin, rate + margin)
            return Confirmation(changes, most, {}, {"win-rate": found}, "", "", band_verdict(found, *band))

        monkeypatch.setattr("rogueboard.lab.studies.tuning_search.run_trial", try_out)
        monkeypatch.setattr("rogueboard.lab.studies.tuning.confirm", confirm)

    return use


def simulated_verdict(chance, band, dice, most=50_000):
    wins = played = 0

    def measure(games, risk):
        nonlocal wins, played
        wins, played = wins + dice.binomial(games - played, chance), games
        return wilson_interval(wins, games, risk)

    return sequential_test(measure, band, most)[0]


@pytest.mark.parametrize(("chance", "band"), [(0.7899, (0.79, 0.82)), (0.6001, (0, 0.6)), (0.9899, (0.99, 1))])
def test_a_figure_just_outside_the_target_passes_in_at_most_one_tuning_of_twenty(chance, band):
    dice = np.random.default_rng(1)
    verdicts = [simulated_verdict(chance, band, dice) for _ in range(400 * MAX_CONFIRMATIONS)]
    assert verdicts.count("pass") <= 400 / 20


@pytest.mark.parametrize(("chance", "verdict"), [(0.859, "fail"), (0.770, "fail"), (0.805, "pass")])
def test_a_confirmation_plays_on_until_it_knows(chance, verdict):
    dice = np.random.default_rng(1)
    assert {simulated_verdict(chance, (0.79, 0.82), dice) for _ in range(40)} == {verdict}


@pytest.mark.slow
def test_a_lucky_try_between_two_values_that_miss_fails_and_writes_nothing(cli, tmp_path):
    line = "tune enemies/level-9 --bot greedy --target white=79..82% --vary enemy.sentinel.hp=3 --games 100 --seed 3"
    found = json.loads(cli(f"{line} --json", 1).stdout)
    assert 0.79 <= found["best"]["estimates"]["win-rate"]["value"] <= 0.82
    assert (found["verdict"], found["reached"], found["confirmed"]) == ("fail", False, False)
    assert found["confirmation"]["estimates"]["win-rate"]["low"] > 0.82 and not list(tmp_path.glob("*.toml"))


@pytest.mark.slow
def test_a_lucky_try_whose_fresh_games_miss_is_not_written_though_undecided(cli, tmp_path):
    line = "tune enemies/level-9 --bot greedy --target white=79..82% --vary enemy.sentinel.hp=3 --games 100 --seed 1"
    found = json.loads(cli(f"{line} --confirm-games 400 --json", 3).stdout)
    tried, fresh = (found[trial]["estimates"]["win-rate"]["value"] for trial in ("best", "confirmation"))
    assert 0.79 <= tried <= 0.82 < fresh
    assert (found["verdict"], found["reached"]) == ("undecided", False) and not list(tmp_path.glob("*.toml"))


@pytest.mark.parametrize("luck", [0, 0.03, 0.08])
def test_a_try_that_is_lucky_or_at_the_edge_gives_way_to_one_that_passes(luck, pretend):
    pretend(lambda turns: turns / 1000, luck, margin=0.005)
    found = rb.tune(LEVEL, "white=70..90%", {TURNS: "1..1000"})
    assert found.verdict == "pass" and 705 <= found.best.changes[TURNS] <= 710
    assert [each.verdict for each in found.confirmations][-2:] == ["fail" if luck else "undecided", "pass"]


def test_no_more_tries_are_tested_once_the_games_prove_too_few_for_so_narrow_a_target(pretend):
    pretend(lambda turns: turns / 1000, margin=0.04)
    found = rb.tune(LEVEL, "white=70%", {TURNS: "1..1000"})
    assert (found.verdict, found.reached, len(found.confirmations)) == ("undecided", True, 1)


def test_an_unlucky_try_is_tested_too(pretend):
    pretend(lambda hp: 1 - hp / 10, luck=0.04, margin=0.005)
    found = rb.tune(LEVEL, "white=58..62%", {HP: "1..9"})
    assert (found.best.changes, found.verdict, found.reached) == ({HP: 4}, "pass", True)


def test_a_test_that_runs_out_of_games_is_undecided_and_says_what_to_do(cli, tmp_path):
    printed = cli(f"tune {LEVEL} --target white>=99% --vary {HP}=1 --games 10 --confirm-games 30 --seed 1", 3).stdout
    assert printed.startswith(f"Undecided: {HP} = 1 ") and "--confirm-games above 30" in printed
    assert "On 30 fresh games" in printed and "Verdict: undecided" in (tmp_path / "level-1-tuned.toml").read_text()


@pytest.mark.slow
def test_the_terminal_and_the_page_give_the_verdict_the_values_the_file_and_the_next_step(cli, tmp_path):
    printed = cli(f"tune {LEVEL} --target turns>=6 --vary {HP}=9 --games 10 --seed 1 --bot greedy --out o").stdout
    page = re.sub(r"<wbr>|<style>.*?</style>", "", (tmp_path / "o" / "report.html").read_text("utf-8"), flags=re.DOTALL)
    for text in printed, re.sub(r"<[^>]*>", " ", page):
        words, file = " ".join(text.split()), str(Path("o/level-1-tuned.toml"))
        parts = [f"Pass: {HP} = 9 meets", f"{HP} 2 9", f"Wrote {file}", f"rogueboard simulate {file} --bot greedy"]
        places = [words.index(part) for part in parts]
        assert places == sorted(places)
    assert printed.startswith("Pass")


@pytest.mark.parametrize(
    ("target", "smallest"), [("white=70..80%", 700), ("white=<25.05%", 250), ("white=55..65%", 600)]
)
def test_one_setting_is_moved_just_into_the_band(target, smallest, pretend):
    pretend(lambda turns: turns / 1000)
    found = rb.tune(LEVEL, target, {TURNS: "1..1000"})
    assert (found.best.changes, found.confirmed) == ({TURNS: smallest}, True) and len(found.tries) < 15


def test_a_pair_of_bounds_is_the_whole_range(pretend):
    pretend(lambda turns: turns / 1000)
    assert rb.tune(LEVEL, "white>=70%", {TURNS: (1, 1000)}).best.changes == {TURNS: 700}
    assert rb.tune(LEVEL, "white>=70%", {TURNS: [1, 1000]}).best.changes == {TURNS: 1000}


@pytest.mark.parametrize(
    "curve",
    [
        lambda hp, turns: 0.9 - hp / 50 + (turns - 600) / 5000,
        lambda hp, turns: 0.9 - hp / 100 + (turns - 600) / 700,
        lambda hp, turns: 0.9 - hp / 150 + (turns - 600) / 3000,
    ],
    ids=["the first is cheaper", "the second is cheaper", "neither is enough"],
)
def test_two_settings_get_the_smallest_change_of_the_whole_grid(curve, pretend):
    def size(point):
        return abs(point[0] - 2) / 40 + abs(point[1] - 600) / 800

    pretend(curve)
    hits = [point for point in itertools.product(range(1, 42), range(200, 1001, 20)) if 0.501 <= curve(*point) <= 0.551]
    found = rb.tune(LEVEL, "white=50.1..55.1%", {HP: "1..41", TURNS: "200..1000:20"})
    assert size(tuple(found.best.changes.values())) == pytest.approx(min(map(size, hits)))


def test_a_band_that_only_the_middle_of_a_range_reaches_is_found(pretend):
    pretend(lambda turns: max(0.1, 0.9 - abs(turns - 300) / 200))
    assert rb.tune(LEVEL, "white>=69.9%", {TURNS: "1..1000"}).best.changes == {TURNS: 340}


def test_no_more_than_the_allowed_tries_are_played(pretend):
    pretend(lambda turns: 0.1)
    found = rb.tune(LEVEL, "white=50%", {TURNS: "1..1000"}, tries=7)
    assert (len(found.tries), found.reached, found.confirmed) == (7, False, False)


@pytest.mark.slow
@pytest.mark.parametrize("vary", [{TURNS: "1..30"}, {TURNS: "1..8", HP: "1..4"}], ids=["one", "two"])
def test_real_games_give_the_change_that_a_full_sweep_shows_to_be_smallest(vary):
    options = {"games": 60, "seed": 1, "settings": {TURNS: 2}}
    hits = [each.changes for each in rb.sweep(LEVEL, vary, **options).points if each.estimates["win-rate"].value >= 0.9]
    smallest = min(hits, key=lambda changes: abs(changes[TURNS] - 2) / 7 + abs(changes.get(HP, 2) - 2) / 3)
    found = rb.tune(LEVEL, "white>=90%", vary, tries=20, confirm_games=10, **options)
    assert found.confirmations[0].changes == smallest


@pytest.mark.slow
def test_the_file_is_short_and_plays_the_very_games_that_were_tuned(cli, tmp_path):
    line = f"tune {LEVEL} --target white=0..10% --vary {HP}=1..9 --set max_turns=4 --games 200 --seed 1 --json"
    found = json.loads(cli(line).stdout)
    text = (tmp_path / "level-1-tuned.toml").read_text()
    assert tomllib.loads(text) == {
        "extends": LEVEL,
        **EVEN_ODDS,
        "enemy": {"grunt": {"hp": found["best"]["changes"][HP]}},
    }
    assert "\n# Tuned for white=0..10%, with elo-1200" in text and len(text.splitlines()) < 12
    assert rb.simulate(found["file"], 200, 1).digest == found["best"]["digest"]
    assert rb.simulate(found["file"], found["confirmation"]["games"], 1).digest != found["confirmation"]["digest"]
    assert json.loads(cli(line).stdout)["file"] == "level-1-tuned-2.toml"


def test_a_tuned_entry_of_a_list_keeps_the_others_and_a_file_finds_its_parent(tmp_path):
    (tmp_path / "mine.toml").write_text(f'extends = "{LEVEL}"\n[[spawn]]\ncount = 1\n[[spawn]]\ncount = 1\nturn = 1\n')
    file = tmp_path / "tuned" / "new.toml"
    found = rb.tune(tmp_path / "mine.toml", "turns>=10", {"spawn.1.count": "1..6"}, file=file, games=30, seed=1)
    assert found.best.changes != found.original
    assert rb.simulate(file, 30, 1).digest == found.best.digest


def test_a_target_out_of_reach_exits_1_and_writes_nothing(cli, tmp_path):
    assert cli(f"tune {LEVEL} --target white=5% --vary {HP}=1..2 --games 20", 1).stdout.startswith("Fail: no change")
    assert not list(tmp_path.glob("*.toml"))


def test_a_tuned_boss_keeps_its_memory_wherever_its_file_goes(cli, tmp_path):
    (tmp_path / "lefty.json").write_text('{"dodge_left_count": 200}')
    line = "tune souls/watcher --set souls.memory=lefty.json --target turns=0.. --vary souls.flasks=1 --out out"
    found = json.loads(cli(f"{line} --games 2 --confirm-games 4 --seed 1 --json").stdout)
    again = rb.simulate(found["file"], 2, 1)
    assert (again.digest, again.warnings) == (found["best"]["digest"], [])
    assert again.settings["souls"]["remembered"] == {"dodge_left_count": 200}
