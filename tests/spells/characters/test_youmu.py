"""Youmu: Konpaku, and The Gardener."""

import pytest

from tests.spells.helpers import fired, in_check, marked, parse_pieces, pieces, play, points, reach, spots, start


def test_she_comes_back_at_once_to_where_she_started_and_her_captor_is_paid():
    game = start("Kh1 kh8 Youmu@b1 rc8")
    play(game, "b1c3 c8c3")
    assert (pieces(game), points(game, "black")) == (parse_pieces("Kh1 kh8 Youmu@b1 rc3"), 3)


def test_she_comes_back_only_once_whatever_the_points():
    game = start("Kh1 kh8 Youmu@b1 rc8", points=20)
    play(game, "b1c3 c8c3 b1a3 c3a3 -- --")
    assert (pieces(game), spots(game, "returning")) == (parse_pieces("Kh1 kh8 ra3"), set())


@pytest.mark.parametrize(
    ("foes", "deed"),
    [
        ("kh8 marisa@c8", "c8:master-spark:c3"),
        ("alice@h8 pc4", "h8:rigged"),
        ("kh8 flandre@d5", "-- c3d5"),
        ("kh8 reimu@c7 Tenshi@e6", "c7c3"),
    ],
    ids=["master spark", "a blast", "revenge", "an angry reimu"],
)
def test_she_comes_back_even_from(foes, deed):
    game = start(f"Kh1 Youmu@b1 {foes}")
    assert "konpaku" in fired(play(game, f"b1c3 {deed}"))
    assert game.at("b1").character == "youmu"


def test_she_comes_back_thawed():
    game = start("Kh1 kh8 Youmu@b1 cirno@d4 pa7")
    play(game, "b1c3 d4:perfect-freeze -- d4c3")
    assert (game.at("b1").marks, reach(game, "b1")) == ((), parse_pieces("a3 c3 d2"))


def test_if_her_tile_is_taken_she_waits_for_the_end_of_her_sides_first_turn_with_it_free():
    game = start("Kh2 kh8 Youmu@b1 rb8", "b")
    play(game, "b8b1 -- b1b8")
    assert (game.at("b1"), spots(game, "returning")) == (None, {"b1"})
    game.play("h2h3")
    assert (game.at("b1").character, spots(game, "returning")) == ("youmu", set())


def test_she_comes_back_as_soon_as_a_friend_steps_off_her_tile():
    game = start("Kh1 kh8 Youmu@b1 Ra1 rc8")
    play(game, "b1c3 -- a1b1 c8c3 b1a1")
    assert game.at("b1").character == "youmu"


def test_she_waits_rather_than_appear_attacking_the_king_of_the_side_that_took_her():
    game = start("Kh1 kb4 Youmu@b1")
    play(game, "b1c3 b4c3")
    assert (game.at("b1"), spots(game, "returning")) == (None, {"b1"})
    game.play("h1h2")
    assert (game.at("b1").character, in_check(game)) == ("youmu", True)


def test_she_is_back_before_cirno_can_think_herself_alone():
    game = start("Kh1 kh7 Youmu@b1 Cirno@f2 rc8")
    play(game, "b1c3 c8c3")
    assert game.at("f2").kind == "pawn"


def test_blooming_chaos_does_not_root_the_gardener():
    game = start("Kh1 kh7 Yuuka@d4 youmu@d5 ne5")
    events = game.play("d4:blooming-chaos")
    assert (marked(game, "rooted"), "the-gardener" in fired(events)) == ({"e5"}, True)
    assert reach(game, "d5")


def test_gardening_is_no_help_against_ice():
    game = start("Kh1 kh7 Cirno@d4 Pa2 youmu@d5")
    game.play("d4:perfect-freeze")
    assert marked(game, "frozen") == {"d5"}
