"""Campaigns that designers write, and campaigns that are saved."""

import json
import os

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import campaign_progress
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.persist import files
from tests.campaign.helpers import TINY, clear, write


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('["one", "two"', '["one", "twoo"', r"world.meadow.stages: there is no \[stage.twoo\] table; did you mean two"),
        ('["down"]', '["down", "one"]', "world.cellar.stages: one is already a stage of meadow"),
        ('["down"]', "[]", "world.cellar.stages: expected the keys of 1 to 12 stages"),
        ('"overworld"', '"moon"', "world.meadow.theme: expected overworld, "),
        ("recruits =", "recruit =", "stage.one.recruit: unknown key; did you mean recruits"),
        ('"marisa"', '"marissa"', "stage.one.recruits: there is no character called 'marissa'; did you mean marisa"),
        ('"yuyuko"', '"marisa"', "stage.one.recruits: marisa joins twice"),
        ('level-3"', 'level-3"\nrecruits = ["cirno"]', "stage.two.recruits: cirno joins twice"),
        ('level-3"', 'level-3"\nrelics = ["grale"]', "stage.two.relics: there is no relic called 'grale'; did you"),
        ('level-3"', 'level-3"\nrelics = ["grail", "grail"]', "stage.two.relics: grail is won twice"),
        ("on.cruel", "on.crual", "stage.one.on.crual: there is no difficulty called 'crual'"),
        ("on.cruel.enemy.grunt.hp = 5", "set.enemy.grunt.hp = 0", "stage.one: enemy.grunt.hp: expected the hits"),
        ("enemies/level-3", "enemies/levl-3", "stage.two.scenario: .*did you mean enemies/level-3"),
        ("enemies/level-3", "souls/watcher", "stage.two.scenario: .*this is one fight"),
        ("enemies/level-3", "tiny.toml", "stage.two.scenario: a campaign cannot be a stage of another"),
        ('level-3"', 'level-3"\nset.campaign.attempts = 1', "stage.two: a campaign cannot be a stage of another"),
        ('scenario = "enemies/level-3"', "", "stage.two.scenario: missing"),
        ('"souls/run"', '"souls/run"\nduels = true', "stage.down.duels: a Souls run has no board"),
        ("attempts = 3", 'difficulty = "easy"', "campaign.difficulty: there is no difficulty called 'easy'"),
        ("attempts = 3", 'stage = "four"', "campaign.stage: there is no stage called 'four'"),
        ("attempts = 3", 'worlds = ["cellar", "cellar"]', "campaign.worlds: cellar is listed twice"),
    ],
)
def test_a_fault_is_refused_with_its_file_and_key(tmp_path, old, new, complaint):
    assert old in TINY
    with pytest.raises(rb.ScenarioError, match=f"tiny.toml: {complaint}"):
        rb.load(write(tmp_path, TINY.replace(old, new)))


@pytest.mark.slow
def test_a_file_adds_a_stage_and_a_character_to_the_built_in_campaign_and_its_save_needs_neither(tmp_path):
    (tmp_path / "mill.toml").write_text('extends = "enemies/level-1"\nenemy.grunt.hp = 1', "utf-8")
    text = """
        extends = "campaign"
        world.overworld.stages = ["mill", "kings-son"]
        stage.mill = { scenario = "mill.toml", recruits = ["letty"] }
        character.letty = { piece = "bishop", abilities = ["perfect-freeze"] }
    """
    rb.load(write(tmp_path, text), seed=1).save(tmp_path / "save.json")
    for name in "mill.toml", "tiny.toml":
        (tmp_path / name).unlink()
    campaign = rb.restore(tmp_path / "save.json")
    assert campaign.stages[:3] == ["mill", "kings-son", "sea-dogs"]
    assert [unit.hp for unit in campaign.begin().units() if unit.hp] == [1]
    assert clear(campaign) == ["letty"]
    assert campaign.begin().at("f1").character == "letty"


def test_a_stage_that_no_world_lists_is_doubted(tmp_path):
    scenario = modes.load(write(tmp_path, TINY.replace(', "three"', "")))
    assert scenario.warnings() == ["stage.three: no world lists it, so it is never played"]


def test_one_stage_is_an_ordinary_scenario_with_its_party(tmp_path):
    game = rb.load(write(tmp_path), settings={"campaign.stage": "two", "spawn.1.count": 5})
    assert sum(unit.kind == "grunt" for unit in game.units()) == 5
    assert {unit.character for unit in game.units()} == {None, "marisa", "cirno"}


def test_work_that_needs_one_game_says_how_to_name_one(tmp_path):
    for study in rb.bench, rb.ablate:
        with pytest.raises(rb.ScenarioError, match=r"whole campaign.*campaign\.stage=one"):
            study(write(tmp_path))


@pytest.mark.parametrize("damage", [{"difficulty": "lost"}, {"stage": "one"}, {"favourites": ["x"]}, {"attempts": 3}])
def test_a_save_that_makes_no_sense_is_refused(tiny, tmp_path, damage):
    tiny.save(path := tmp_path / "save.json")
    data = files.read_save(path)
    files.write_save(path, data | {"ledger": data["ledger"] | damage})
    with pytest.raises(rb.FileError, match="the save is damaged"):
        rb.restore(path)


def test_a_new_campaign_leaves_the_earlier_one_among_the_saves(tiny, tmp_path, home):
    first, second = Autosave(tiny), Autosave(rb.load(tmp_path / "tiny.toml", seed=2))
    clear(tiny)
    second.session.begin()
    assert (first.save(), second.save()) == ([], [])
    os.utime(first.slot.path, (0, 0))
    assert sorted(json.loads(path.read_text())["seed"] for path in (home / "saves").iterdir()) == [1, 2]
    path, ledger, is_outdated = campaign_progress.latest_autosave(tiny.scenario)
    assert (path, ledger.cleared, is_outdated) == (second.slot.path, {}, False)


@pytest.mark.slow
def test_a_save_whose_keys_were_sorted_keeps_its_difficulties_in_order(tiny, tmp_path):
    tiny.save(path := tmp_path / "save.json")
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")), sort_keys=True, indent=2), "utf-8")
    assert list(rb.restore(path).settings["difficulty"]) == ["gentle", "cruel"]


def test_a_file_inherits_the_expectations_of_only_the_stages_that_it_keeps(tmp_path):
    text = 'extends = "campaign"\ncampaign.worlds = ["the-descent"]'
    tables = rb.load(write(tmp_path, text)).settings["expect"]
    assert {table["set"]["campaign"]["stage"] for table in tables} == {"descent"}


def test_an_expectation_may_name_its_stage_in_capitals(tmp_path):
    file = write(tmp_path, TINY + '[[expect]]\nset.campaign.stage = "One"\nwins = "50..100%"')
    assert len(rb.load(file, settings={"campaign.stage": "one"}).settings["expect"]) == 1


def test_a_key_that_comes_with_one_stage_outranks_the_stages_own(tmp_path):
    def flasks(file, settings):
        return modes.load(file, settings).resolved["souls"]["flasks"]

    file = write(tmp_path, "souls.flasks = 1" + TINY + "set.souls.flasks = 2")
    (tuned := tmp_path / "tuned.toml").write_text('extends = "tiny.toml"\ncampaign.stage = "down"\nsouls.flasks = 8')
    assert flasks(file, {"campaign.stage": "down"}) == 2
    assert flasks(file, {"campaign.stage": "down", "souls.flasks": 7}) == 7
    assert flasks(tuned, {}) == 8
