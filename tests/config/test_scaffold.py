"""What `new` and `tune` may replace, and how their files find the scenario that they extend."""

import ntpath
import os
import tomllib

import pytest

import rogueboard as rb

LEVEL = "enemies/level-1"
TUNING = "--target", "turns>=0", "--vary", "enemy.grunt.hp=3", "--games", 2, "--confirm-games", 2


@pytest.fixture(params=["new", "tune"])
def write(request, command):
    def run(file, parent=LEVEL, *more, status=0):
        words = ("new", file, "--from", parent) if request.param == "new" else ("tune", parent, "--file", file, *TUNING)
        return command(*words, *more, status=status)

    return run


def test_only_an_unedited_earlier_file_is_replaced_unless_forced(write, tmp_path):
    file = tmp_path / "mine.toml"
    write(file)
    write(file, "enemies/level-2")
    file.write_text(edited := file.read_text("utf-8") + "# My note\n", "utf-8")
    refusal = write(file, status=2).stderr
    assert "--force" in refusal and "Playing" not in refusal
    assert file.read_text("utf-8") == edited and "level-2" in edited
    write(file, LEVEL, "--force")
    assert tomllib.loads(file.read_text("utf-8"))["extends"] == LEVEL


def test_new_and_tune_leave_each_others_files_alone(command):
    command("new", "new.toml")
    command("tune", LEVEL, "--file", "tuned.toml", *TUNING)
    assert "--force" in command("new", "tuned.toml", status=2).stderr
    assert "--force" in command("tune", LEVEL, "--file", "new.toml", *TUNING, status=2).stderr


@pytest.mark.parametrize("file", ["base.toml", "child.toml"])
def test_the_scenario_and_what_it_extends_are_never_replaced(file, write, command, tmp_path):
    command("new", "base.toml")
    command("new", "child.toml", "--from", "base.toml")
    before = (tmp_path / file).read_bytes()
    assert "is an input" in write(file, "child.toml", "--force", status=2).stderr
    assert (tmp_path / file).read_bytes() == before


def test_a_parent_on_another_drive_is_named_by_its_whole_path(write, tmp_path, monkeypatch):
    (parent := tmp_path / "base.toml").write_text(f'extends = "{LEVEL}"\nmax_turns = 7')
    with monkeypatch.context() as patch:
        across = ntpath.relpath
        patch.setattr(os.path, "relpath", lambda path, start: across(f"D:{path}", f"C:{start}"))
        write("out/mine.toml", "base.toml")
    assert tomllib.loads((tmp_path / "out/mine.toml").read_text("utf-8"))["extends"] == parent.resolve().as_posix()
    assert rb.load(tmp_path / "out/mine.toml").scenario.resolved["max_turns"] == 7


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")
def test_a_file_in_a_linked_folder_finds_its_parent(write, tmp_path):
    (tmp_path / "base.toml").write_text(f'extends = "{LEVEL}"\nmax_turns = 7')
    (tmp_path / "far" / "away").mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "far" / "away")
    write("link/mine.toml", "base.toml")
    assert rb.load(tmp_path / "link/mine.toml").scenario.resolved["max_turns"] == 7


def test_a_change_to_one_entry_of_a_plain_list_is_written(write, tmp_path):
    write("mine.toml", "enemies/level-9", "--set", "spawn.3.ranks.1=7")
    assert rb.load(tmp_path / "mine.toml").scenario.resolved["spawn"][2]["ranks"] == [7]


def test_a_new_file_can_extend_one_stage_of_a_campaign(command, tmp_path):
    stage = {"campaign.stage": rb.load("campaign").scenario.route[0]}
    command("new", "mine.toml", "--from", "campaign", "--set", f"campaign.stage={stage['campaign.stage']}")
    assert rb.load(tmp_path / "mine.toml", 1).scenario.resolved == rb.load("campaign", 1, stage).scenario.resolved


def test_a_setting_that_a_script_takes_away_is_left_out_of_the_file_or_refused(tmp_path):
    options = {"file": tmp_path / "tuned.toml", "games": 1, "confirm_games": 2}
    rb.tune("enemies/level-9", "turns>=0", {"max_turns": "1"}, settings={"spawn.1.tile": None}, **options)
    assert "tile" not in rb.load(options["file"]).scenario.resolved["spawn"][0]
    with pytest.raises(rb.ScenarioError, match="cannot set this to None"):
        rb.tune("bloody/duel", "turns>=0", {"duel.seconds": "1"}, settings={"duel.white": None}, **options)
