"""How the player's pieces move."""

import pytest

import rogueboard as rb
from tests.enemies.helpers import (
    archer,
    block,
    chaser,
    destinations,
    enemies,
    events_of_kind,
    guard,
    level,
    pieces,
    wait,
)

STRAIGHT = (block("d", *range(1, 9)) | block("abcdefgh", 4)) - {"d4"}
DIAGONAL = {"a1", "b2", "c3", "e5", "f6", "g7", "h8", "a7", "b6", "c5", "e3", "f2", "g1"}
CASTLES = {"c1", "g1"}


@pytest.mark.parametrize(
    ("piece", "reached"),
    [
        ("R", STRAIGHT),
        ("B", DIAGONAL),
        ("Q", STRAIGHT | DIAGONAL),
        ("N", {"b3", "b5", "c2", "c6", "e2", "e6", "f3", "f5"}),
        ("K", block("cde", 3, 4, 5) - {"d4"}),
        ("P", {"d5"}),
    ],
)
def test_pieces_move_as_in_chess(piece, reached):
    assert destinations(level(f"{piece}d4", guard("h7")), "d4") == reached


def test_the_full_army_has_the_twenty_opening_moves():
    game = level("8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1", guard("e8"))
    pushes = {f"{file}2{file}{rank}" for file in "abcdefgh" for rank in (3, 4)}
    assert sorted(map(str, game.legal_actions())) == sorted(pushes | {"b1a3", "b1c3", "g1f3", "g1h3"})


@pytest.mark.parametrize(
    ("fen", "blockers", "count"),
    [
        ("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4R1/1K1BBNN1", ["h1", "h2"], 218),
        ("2QQQQQQ/7Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ", ["a8", "b8", "a7", "b7"], 259),
    ],
)
def test_a_board_full_of_queens_is_offered_every_move(fen, blockers, count):
    assert len(set(map(str, level(fen, *map(guard, blockers)).legal_actions()))) == count


def test_you_move_then_the_enemies_act_then_it_is_your_move_again():
    game = level("Ka1", chaser("b8"))
    assert (game.to_move, enemies(game)) == ("white", ["b8"])
    assert [(event.name, event.target) for event in game.play("a1b1")] == [("king", "b1"), ("foe1", "b7")]
    assert (game.to_move, game.turn) == ("white", 1)


def test_a_slider_stops_before_a_friend_or_a_wall_and_on_an_enemy():
    game = level("Rd4 Pd6 #f4 #d3", guard("b4"))
    assert destinations(game, "d4") == {"d5", "e4", "c4", "b4"}


def test_a_knight_jumps_walls_but_cannot_land_on_one():
    assert destinations(level("Na1 #a2 #b1 #b2 #c2", guard("h8")), "a1") == {"b3"}


@pytest.mark.parametrize("piece", "KBQ")
def test_a_diagonal_step_slips_between_two_walls(piece):
    assert destinations(level(f"{piece}a1 #a2 #b1 #c3", guard("h8")), "a1") == {"b2"}


@pytest.mark.parametrize(("start", "reached"), [("e1", {"e2"}), ("e2", {"e3", "e4"}), ("e3", {"e4"})])
def test_a_pawn_steps_twice_only_from_the_second_rank(start, reached):
    assert destinations(level(f"P{start}", guard("h8")), start) == reached


@pytest.mark.parametrize(("ahead", "reached"), [("e3", set()), ("e4", {"e3"})])
def test_a_pawn_is_stopped_by_a_wall_a_friend_or_an_enemy_in_front(ahead, reached):
    assert destinations(level(f"Pe2 #{ahead}", guard("h8")), "e2") == reached
    assert destinations(level(f"Pe2 N{ahead}", guard("h8")), "e2") == reached
    assert destinations(level("Pe2", guard(ahead)), "e2") == reached


def test_a_pawn_hits_only_diagonally_forward():
    game = level("Pe4", *map(guard, sorted(block("def", 3, 4, 5) - {"e4"})))
    assert destinations(game, "e4") == {"d5", "f5"}


def test_there_is_no_en_passant_against_an_enemy():
    game = level("Ka1 Pe5", chaser("d7", move=[[0, -2]]))
    wait(game)
    assert enemies(game) == ["d5"]
    assert destinations(game, "e5") == {"e6"}


@pytest.mark.parametrize("letter", "QRBN")
def test_a_pawn_on_the_last_rank_becomes_the_piece_you_choose(letter):
    game = level("Pe7", guard("a1"))
    game.play(f"e7e8{letter.lower()}")
    assert pieces(game) == {f"{letter}e8"}


def test_on_a_taller_board_a_pawn_promotes_on_the_top_rank_not_the_eighth():
    game = level("Pa7 Pc9", guard("h1"), size=(8, 10))
    assert set(map(str, game.legal_actions())) == {"a7a8", "c9c10q", "c9c10r", "c9c10b", "c9c10n"}


