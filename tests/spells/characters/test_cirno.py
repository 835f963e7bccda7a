"""Cirno: The Strongest!, Perfect Freeze, and what it means to be frozen."""

import pytest

import rogueboard as rb
from tests.spells.helpers import (
    DRAWS,
    can_cast,
    events_of_kind,
    in_check,
    marked,
    moves,
    play,
    points,
    reach,
    result,
    start,
    turns_lost,
)


def test_cirno_becomes_a_queen_when_the_last_other_piece_is_taken():
    game = start("Kh1 kh7 Cirno@d4 Pa2 ra8", "b")
    assert game.at("d4").kind == "pawn"
    game.play("a8a2")
    assert game.at("d4").kind == "queen"
    assert reach(game, "d4") == reach(start("Kh1 kh7 Qd4 ra2"), "d4")


def test_any_other_piece_keeps_her_a_pawn():
    game = start("Kh1 kh7 Cirno@d4 Pa2 Pb2 ra8", "b")
    game.play("a8a2")
    assert game.at("d4").kind == "pawn"


def test_a_spell_that_leaves_her_alone_makes_her_the_strongest_too():
    game = start("Kh1 kh7 Cirno@d4 Pa2 marisa@a8", "b")
    game.play("a8:master-spark:a2")
    assert game.at("d4").kind == "queen"


def test_as_a_queen_she_keeps_her_freeze_and_is_still_a_fairy():
    game = start("Kh1 kh7 Cirno@d4 Pa2 ra8 reimu@d8 pe5", "b")
    game.play("a8a2")
    assert marked(game, "angry") == {"d8"}
    game.play("d4:perfect-freeze")
    assert marked(game, "frozen") == {"e5"}


def test_she_stays_a_queen_when_company_comes_back():
    game = start("Kh1 kh7 Cirno@d4 Youmu@a2 ra8", "b")
    play(game, "a8a2 -- a2a8 --")
    assert (game.at("a2").character, game.at("d4").kind) == ("youmu", "queen")


def test_a_capture_is_illegal_if_the_new_queen_would_attack_the_capturers_king():
    assert "a8a2" not in moves(start("Kh1 kg7 Cirno@d4 Pa2 ra8", "b"))


def test_the_refusal_of_that_capture_names_her_ability():
    game = start("Ke1 ke8 ra5 Na3 Cirno@e2", "b")
    with pytest.raises(rb.IllegalAction, match="set off Cirno's The Strongest!, which would leave your king in check"):
        game.play("Rxa3")


def test_a_true_pin_is_still_called_one():
    game = start("Ke1 ke8 re5 Na5 Re3 Cirno@h2", "b", settings={"ability.the-strongest.trigger": "turn-end"})
    with pytest.raises(rb.IllegalAction, match="pinned"):
        game.play("Rxa5")


@pytest.mark.parametrize("side", ["w", "b"])
def test_with_only_her_king_from_the_start_she_is_a_queen(side):
    assert start("Ke1 ke8 ra5 Cirno@e2", side).at("e2").kind == "queen"


def test_the_king_whom_she_attacks_from_the_start_gets_a_turn_to_answer():
    game = start("Ke1 ke8 ra5 Cirno@e2")
    assert "e2e8" not in moves(game)
    game.play("e1f1")
    assert (in_check(game), marked(game, "warded")) == (True, set())


def test_perfect_freeze_takes_the_three_tiles_ahead_and_both_colours():
    game = start("Kh1 kh8 Cirno@d4 nc5 Nd5 pe5 nb5 nd6 nc4 Nd3")
    game.play("d4:perfect-freeze")
    assert marked(game, "frozen") == {"c5", "d5", "e5"}


def test_blacks_cirno_freezes_down_the_board():
    game = start("Kh1 kh8 cirno@d5 Nd4 Nd6 pa7", "b")
    game.play("d5:perfect-freeze")
    assert marked(game, "frozen") == {"d4"}


