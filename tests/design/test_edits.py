"""`tune` without `--vary`: which edits it tries, and which it offers when their true effects are known."""

import json
import re
from copy import deepcopy

import pytest

import rogueboard as rb
from rogueboard.lab.studies.design import suggestions
from rogueboard.lab.studies.design.edits import small_edits
from rogueboard.scenarios import modes
from rogueboard.scenarios.editing.edits import edited_text, source_of
from tests.design.pretend_levels import pretend_levels, steep, true_rating

LEVEL = "enemies/level-4"  # Three grunts
SMALL = {"board.layout": "....\n....\n....\n....\n.K.."}


def by_hp(rating, settings):
    return min(1, max(0, 0.9 - 0.15 * settings["enemy"]["grunt"]["hp"]))


def sentences(name, settings=None):
    return {edit.sentence: edit.changes for edit in small_edits(modes.load(name, settings))}


def test_a_levels_edits_cover_its_numbers_waves_pieces_walls_and_goal():
    found = sentences("goals/survive")
    assert found["Give each hound 2 HP instead of 1"] == {"enemy.hound.hp": 2}
    assert found["Have 2 grunts on turn 6 instead of 3"] == {"spawn.4.count": 2}
    assert found["Bring the 2 hounds on turn 3 instead of turn 2"] == {"spawn.2.turn": 3}
    assert found["Ask the player to last 13 turns instead of 12"] == {"goal.survive": 13}
    assert ". . . K N" in found["Remove White's rook on c1"]["board.layout"]
    assert {"Remove the wall on b4", "Build a wall on d4", "Give White a pawn on d2"} <= found.keys()
    assert not any("ogre" in sentence for sentence in found)  # It is defined, but never spawns.


def test_a_bosss_edits_cover_its_level_and_cheats():
    found = sentences("bosses/queen")
    assert {"boss.level": "elo-800"} in found.values() and {"cheats.enchant.enabled": False} in found.values()
    assert found["Let “Cut the Slack!” come every 4 turns instead of every 3"] == {"cheats.slack.every": 4}
    assert "Raise the price in pawns of “Cut the Slack!” from 3 to 4" in found


@pytest.mark.parametrize(
    "name", ["enemies/level-9", "enemies/menagerie", "bosses/king", "gensou/summoning", "variants/three-check"]
)
def test_no_two_edits_read_alike_and_none_names_a_key(name):
    edits = small_edits(modes.load(name))
    assert len({edit.sentence for edit in edits}) == len(edits)
    assert not [edit.sentence for edit in edits if re.search(r"\w[._]\w|elo-|on-top|three-check", edit.sentence)]


def test_the_editor_makes_each_edit_as_it_was_measured(tmp_path):
    text, path = 'extends = "enemies/level-5"\n', tmp_path / "mine.toml"
    source = source_of(text, path)
    for edit in {edit.group: edit for edit in small_edits(modes.build_scenario(source))}.values():
        (measured := deepcopy(source)).override(edit.changes)
        assert source_of(edited_text(text, edit.changes, path), path).values == measured.values


def test_only_the_edits_that_work_are_offered(command, monkeypatch, tmp_path):
    pretend_levels(monkeypatch, by_hp)
    result = json.loads(
        command("tune", LEVEL, "--seed", 1, "--games", 400, "--workers", 1, "--json", "--out", "out").stdout
    )
    assert [found["changes"] for found in result["easier"]] == [{"enemy.grunt.hp": 1}]
    (harder,) = result["harder"]
    assert harder["changes"] == {"enemy.grunt.hp": 3}
    assert harder["difference"]["low"] < -0.15 < harder["difference"]["high"]
    assert harder["sentence"] in (tmp_path / "out" / "report.html").read_text("utf-8")
    assert list(tmp_path.glob("*.toml")) == []


def test_an_edit_that_was_lucky_in_the_search_is_not_offered(monkeypatch):
    pretend_levels(monkeypatch, by_hp)
    real_play = suggestions.Variant.play

    def play(variant, games):
        if variant.setup.seed_offset:
            variant.scenario.resolved["enemy"]["grunt"]["hp"] = 2
        return real_play(variant, games)

    monkeypatch.setattr(suggestions.Variant, "play", play)
    result = rb.tune(LEVEL, seed=1, games=300, settings=SMALL, workers=1)
    assert result.easier == result.harder == []


def test_a_level_that_is_always_won_gets_larger_steps_and_a_weaker_player(command, monkeypatch):
    pretend_levels(monkeypatch, lambda rating, settings: 1 if settings["spawn"][0]["count"] < 5 else 0.5)
    printed = command("tune", LEVEL, "--seed", 1, "--games", 100, "--workers", 1).stdout
    assert "elo-800" in printed and "already wins nearly every game" in printed
    assert "Have 5 grunts at the start instead of 3" in printed and "--set spawn.1.count=5" in printed


def test_a_target_is_met_by_moving_one_number_as_far_as_it_must(command, monkeypatch, tmp_path):
    pretend_levels(monkeypatch, by_hp)
    printed = command("tune", LEVEL, "--target", "white=10..20%", "--seed", 1, "--workers", 1, "--out", "out").stdout
    assert "Pass: the scenario meets the target with 1 edit" in printed
    assert "# Give each grunt 5 HP instead of 2." in (file := tmp_path / "out" / "level-4-tuned.toml").read_text(
        "utf-8"
    )
    assert modes.load(file).resolved["enemy"]["grunt"]["hp"] == 5


def test_a_target_rating_is_met(monkeypatch, tmp_path):
    pretend_levels(monkeypatch, steep)
    result = rb.tune(LEVEL, "rating=1000..1400", seed=1, settings=SMALL, file=tmp_path / "tuned.toml", workers=1)
    assert result.confirmed and result.edits and 1000 <= true_rating(modes.load(result.file).resolved) <= 1400


def test_a_target_that_no_edit_meets_fails_and_writes_nothing(monkeypatch, tmp_path):
    pretend_levels(monkeypatch, lambda rating, settings: 0.5)
    result = rb.tune(LEVEL, "white=80..90%", seed=1, games=200, settings=SMALL, file=tmp_path / "tuned.toml", workers=1)
    assert (result.verdict, result.edits, list(tmp_path.iterdir())) == ("fail", [], [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([LEVEL, "--vary", "max_turns=1..9"], "--vary needs a --target"),
        ([LEVEL, "--file", "x.toml"], "--file needs a --target"),
        (["bloody/duel"], "only on a board"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause, command):
    assert cause in command("tune", *arguments, status=2).stderr
