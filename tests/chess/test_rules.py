import pytest

import rogueboard as rb
from tests.chess.helpers import START, game_after, legal

SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "


def test_en_passant_may_not_uncover_the_king_along_the_rank():
    assert legal(game_after("8/8/8/8/k2pP2R/8/8/4K3 b - e3 0 1")) == ["a4a3", "a4a5", "a4b3", "a4b4", "a4b5", "d4d3"]


def test_en_passant_takes_the_pawn_and_lasts_one_turn():
    game = game_after(START, "e4 a6 e5 d5")
    assert game.fen().split()[3] == "d6"
    assert "e5d6" not in legal(game_after(START, "e4 a6 e5 d5 h3 h6"))
    game.play("exd6 e.p.")
    assert game.at("d5") is None


def test_en_passant_can_answer_a_check_by_the_pawn():
    assert "e4d3" in legal(game_after("8/8/8/2k5/4p3/8/3P4/4K3 w - - 0 1", "d4"))


def test_an_en_passant_that_cannot_be_played_does_not_make_a_position_different():
    moves = "d7d5 g1h3 g8h8 h3g1 h8g8 g1h3 g8h8 h3g1 h8g8"
    assert game_after("4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", moves).outcome == rb.Outcome(None, "repetition")
    control = game_after("3r2k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", moves)
    assert control.outcome is None
    control.play("g1h3")
    assert control.outcome.reason == "repetition"


def test_a_lost_castling_right_makes_a_position_different():
    fen, there_and_back = "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", "h1h2 e8e7 h2h1 e7e8 "
    assert game_after(fen, there_and_back * 2).outcome is None
    assert game_after(fen, there_and_back * 2 + "h1h2 e8e7").outcome.reason == "repetition"


def test_castling_dies_with_the_rook_and_another_rook_does_not_bring_it_back():
    game = game_after("4k3/8/8/8/8/8/6b1/R3K2R b KQ - 0 1", "g2h1")
    assert game.fen().split()[2] == "Q"
    assert "e1g1" not in legal(game_after(game.fen(), "a1a2 h1e4 a2h2 e8d8 h2h1 d8e8"))


@pytest.mark.parametrize(
    ("file", "castles"), list(zip("abcdefgh", ["KQ", "KQ", "K", "K", "-", "Q", "Q", "KQ"], strict=True))
)
def test_a_king_castles_neither_out_of_check_nor_through_it_nor_into_it(file, castles):
    rank = "abcdefgh".index(file)
    game = game_after(f"1k6/8/{rank or ''}r{7 - rank or ''}/8/8/8/8/R3K2R w KQ - 0 1")
    assert ("".join(right for right, move in (("K", "e1g1"), ("Q", "e1c1")) if move in legal(game)) or "-") == castles


@pytest.mark.parametrize(
    ("fen", "count"),
    [
        ("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - - 0 1", 218),
        ("knQQQQQQ/pn5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", 259),
    ],
)
def test_no_move_list_is_too_long(fen, count):
    game = game_after(fen)
    assert len(game.legal_actions()) == count
    assert game.suggest("medium") in game.legal_actions()


def test_mate_on_the_last_allowed_turn_is_a_win_and_not_a_timeout():
    assert game_after(START, "f3 e5 g4 Qh4", max_turns=4).outcome == rb.Outcome("black", "checkmate")
    assert game_after(START, "f3 e5 g4 Qg5", max_turns=4).outcome == rb.Outcome(None, "timeout")


def test_plain_chess_has_no_limit_of_turns():
    assert rb.load("chess").settings["max_turns"] == "none"


def test_the_hundredth_quiet_turn_draws_unless_it_mates():
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80"
    assert game_after(fen, "Rb1").outcome == rb.Outcome(None, "fifty-moves")
    assert game_after(fen, "Ra8").outcome == rb.Outcome("white", "checkmate")
    assert game_after(fen.replace("99", "98"), "Rb1").outcome is None


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "stalemate"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "checkmate"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 7 9", "insufficient-material"),
        ("4k3/8/8/8/8/8/8/4KN2 w - - 0 1", "insufficient-material"),
        ("2b1k3/8/8/8/8/8/8/3BKB2 w - - 0 1", "insufficient-material"),
        ("4kb2/8/8/8/8/8/8/4KB2 w - - 0 1", None),
        ("4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1", None),
        ("4kn2/8/8/8/8/8/8/4KN2 w - - 0 1", None),
        ("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1", "dead-position"),
        ("4k3/8/8/p2p4/P2P4/8/8/4K3 w - - 0 1", None),  # The kings walk round.
        ("4k3/8/8/p2p2p1/P2P2P1/8/7P/4K3 w - - 0 1", None),  # A pawn can still move.
        ("4k3/8/8/pp1p2p1/PP1P2P1/8/8/4K3 w - - 0 1", None),  # A pawn can capture.
        ("K7/8/8/p2p2p1/P2P2P1/8/8/4k3 w - - 0 1", None),  # Each king is behind the other's pawns.
    ],
)
def test_a_position_that_is_already_decided_is_over_at_once(fen, reason):
    outcome = game_after(fen).outcome
    assert (outcome and outcome.reason) == reason


def test_repetition_is_remembered_by_a_copy_a_save_and_an_undo(tmp_path):
    game = game_after(START, SHUFFLE + "g1f3 g8f6 f3g1")
    game.save(tmp_path / "game.json")
    game.play("e5")
    game.undo()
    for twin in game.copy(), rb.restore(tmp_path / "game.json"), game:
        twin.play("f6g8")
        assert twin.outcome == rb.Outcome(None, "repetition")


def test_unclaimed_draws_let_a_game_run_on():
    game = game_after(START, SHUFFLE * 30, chess__draws="unclaimed")
    assert (game.outcome, game.fen().split()[4:]) == (None, ["120", "61"])


def test_resigning_loses_can_be_taken_back_and_is_in_the_replay():
    game = game_after(START, "e4")
    game.resign()
    assert game.outcome == rb.Outcome("white", "resignation")
    assert game.replay().verify() is None
    game.undo()
    assert game.to_move == "black"
    assert "resign" not in legal(game)


def test_chess_is_played_on_a_wider_board_too():
    game = game_after("r3k4r/10/10/10/10/10/10/10/10/4K5 b - - 0 1")
    game.play("a10b10")
    assert game.fen() == "1r2k4r/10/10/10/10/10/10/10/10/4K5 w - - 1 2"


def test_a_wall_stops_a_check():
    layout = "r..k\n#...\n....\nK.R."
    game = rb.load("chess", 1, {"board.layout": layout})
    assert game.scene().status.check is None
    assert rb.load("chess", 1, {"board.layout": layout.replace("#", ".")}).scene().status.check == "a1"
