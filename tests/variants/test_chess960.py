"""Chess960 agrees with python-chess. ROGUEBOARD_VARIANT_GAMES sets the number of random games."""

from functools import partial

import chess
import pytest

import rogueboard as rb
from rogueboard.systems.board.pieces.chess960 import shuffled_files
from rogueboard.uci import Engine
from tests.variants.python_chess import compare_random_games

Board960 = partial(chess.Board, chess960=True)


def start(**board):
    return rb.load("variants/chess960", 1, {"board": board, "players.black": "human"}).copy()


def test_random_games_agree_with_python_chess():
    assert compare_random_games("variants/chess960", Board960)["castlings"]


def test_positions_have_their_standard_numbers():
    for number in range(960):
        rank = dict(zip(shuffled_files(number), "rnbqkbnr", strict=True))
        assert "".join(rank[x] for x in range(8)) == chess.Board.from_chess960_pos(number).fen()[:8]
    for number in 0, 518, 959:
        assert start(shuffle=number).fen() == chess.Board.from_chess960_pos(number).fen()


def test_the_seed_picks_the_position_and_a_save_keeps_it(tmp_path):
    scenario = start().scenario
    games = [rb.Game(scenario, seed) for seed in range(20)]
    assert len({Board960(game.fen()).chess960_pos() for game in games} - {None}) > 17
    games[3].save(tmp_path / "game.json")
    assert rb.restore(tmp_path / "game.json").fen(shredder=True) == games[3].fen(shredder=True)


@pytest.mark.parametrize(
    "fen",
    [
        "4k3/8/8/8/8/8/8/5KR1 w K -",  # The king and the rook change places.
        "4k3/8/8/8/8/8/8/6KR w K -",  # The king stays.
        "4k3/8/8/8/8/8/8/3RK3 w Q -",  # The rook stays.
        "4k3/8/8/8/8/8/8/qRK5 w B -",  # The rook shields the king.
        "4k3/8/8/8/8/8/8/RK1N4 w Q -",  # The rook's landing tile is taken.
        "3rk3/8/8/8/8/8/8/1K5R w K -",  # The long way crosses an attacked tile.
        "rr2k1rr/8/8/8/8/8/8/RR2K1RR w GAhb -",  # Inner rooks
        "rr2k1rr/8/8/8/8/8/8/RR2K1RR b KQkq -",
    ],
)
def test_awkward_castlings_agree_with_python_chess(fen):
    game, board = start(fen=fen), Board960(fen)
    assert (game.fen(), game.fen(shredder=True)) == (board.fen(), board.shredder_fen())
    assert sorted(map(str, game.legal_actions())) == sorted(map(board.uci, board.legal_moves))
    for move in board.generate_castling_moves():
        after, expected = game.copy(), board.copy()
        after.step(board.san(move))
        expected.push(move)
        assert after.fen() == expected.fen()


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("4k3/8/8/8/8/8/8/4K2R w K -", "e1g1", "move the king onto its rook"),
        ("4k3/8/8/8/8/8/8/RK1N4 w Q -", "O-O-O", "all the way to where the king and the rook land"),
        ("3rk3/8/8/8/8/8/8/1K5R w K -", "b1h1", "may not cross"),
        ("4k3/8/8/8/8/8/8/1K5R w - -", "O-O", "that castling is gone"),
    ],
)
def test_a_refused_castling_says_why(fen, move, reason):
    with pytest.raises(rb.IllegalAction, match=reason):
        start(fen=fen).step(move)


def test_no_shuffle_leaves_a_king_to_be_taken():
    scenario = start(layout="rnbqkbnr\n" + "........\n" * 6 + "RNBQKBNR", shuffle=True).scenario
    assert not any(Board960(rb.Game(scenario, seed).fen()).was_into_check() for seed in range(40))


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ({"shuffle": 960}, "a position from 0 to 959"),
        ({"castling": "standard"}, "needs castling"),
        ({"fen": "4k3/8/8/8/8/8/8/4K3", "shuffle": True}, "each first rank must be eight pieces"),
        ({"castles_to": ["a", "g"]}, "between a and h"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(board, message):
    with pytest.raises(rb.ScenarioError, match=message):
        start(**board)


def test_uci_castles_onto_the_rook_only_with_its_option():
    def answers(*commands):
        lines = []
        Engine(lines.append).run(commands)
        return "\n".join(lines)

    position = "position fen 4k3/8/8/8/8/8/8/4K2R w K -", "go perft 1"
    on, off = (f"setoption name UCI_Chess960 value {value}" for value in ("true", "false"))
    assert "option name UCI_Chess960 type check default false" in answers("uci")
    assert "e1h1: 1" in answers(on, *position)
    assert "e1g1: 1" in answers(on, *position, off, *position)
    assert "bestmove f1g1" in answers(on, "position fen 4rkr1/4p1p1/8/8/8/8/4P1P1/5KR1 w G -", "go depth 2")
