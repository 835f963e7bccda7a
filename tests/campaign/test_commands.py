"""A campaign in the lab, and at the command line."""

import json
import re

import pytest

import rogueboard as rb
from tests.campaign.helpers import TINY, write

pytestmark = pytest.mark.slow

HOPELESS = {"stage.two.set.max_turns": 1}


def test_a_batch_tells_where_bots_fail_whoever_plays_it(tmp_path):
    one, two = (rb.simulate(write(tmp_path), 4, 1, HOPELESS, workers=workers) for workers in (1, 2))
    assert (one.digest, one.stages) == (two.digest, two.stages)
    assert [(leg.reached, leg.attempts, leg.undecided, leg.gave_up, leg.wins.value) for leg in one.stages] == [
        (4, 4, 0, 0, 1.0),
        (4, 12, 12, 4, 0.0),
        (0, 0, 0, 0, None),
        (0, 0, 0, 0, None),
    ]
    assert one.outcomes["black"] == 4
    assert one.digest != rb.simulate(write(tmp_path), 4, 2, HOPELESS, workers=1).digest


def test_tuning_a_stage_writes_a_file_that_loads(tmp_path):
    file, settings = tmp_path / "tuned.toml", {"campaign.stage": "one"}
    rb.tune(write(tmp_path), "turns=2.5..99", {"enemy.grunt.hp": "2..4"}, file=file, games=4, seed=1, settings=settings)
    assert rb.load(file).at("c4").hp == 3


def test_simulate_prints_and_writes_each_stage(command, tmp_path):
    arguments = "simulate", write(tmp_path), "--games", 2, "--seed", 1, "--set", "stage.two.set.max_turns=1"
    printed = command(*arguments, "--out", "out").stdout
    assert re.search(r"^two +6 +0\.0% +0\.0% to 39\.0% +6 +2 ", printed, re.MULTILINE)
    assert "gives up most often at A pair of blades: 2 of 2" in printed
    assert "add --set campaign.stage=two" in printed
    assert json.loads(command(*arguments, "--json").stdout)["digest"] in printed
    assert "A pair of blades" in (tmp_path / "out" / "report.html").read_text("utf-8")
    assert "gave_up" in (tmp_path / "out" / "summary.csv").read_text("utf-8")
    assert "play as recorded" in command("replay", "out", "--game", 1, "--verify").stdout


def test_check_tries_every_difficulty_and_tests_expectations(command, tmp_path):
    broken = write(tmp_path, TINY.replace("hp = 5", "hp = 0"))
    assert "stage.one on cruel: enemy.grunt.hp" in command("check", broken, status=2).stderr
    file = write(tmp_path, TINY + '[[expect]]\nset.campaign.stage = "one"\nwins = "..50%"')
    assert "4 stages in 2 worlds, 2 difficulties" in command("check", file).stdout
    assert re.search(
        '^fail .*campaign.stage = "one"', command("check", file, "--expect", status=1).stdout, re.MULTILINE
    )
    assert re.search(r"> +1 +one +First blood", command("show", file).stdout)


def test_the_terminal_teaches_once_autosaves_and_continues_within_a_stage(command, tmp_path, home):
    play = "play", write(tmp_path), "--renderer", "terminal"
    first = command(*play, typed="tough\n\n\nc1c4\n").stdout
    assert "Type gentle, cruel or quit" in first
    assert (first.count("Hit the enemy"), first.count("A strike is coming")) == (1, 1)
    second = command(*play, typed="\n\nc4c5\nparty reimu\nparty yuyuko\n\nquit\n").stdout
    assert "Hit the enemy" not in second
    for words in "Marisa joins you", "reimu has not joined you", "Coming along: Yuyuko.", "A friend in the ranks":
        assert words in second
    [path] = (home / "saves").iterdir()
    campaign = rb.restore(path)
    assert (campaign.cleared, campaign.current.at("h1").character or campaign.current.at("a1").character) == (
        ["one"],
        "yuyuko",
    )
