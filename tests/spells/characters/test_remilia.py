"""Remilia: Fate of the Blood Moon Night, and Charismatic Cover."""

import pytest

from tests.spells.helpers import DRAWS, charges, in_check, moves, parse_pieces, pieces, play, points, result, start

BARE = {"ability.charismatic-cover.charges": 0}


def covers(game, tile):
    return charges(game, tile, "charismatic-cover")


def test_she_may_walk_into_check_and_stay_there():
    game = start("Remilia@e1 Pa2 kh8 rd8")
    play(game, "e1d1 --")
    assert not in_check(game)
    assert "a2a3" in moves(game)


def test_her_pieces_ignore_pins():
    assert "e2c3" in moves(start("Remilia@e1 Ne2 kh8 re8"))


@pytest.mark.parametrize("rook", ["re8", "rf8", "rg8"], ids=["out of", "through", "into"])
def test_she_castles_whatever_is_attacked(rook):
    assert "e1g1" in moves(start(f"Remilia@e1 Rh1 ka8 {rook}", rights="K"))


def test_she_cannot_be_mated():
    game = start("Kh1 Ra1 remilia@h8 pg7 ph7")
    game.play("a1a8")
    assert game.outcome is None


def test_the_other_king_is_still_bound_and_can_be_mated():
    game = start("Remilia@h1 Ra1 kh8 pg7 ph7")
    game.play("a1a8")
    assert result(game) == ("white", "checkmate")


def test_she_may_stand_beside_the_other_king_and_so_gives_check():
    game = start("Remilia@e4 ke6 pa7")
    game.play("e4e5")
    assert in_check(game)
    assert moves(game) == parse_pieces("e6d7 e6e7 e6f7")


def test_taking_her_wins_at_once_even_with_the_capturers_king_attacked():
    game = start("Kh1 Ra2 remilia@a8 rh5", settings=BARE)
    assert in_check(game)
    game.play("a2a8")
    assert game.outcome.winner == "white"


def test_a_pinned_piece_or_a_king_may_take_her_once_she_has_no_cover():
    assert "h2a2" in moves(start("Kh1 Rh2 remilia@a2 rh5", settings=BARE))
    assert "h1g2" in moves(start("Kh1 remilia@g2 rg5", settings=BARE))


def test_with_no_action_at_all_her_side_passes():
    walled_in = " ".join(f"B{file}8 P{file}7" for file in "bcdefgh")
    game = start(f"Remilia@a8 Pa7 {walled_in} kh1", settings=DRAWS)
    assert (game.outcome, game.must_pass) == (None, True)


def test_cover_shrugs_off_one_capture_and_the_attacker_stays_and_loses_its_turn():
    game = start("Kh1 Ra2 remilia@a8")
    assert (covers(game, "a8"), game.chance_to_miss("a2a8")) == (1, 1)
    game.play("a2a8")
    assert pieces(game) == parse_pieces("Kh1 Ra2 remilia@a8")
    assert (covers(game, "a8"), game.to_move, points(game)) == (0, "black", 0)


def test_the_second_hit_takes_her_since_points_buy_no_cover():
    game = start("Kh1 Ra2 remilia@a8", points=50)
    play(game, "a2a8 -- a2a8")
    assert game.outcome.winner == "white"


def test_each_capture_of_her_own_adds_a_cover():
    game = start("Remilia@a1 pa2 pa3 Rh2 ph5 kh8")
    play(game, "a1a2 -- h2h5 h8g8 a2a3")
    assert covers(game, "a3") == 3


def test_a_side_in_check_may_not_answer_by_hitting_her_cover():
    assert "a2a8" not in moves(start("Kh1 Ra2 remilia@a8 rh5"))


def test_a_pinned_piece_may_hit_her_cover_since_it_does_not_move():
    assert "h2a2" in moves(start("Kh1 Rh2 remilia@a2 rh5"))


def test_a_pawn_that_hits_her_cover_does_not_promote():
    game = start("Kh1 Pb7 remilia@a8")
    game.play("b7a8q")
    assert pieces(game) == parse_pieces("Kh1 Pb7 remilia@a8")


def test_a_blast_neither_removes_her_nor_uses_her_cover():
    game = start("Alice@h1 Pa7 remilia@a8")
    game.play("h1:rigged")
    assert (game.outcome, covers(game, "a8")) == (None, 1)
