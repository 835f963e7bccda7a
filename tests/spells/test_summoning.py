"""Buying characters with spell points."""

import pytest

import rogueboard as rb
from tests.spells.helpers import can_cast, parse_pieces, play, points, reach, result, start


def shop(position="Ke1 ke8", *, points, side="w"):
    return start(position, side, points=points, settings={"spells.summoning": True})


def on_offer(game):
    return {action.character for action in game.legal_actions() if action.spell == "summon"}


def tiles_for(game, name):
    return {action.target for action in game.legal_actions() if action.character == name}


def test_summoning_is_off_unless_the_scenario_asks_for_it():
    assert not on_offer(start("Ke1 ke8", points=50))
    assert rb.load("gensou/summoning", seed=1).settings["spells"]["summoning"]


@pytest.mark.parametrize(
    ("name", "tile", "price"),
    [("flandre", "a2", 4), ("youmu", "a1", 8), ("orin", "a1", 8), ("marisa", "a1", 12), ("reimu", "a1", 20)],
)
def test_a_summons_takes_the_turn_and_costs_twice_the_pieces_value_and_two(name, tile, price):
    assert name not in on_offer(shop(points=price - 1))
    game = shop(points=price)
    game.play(f"summon:{name}:{tile}")
    assert (game.at(tile).character, game.at(tile).side, points(game), game.to_move) == (name, "white", 0, "black")


@pytest.mark.parametrize(("side", "first", "second"), [("w", 1, 2), ("b", 8, 7)])
def test_officers_come_to_an_empty_tile_of_the_first_rank_and_pawns_to_the_second(side, first, second):
    game = shop("Ke1 ke8 Pa2 pa7", points=20, side=side)
    assert tiles_for(game, "marisa") == {f"{file}{first}" for file in "abcdfgh"}
    assert tiles_for(game, "cirno") == {f"{file}{second}" for file in "bcdefgh"}


def test_no_king_can_be_summoned():
    assert not on_offer(shop(points=999)) & parse_pieces("remilia alice tewi joon")


def test_a_character_that_the_side_has_or_has_lost_cannot_be_summoned():
    game = shop("Ke1 ke8 Marisa@a2 Orin@h3 ra7", points=50, side="b")
    game.play("a7a2")
    assert on_offer(game) & parse_pieces("marisa orin hina") == {"hina"}


def test_a_summoned_character_has_no_free_charge_but_keeps_its_other_gifts():
    game = shop("Ke1 ke8 pa5 rc8", points=20)
    play(game, "summon:marisa:a1 -- summon:youmu:b1 --")
    assert not can_cast(game, "master-spark")
    play(game, "b1c3 c8c3")
    assert game.at("b1").character == "youmu"


def test_in_check_a_summons_must_block():
    assert tiles_for(shop("Ke1 ke8 ra1", points=12), "marisa") == parse_pieces("b1 c1 d1")


def test_a_summons_that_blocks_saves_a_king_from_mate():
    back_rank = "Kh1 Pg2 Ph2 ke8 ra1"
    assert (result(shop(back_rank, points=7)), result(shop(back_rank, points=8))) == (("black", "checkmate"), None)


def test_a_summoned_rook_cannot_castle():
    game = shop(points=12)
    play(game, "summon:marisa:h1 --")
    assert "g1" not in reach(game, "e1")
