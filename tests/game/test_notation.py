"""Moves as people type them, the reasons for refusing one, and FEN."""

import pytest

import rogueboard as rb
from tests.enemies.helpers import chaser, guard, level, wait

OPENING = "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"


def reading(game, text):
    """The move that the text plays."""
    game.play(text)
    return str(game.history[-1].action)


def refusal(game, text):
    """The reason given, once it is known that nothing changed."""
    before = game.digest(), len(game.history), str(game)
    with pytest.raises(rb.IllegalAction) as caught:
        game.play(text)
    assert (game.digest(), len(game.history), str(game)) == before
    return str(caught.value)


@pytest.mark.parametrize("text", ["e2e4", "E2E4", "e2-e4", "E2-E4", "e2 e4", " e2e4\r\n", "e4", "E4", "Pe4", "e4!?"])
def test_a_pawn_move_can_be_typed_many_ways(text):
    assert reading(level(OPENING, guard("e8")), text) == "e2e4"


@pytest.mark.parametrize("text", ["Nf3", "nf3", "NF3", "Ngf3", "N1f3", "Ng1f3", "Ng1-f3", "ng1f3", "Nf3+", "Nf3#"])
def test_a_piece_move_can_be_typed_many_ways(text):
    assert reading(level(OPENING, guard("e8")), text) == "g1f3"


@pytest.mark.parametrize("text", ["exd5", "EXD5", "ed5", "e4xd5", "E4xD5", "e4d5"])
def test_a_pawns_hit_is_written_as_a_capture(text):
    assert reading(level("Pe4 Pc4", guard("d5")), text) == "e4d5"


@pytest.mark.parametrize("text", ["Rxe5", "Re5", "rxe5", "Re1xe5", "e1xe5"])
def test_a_pieces_hit_may_be_written_with_or_without_the_x(text):
    assert reading(level("Re1", guard("e5")), text) == "e1e5"


def test_a_bare_tile_is_a_pawns_step_and_never_its_hit():
    assert "d5" in refusal(level("Pe4", guard("d5")), "d5")


@pytest.mark.parametrize(("text", "move"), [("bxc4", "b3c4"), ("Bxc4", "f1c4"), ("be2", "f1e2"), ("B4", "b3b4")])
def test_a_small_b_is_the_pawns_file_if_it_can_be_and_the_bishop_otherwise(text, move):
    assert reading(level("Pb3 Bf1", guard("c4")), text) == move


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *((text, "e1g1") for text in ("O-O", "0-0", "o-o", "OO", "O-O+", "E1G1")),
        *((text, "e1c1") for text in ("O-O-O", "0-0-0", "o-o-o", "e1c1")),
    ],
)
def test_castling_is_written_with_letters_zeros_or_the_kings_move(text, move):
    assert reading(level("Ra1 Ke1 Rh1", guard("e8")), text) == move


@pytest.mark.parametrize(
    ("text", "letter"),
    [("e8=Q", "q"), ("e8Q", "q"), ("e8=n", "n"), ("E8=R", "r"), ("e7e8b", "b"), ("E7E8Q", "q"), ("e7-e8=N+", "n")],
)
def test_a_promotion_can_be_typed_many_ways(text, letter):
    assert reading(level("Pe7", guard("a1")), text) == f"e7e8{letter}"


@pytest.mark.parametrize("text", ["e8", "e7e8"])
def test_a_promotion_must_name_its_piece(text):
    assert "say what the pawn becomes" in refusal(level("Pe7", guard("a1")), text)


@pytest.mark.parametrize("text", ["e8=K", "e7e8k", "e8=P"])
def test_a_pawn_cannot_become_a_king_or_stay_a_pawn(text):
    assert text in refusal(level("Pe7", guard("a1")), text)


@pytest.mark.parametrize(
    ("text", "move"), [("a10b10", "a10b10"), ("A10-A1", "a10a1"), ("Rj10", "a10j10"), ("R10a9", "a10a9")]
)
def test_ranks_past_nine_have_two_digits(text, move):
    assert reading(level("Ra10", guard("e5"), size=(10, 10)), text) == move


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *[("z1aa1", "z1aa1"), ("Z1-AD1", "z1ad1"), ("Rab1", "z1ab1"), ("ac3ad5", "ac3ad5"), ("Nad5", "ac3ad5")],
        *[("z1x1", "z1x1"), ("Rx1", "z1x1"), ("x2x4", "x2x4"), ("x3", "x2x3"), ("xxy3", "x2y3"), ("x2xy3", "x2y3")],
    ],
)
def test_files_run_through_x_and_past_z_to_aa(text, move):
    assert reading(level("Rz1 Nac3 Px2", guard("y3"), size=(30, 8)), text) == move


def test_every_legal_action_reads_back_as_itself():
    game = level("Qx5 Raa10 Nb1 Bn2 Pw11 Kab3", guard("x12"), guard("ax5"), size=(52, 12))
    actions = game.legal_actions()
    assert len(actions) > 100
    assert [game.read_action(str(action)) for action in actions] == actions


