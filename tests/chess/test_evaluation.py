import random

import chess
import numpy as np
import pytest

from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.ai.scores import VALUE_INFINITE, lazy_evaluate
from rogueboard.systems.bitboards.attack_sets import bishop_attacks, rook_attacks
from rogueboard.systems.board.components import GameState
from rogueboard.systems.board.hooks import evaluate
from rogueboard.systems.chess.components import HIDDEN_SIZE
from rogueboard.systems.chess.evaluation import nnue
from tests.chess.helpers import START, game_after


def score(fen):
    world = game_after(fen).world
    return lazy_evaluate(world, GameState(world).side, -VALUE_INFINITE, VALUE_INFINITE)


def test_sliding_attacks_agree_with_python_chess():
    world, dice = game_after(START).world, random.Random(1)
    for tile in list(range(64)) * 8:
        board, occupied = chess.BaseBoard(None), dice.getrandbits(64) & dice.getrandbits(64)
        board.set_piece_map(dict.fromkeys(chess.SquareSet(occupied), chess.Piece(chess.PAWN, True)))
        for kind, reach in (chess.ROOK, rook_attacks), (chess.BISHOP, bishop_attacks):
            board.set_piece_at(tile, chess.Piece(kind, True))
            assert reach(world, tile, occupied) % 2**64 == board.attacks_mask(tile)


@pytest.mark.slow
def test_a_position_is_worth_the_same_with_the_colours_swapped():
    board, dice = chess.Board(), random.Random(2)
    for _ in range(120):
        board.push(dice.choice(list(board.legal_moves)))
        if board.is_game_over():
            break
        assert score(board.fen()) == score(board.mirror().fen()), board.fen()


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("4k3/p7/3P4/8/8/8/P7/4K3 w", "4k3/p7/8/8/8/3P4/P7/4K3 w"),  # A passed pawn that has come further
        ("r2q1rk1/ppp2ppp/8/8/8/8/PPP2PPP/R2Q1RK1 w", "r2q1rk1/ppp2ppp/8/8/8/6K1/PPP2PPP/R2Q1R2 w"),  # A king at home
        ("4k3/ppp2ppp/8/8/8/8/PPP2PPP/3RK3 w", "4k3/ppp2ppp/8/8/8/8/PPP2PPP/1R2K3 w"),  # A rook on an open file
        ("4k3/8/8/8/8/8/4P3/4KB2 w", "2b1k3/8/8/8/8/8/8/4KR2 w"),  # A lead that can mate
    ],
)
def test_it_prefers_what_a_player_would(better, worse):
    assert score(better) > score(worse)


@pytest.mark.parametrize(
    ("drawn", "won"),
    [
        ("7k/5K2/8/8/7P/8/4B3/8 w", "7k/5K2/8/8/7P/8/3B4/8 w"),  # The wrong bishop
        ("k7/2K5/8/8/P7/8/3B4/8 w", "k7/2K5/8/8/P7/8/3N4/8 w"),
        ("7k/8/7P/2K4P/8/8/8/8 w", "7k/8/7P/2K3P1/8/8/8/8 w"),  # Pawns of the edge alone
        ("8/4k3/8/5P2/3K4/8/8/8 w", "5k2/8/5K2/5P2/8/8/8/8 w"),  # A king who is not before his pawn
    ],
)
def test_it_knows_the_endings_that_a_lead_cannot_win(drawn, won):
    for turned in chess.Board.copy, chess.Board.mirror:
        assert 0 <= score(turned(chess.Board(drawn)).fen()) < 40 < 100 < score(turned(chess.Board(won)).fen())


@pytest.mark.slow
def test_the_network_gives_the_same_opinion_whatever_it_looked_at_before():
    board, dice, game = chess.Board(), random.Random(3), game_after(START)
    for _ in range(80):
        board.push(move := dice.choice(list(board.legal_moves)))
        game.step(move.uci())
        if game.outcome:
            break
        assert lazy_evaluate(game.world, GameState(game.world).side, -VALUE_INFINITE, VALUE_INFINITE) == score(
            board.fen()
        ), board.fen()


@pytest.mark.parametrize("fen", [START, "r4rk1/pp1q1ppp/2n1b3/3p4/3P4/2PB1N2/P1Q2PPP/1K1R3R b - - 0 1"])
def test_the_compiled_network_agrees_with_the_interpreted_one(fen):
    slow = Game(BoardScenario.load("chess", {"board.fen": fen}, interpreted=True)).world
    fast = game_after(fen).world
    assert evaluate(slow, 0) == evaluate(fast, 0)
    assert nnue.evaluate_nnue(slow, 0) == nnue.evaluate_nnue(fast, 0) != 0


@pytest.mark.slow
def test_the_trainer_sees_a_position_as_the_engine_does_and_learns_what_it_is_taught():
    from tools.training import dataset, self_play, trainer

    fen = "2rq1r1k/pb2bpp1/1pn1p2p/3p4/3PnB2/2NBPN1P/PP2QPP1/1KR2R2 b - - 0 15"
    world = BoardScenario.load("chess", {"board.fen": fen}).world({self_play.Sample: 1, self_play.SampleBitboard: 12})
    score = lazy_evaluate(world, 1, -VALUE_INFINITE, VALUE_INFINITE)
    start, lines = nnue.load_weights()[: nnue.ZERO_ROW].view(np.int16).reshape(-1, HIDDEN_SIZE), []
    for target in score, score + 200:
        self_play.record_sample(world, 0, target, True, False)
        played = {
            "samples": world.columns[self_play.Sample],
            "troops": world.columns[self_play.SampleBitboard]["tiles"][None],
        }
        rows = trainer.fit(start, dataset.training_examples(played).repeat(100), 60, lines.append)
    errors = [float(line.split()[-1]) for line in lines]
    assert errors[0] < 1e-5 and errors[61] > 0.02 and errors[-1] < 0.002
    assert rows.shape == start.shape
    assert len(dataset.training_examples(dict(zip(played, self_play.play(1, 16, 0.1), strict=True)))) > 20
