"""Goals, variants and a scenario's own content, played with the mouse."""

import pytest

pytestmark = pytest.mark.window

FRIEND = {"players.black": "human"}


def play(player, *places):
    player.click(*places)
    player.settle()
    player.run(2)
    return str(player.game.history[-1].action)


def test_a_king_castles_onto_its_rook_in_chess960(launch):
    player = launch(
        "variants/chess960", FRIEND | {"board.fen": "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1"}
    )
    assert play(player, "e1", "g1") == "e1g1"
    player.drag("e8", "b8")
    assert [decision.san for decision in player.game.history] == ["O-O", "O-O-O"]


def test_a_pawn_is_promoted_to_a_piece_of_the_scenarios_own(launch):
    player = launch("variants/capablanca", FRIEND | {"board.fen": "10/P8k/10/10/10/10/p9/4K5 w - - 0 1"})
    assert play(player, "a7", "a8", "Archbishop") == "a7a8a"
    player.click("a2", "a1")
    player.key("c")
    assert player.game.at("a1").kind == "chancellor"


def test_a_piece_is_dropped_from_the_pocket_by_click_or_by_drag(launch):
    player = launch("variants/crazyhouse", FRIEND | {"board.fen": "4k3/8/8/8/8/8/8/4K3[Np] w - - 0 1"})
    player.run(2)
    assert "Pawn from the pocket" not in player.labels
    assert play(player, "Knight from the pocket", "f3") == "N@f3"
    assert player.screen.view.last_move == {"f3"}
    player.drag("Pawn from the pocket", "d8")
    assert len(player.game.history) == 1
    player.key("Escape")
    player.drag("Pawn from the pocket", "d4")
    assert str(player.game.history[-1].action) == "P@d4"


def test_a_relics_spell_is_cast_before_a_move_and_then_waits(launch):
    player = launch("variants/spell", FRIEND)
    player.run(2)
    assert play(player, "Freeze", "d7") == "e1:freeze:d7"
    assert play(player, "e2", "e4") == "e2e4"
    assert "frozen" in player.game.at("d7").marks
    rows = player.screen.panel.scoresheet._rows
    assert [label for row in rows for _, label in row.moves.values()] == ["e4"]
