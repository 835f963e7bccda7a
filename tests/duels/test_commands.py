"""The commands, on the three scenarios with duels."""

import json

import pyarrow.parquet as pq
import pytest

import rogueboard as rb
from tests.duels.captures.helpers import board, play_capture_duel
from tests.duels.helpers import bots

SCENARIOS = ["bloody/board", "bloody/duel", "bloody/training"]
QUICK = {
    "bloody/board": ["--set=duel.seconds=1", "--set=duel.apart=60", "--set=players.black=random", "--bot=greedy"],
    "bloody/duel": ["--set=duel.seconds=10"],
    "bloody/training": ["--set=duel.seconds=10"],
}


@pytest.fixture
def run(command):
    def printed(*arguments, status=0):
        text = command(*arguments, status=status).stdout
        return json.loads(text) if "--json" in arguments else text

    return printed


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_show_lists_the_fighters_and_marks_what_is_overridden(run, scenario):
    lines = run("show", scenario, "--set", "fighter.rook.health=150").splitlines()
    (line,) = [line for line in lines if "fighter.rook.health" in line]
    assert ("150" in line, "overridden" in line) == (True, True)
    assert scenario in run("list")


@pytest.mark.parametrize(
    ("key", "standing"),
    [("fighter.rook.health", "design"), ("move.blink-strike.cost", "design"), ("move.hammer.startup", "ours")],
)
def test_show_tells_the_designs_figures_from_ours(run, key, standing):
    (line,) = [line for line in run("show", "bloody/duel").splitlines() if f"{key} " in line]
    assert standing in line


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_new_file_checks_and_is_its_parent(run, scenario, tmp_path):
    run("new", path := tmp_path / "mine.toml", "--from", scenario)
    assert "mine.toml" in run("check", path)
    ours, theirs = (
        run("simulate", name, "--games=2", "--seed=1", "--json", *QUICK[scenario]) for name in (path, scenario)
    )
    assert ours["digest"] == theirs["digest"]


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_game_of_a_batch_replays_to_the_same_digest(run, scenario, tmp_path):
    summary = run("simulate", scenario, "--games=5", "--seed=2", "--out", tmp_path / "out", "--json", *QUICK[scenario])
    again = run("replay", tmp_path / "out", "--game=3", "--verify", "--json")
    assert sum(summary["outcomes"].values()) - sum(summary["wins_on_time"].values()) == 5
    assert (again["verified"], again["digest"]) == (
        True,
        pq.read_table(tmp_path / "out/games.parquet")["digest"][3].as_py(),
    )


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_simulate_compare_and_bench_print_reports(run, scenario):
    assert "seed 7" in run("simulate", scenario, "--games=4", "--seed=7", *QUICK[scenario]).lower()
    assert "win" in run("compare", scenario, "--change=duel.block=50", "--games=4", *QUICK[scenario]).lower()
    assert "second" in run("bench", scenario, "--seconds=0.1", *QUICK[scenario]).lower()


def test_compare_finds_that_more_health_wins_more():
    found = rb.compare("bloody/duel", change={"fighter.rook.health": 20}, games=100, seed=1, settings=bots("rook"))
    assert found.after.outcomes["white"] < found.before.outcomes["white"] - 30


def test_verify_exits_with_one_if_a_duel_now_goes_another_way(run, tmp_path):
    play_capture_duel(game := board(), "d1d5", "white")
    game.replay().save(path := tmp_path / "board.json")
    assert "as recorded" in run("replay", path, "--verify")
    path.write_text(path.read_text().replace('["health",80]', '["health",81]', 1))
    assert "step 2 differs" in run("replay", path, "--verify", status=1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", "bloody/duel", "--bot", "strong"], "strong"),
        (["show", "bloody/board", "--set", "move.hamer.reach=9"], "move.hamer"),
        (["check", "bad.toml"], "bad.toml"),
    ],
)
def test_bad_input_exits_with_two_and_its_cause(command, tmp_path, arguments, words):
    (tmp_path / "bad.toml").write_text('extends = "bloody/duel"\n[fighter.pawn]\non_special = "blink"\n')
    assert words in command(*arguments, status=2).stderr
