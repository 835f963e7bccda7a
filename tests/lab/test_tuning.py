import itertools
import json
import tomllib

import pytest

import rogueboard as rb
from rogueboard.lab.sweeping import Trial
from tests.lab.cases import COIN, LEVEL

HP, TURNS = "enemy.grunt.hp", "max_turns"  # They start at 2 and 600.


@pytest.fixture
def pretend(monkeypatch):
    """Has the win rate be a function of the changed values."""

    def use(curve):
        def try_out(lineup, changes, workshop, games, metric):
            rate = curve(*changes.values())
            return Trial(changes, games, {}, {"win-rate": rb.Estimate(rate, rate - 0.01, rate + 0.01)}, "")

        monkeypatch.setattr("rogueboard.lab.tuning.try_out", try_out)

    return use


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
    assert rb.tune(LEVEL, "white>=90%", vary, tries=20, **options).best.changes == smallest


@pytest.mark.slow
def test_the_file_is_short_and_plays_the_very_games_that_were_tuned(cli, tmp_path):
    line = f"tune {LEVEL} --target white=0..10% --vary {HP}=1..9 --set max_turns=4 --games 200 --seed 1 --json"
    found = json.loads(cli(line).stdout)
    text = (tmp_path / "level-1-tuned.toml").read_text()
    assert tomllib.loads(text) == {"extends": LEVEL, **COIN, "enemy": {"grunt": {"hp": found["best"]["changes"][HP]}}}
    assert text.startswith("# Tuned for white=0..10%, with greedy") and len(text.splitlines()) < 10
    assert rb.simulate(found["file"], 200, 1).digest == found["best"]["digest"]
    assert rb.simulate(found["file"], 400, 1).digest != found["confirmation"]["digest"]
    assert json.loads(cli(line).stdout)["file"] == "level-1-tuned-2.toml"


def test_a_tuned_entry_of_a_list_keeps_the_others_and_a_file_finds_its_parent(tmp_path):
    (tmp_path / "mine.toml").write_text(f'extends = "{LEVEL}"\n[[spawn]]\ncount = 1\n[[spawn]]\ncount = 1\nturn = 1\n')
    file = tmp_path / "tuned" / "new.toml"
    found = rb.tune(tmp_path / "mine.toml", "turns>=10", {"spawn.1.count": "1..6"}, file=file, games=30, seed=1)
    assert found.best.changes != found.original
    assert rb.simulate(file, 30, 1).digest == found.best.digest


def test_a_target_out_of_reach_exits_1_and_writes_nothing(cli, tmp_path):
    assert "No try reached it" in cli(f"tune {LEVEL} --target white=5% --vary {HP}=1..2 --games 20", 1).stdout
    assert not list(tmp_path.glob("*.toml"))


def test_a_tuned_boss_keeps_its_memory_wherever_its_file_goes(cli, tmp_path):
    (tmp_path / "lefty.json").write_text('{"dodge_left_count": 200}')
    line = "tune souls/watcher --set souls.memory=lefty.json --target turns=1.. --vary souls.flasks=1 --out out"
    found = json.loads(cli(f"{line} --games 2 --seed 1 --json").stdout)
    again = rb.simulate(found["file"], 2, 1)
    assert (again.digest, again.warnings) == (found["best"]["digest"], [])
    assert again.settings["souls"]["remembered"] == {"dodge_left_count": 200}
