"""Yuyuko: Chaineater, and what eating Mystia makes of her."""

from itertools import pairwise

import pytest

import rogueboard as rb
from tests.spells.helpers import parse_pieces, pieces, play, play_until_seed, points, question, reach, reseeded, start


def test_after_a_capture_she_may_only_capture_again_or_stop():
    game = start("Kh1 kh8 Yuyuko@a1 pa4 nd4 pa7 pb5 Rg2 pg6")
    game.play("a1a4")
    assert (question(game), game.to_move) == ("bite", "white")
    assert {str(action) for action in game.legal_actions() if not action.passes} == {"a4d4", "a4a7"}
    game.play("pass")
    assert (game.to_move, game.at("a4").character) == ("black", "yuyuko")


def test_she_eats_at_most_three_in_one_turn_and_is_paid_for_each():
    game = start("Kh1 kh8 Yuyuko@a1 pa4 nd4 rd6 pb6")
    play(game, "a1a4 a4d4 d4d6")
    assert (game.to_move, game.turn, points(game)) == ("black", 1, 9)
    play(game, "-- d6b6")
    assert points(game) == 10


def test_each_turn_gives_her_three_bites_afresh():
    game = start("Kh1 kh8 Yuyuko@a1 pa2 pa3 pa4 pa5 pa6 pa7")
    play(game, "a1a2 a2a3 a3a4 -- a4a5 a5a6 a6a7")
    assert points(game) == 6


@pytest.mark.parametrize("move", ["a1a3", "a1d1"], ids=["a quiet move", "nothing more to eat"])
def test_she_is_not_asked_after(move):
    game = start("Kh2 kh8 Yuyuko@a1 pc3 nd1")
    game.play(move)
    assert game.to_move == "black"


@pytest.mark.parametrize("king", ["k", "remilia@"])
def test_a_further_bite_never_takes_a_king(king):
    game = start(f"Kh1 {king}h4 Yuyuko@a1 pa4 pa7")
    game.play("a1a4")
    assert reach(game, "a4") == {"a7"}


def test_every_bite_must_keep_her_king_safe():
    game = start("Ka1 kh8 Yuyuko@a2 pa4 nd4 ra8")
    game.play("a2a4")
    assert reach(game, "a4") == {"a8"}


def test_she_may_not_expose_her_king_even_if_a_second_bite_would_mend_it():
    assert "b2" not in reach(start("Ka1 kh8 Yuyuko@a2 nb2 ra8"), "a2")
    assert "c2" not in reach(start("Ka1 kh7 Yuyuko@b2 pc2 bc3"), "b2")


def test_a_dodge_ends_her_meal():
    game = start("Kh1 kh8 Yuyuko@a2 pa4 reimu@c4 pc7")
    game = play_until_seed(game, "a2a4 a4c4", lambda game: game.at("a4"))
    assert (game.to_move, points(game)) == ("black", 1)


@pytest.mark.parametrize("tile", ["a4", "b4"])
def test_luna_dial_ends_her_meal(tile):
    game = start("Kh1 kh8 Yuyuko@a1 pa4 pd4 pa7 pb7 sakuya@g8")
    play(game, f"a1a4 pass a4d4 g8:luna-dial:{tile}")
    assert (game.to_move, question(game), points(game), game.at(tile).character) == ("black", None, 1, "yuyuko")


def test_eating_flandre_ends_her_meal_and_her():
    game = start("Kh1 kh8 Yuyuko@a1 flandre@a4 pd4")
    game.play("a1a4")
    assert (pieces(game), game.to_move) == (parse_pieces("Kh1 kh8 pd4"), "black")


def test_with_the_limit_lifted_she_eats_all_fifteen_in_one_turn():
    army = "ra8 nb8 bc8 qd8 ke8 bf8 ng8 rh8 " + " ".join(f"p{file}7" for file in "abcdefgh")
    game = start(f"Ke1 Yuyuko@b3 {army}", settings={"ability.chaineater.effects": [{"do": "bite", "limit": 99}]})
    path = ["b3", "b7", "a7", "c7", "c8", "b8", "a8", "d8", "d7", "e7", "f7", "g7", "h7", "h8", "g8", "f8"]
    play(game, " ".join(source + target for source, target in pairwise(path)))
    assert (pieces(game), points(game), game.turn) == (parse_pieces("Ke1 ke8 Yuyuko@f8"), 39, 1)


def test_eating_mystia_makes_her_a_queen_in_time_for_her_next_bite():
    game = start("Kh1 kh8 Yuyuko@a1 mystia@a4 pc6")
    game.play("a1a4")
    assert (game.at("a4").kind, reach(game, "a4")) == ("queen", {"c6"})


def test_the_hungry_queen_goes_on_eating_in_later_turns():
    game = start("Kh1 kh8 Yuyuko@a1 mystia@a4 pc6 pd7")
    play(game, "a1a4 pass -- a4c6 c6d7")
    assert pieces(game) == parse_pieces("Kh1 kh8 Yuyuko@d7")


@pytest.mark.parametrize("meal", ["Yuyuko@a1 pa4", "Yuyuko@a1 medicine@a4", "Marisa@a1 mystia@a4"])
def test_no_other_meal_and_no_other_diner_makes_a_queen(meal):
    game = start(f"Kh1 kh8 {meal}")
    game.play("a1a4")
    assert game.at("a4").kind == "rook"


def test_mystia_is_in_the_usual_draft():
    games = reseeded(rb.load("gensou/standard", seed=0), 60)
    assert any(unit.character == "mystia" for game in games for unit in game.units())
