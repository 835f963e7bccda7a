"""Flandre: Eye for an Eye, and Four of a Kind."""

import pytest

from tests.spells.helpers import (
    can_cast,
    charges,
    events_of_kind,
    moves,
    opening,
    parse_pieces,
    pieces,
    play,
    points,
    reach,
    spell_targets,
    start,
)


def flans(game):
    return {unit.tile for unit in game.units() if unit.character == "flandre"}


def four_of_a_kind(game, source, tiles):
    return play(game, " ".join(f"{source}:four-of-a-kind:{tile}" for tile in tiles.split()))


def test_whoever_takes_her_is_destroyed_and_only_the_capture_is_paid():
    game = start("Kh1 kh8 Qa2 flandre@a5")
    game.play("a2a5")
    assert (pieces(game), points(game), points(game, "black")) == (parse_pieces("Kh1 kh8"), 1, 0)


def test_she_avenges_a_capture_in_passing():
    game = start("Kh1 kh8 Pe5 flandre@d7", "b")
    play(game, "d7d5 e5d6")
    assert pieces(game) == parse_pieces("Kh1 kh8")


@pytest.mark.parametrize("king", ["K", "Remilia@"])
def test_a_king_survives_taking_her(king):
    game = start(f"{king}a4 kh8 flandre@a5")
    game.play("a4a5")
    assert (pieces(game), game.outcome) == (parse_pieces(f"{king}a5 kh8"), None)


def test_annihilation_leaves_her_no_revenge():
    game = start("Kh1 kh8 Marisa@a2 flandre@a5")
    game.play("a2:master-spark:a5")
    assert pieces(game) == parse_pieces("Kh1 kh8 Marisa@a2")


@pytest.mark.parametrize("flandre", ["flandre@a5", "Flandre@a5"])
def test_she_destroys_the_caster_of_a_spell_that_destroys_her_friend_or_foe(flandre):
    game = start(f"Kh1 kh8 Marisa@a2 {flandre}", settings={"ability.master-spark.effects": ["destroy"]})
    game.play("a2:master-spark:a5")
    assert pieces(game) == parse_pieces("Kh1 kh8")


def test_when_flandre_takes_flandre_both_die_once():
    game = start("Kh1 kh8 Flandre@b4 flandre@a5")
    events = game.play("b4a5")
    assert (pieces(game), len(events_of_kind("capture", events))) == (parse_pieces("Kh1 kh8"), 2)


def test_a_capture_is_illegal_if_her_revenge_would_expose_the_capturers_king():
    assert "a2a5" in moves(start("Ka1 kh8 Ra2 pa5 ra8"))
    assert "a2a5" not in moves(start("Ka1 kh8 Ra2 flandre@a5 ra8"))


def test_a_promoted_flandre_still_takes_revenge():
    game = start("Kh1 kh6 Flandre@a7 rd8")
    play(game, "a7a8q d8a8")
    assert pieces(game) == parse_pieces("Kh1 kh6")


@pytest.mark.parametrize(("tile", "room"), [("e2", "d3 e3 f3"), ("a2", "a3 b3"), ("h2", "g3 h3")])
def test_at_the_start_she_fills_the_three_tiles_ahead_or_two_on_the_edge(tile, room):
    game = opening(**{tile: "flandre"})
    assert spell_targets(game, "four-of-a-kind") == parse_pieces(room)
    four_of_a_kind(game, tile, room)
    assert (flans(game), game.to_move, game.turn) == (parse_pieces(f"{tile} {room}"), "black", 1)


def test_she_chooses_any_three_empty_neighbours():
    game = start("Kh1 kh8 Flandre@d4 pd5 Pc3")
    assert spell_targets(game, "four-of-a-kind") == parse_pieces("c4 c5 d3 e3 e4 e5")
    four_of_a_kind(game, "d4", "c5 e3 d3")
    assert (flans(game), game.to_move) == (parse_pieces("d4 c5 e3 d3"), "black")


def test_she_may_stop_short_of_three():
    game = start("Kh1 kh8 Flandre@d4")
    play(game, "d4:four-of-a-kind:c4 pass")
    assert (flans(game), game.to_move) == ({"c4", "d4"}, "black")


@pytest.mark.parametrize(("tile", "room"), [("a2", "a3 b2 b3"), ("a7", "a6 b6 b7")])
def test_no_clone_appears_on_the_first_or_last_rank(tile, room):
    assert spell_targets(start(f"Kh1 kh8 Flandre@{tile}"), "four-of-a-kind") == parse_pieces(room)


def test_a_clone_takes_revenge():
    game = start("Kh1 kh8 Flandre@d4 rc8")
    play(game, "d4:four-of-a-kind:c4 pass c8c4")
    assert pieces(game) == parse_pieces("Kh1 kh8 Flandre@d4")


def test_a_clone_has_no_charge_but_may_pay_to_cast():
    game = start("Kh1 kh8 Flandre@d4", points=3)
    play(game, "d4:four-of-a-kind:c4 pass --")
    assert charges(game, "c4", "four-of-a-kind") == 0
    four_of_a_kind(game, "c4", "b3 b4 b5")
    assert (len(flans(game)), points(game)) == (5, 0)


def test_a_side_has_at_most_eight_flandres():
    game = start("Kh1 kh8 Flandre@d4 flandre@h6", points=30)
    for source, tiles in ("d4", "c3 c4 c5"), ("d4", "e3 e4 e5"), ("d4", "d3"):
        four_of_a_kind(game, source, tiles)
        game.play("--")
    assert (len(flans(game) - {"h6"}), can_cast(game, "four-of-a-kind")) == (8, False)


def test_a_clone_may_block_a_check():
    game = start("Ka4 kh8 rh4 Flandre@d3")
    assert spell_targets(game, "four-of-a-kind") == parse_pieces("c4 d4 e4")


def test_a_clone_steps_twice_only_from_the_second_rank():
    game = start("Kh1 kh8 Flandre@d3")
    play(game, "d3:four-of-a-kind:c2 d3:four-of-a-kind:e3 pass --")
    assert (reach(game, "c2"), reach(game, "e3")) == ({"c3", "c4"}, {"e4"})
