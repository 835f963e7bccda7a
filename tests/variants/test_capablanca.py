"""Capablanca chess has the move counts that Fairy-Stockfish gives."""

import json

import pytest

import rogueboard as rb

CASTLES = "r4k3r/1P4a1p1/2c7/3pP5/10/4A2C2/1p6P1/R4K3R w KQkq d6 0 1"


@pytest.mark.parametrize(
    ("fen", "depth", "nodes"),
    [
        ("rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1", 4, 805_128),
        (CASTLES, 3, 332_898),
        ("r4k3r/ppp2pp1pp/2nab1c3/3q6/6C3/2NA1B4/PPP3PPPP/R4K3R b KQkq - 0 1", 3, 337_511),
        ("3k6/P8P/10/2a7/10/7C2/p8p/5K4 w - - 0 1", 4, 901_462),
    ],
)
def test_perft(command, fen, depth, nodes):
    output = command("perft", "--variant", "capablanca", "--fen", fen, "--depth", depth, "--json").stdout
    assert json.loads(output)["nodes"] == nodes


def test_the_king_castles_by_three_tiles():
    game = rb.load(
        "variants/capablanca", 1, {"board.fen": "r4k3r/10/10/10/10/10/9P/R4K3R w KQkq", "players.black": "human"}
    )
    game.step("f1c1")
    game.step("O-O")
    assert [(str(decision.action), decision.san) for decision in game.history] == [("f1c1", "O-O-O"), ("f8i8", "O-O")]
    assert game.fen() == "r6rk1/10/10/10/10/10/9P/2KR5R w - - 2 2"
