"""Studies and new files keep the mods that they were given."""

import json
import shlex

import pytest

import rogueboard as rb
from rogueboard.scenarios.mods.discovery import COMMAND_LINE_MODS
from rogueboard.scenarios.mods.mod import LOADED
from tests.mods.conftest import enable_mods

LEVEL = "enemies/level-1"
SUDDEN_END = """
    END = mine.event("end", "It is over")

    @mine.processor("after-round")
    class End(esper.Processor):
        def process(self, w):
            finish(w, BLACK, END)
"""

pytestmark = pytest.mark.slow


def test_a_tuned_file_plays_with_its_mod_or_not_at_all(command, written):
    options = "--games", 5, "--seed", 1, "--json"
    tuning = "--target", "black>=50%", "--vary", "enemy.grunt.hp=3", "--mod", written(SUDDEN_END, load=False)
    found = json.loads(command("tune", LEVEL, *tuning, *options).stdout)
    LOADED.clear()
    assert "needs the mod mine" in command("simulate", found["file"], status=2).stderr
    assert json.loads(command(*shlex.split(found["command"])[1:], *options).stdout)["digest"] == found["best"]["digest"]


def test_the_commands_that_a_batch_suggests_load_its_mod(command, written, tmp_path):
    path, options = written(SUDDEN_END, load=False), ("--games", 3, "--seed", 1)
    printed = command("simulate", LEVEL, *options, "--mod", path, "--out", "batch").stdout
    narrow, *_, replay = (
        shlex.split(line.partition(": rogueboard ")[2]) for line in printed.splitlines() if ": rogueboard " in line
    )
    LOADED.clear()
    COMMAND_LINE_MODS.clear()
    assert json.loads(command(*narrow, *options, "--json").stdout)["outcomes"]["black"] == 3
    LOADED.clear()
    COMMAND_LINE_MODS.clear()
    command(*replay, "--export", "game.json")
    assert (tmp_path / "game.json").exists()
    assert "typical.json --mod" in (tmp_path / "batch" / "report.html").read_text("utf-8")


def test_a_new_file_keeps_its_mod_and_says_how_to_load_it(command, written, tmp_path):
    path = written(SUDDEN_END, load=False)
    assert path.name in "".join(command("new", "mine.toml", "--mod", path).stdout.split())
    assert rb.simulate(tmp_path / "mine.toml", 2, 1).outcomes["black"] == 2


def test_a_mod_is_a_part_to_ablate(written):
    written(SUDDEN_END)
    (part,) = rb.ablate(LEVEL, games=5, seed=1, settings=enable_mods("mine")).parts
    assert (part.kind, part.name, part.differences["win-rate"].value) == ("mod", "mine", 1)
