"""Chess in which every capture is a duel."""

import pytest

import rogueboard as rb
from tests.cheats.helpers import moves
from tests.chess.helpers import START
from tests.duels.captures.helpers import QUICK, board, play_capture_duel, standing, win
from tests.duels.helpers import BOTH_HUMAN

WOUNDS = {"duel.persistent_wounds": True}


def test_the_board_starts_as_chess_does():
    game = board(START)
    assert (game.fen(), moves(game)) == (START, moves(rb.load("chess")))
    assert rb.load("chess").settings["board"]["fen"] == START


def test_a_quiet_move_starts_no_duel():
    game = board()
    assert game.odds("d1d4") is None
    game.play("d1d4")
    assert (game.duel, game.to_move) == (None, "black")


def test_a_capture_waits_for_a_duel_between_the_two_pieces():
    game = board()
    assert [event.kind for event in game.play("Rxd5")] == ["duel"]
    assert standing(game, "d1", "d5") == ["white rook", "black knight"]
    assert [(body.side, body.kind, body.health) for body in game.duel.frame().fighters] == [
        ("white", "rook", 180),
        ("black", "knight", 80),
    ]
    assert (moves(game), game.duel.ring.attacker) == ({"auto"}, "white")


@pytest.mark.parametrize(
    ("winner", "fen"),
    [("white", "4k3/p7/8/3R4/8/8/P7/4K3 b - - 0 20"), ("black", "4k3/p7/8/3n4/8/8/P7/4K3 b - - 0 20")],
)
def test_the_loser_dies_and_the_turn_is_spent_either_way(winner, fen):
    game = board()
    (death,) = [event for event in play_capture_duel(game, "d1d5", winner) if event.kind == "capture"]
    assert (game.fen(), game.turn) == (fen, 1)
    assert (death.name, death.source) == (("knight", "d5") if winner == "white" else ("rook", "d1"))


@pytest.mark.parametrize(("side", "move", "left"), [("w", "d1d5", "black rook"), ("b", "d5d1", "white rook")])
def test_a_tie_goes_to_the_defender_of_either_colour(side, move, left):
    game = board(f"4k3/p7/8/3r4/8/8/P7/3RK3 {side} - - 0 1")
    game.play(move)
    for _ in range(60):
        game.tick()
    assert standing(game, move[:2], move[2:]) == [None, left]


@pytest.mark.parametrize(("side", "move", "damage"), [("w", "d1d5", [24, 16]), ("b", "d5d1", [16, 24])])
def test_the_attackers_bonus_goes_to_whoever_attacks(side, move, damage):
    game = board(f"4k3/p7/8/3r4/8/8/P7/3RK3 {side} - - 0 1", {"duel.attacker_bonus": 50})
    game.play(move)
    for frame in range(55):
        game.tick(*[{"attack"} if frame == 0 else ()] * 2)
    assert [180 - game.fighter(victim).health for victim in ("black", "white")] == damage


def test_beating_the_king_wins_the_game():
    game = board("4k3/p7/8/8/8/8/P3R3/4K3 w - - 0 1")
    events = play_capture_duel(game, "e2e8", "white")
    assert (game.outcome.winner, game.outcome.reason) == ("white", "king-taken")
    assert "bow" not in [event.kind for event in events]


def test_a_king_who_attacks_and_loses_loses_the_game():
    game = board("4k3/p7/8/8/8/8/P3p3/4K3 w - - 0 1")
    play_capture_duel(game, "e1e2", "black")
    assert (game.outcome.winner, standing(game, "e1", "e2")) == ("black", [None, "black pawn"])


@pytest.mark.parametrize("winner", ["white", "black"])
def test_a_king_who_beats_a_king_just_wins(winner):
    game = board("8/8/8/4k3/4K3/8/8/8 w - - 0 1")
    play_capture_duel(game, "e4e5", winner)
    assert (game.outcome.winner, [unit.kind for unit in game.units()]) == (winner, ["king"])


def test_nothing_is_pinned_and_a_king_may_walk_into_attack():
    game = board("4r1k1/8/8/8/8/8/r3N3/4K3 w - - 0 1")
    assert {"e2c3", "e1d2"} <= moves(game)


def test_check_is_only_a_warning_and_there_is_no_mate():
    game = board(START)
    for move in "f3", "e5", "g4", "Qh4":
        game.play(move)
    assert (game.outcome, game.scene().status.check, "a2a3" in moves(game)) == (None, "e1", True)


