"""What a chess boss says in the terminal."""

import pytest

import rogueboard as rb


@pytest.mark.parametrize(
    ("name", "fen", "move", "greeting", "answer"),
    [
        ("queen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "The Queen: “One queen to a ship?", "Keep the hat.”"),
        ("king", "4k3/p7/8/8/8/8/8/R3K3 w - - 0 1", "a1a7", "The King: First of his name", "broken Our throne"),
    ],
)
def test_a_boss_speaks_at_its_entrance_its_second_phase_and_its_defeat(capsys, name, fen, move, greeting, answer):
    game, renderer = rb.load(f"bosses/{name}", 1, {"board.fen": fen}), rb.TerminalRenderer()
    renderer.introduce(game.scene())
    game.watch(renderer)
    opening = capsys.readouterr().out
    assert greeting in opening
    assert answer not in opening
    game.step(move)
    assert answer in capsys.readouterr().out
