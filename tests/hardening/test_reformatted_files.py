"""A file as an editor, a formatter or a person leaves it gives the clean file's result, or names the cause."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard import mod
from rogueboard.scenarios.persist.encoding import decode
from rogueboard.scenarios.souls import memory_file
from tests.hardening.sample_sessions import play_randomly
from tests.promises.test_stored import FORMAT_1_DIR

LEVEL = 'extends = "enemies/level-1"\n'


def formatted(stored, path):
    stored.save(path)
    text = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True)
    path.write_text(text, "utf-8-sig", newline="\r\n")
    return path


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["enemies", "spells", "mixed", "boss", "run", "campaign"])
def test_a_save_whose_keys_have_been_sorted_is_the_same_game(kind, tmp_path):
    clean = rb.restore(FORMAT_1_DIR / f"{kind}-save.json")
    again = rb.restore(formatted(clean, tmp_path / "save.json"))
    for played in clean, again:
        play_randomly(played, random.Random(1), 4)
    assert (str(again), again.digest()) == (str(clean), clean.digest())


@pytest.mark.parametrize("kind", ["spells", "boss"])
def test_a_replay_whose_keys_have_been_sorted_goes_as_it_went(kind, tmp_path):
    path = formatted(rb.read_replay(FORMAT_1_DIR / f"{kind}-replay.json"), tmp_path / "replay.json")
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


SAVED_AS = {
    "UTF-8": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}


@pytest.fixture(params=SAVED_AS)
def saved(request, tmp_path):
    def save(name, text):
        (tmp_path / name).write_bytes(SAVED_AS[request.param](text.replace("\n", "\r\n")))
        return tmp_path / name

    return save


@pytest.mark.parametrize("text", ["é", "€5", "3×3", "½-½", "ÀÉÎ", "“Œuf” – Šah", "# coding: koi8-r\né"])
def test_a_letter_or_two_are_enough_to_decode(saved, text):
    assert decode(saved("short.txt", text).read_bytes()).splitlines() == text.splitlines()


def test_a_pgn_keeps_its_names(saved):
    path = saved("club.pgn", '% checksum\n[White "Müller, Zoë"]\n1. Nf3 *\n')
    assert [game.tags["White"] for game in rb.read_pgn(path)] == ["Müller, Zoë"]


@pytest.mark.slow
def test_a_scenario_and_the_campaign_that_names_it_keep_their_letters(saved):
    level = saved("forêt.toml", f'{LEVEL}title = "Forêt"\n')
    tour = saved("tour.toml", 'title = "Tournée"\nworld.one.stages = ["scout"]\nstage.scout.scenario = "forêt.toml"\n')
    assert rb.load(level).settings["title"] == "Forêt"
    settings = rb.load(tour).settings
    assert (settings["title"], settings["stage"]["scout"]["scenario"]["title"]) == ("Tournée", "Forêt")


def test_a_path_from_windows_is_followed_or_explained(tmp_path):
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels" / "base.toml").write_text(f"{LEVEL}max_turns = 77")
    (path := tmp_path / "mine.toml").write_text(r"extends = 'levels\base.toml'")
    assert rb.load(path).settings["max_turns"] == 77
    for quoted in r'"levels\base.toml"', r'"C:\Users\base.toml"':
        path.write_text(f"extends = {quoted}")
        with pytest.raises(rb.ScenarioError, match="in place of each backslash"):
            rb.load(path)


def test_a_memory_keeps_its_letters(saved):
    memory = memory_file.read(saved("entity.json", '{\n"attacks": 3,\n"most_used_weapon": "épée"\n}'))
    assert (memory.attacks, memory.most_used_weapon) == (3, "épée")


@pytest.mark.slow
def test_a_built_in_game_needs_no_decoder_and_an_empty_file_brings_no_complaint():
    script = """
import sys, rogueboard.scenarios.config.resolve as sources, rogueboard.scenarios.persist.encoding as encoding
sources.ScenarioSource.read("mix/everything")
print("bs4" in sys.modules, repr(encoding.decode(b"")))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("False ''\n", "")