def test_an_ambiguous_move_is_refused_with_its_meanings():
    reason = refusal(level("Nb1 Nf3", guard("e8")), "Nd2")
    assert "b1d2" in reason and "f3d2" in reason


@pytest.mark.parametrize(("text", "move"), [("Nbd2", "b1d2"), ("Nfd2", "f3d2"), ("R4h5", "h4h5"), ("R6h5", "h6h5")])
def test_a_file_or_rank_settles_an_ambiguous_move(text, move):
    assert reading(level("Nb1 Nf3 Rh4 Rh6", guard("e8")), text) == move


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("c4c5", "there is no piece on c4"),
        ("e3e4", "on e3 is not yours"),
        ("a1a9", "a9 is off the board"),
        ("h1i1", "i1 is off the board"),
        ("a9a1", "a9 is off the board"),
        ("Ra9", "a9 is off the board"),
        ("a1a4", "a4 is a wall"),
        ("a1a6", "the way from a1 to a6 is blocked"),
        ("e2e4", "the way from e2 to e4 is blocked"),
        ("h1g1", "your own knight is on g1"),
        ("a1b2", "a rook cannot move from a1 to b2"),
        ("g1g3", "a knight cannot move from g1 to g3"),
        ("b3b5", "a pawn cannot move from b3 to b5"),
        ("b3b2", "a pawn cannot move from b3 to b2"),
        ("e2e3", "a pawn hits only diagonally"),
        ("e2d3", "a pawn moves diagonally only to hit"),
        ("b3b4q", "does not promote"),
        ("O-O", "castling needs"),
        ("Nd5", "no knight of yours can go to d5"),
        ("Qd1", "no queen of yours"),
        ("pass", "only when you have no move"),
        ("", "is not a move"),
        ("surrender", "is not a move"),
        ("e2e0", "is not a move"),
        pytest.param("e2e4" * 1000, "too long", id="a pasted page"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing(text, reason):
    assert reason in refusal(level("Ra1 Ke1 Ng1 Rh1 Pb3 Pe2 #a4", guard("e3")), text)


def test_castling_without_the_right_is_explained_when_typed_as_a_kings_move():
    assert "castling needs" in refusal(level("8/8/8/8/8/8/8/4K2R w - - 0 1", guard("e8")), "e1g1")


def test_a_refusal_leaves_the_warning_and_the_enemies_where_they_were():
    game = level("Ka1 Ne4", guard("e5"), chaser("h8"))
    wait(game)
    refusal(game, "e4e5")
    assert (game.highlighted(), game.turn) == ({"e4"}, 1)


def test_an_action_from_an_earlier_position_is_refused():
    game = level("Ka1", guard("e8"))
    stale = game.legal_actions()[0]
    game.play(stale)
    assert "no piece on a1" in refusal(game, stale)


def test_fen_shows_the_chess_pieces_only():
    game = level("Ra1 Ke1 Rh1 Pe2 #c5 #d2", guard("e6", size=[2, 2]))
    assert game.fen() == "8/8/8/8/8/8/4P3/R3K2R w KQ - 0 1"


def test_fen_follows_the_moves_the_rights_and_the_counters():
    game = level("8/8/8/8/8/8/4P3/R3K2R w KQ - 7 20", guard("e8"))
    game.play("Rh2")
    assert game.fen() == "8/8/8/8/8/8/4P2R/R3K3 w Q - 8 21"
    game.play("O-O-O")
    assert game.fen() == "8/8/8/8/8/8/4P2R/2KR4 w - - 9 22"


@pytest.mark.parametrize(
    ("moves", "clock"),
    [(["a1b1"], "6"), (["h2h4"], "0"), (["e1e5"], "0"), (["e1e4", "a1b1"], "0")],
    ids=["quiet move", "pawn move", "hit", "piece lost"],
)
def test_the_halfmove_clock_restarts_on_a_pawn_move_a_hit_or_a_capture(moves, clock):
    game = level("8/8/8/8/8/8/7P/K3R3 w - - 5 1", guard("e5"))
    for move in moves:
        game.play(move)
    assert game.fen().split()[3:5] == ["-", clock]


@pytest.mark.parametrize("tail", ["", " w", " w - -"])
def test_a_fen_may_leave_out_its_counters(tail):
    assert level(f"8/8/8/8/8/8/4P3/4K3{tail}", guard("e8")).fen() == "8/8/8/8/8/8/4P3/4K3 w - - 0 1"


def test_on_a_wide_board_fen_reads_and_writes_ten_as_ten():
    fen = "R8R/10/10/10/10/10/10/10/10/K9 w - - 0 1"
    game = level(fen, guard("e5"))
    assert (game.at("j10").kind, game.fen()) == ("rook", fen)
