"""Charges, spell points, and what casting takes."""

import pytest

from tests.spells.helpers import (
    can_cast,
    charges,
    in_check,
    marked,
    play,
    points,
    reach,
    start,
)

SPELLS = [
    ("Marisa", "d4:master-spark:d6", 5),
    ("Cirno", "d4:perfect-freeze", 3),
    ("Flandre", "d4:four-of-a-kind:c3 pass", 3),
    ("Yukari", "d4:the-gap:a5", 3),
    ("Yuuka", "d4:blooming-chaos", 3),
    ("Kaguya", "d4:eternal-night:b2", 3),
    ("Orin", "d4:zombie-fairy:c3", 3),
]
CROWD = "Kh1 kh7 Pb2 pd6 pd7 pc5"


@pytest.mark.parametrize(("name", "cast", "cost"), SPELLS)
def test_the_first_cast_is_free_and_takes_the_turn(name, cast, cost):
    game, spell = start(f"{CROWD} {name}@d4", points=cost - 1), cast.split()[0].split(":")[1]
    assert charges(game, "d4", spell) == 1
    play(game, cast)
    assert (charges(game, "d4", spell), points(game), game.to_move) == (0, cost - 1, "black")
    game.play("--")
    assert not can_cast(game, spell)


@pytest.mark.parametrize(("name", "cast", "cost"), SPELLS)
def test_another_cast_costs_three_points_or_five_for_master_spark(name, cast, cost):
    game = start(f"{CROWD} {name}@d4", points=cost)
    play(game, f"{cast} --")
    game.play(next(action for action in game.legal_actions("d4") if action.spell not in (None, "teleport")))
    assert (points(game), points(game, "black")) == (0, cost)


@pytest.mark.parametrize(("victim", "worth"), [("p", 1), ("n", 3), ("b", 3), ("r", 5), ("q", 9), ("mystia@", 1)])
def test_a_capture_by_any_piece_earns_its_side_the_victims_value(victim, worth):
    game = start(f"Kh1 kh8 Ra2 {victim}a5")
    game.play("a2a5")
    assert (points(game), points(game, "black")) == (worth, 0)


def test_a_capture_in_passing_earns_a_point():
    game = start("Kh1 kh8 Pe5 pd7", "b")
    play(game, "d7d5 e5d6")
    assert points(game) == 1


def test_one_pieces_capture_pays_for_anothers_spell():
    game = start("Kh1 kh8 Cirno@a2 pb3 Ng1 nf3")
    play(game, "a2:perfect-freeze -- g1f3 -- a2:perfect-freeze")
    assert points(game) == 0


@pytest.mark.parametrize("victim", ["qa5", "Qa5"])
def test_a_spell_earns_nothing_for_a_foe_or_a_friend(victim):
    game = start(f"Kh1 kh7 Marisa@a2 {victim}")
    game.play("a2:master-spark:a5")
    assert (points(game), points(game, "black")) == (0, 0)


def test_a_spell_that_could_reach_the_king_is_no_check():
    game = start("Kh1 kh8 Marisa@a2")
    game.play("a2b2")
    assert not in_check(game)
    assert "g7" in reach(game, "h8")


def test_in_check_only_a_spell_that_ends_the_check_may_be_cast():
    game = start("Kh1 kb8 rh5 Marisa@e2 pe6 Yukari@a3 Cirno@c3 pc4")
    assert {str(action) for action in game.legal_actions() if action.spell} == {"e2:master-spark:h5"}


def test_a_promoted_character_keeps_its_name_and_its_spells():
    game = start("Kh1 kh6 Cirno@a7 Pb2 pb6")
    play(game, "a7a8r -- a8a5 --")
    assert (game.at("a5").kind, game.at("a5").character) == ("rook", "cirno")
    game.play("a5:perfect-freeze")
    assert marked(game, "frozen") == {"b6"}