def test_the_storm_stops_at_the_edge():
    game = start("Kh1 kh8 Cirno@a4 Pb2 na5 nb5 nh5 nh4 nh6")
    game.play("a4:perfect-freeze")
    assert marked(game, "frozen") == {"a5", "b5"}


@pytest.mark.parametrize("victim", ["nd5", "Nd5"])
def test_a_frozen_piece_of_either_side_misses_three_of_its_turns(victim):
    game = start(f"Kh1 kh8 Cirno@d4 Pa2 {victim}")
    game.play("d4:perfect-freeze")
    assert turns_lost(game, "d5") == 3


def test_a_second_freeze_starts_the_three_turns_again_and_adds_nothing():
    game = start("Kh1 kh8 Cirno@d4 Pa2 nd5", points=3)
    play(game, "d4:perfect-freeze -- d4:perfect-freeze")
    assert turns_lost(game, "d5") == 3


@pytest.mark.parametrize("suwako", ["suwako@d5", "Suwako@d5"])
def test_freezing_destroys_suwako_of_either_side_and_earns_nothing(suwako):
    game = start(f"Kh1 kh8 Cirno@d4 Pa2 {suwako}")
    (death,) = events_of_kind("capture", game.play("d4:perfect-freeze"))
    assert (game.at("d5"), points(game), death.other) == (None, 0, game.at("d4").id)


def test_she_may_not_freeze_a_suwako_who_shields_her_king():
    assert not can_cast(start("Ka5 kh8 Cirno@d4 Pa2 Suwako@d5 rh5"), "perfect-freeze")


def test_a_frozen_piece_cannot_move_capture_or_cast():
    game = start("Kh1 kh8 Cirno@d4 Pa5 marisa@d5")
    game.play("d4:perfect-freeze")
    assert game.legal_actions("d5") == []


def test_a_frozen_pawn_cannot_take_in_passing():
    game = start("Kh1 kh8 Cirno@d3 pd4 Pe2")
    play(game, "d3:perfect-freeze -- e2e4")
    assert game.legal_actions("d4") == []


def test_a_frozen_piece_can_be_taken():
    game = start("Kh1 kh8 Cirno@d4 Pa2 ne5")
    play(game, "d4:perfect-freeze -- d4e5")
    assert (points(game), marked(game, "frozen")) == (3, set())


@pytest.mark.parametrize(("cirno", "left"), [("h7", {"c8"}), ("a7", {"g8"}), ("e7", set())])
def test_a_frozen_rook_or_king_cannot_castle(cirno, left):
    game = start(f"Kb1 Pb2 ke8 ra8 rh8 Cirno@{cirno}", rights="kq")
    game.play(f"{cirno}:perfect-freeze")
    assert reach(game, "e8") & {"c8", "g8"} == left


def test_freezing_the_checker_answers_a_check_and_its_thaw_leaves_a_move_to_answer_it_again():
    game = start("Ka5 kh8 Cirno@d4 Pa2 rd5")
    assert in_check(game)
    play(game, "d4:perfect-freeze -- -- -- --")
    assert "d5a5" not in moves(game)
    game.play("--")
    assert (in_check(game), game.to_move, game.outcome) == (True, "white", None)


def test_a_king_may_walk_where_a_frozen_piece_would_attack():
    game = start("Kc3 kh8 Cirno@c4 Pa2 rd5")
    assert "d3" not in reach(game, "c3")
    play(game, "c4:perfect-freeze --")
    assert "d3" in reach(game, "c3")


def test_a_frozen_king_is_mated_by_a_check_that_nothing_else_answers():
    game = start("Kh1 ke8 Cirno@e7 Ra1 ph7")
    play(game, "e7:perfect-freeze -- a1a8")
    assert result(game) == ("white", "checkmate")


def test_a_side_that_is_all_frozen_passes_and_is_not_stalemated():
    game = start("Kh1 ke8 Cirno@e7 Pa2", settings=DRAWS)
    game.play("e7:perfect-freeze")
    assert (game.outcome, game.must_pass) == (None, True)
    assert turns_lost(game, "e8") == 3
