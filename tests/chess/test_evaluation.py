import random

import chess
import pytest

from rogueboard.systems.ai.scores import BOUNDLESS, opinion
from rogueboard.systems.board.components import Match
from rogueboard.systems.chess.tilesets import diagonal, straight
from tests.chess.games import START, after


def score(fen):
    world = after(fen).world
    return opinion(world, Match(world).side, -BOUNDLESS, BOUNDLESS)


def test_sliding_attacks_agree_with_python_chess():
    world, dice = after(START).world, random.Random(1)
    for tile in list(range(64)) * 8:
        board, occupied = chess.BaseBoard(None), dice.getrandbits(64) & dice.getrandbits(64)
        board.set_piece_map(dict.fromkeys(chess.SquareSet(occupied), chess.Piece(chess.PAWN, True)))
        for kind, reach in (chess.ROOK, straight), (chess.BISHOP, diagonal):
            board.set_piece_at(tile, chess.Piece(kind, True))
            assert reach(world, tile, occupied) % 2**64 == board.attacks_mask(tile)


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
