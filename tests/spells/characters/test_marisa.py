"""Marisa: Master Spark."""

import pytest

from tests.spells.helpers import can_cast, in_check, opening, parse_pieces, pieces, spell_targets, start


def test_master_spark_goes_in_eight_directions():
    ring = parse_pieces("b2 b4 b6 d2 d6 f2 f4 f6")
    game = start("Kh1 kh7 Marisa@d4 " + " ".join(f"p{tile}" for tile in ring))
    assert spell_targets(game, "master-spark") == ring


def test_it_annihilates_only_the_first_piece_and_she_stays_where_she_is():
    game = start("Kh1 kh7 Marisa@a1 nd4 ne5")
    game.play("a1:master-spark:d4")
    assert pieces(game) == parse_pieces("Kh1 kh7 Marisa@a1 ne5")


def test_it_crosses_the_whole_board():
    game = start("Kh1 ke8 Marisa@a1 nh8")
    game.play("a1:master-spark:h8")
    assert game.at("h8") is None


def test_it_hits_a_friend_as_readily_as_a_foe():
    game = opening(a1="marisa")
    assert spell_targets(game, "master-spark") == {"a2", "b2", "b1"}
    game.play("a1:master-spark:a2")
    assert (game.at("a2"), game.at("a7").kind) == (None, "pawn")


@pytest.mark.parametrize("kings", ["Kh1 kd4", "Kd4 kh7", "Kh1 remilia@d4"])
def test_a_king_absorbs_it_and_a_shot_that_would_remove_nothing_is_illegal(kings):
    assert not can_cast(start(f"{kings} Marisa@a1 pf6"), "master-spark")


def test_she_may_not_shoot_a_piece_that_shields_her_own_king():
    game = start("Ke1 kh8 re7 ne4 Marisa@a4 pa7")
    assert spell_targets(game, "master-spark") == {"a7"}


def test_she_may_shoot_a_piece_away_to_give_check():
    game = start("Kh1 Re1 ke8 ne4 Marisa@a4")
    game.play("a4:master-spark:e4")
    assert in_check(game)


def test_a_pinned_marisa_may_still_fire():
    assert spell_targets(start("Ka1 Marisa@b2 bh8 kh6 pb7"), "master-spark") == {"b7", "h8"}
