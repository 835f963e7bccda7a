"""A file as an editor, a formatter or a person leaves it gives the clean file's result, or names the cause."""

import json
import random
from pathlib import Path

import pytest
from typer.testing import CliRunner

import rogueboard as rb
from rogueboard import mod
from rogueboard.cli import app
from rogueboard.scenarios.souls import memory_file
from tests.hardening.specimens import play_on
from tests.promises.test_stored import KEPT

LEVEL = 'extends = "enemies/level-1"\n'


def formatted(stored, path):
    stored.save(path)
    text = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True)
    path.write_text(text, "utf-8-sig", newline="\r\n")
    return path


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["enemies", "spells", "mixed", "boss", "run", "campaign"])
def test_a_save_whose_keys_have_been_sorted_is_the_same_game(kind, tmp_path):
    clean = rb.restore(KEPT / f"{kind}-save.json")
    again = rb.restore(formatted(clean, tmp_path / "save.json"))
    for played in clean, again:
        play_on(played, random.Random(1), 4)
    assert (str(again), again.digest()) == (str(clean), clean.digest())


@pytest.mark.parametrize("kind", ["spells", "boss"])
def test_a_replay_whose_keys_have_been_sorted_goes_as_it_went(kind, tmp_path):
    path = formatted(rb.read_replay(KEPT / f"{kind}-replay.json"), tmp_path / "replay.json")
    assert rb.read_replay(path).verify() is None


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "it is empty"), ('{"attacks": 3,\n}', "comma"), ("// mine\n{}", "no comments")]
)
def test_a_slip_in_typed_json_is_named(text, cause, tmp_path):
    (path := tmp_path / "entity.json").write_text(text)
    with pytest.raises(rb.FileError, match=cause):
        memory_file.read(path)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (LEVEL + '[[expect]]\nwins = "1..5%"\nset.title = 2024-01-01', "expect.1.set.title"),
        (LEVEL + f"mods.rain = {{ enabled = false, drops = 0x{'f' * 9000} }}", "mods.rain.drops"),
        ('extends = "souls/watcher"\nsouls.remembered.since = 2024-01-01', "souls.remembered.since"),
    ],
    ids=["expect", "mod", "memory"],
)
def test_a_value_that_no_save_could_hold_is_refused_before_the_game(text, key, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(rb.ScenarioError, match=f"{key}: .* needs quotes"):
        rb.load(path)


def test_a_stage_that_is_a_run_with_no_duel_table_is_refused():
    stage = {"scenario": {"duel": 3, "souls": {"run": True}}}
    with pytest.raises(rb.ScenarioError, match=r"stage\.scout: duel: expected a \[duel\] table"):
        rb.load("campaign", 1, {"stage.scout": stage, "campaign.stage": "scout"})


def test_a_path_may_be_a_setting(tmp_path):
    duel = rb.load("souls/watcher", 1, {"souls.memory": tmp_path / "mine.json"})
    assert duel.settings["souls"]["memory"] == str(tmp_path / "mine.json")


@pytest.mark.parametrize("read", [rb.load, mod.load])
def test_a_name_that_starts_with_a_tilde_is_nobodys_home(read):
    with pytest.raises(rb.ScenarioError, match=r"(?i)no such file"):
        read(Path("~no-such-draft.toml"))


def test_letters_lost_from_a_pgn_file_in_another_encoding_are_told_of(tmp_path):
    (path := tmp_path / "old.pgn").write_text('[White "Réti"]\n1. Nf3 *', "cp1252")
    done = CliRunner().invoke(app, ["replay", str(path), "--json"])
    assert json.loads(done.stdout)["steps"] == 1 and "save it again as UTF-8" in " ".join(done.stderr.split())
