"""Batches of runs, and of careers on one memory."""

import json
import threading

import pytest

import rogueboard as rb
from rogueboard.lab.execution.rerun import rerun_stored_game
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch.runner import ThreadExecutor, play_batch
from rogueboard.scenarios.souls import batch_play
from rogueboard.systems.ai.selfplay import play_games
from tests.souls.helpers import HARDY

LEFTY = '{"dodge_left_count": 200}'


def batch(games=12, settings=None, scenario="souls/run", **more):
    return rb.simulate(scenario, games, 1, settings, **more)


@pytest.mark.slow
def test_the_number_of_workers_changes_nothing():
    one, three = (batch(settings={"souls.career": 3}, workers=workers) for workers in (1, 3))
    assert (one.digest, one.career, one.events) == (three.digest, three.career, three.events)
    assert one.table == three.table
    assert len(set(one.table["digest"].to_pylist())) == 12


@pytest.mark.slow
def test_a_summary_says_where_runs_end_and_how_each_run_of_a_career_fares():
    single, career = batch(40), batch(40, {"souls.career": 3})
    assert single.bots["white"] == "average"
    assert [sum(run.ends.values()) for run in career.career] == [40, 40, 40]
    assert career.career[0] == single.career[0] != career.career[2]
    assert career.reasons == {end: count for end, count in career.career[2].ends.items() if count}
    assert career.rates["white"] == career.career[2].wins


@pytest.mark.slow
def test_a_career_keeps_one_memory_and_one_class():
    course = modes.load("souls/run", {"souls.career": 4, "fighter.pawn.health": 1, "souls.class": "pawn"})
    memory = batch_play.last_run(course, {"white": "novice", "black": "boss"}, 1, 0).journey.memory
    assert (memory.total_deaths_to_boss, memory.class_usage) == ({"ash-knight": 4}, {"pawn": 4})
    free = modes.load("souls/run", {"souls.career": 4})
    usage = [batch_play.last_run(free, {"white": "novice", "black": "boss"}, 1, n).journey.memory for n in range(8)]
    assert {len(memory.class_usage) for memory in usage} == {1}
    assert len({piece for memory in usage for piece in memory.class_usage}) > 1


def test_a_run_that_is_loaded_is_that_game_of_the_batch():
    run = rb.load("souls/run", seed=1, settings={"players.white": "varied"}, game=2)
    run.play()
    assert run.digest() == batch(3, bot="varied").table["digest"][2].as_py()


@pytest.mark.parametrize(
    ("bot", "bosses", "skipped", "killed", "weapon", "ending"),
    [
        ("average", 5, 0, 0, "flame", "mercy"),
        ("turtle", 3, 0, 0, "flame", "mercy"),
        ("varied", 6, 0, 0, "flame", "ember"),
        ("masher", 6, 8, 2, "heavy", "silence"),
    ],
)
def test_each_persona_has_its_way_at_a_camp(bot, bosses, skipped, killed, weapon, ending):
    settings = HARDY | {"players.white": bot, "fighter.rook.attack": 300, "souls.seconds": 600}
    del settings["souls.weapon"]
    run = rb.load("souls/run", seed=1, settings=settings)
    run.play()
    journey = run.journey
    assert (len(journey.beaten), len(journey.skipped), len(journey.killed)) == (bosses, skipped, killed)
    assert (journey.weapon, run.outcome.reason) == (weapon, ending)
    assert sum(journey.levels.values()) > 4


def test_a_fight_that_times_out_ends_the_run_but_is_no_death():
    summary = batch(2, HARDY | {"souls.seconds": 2}, bot="stand")
    assert (summary.outcomes["timeout"], summary.reasons, summary.deaths.value) == (2, {"timeout": 2}, 0)


@pytest.mark.parametrize("scenario", ["souls/run", "souls/watcher"])
def test_a_batch_starts_blank_unless_it_names_a_file_and_touches_none(scenario, home):
    blank = batch(scenario=scenario, bot="left-roller").digest
    home.mkdir()
    (path := home / "entity.json").write_text(LEFTY)
    assert batch(scenario=scenario, bot="left-roller").digest == blank
    assert batch(settings={"souls.memory": str(path)}, scenario=scenario, bot="left-roller").digest != blank
    assert (list(home.iterdir()), path.read_text()) == ([path], LEFTY)


def test_a_batch_refuses_a_damaged_memory_and_warns_of_a_missing_one(tmp_path):
    settings = {"souls.memory": str(path := tmp_path / "entity.json")}
    assert "there is no file" in batch(1, settings).warnings[0]
    path.write_text("{")
    with pytest.raises(rb.FileError, match="damaged"):
        batch(1, settings)
    assert list(tmp_path.iterdir()) == [path]


def test_a_scenario_finds_its_memory_beside_itself(tmp_path):
    (tmp_path / "lefty.json").write_text(LEFTY)
    (tmp_path / "mine.toml").write_text('extends = "souls/watcher"\nsouls.memory = "lefty.json"')
    assert batch(1, scenario=tmp_path / "mine.toml").settings["souls"]["remembered"] == json.loads(LEFTY)


@pytest.mark.slow
@pytest.mark.parametrize(("scenario", "career"), [("souls/run", 3), ("souls/watcher", 1)])
def test_a_stored_batch_replays_after_its_memory_file_has_gone(scenario, career, tmp_path):
    (path := tmp_path / "lefty.json").write_text(LEFTY)
    batch(4, {"souls.memory": str(path), "souls.career": career}, scenario, bot="left-roller", out=tmp_path / "out")
    path.unlink()
    played, difference = rerun_stored_game(tmp_path / "out", 3)
    assert difference is None
    assert played.replay().verify() is None


@pytest.mark.slow
def test_compare_measures_what_a_price_does():
    comparison = rb.compare("souls/run", change={"ashlight.start": 50_000}, games=60, seed=1)
    assert comparison.verdict == "higher"


def test_a_stop_ends_a_long_career_at_once():
    lineup, stop = BatchJob.fill(modes.load("souls/run", HARDY | {"souls.career": 1000})), threading.Event()
    lineup.compile(None, play_games)
    threading.Timer(0.5, stop.set).start()
    assert list(play_batch(ThreadExecutor([lineup], 1), 1, range(1), stop)) == []
    workers = [thread for thread in threading.enumerate() if thread.name.startswith("batch")]
    for worker in workers:
        worker.join(1 / len(workers))
    assert not any(worker.is_alive() for worker in workers)


@pytest.mark.slow
def test_the_commands_report_a_career_and_replay_its_last_fight(command):
    printed = command("simulate", "souls/run", "--games", 5, "--set", "souls.career=2", "--out", "out").stdout
    assert "a career of 2 runs" in printed
    facts = json.loads(command("replay", "out", "--game", 4, "--verify", "--json").stdout)
    assert (facts["verified"], 1 <= facts["run"]["floor"] <= 5) == (True, True)
