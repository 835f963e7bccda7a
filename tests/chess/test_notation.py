import pytest

import rogueboard as rb
from tests.chess.helpers import START, game_after


@pytest.mark.parametrize(
    ("fen", "move", "san"),
    [
        ("4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"),  # Its twin is pinned.
        ("6k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nbc3"),
        ("6k1/8/8/R7/8/8/8/R3K3 w - - 0 1", "a1a3", "R1a3"),
        ("7k/8/8/5B2/8/8/8/1N2KB2 w - - 0 1", "f1h3", "B1h3"),  # Not a move from b1
        ("8/7k/8/8/8/Q7/8/Q1Q1K3 w - - 0 1", "a1b2", "Qa1b2"),
        ("3r2k1/4P3/8/8/8/8/8/4K3 w - - 0 1", "e7d8r", "exd8=R+"),
        ("r3k3/8/8/8/8/8/8/3K4 b q - 0 1", "e8c8", "O-O-O+"),
    ],
)
def test_a_move_is_written_with_no_more_than_it_needs(fen, move, san):
    game = game_after(fen)
    assert game.san(move) == san
    assert str(game.read_action(san)) == move


def test_needless_detail_in_a_move_is_accepted():
    assert str(game_after("4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1").read_action("Nbc3")) == "b1c3"


def test_a_fen_needs_no_counters():
    assert game_after("4k3/8/8/8/8/8/4P3/4K3 w - -", "e1d1 e8d8").fen() == "3k4/8/8/8/8/8/4P3/3K4 w - - 2 2"


@pytest.mark.parametrize(
    ("written", "fields"),
    [
        ('w - - bm e4; id "ending 1";', "w - - 0 1"),
        ("w - - bm e4", "w - - 0 1"),
        ('b Q - c0 "a; hmvc 9;"; hmvc 7; fmvn 31;', "b Q - 7 31"),
        ("w Q - 3 9 bm #2;", "w Q - 3 9"),
        ("w Q -;D1 20 ;D2 400", "w Q - 0 1"),
        ("w Q - - -", "w Q - 0 1"),
        ("w KQkq - 0 1", "w Qk - 0 1"),
        ("w HAha - 0 1", "w Qk - 0 1"),
        ("w -Q-- - 0 1", "w Q - 0 1"),
        ("w Bh - 0 1", "w k - 0 1"),
    ],
)
def test_a_position_loads_as_test_suites_and_guis_write_it(written, fields):
    placement = "4k2r/8/8/8/8/8/4P3/R3K3"
    assert game_after(f"{placement} {written}").fen() == f"{placement} {fields}"


@pytest.mark.parametrize(
    ("fen", "complaint"),
    [
        ("4k3/8/8/8/1p15/8/8/4K3 w - - 0 1", "rank 4 has 17 tiles"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "placement has 7 ranks"),
        ("4k3/8/8/8/8/8/8/4X3 w - - 0 1", "'X' is not a piece"),
        ("k6k/8/8/8/8/8/8/R3K3 b - - 0 1", "Black has 2 kings"),
        ("k6k/8/8/8/8/8/8/4K2R b - - 0 1", "Black has 2 kings"),
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", "White has no king"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has no king"),
        ("4k3/8/8/8/8/8/8/p3K3 w - - 0 1", "the pawn on a1 is on the last rank"),
        ("4k3/8/8/8/8/8/8/4R1K1 w - - 0 1", "side to move is White.*Black is in check"),
        ("8/8/8/8/8/8/4k3/4K3 w - - 0 1", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "side to move field"),
        ("4k3/8/8/8/8/8/8/R3K3 w e3 0 1", "castling field"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1 moves e1e2", "at most six fields"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - hmvc many;", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/R3K3 w - e6 0 1", "en passant field has e6"),
        ("4k3/8/8/8/4P3/8/8/4K3 w - e3 0 1", "en passant field has e3"),
        ("4k3/8/8/8/4P3/8/8/4K3 w - z9 0 1", "en passant field has z9"),
        ("4k3/8/8/8/4P3/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/4P3/8/8/4K3 w - - 0 x", "move number"),
    ],
)
def test_an_illegal_fen_is_refused_by_its_field(fen, complaint):
    with pytest.raises(rb.ScenarioError, match=f"board.fen: .*{complaint}"):
        game_after(fen)


SHIELDS = {"cheats.enchant.first": 1, "cheats.enchant.every": 1}
LEVITATION = {"cheats.back-off.every": 1, "cheats.back-off.abilities": ["invulnerable"]}


@pytest.mark.parametrize(
    ("fen", "settings", "moves", "reason"),
    [
        (START, {}, "e4 e5 Qh5 f6", "the pawn on f7 is pinned"),
        (START, {}, "e4 f5 Qh5 a7a6", "your king is in check, and would still be"),
        (START, {}, "e4 e5 Qg4 Ke7 a3 Ke6", "your king would be in check on e6"),
        (START, {}, "e4 e5 e4e5", "a pawn captures only diagonally"),
        (START, {}, "e4 e7e4", "a pawn cannot move from e7 to e4"),
        (START, {}, "e4 Bc5", "no bishop of yours can go to c5"),
        (START, {}, "e4 f8c5", "the way from f8 to c5 is blocked"),
        (START, {}, "e4 e4e5", "the pawn on e4 is not yours"),
        (START, {}, "e4 a6 e5 d5 h3 h6 e5d6", "en passant must answer a double step at once"),
        (START, {}, "e4 e5 O-O", "empty tiles between"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", {}, "O-O", "the king or the rook has left home"),
        (START, {}, "pass", "you may not pass"),
        ("4rk2/8/8/8/8/8/8/4K2R w K - 0 1", {}, "O-O", "cannot castle out of check"),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", {}, "e1g1", "may not cross or land on an attacked tile"),
        ("k7/8/8/8/8/8/8/1R2K3 b - - 0 1", LEVITATION, "Ka7 Ra1 Ka6 Rxa6", "levitating"),
        ("k3r3/8/8/8/3n4/2P1B3/8/4K3 b - - 0 1", SHIELDS, "Ka7 Kf1 Ka8 Ke1 Kb8 cxd4", "exploded"),
        (START, {"cheats.on-top.enabled": True}, "e4 Nf6", "only kings may move"),
        (START, {"cheats.horses.first": 1}, "e4 e5 Nf6", "only the horse on b8 may move"),
        (START, {"cheats.back-off.every": 1, "cheats.back-off.abilities": ["undo"]}, "e4 e5 e4", "just been undone"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(fen, settings, moves, reason):
    *played, refused = moves.split()
    game = game_after(fen, " ".join(played), **settings)
    before = game.digest()
    with pytest.raises(rb.IllegalAction, match=reason):
        game.play(refused)
    assert game.digest() == before


def test_on_a_board_with_an_x_file_moves_are_written_in_full_and_read_back():
    ranks = "k29/30/30/24p1p3/23Q1Pp3/23Q1Q4/K29"
    game = rb.load("chess", 1, {"board.fen": ranks, "players.black": "human"})
    written = {game.san(action): action for action in game.legal_actions()}
    assert {"Qx3xy4", "Qz2xaa3", "Qx2-y2", "z3xaa4", "z3-z4"} <= written.keys()
    assert [game.read_action(san) for san in written] == game.legal_actions()