def test_there_is_no_stalemate():
    game = board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")
    assert (game.outcome, moves(game)) == (None, {"h8g8", "h8g7", "h8h7"})


def test_two_bare_kings_can_still_fight():
    game = board("4k3/8/8/8/8/8/8/4K3 w - - 0 1")
    game.play("e1e2")
    assert game.outcome is None


@pytest.mark.parametrize("rank", ["4r3", "5r2", "6r1"], ids=["out of check", "through check", "into check"])
def test_castling_needs_only_rights_and_empty_squares(rank):
    game = board(f"k7/8/8/{rank}/8/8/8/RN2K2R w KQ - 0 1")
    assert "e1c1" not in moves(game)
    game.play("O-O")
    assert standing(game, "g1", "f1") == ["white king", "white rook"]


@pytest.mark.parametrize(("winner", "rights"), [("white", "Qq"), ("black", "Qkq")])
def test_a_rook_that_falls_takes_its_castling_right_with_it(winner, rights):
    game = board("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    play_capture_duel(game, "h1h8", winner)
    assert game.fen().split()[2] == rights


@pytest.mark.parametrize(
    ("winner", "after"), [("white", [None, None, "white pawn"]), ("black", [None, "black pawn", None])]
)
def test_en_passant_is_a_duel(winner, after):
    game = board("4k3/3p4/8/2P1P3/8/8/8/4K3 b - - 0 1")
    game.play("d5")
    play_capture_duel(game, "e5d6", winner)
    assert (standing(game, "e5", "d5", "d6"), game.fen().split()[3]) == (after, "-")
    game.play("Ke7")
    assert "c5d6" not in moves(game)


@pytest.mark.parametrize(("winner", "after"), [("white", "white knight"), ("black", "black rook")])
def test_a_pawn_fights_as_a_pawn_and_promotes_only_after_winning(winner, after):
    game = board("r3k3/1P6/8/8/8/8/7P/4K3 w - - 0 1")
    game.play("b7a8n")
    assert game.fighter("white").kind == "pawn"
    promoted = "promotion" in [event.kind for event in win(game, winner)]
    assert (standing(game, "b7", "a8"), promoted) == ([None, after], winner == "white")


def test_a_pawn_must_say_what_it_would_become_before_its_duel():
    game = board("r3k3/1P6/8/8/8/8/7P/4K3 w - - 0 1")
    with pytest.raises(rb.IllegalAction, match="say what the pawn becomes"):
        game.play("bxa8")
    assert game.duel is None


@pytest.mark.parametrize(
    ("fen", "move", "king", "after"),
    [
        ("k7/8/8/4q3/4K3/8/8/8 w", "e4e5", "white", ["white pawn", "white king"]),
        ("k7/8/8/4q3/4K3/8/8/8 b", "e5e4", "white", ["white pawn", "white king"]),
        ("K7/8/8/4k3/4R3/8/8/8 b", "e5e4", "black", ["black pawn", "black king"]),
        ("K7/8/8/4k3/8/8/4R3/8 w", "e2e5", "black", ["black pawn", "black king"]),
        ("k7/8/8/8/8/8/4n3/4K3 w", "e1e2", "white", ["white pawn", "white king"]),
        ("k7/8/8/8/8/8/8/r3K3 b", "a1e1", "white", ["white pawn", "white king"]),
        ("k3r3/8/8/8/8/8/8/4K3 b", "e8e1", "white", ["white queen", "white king"]),
        ("4K3/4n3/8/8/8/8/8/k7 w", "e8e7", "white", ["white queen", "white king"]),
        ("4k3/8/8/8/8/8/8/K3R3 w", "e1e8", "black", ["black queen", "black king"]),
        ("4k3/3P4/8/8/8/8/8/K7 w", "d7e8q", "black", ["black pawn", "black king"]),
    ],
)
def test_whoever_a_king_beats_becomes_his_pawn_on_the_attackers_square(fen, move, king, after):
    game = board(f"{fen} - - 0 1")
    events = play_capture_duel(game, move, king)
    assert (standing(game, move[:2], move[2:4]), len(game.units()), game.outcome) == (after, 3, None)
    assert [event.kind for event in events].count("bow") == 1


@pytest.mark.parametrize(("rank", "steps"), [(1, {"e1e2"}), (2, {"e2e3", "e2e4"}), (3, {"e3e4"})])
def test_a_convert_is_a_plain_pawn_that_steps_twice_only_from_its_second_rank(rank, steps):
    ranks = ["k7", *["8"] * 7]
    ranks[8 - rank] = "3qK3"
    game = board(f"{'/'.join(ranks)} w - - 0 1")
    play_capture_duel(game, f"e{rank}d{rank}", "white")
    game.play("Kb8")
    assert moves(game, f"e{rank}") == steps


def test_a_convert_may_be_a_ninth_pawn_and_fights_as_one():
    game = board("k7/8/8/8/3n4/3rK3/PPPPPPPP/8 w - - 0 1", WOUNDS)
    play_capture_duel(game, "e3d3", "white")
    game.play("Kb8")
    game.play("e3d4")
    assert sum(unit.kind == "pawn" and unit.side == "white" for unit in game.units()) == 9
    assert (game.fighter("white").kind, game.fighter("white").health) == ("pawn", 100)


def test_a_rook_that_bows_on_its_own_square_leaves_no_right_to_castle():
    game = board("7k/8/8/8/8/8/8/R3K2R w KQ - 0 1")
    play_capture_duel(game, "h1h8", "black")
    assert (standing(game, "h1"), game.fen().split()[2]) == (["black queen"], "Q")


@pytest.mark.parametrize(("settings", "health"), [({}, 180), (WOUNDS, 180 - 16)])
def test_each_duel_starts_fresh_unless_wounds_persist(settings, health):
    game = board("4k3/8/2p5/3r4/8/8/P7/3RK3 b - - 0 1", settings)
    game.play("d5d1")
    game.tick({"attack"}, {"attack"})
    while game.duel:  # They trade, and White wins the tie with a dodge's worth of stamina gone.
        game.tick({"dodge"} if game.duel.frame().number == 55 else ())
    assert game.at("d1").wounds == pytest.approx(1 - health / 180, abs=0.01)
    game.play("d1d5")
    game.play("c6d5")
    assert (game.fighter("white").health, game.fighter("white").stamina) == (health, 90)


def test_wounds_lower_a_pieces_odds():
    odds = []
    for settings in {}, WOUNDS:
        game = board("4k3/8/8/r2r4/8/8/P7/3RK3 b - - 0 1", settings)
        game.play("d5d1")
        game.tick({"attack"}, {"attack"})
        while game.duel:
            game.tick()
        game.play("d1d5")
        odds.append(game.odds("a5d5"))
    assert odds[0] < odds[1] < 1


def test_the_survivor_of_a_double_knockout_fights_on_at_deaths_door():
    game = board("4k3/8/8/r2r4/8/8/P7/3RK3 b - - 0 1", WOUNDS | {"fighter.rook.health": 10})
    game.play("d5d1")
    game.tick({"attack"}, {"attack"})
    while game.duel:
        game.tick()
    game.play("d1d5")
    game.play("a5d5")
    assert (game.fighter("white").health, game.duel.outcome) == (0.01, None)


def test_promotion_keeps_wounds_but_never_more_than_the_new_piece_can_bear():
    frail = WOUNDS | {"fighter.knight.health": 5}
    game = board("4k3/P7/1p6/P7/8/8/8/4K3 b - - 0 1", frail)
    game.play("b6a5")
    game.tick({"attack"}, {"attack"})
    while game.duel:
        game.tick()
    for move in "a7a8q", "Ke7", "Qb8", "Ke6", "a6", "Ke5", "a7", "Ke4", "a7a8n":
        game.play(move)
    assert 0 < game.at("a8").wounds <= 1


def test_a_position_that_comes_three_times_is_still_a_draw():
    game = board()
    for move in ["Rd2", "Ke7", "Rd1", "Ke8"] * 2:
        game.play(move)
    assert (game.outcome.winner, game.turn) == (None, 8)


def test_a_side_with_no_move_at_all_passes(tmp_path):
    (tmp_path / "cell.toml").write_text('[duel]\ncaptures = true\n[board]\nlayout = """\nk#..\n##..\n....\n...K\n"""\n')
    game = rb.load(tmp_path / "cell.toml", 1, BOTH_HUMAN | QUICK)
    game.play("d1d2")
    assert (game.outcome, moves(game)) == (None, {"pass"})
