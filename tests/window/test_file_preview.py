"""The previews of stored files."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.board import saves
from rogueboard.scenarios.board.invariants import check_invariants


@pytest.mark.usefixtures("display")
def test_a_save_is_previewed_from_a_whole_position(monkeypatch):
    from rogueboard.renderers.window.menus import file_preview

    def read_scene(world, *arguments):
        check_invariants(world)
        return game.scene()

    game = rb.load("chess", 1, {"players.black": "human"})
    game.play("e4")
    monkeypatch.setattr(file_preview, "read_scene", read_scene)
    assert "1 step" in file_preview.of_board_save(saves.to_data(game)).facts
