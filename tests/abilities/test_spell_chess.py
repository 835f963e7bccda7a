"""`variants/spell`: a freeze or a jump is cast before a move, and then cools down."""

import pytest

import rogueboard as rb
from tests.abilities.helpers import casts, chess, play


def spell(fen):
    return chess(fen, "variants/spell")


def targets(game, tile):
    return {action.target for action in game.legal_actions(tile) if not action.spell}


def test_a_freeze_holds_nine_tiles_for_the_opponents_next_move():
    game = spell("4k1n1/4pppp/8/8/8/8/3PP3/4K3 w - - 0 1")
    game.step("freeze:g7")
    assert (game.to_move, game.turn) == ("white", 0) and game.at("e1").charges == (4, 2)
    game.step("e4")
    assert not any(targets(game, tile) for tile in ("f7", "g7", "h7", "g8")) and targets(game, "e7")
    play(game, "e6 d4")
    assert targets(game, "g8")


def test_the_casters_own_pieces_are_frozen_for_the_move_that_follows():
    game = spell("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    game.step("freeze:a1")
    assert not targets(game, "a1")
    play(game, "e1e2 e8e7")
    assert targets(game, "a1")


def test_one_spell_is_cast_a_turn_and_each_sits_out_two_turns():
    game = spell("4k3/8/8/8/8/8/P7/4K3 w - - 0 1")
    game.step("freeze:a2")
    with pytest.raises(rb.IllegalAction, match="cast a spell this turn already"):
        game.step("jump:a2")
    ready = []
    for moves in "e1e2 e8e7", "e2e1 e7e8", "e1e2 e8e7":
        play(game, moves)
        ready.append((bool(casts(game, "freeze")), bool(casts(game, "jump"))))
    assert ready == [(False, True), (False, True), (True, True)]


def test_a_cast_that_would_leave_no_move_is_not_offered():
    assert casts(spell("4k3/8/8/8/8/8/8/K7 w - - 0 1"), "freeze") == {"d7", "d8", "e7", "e8", "f7", "f8"}


def test_a_freeze_answers_what_would_be_mate():
    game = spell("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    game.step("a1a8")
    assert not game.outcome and casts(game, "freeze") == {"a7", "a8", "b7", "b8"}
    play(game, "freeze:a8 h6 e1e2")
    assert game.scene().status.check == "g8"


def test_mate_wins_once_no_spell_can_answer_it():
    game = chess("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "variants/spell", **{"ability.freeze.charges": 0})
    game.step("a1a8")
    assert game.outcome == rb.Outcome("white", "checkmate")


def test_a_jump_lets_both_sides_slide_over_a_piece_for_one_move_each():
    game = spell("r3k3/8/8/8/8/8/P7/R3K3 w - - 0 1")
    game.step("jump:a2")
    assert {"a3", "a8"} <= targets(game, "a1") and "a2" not in targets(game, "a1")
    game.step("e1e2")
    assert {"a1", "a2"} <= targets(game, "a8")
    game.step("e8e7")
    assert "a3" not in targets(game, "a1")


def test_a_pawn_may_step_twice_over_a_piece_but_not_onto_it():
    game = spell("4k3/8/8/8/8/n7/P7/4K3 w - - 0 1")
    game.step("jump:a3")
    assert targets(game, "a2") == {"a4"}


def test_a_jump_can_take_the_king():
    game = spell("4k3/5p2/8/7Q/8/8/8/4K3 w - - 0 1")
    play(game, "jump:f7 h5e8")
    assert game.outcome == rb.Outcome("white", "king-taken")


def test_a_jump_may_not_expose_its_own_king():
    game = spell("k3r3/8/8/8/8/8/3PR3/4K3 w - - 0 1")
    game.step("jump:d2")
    assert "c2" not in targets(game, "e2")