def test_a_piece_keeps_its_identity_as_it_moves_and_promotes():
    game = level("Ka1 Pe6", guard("h3"))
    pawn = game.at("e6").id
    game.play("e6e7")
    game.play("e7e8q")
    assert game.at("e8").id == pawn != game.at("a1").id


def test_only_enemies_have_hit_points_or_cover_several_tiles():
    game = level("Qd1", guard("d5", hp=7, size=[2, 2]))
    assert (game.at("d1").hp, game.at("d1").tiles) == (None, {"d1"})
    assert (game.at("d5").hp, game.at("d5").tiles) == (7, block("de", 5, 6))


@pytest.mark.parametrize(("move", "after"), [("e1g1", {"Ra1", "Rf1", "Kg1"}), ("e1c1", {"Kc1", "Rd1", "Rh1"})])
def test_castling_moves_the_king_and_the_rook(move, after):
    game = level("Ra1 Ke1 Rh1", guard("e8"))
    game.play(move)
    assert pieces(game) == after


@pytest.mark.parametrize(("tile", "left"), [("b1", "g1"), ("c1", "g1"), ("d1", "g1"), ("f1", "c1"), ("g1", "c1")])
def test_castling_needs_empty_tiles_between_king_and_rook(tile, left):
    for obstacle, enemy in ((f"N{tile}", "e8"), (f"#{tile}", "e8"), ("", tile)):
        assert destinations(level(f"Ra1 Ke1 Rh1 {obstacle}", guard(enemy)), "e1") & CASTLES == {left}


@pytest.mark.parametrize(("rights", "left"), [("KQ", CASTLES), ("K", {"g1"}), ("Q", {"c1"}), ("-", set())])
def test_castling_needs_the_right(rights, left):
    assert destinations(level(f"8/8/8/8/8/8/8/R3K2R w {rights} - 0 1", guard("e8")), "e1") & CASTLES == left


def test_castling_needs_the_rook_on_its_home_square():
    assert destinations(level("8/8/8/8/8/8/8/1R2K2N w KQ - 0 1", guard("e8")), "e1") & CASTLES == set()


@pytest.mark.parametrize(("home", "away", "left"), [("e1", "e2", set()), ("h1", "h2", {"c1"}), ("a1", "a2", {"g1"})])
def test_a_king_or_rook_that_leaves_and_returns_cannot_castle(home, away, left):
    game = level("Ra1 Ke1 Rh1", guard("e8"))
    game.play(home + away)
    game.play(away + home)
    assert destinations(game, "e1") & CASTLES == left


def test_a_fallen_rook_takes_its_castling_right_with_it():
    game = level("Ra1 Ke1 Rh1 Pc4", archer("h3", sight=2))
    game.play("c4c5")
    game.play("c5c6")
    assert (game.at("h1"), game.fen().split()[2]) == (None, "Q")
    for move in ("a1a2", "a2h2", "h2h1"):
        game.play(move)
    assert game.at("h1").kind == "rook"
    assert "g1" not in destinations(game, "e1")


def test_a_piece_that_hits_without_moving_keeps_its_castling_right():
    game = level("Ke1 Rh1 #h3", guard("h2"))
    game.play("h1h2")
    assert "g1" in destinations(game, "e1")


def test_a_rook_that_hits_and_moves_loses_its_castling_right():
    game = level("Ke1 Rh1", guard("h8"))
    game.play("h1h8")
    game.play("h7h1")
    assert "g1" not in destinations(game, "e1")


def test_the_king_may_castle_out_of_through_and_into_red_tiles():
    game = level("Ke1 Rh1 Pa2", archer("e4", strike=[5, 1]))
    game.play("a2a3")
    assert game.highlighted() == block("cdefg", 1)
    assert "g1" in destinations(game, "e1")


def test_there_is_no_check_so_a_marked_king_need_not_move_and_may_stand_anywhere():
    game = level("Ke4 Pa2", guard("e5", strike=[3, 1]))
    game.play("a2a3")
    assert game.highlighted() == block("def", 4)
    assert destinations(game, "a3") == {"a4"}
    assert destinations(game, "e4") == block("def", 3, 4, 5) - {"e4"}


def test_you_may_not_pass_while_you_have_a_move():
    with pytest.raises(rb.IllegalAction, match="only when you have no move"):
        level("Ka1", guard("h8")).play("pass")


def test_with_no_move_you_pass_and_the_enemies_still_act():
    game = level("Pe2 #e3", chaser("e8"))
    assert list(map(str, game.legal_actions())) == ["pass"]
    assert len(events_of_kind("pass", game.play("pass"))) == 1
    assert (enemies(game), game.turn) == (["e7"], 1)
