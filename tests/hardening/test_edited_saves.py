"""A save that has been edited, and given a checksum to match."""

import json

import pytest

import rogueboard as rb
from rogueboard.ecs.events import cause_names
from tests.hardening.fuzzing import dump_with_checksum
from tests.promises.test_stored import FORMAT_1_DIR


@pytest.mark.parametrize("kind", ["save", "replay"])
def test_a_sorted_file_of_format_1_without_its_key_order_is_refused(kind, tmp_path):
    path, read = tmp_path / "game.json", rb.restore if kind == "save" else rb.read_replay
    path.write_text(json.dumps(json.loads((FORMAT_1_DIR / f"enemies-{kind}.json").read_text()), sort_keys=True))
    with pytest.raises(rb.FileError, match="its keys have been reordered"):
        read(path)


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("save", {"mode": "poker"}, "no kind of game called 'poker'"),
        ("save", {"mode": ["board"]}, "no kind of game called"),
        ("replay", {"mode": "run"}, "a run has no replay of its own"),
        ("save", {"settings": {"(ordered)": [["title"]]}}, "not a list of keys and values"),
        ("replay", {"stage": {"(ordered)": 3}}, "not a list of keys and values"),
    ],
)
def test_a_wrong_mode_or_a_broken_table_is_named(kind, change, cause, midgame, tmp_path):
    path, read = tmp_path / "game.json", rb.restore if kind == "save" else rb.read_replay
    (midgame if kind == "save" else midgame.replay()).save(path)
    path.write_text(dump_with_checksum(json.loads(path.read_text()) | change))
    with pytest.raises(rb.FileError, match=cause):
        read(path)


def test_a_number_that_names_no_ending_is_blamed_on_the_file(tmp_path):
    game = rb.load("chess", 1)
    game.save(path := tmp_path / "game.json")
    content = json.loads(path.read_text())
    content["state"]["ChessState"]["dead"] = [min(set(range(1, 256)) - cause_names(game.world.layout).keys())]
    path.write_text(dump_with_checksum(content))
    with pytest.raises(rb.ScenarioError, match="cannot go on from the state that its file holds"):
        rb.restore(path).play("Nf3")
