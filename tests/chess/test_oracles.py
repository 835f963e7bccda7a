"""The rules against other people's answers: published perft counts, and python-chess."""

import json
import os
import random

import chess
import pytest

from rogueboard.scenarios.chess.analysis import Analysis
from tests.chess.helpers import KIWIPETE, START, game_after, legal

MOST_NODES = int(os.environ.get("ROGUEBOARD_PERFT_NODES", 200_000))
GAMES = int(os.environ.get("ROGUEBOARD_SOAK_GAMES", 8))


@pytest.mark.slow
def test_the_public_perft_suite(public_data):
    lines = (public_data / "perft" / "perftsuite.epd").read_text().splitlines()
    assert len(lines) > 100
    for line in lines:
        fen, *counts = line.split(";")
        analysis = Analysis(fen)
        for depth, nodes in ((int(count.split()[0][1:]), int(count.split()[1])) for count in counts):
            if nodes <= MOST_NODES:
                assert sum(analysis.perft(depth).values()) == nodes, (fen, depth)


@pytest.mark.parametrize(("arguments", "nodes"), [([], 197_281), (["--fen", KIWIPETE], 4_085_603)])
def test_the_perft_command(command, arguments, nodes):
    found = json.loads(command("perft", "--depth", 4, "--json", "--divide", *arguments).stdout)
    assert found["nodes"] == sum(found["moves"].values()) == nodes


def test_perft_refuses_a_bad_fen_and_a_bad_depth(command):
    assert "FEN: the side to move field" in command("perft", "--fen", START.replace(" w ", " x "), status=2).stderr
    assert "depth" in command("perft", "--depth", -1, status=2).stderr
    assert json.loads(command("perft", "--depth", 0, "--json").stdout)["nodes"] == 1


def ending(board):
    if board.is_checkmate() or board.is_stalemate():
        return "checkmate" if board.is_check() else "stalemate"
    draws = {
        "insufficient-material": board.is_insufficient_material(),
        "repetition": board.is_repetition(),
        "fifty-moves": board.halfmove_clock >= 100,
    }
    return next((name for name, holds in draws.items() if holds), None)


@pytest.mark.slow
@pytest.mark.parametrize("fen", [START, KIWIPETE, "4k3/pppp4/8/4PPPP/pppp4/8/4PPPP/4K3 b - - 0 1"])
def test_random_games_agree_with_python_chess_move_for_move(fen):
    for seed in range(GAMES):
        game, board, dice = game_after(fen), chess.Board(fen), random.Random(seed)
        while not game.outcome:
            assert (ending(board), game.fen()) == (None, board.fen()), seed
            offered = legal(game)
            assert offered == sorted(move.uci() for move in board.legal_moves), board.fen()
            move = board.parse_uci(dice.choice(offered))
            game.step(san := board.san(move))
            assert (str(game.history[-1].action), game.history[-1].san) == (move.uci(), san), board.fen()
            board.push(move)
        assert (game.outcome.reason, game.fen()) == (ending(board), board.fen()), seed
