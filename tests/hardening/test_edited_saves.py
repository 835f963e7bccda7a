"""A save that has been edited, and given a checksum to match."""

import json

import pytest

import rogueboard as rb
from tests.hardening.fuzzing import dump_with_checksum


@pytest.mark.parametrize("kind", ["save", "replay"])
def test_a_sorted_file_without_its_key_order_is_refused(kind, midgame, tmp_path):
    path, read = tmp_path / "game.json", rb.restore if kind == "save" else rb.read_replay
    (midgame if kind == "save" else midgame.replay()).save(path)
    content = json.loads(path.read_text())
    del content["key_order"]
    path.write_text(json.dumps(content, sort_keys=True))
    with pytest.raises(rb.FileError, match="its keys have been reordered"):
        read(path)


def test_a_number_that_names_no_ending_is_blamed_on_the_file(tmp_path):
    rb.load("chess", 1).save(path := tmp_path / "game.json")
    content = json.loads(path.read_text())
    content["state"]["ChessState"]["dead"] = [99]
    path.write_text(dump_with_checksum(content))
    with pytest.raises(rb.ScenarioError, match="cannot go on from the state that its file holds"):
        rb.restore(path).play("Nf3")
