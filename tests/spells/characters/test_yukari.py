"""Yukari: The Gap."""

import pytest

from tests.spells.helpers import can_cast, marked, opening, play, result, spell_targets, spots, start, turns_safe


def gaps(game):
    return spots(game, "gaps")


def test_a_gap_opens_on_any_empty_tile_in_plain_sight_and_takes_the_turn():
    game = opening(d1="yukari")
    assert spell_targets(game, "the-gap") == {f"{file}{rank}" for file in "abcdefgh" for rank in "3456"}
    assert not can_cast(game, "teleport")
    game.play("d1:the-gap:e5")
    assert (gaps(game), game.to_move, game.at("d1").character) == ({"e5"}, "black", "yukari")


def test_teleporting_takes_a_later_turn_and_no_charge_and_uses_up_the_gap():
    game = opening(d1="yukari")
    play(game, "d1:the-gap:e5 -- -- -- d1:teleport:e5")
    assert (game.at("e5").character, game.at("d1"), gaps(game), game.to_move) == ("yukari", None, set(), "black")


def test_after_a_teleport_she_cannot_be_taken_for_one_turn():
    game = start("Kh1 kh7 Yukari@a3 rc8")
    play(game, "a3:the-gap:c4 -- a3:teleport:c4")
    assert turns_safe(game, "c8c4") == 1


def test_no_spell_removes_her_in_that_turn():
    game = start("Kh1 kh7 Yukari@a3 marisa@c8 Pc2")
    play(game, "a3:the-gap:c4 -- a3:teleport:c4")
    assert not can_cast(game, "master-spark")


def test_she_is_safe_even_while_giving_check_so_a_gap_that_is_ignored_can_mate():
    game = opening(d1="yukari")
    play(game, "a2a3 e7e5 d1:the-gap:e7")
    twin = game.copy()
    play(game, "a7a6 d1:teleport:e7")
    twin.play("g8e7")
    assert (result(game), can_cast(twin, "teleport")) == (("white", "checkmate"), False)


def test_several_gaps_may_be_open_and_she_picks_one():
    game = start("Kh1 kh7 Yukari@a3", points=3)
    play(game, "a3:the-gap:c4 -- a3:the-gap:e6 --")
    assert spell_targets(game, "teleport") == {"c4", "e6"}
    game.play("a3:teleport:e6")
    assert gaps(game) == {"c4"}


def test_a_piece_passes_over_a_gap_and_leaves_it_open():
    game = start("Kh1 kh7 Yukari@a3 rc8")
    play(game, "a3:the-gap:c4 c8c2")
    assert gaps(game) == {"c4"}


@pytest.mark.parametrize("landing", ["c8c4", "-- b2c4", "-- a4c4", "-- d3:zombie-fairy:c4"])
def test_any_piece_that_lands_on_a_gap_destroys_it(landing):
    game = start("Kh1 kh8 Yukari@a4 rc8 Nb2 Orin@d3")
    play(game, f"a4:the-gap:c4 {landing}")
    assert (gaps(game), marked(game, "warded")) == (set(), set())


def test_a_castling_rook_destroys_a_gap():
    game = start("Ka1 Yukari@b1 ke8 rh8", rights="k")
    play(game, "b1:the-gap:f8 e8g8")
    assert gaps(game) == set()


def test_she_cannot_use_the_other_sides_gap():
    game = start("Kh1 kh7 Yukari@a3 yukari@b6")
    play(game, "a3:the-gap:c4 b6:the-gap:e6")
    assert spell_targets(game, "teleport") == {"c4"}


def test_her_gaps_vanish_with_her():
    game = start("Kh1 kh7 Yukari@a3 yukari@a6")
    play(game, "a3:the-gap:c4 a6:the-gap:e6 -- a6a3")
    assert gaps(game) == {"e6"}


def test_she_may_not_teleport_out_of_a_pin():
    game = start("Ka1 kh7 Yukari@a3 ra8", points=3)
    play(game, "a3:the-gap:c4 -- a3:the-gap:a5 --")
    assert spell_targets(game, "teleport") == {"a5"}


def test_she_may_teleport_to_block_a_check():
    game = start("Kh1 kc7 Yukari@a2 rg8", points=3)
    play(game, "a2:the-gap:b4 -- a2:the-gap:h5 g8h8")
    assert spell_targets(game, "teleport") == {"h5"}


def test_a_frozen_yukari_cannot_teleport():
    game = start("Kh1 kh7 Yukari@a3 cirno@a4 pg7")
    play(game, "a3:the-gap:c4 a4:perfect-freeze")
    assert game.legal_actions("a3") == []
