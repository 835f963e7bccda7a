"""Sakuya: Luna Dial, which stops another side's move on its way."""

import pytest

from tests.spells.helpers import (
    charges,
    moves,
    parse_pieces,
    pieces,
    play,
    points,
    question,
    reach,
    result,
    spell_targets,
    spots,
    start,
    turns_lost,
)


def stops(game):
    return spell_targets(game, "luna-dial")


def test_a_move_waits_for_her_answer_and_she_may_stop_it_anywhere_short_of_its_end():
    game = start("Kh1 kh8 Ra2 sakuya@g8")
    game.play("a2a6")
    assert (question(game), game.to_move, game.at("a2").kind) == ("reaction", "black", "rook")
    assert stops(game) == parse_pieces("a2 a3 a4 a5")


@pytest.mark.parametrize("tile", ["a2", "a4"])
def test_a_stop_spends_the_movers_turn_and_her_charge_but_not_her_turn(tile):
    game = start("Kh1 kh8 Ra2 sakuya@g8")
    play(game, f"a2a6 g8:luna-dial:{tile}")
    assert pieces(game) == parse_pieces(f"Kh1 kh8 R{tile} sakuya@g8")
    assert (game.to_move, question(game), game.turn, charges(game, "g8", "luna-dial")) == ("black", None, 1, 0)
    assert turns_lost(game, tile) == 0


def test_she_may_let_a_move_go_by_and_keep_her_charge():
    game = start("Kh1 kh8 Ra2 sakuya@g8")
    play(game, "a2a6 pass")
    assert (game.at("a6").kind, game.to_move, charges(game, "g8", "luna-dial")) == ("rook", "black", 1)


def test_another_stop_costs_five_points_and_she_is_not_asked_without_them():
    poor, rich = (start("Kh1 kh8 Ra2 sakuya@g8", points=purse) for purse in (4, 5))
    for game in poor, rich:
        play(game, "a2a6 g8:luna-dial:a2 -- a2a6")
    assert (question(poor), question(rich)) == (None, "reaction")
    rich.play("g8:luna-dial:a3")
    assert (points(rich), points(rich, "black")) == (5, 0)


def test_she_is_not_asked_about_her_own_sides_moves():
    game = start("Kh1 kh8 Ra2 Sakuya@g1")
    game.play("a2a6")
    assert question(game) is None


def test_she_cannot_answer_a_spell_or_a_teleport():
    game = start("Kh1 kh8 Yukari@a3 sakuya@g8")
    for turn in ("a3:the-gap:c4", "-- a3:teleport:c4"):
        play(game, turn)
        assert question(game) is None


def test_one_sakuya_cannot_answer_another():
    game = start("Kh1 kh8 Ra2 Sakuya@g1 sakuya@g8")
    play(game, "a2a6 g8:luna-dial:a4")
    assert (question(game), game.to_move) == (None, "black")


def test_a_frozen_sakuya_cannot_react():
    game = start("Kh1 kh8 Ra2 Cirno@d4 sakuya@d5")
    play(game, "d4:perfect-freeze -- a2a6")
    assert question(game) is None


def test_a_stopped_capture_takes_nothing_even_when_she_is_its_target():
    game = start("Kh1 kh8 Ra2 sakuya@a6")
    play(game, "a2a6 a6:luna-dial:a5")
    assert (pieces(game), points(game)) == (parse_pieces("Kh1 kh8 Ra5 sakuya@a6"), 0)


def test_a_knight_is_stopped_only_where_it_stands_and_misses_its_next_turn():
    game = start("Kh1 kh8 Nb1 sakuya@g8")
    game.play("b1c3")
    assert stops(game) == {"b1"}
    game.play("g8:luna-dial:b1")
    assert turns_lost(game, "b1") == 1


def test_a_fallen_knight_gives_no_check():
    game = start("Kh1 kd4 Nb1 sakuya@g8")
    play(game, "b1a3 g8:luna-dial:b1")
    assert "c3" in reach(game, "d4")


def test_a_double_step_may_be_cut_to_one_and_then_cannot_be_taken_in_passing():
    game = start("Kh1 kh8 Pe2 pd4 pf3 sakuya@g8")
    game.play("e2e4")
    assert stops(game) == {"e2", "e3"}
    game.play("g8:luna-dial:e3")
    assert (reach(game, "f3"), game.fen().split()[3]) == ({"f2"}, "-")


def test_a_double_step_that_she_lets_by_can_be_taken_in_passing():
    game = start("Kh1 kh8 Pe2 pd4 sakuya@g8")
    play(game, "e2e4 pass d4e3")
    assert game.at("e4") is None


def test_castling_is_stopped_whole_and_may_be_tried_again():
    game = start("Ke1 Rh1 ka8 sakuya@g8", rights="K")
    game.play("e1g1")
    assert stops(game) == {"e1"}
    play(game, "g8:luna-dial:e1 --")
    assert (pieces(game), "e1g1" in moves(game)) == (parse_pieces("Ke1 Rh1 ka8 sakuya@g8"), True)


def test_a_stopped_pawn_does_not_promote():
    game = start("Kh1 kh6 Pa7 sakuya@g8")
    play(game, "a7a8q g8:luna-dial:a7")
    assert pieces(game) == parse_pieces("Kh1 kh6 Pa7 sakuya@g8")


def test_she_cannot_cancel_the_answer_to_a_check():
    game = start("Kh1 ka8 rh5 sakuya@b8")
    game.play("h1g1")
    assert (question(game), game.at("g1").kind) == (None, "king")


def test_she_is_offered_only_the_stops_that_leave_the_movers_king_safe():
    game = start("Kh1 ka8 Rh3 rh6 bb7 Qe4 sakuya@b8")
    game.play("e4b7")
    assert stops(game) == parse_pieces("e4 d5 c6")
    game = start("Kh1 kc8 rh5 Ra3 sakuya@b8")
    game.play("a3h3")
    assert question(game) is None


def test_she_may_cancel_a_mating_move():
    game = start("Kh1 Ra1 kh8 pg7 ph7 sakuya@h4")
    game.play("a1a8")
    twin = game.copy()
    twin.play("pass")
    game.play("h4:luna-dial:a1")
    assert (result(twin), result(game)) == (("white", "checkmate"), None)


def test_she_cannot_stop_a_move_made_while_remilia_is_attacked():
    game = start("Remilia@h1 Ra2 kc8 rh5 sakuya@b8")
    game.play("a2a6")
    assert question(game) is None


def test_she_may_save_her_own_remilia():
    game = start("Kh1 Ra2 remilia@a8 sakuya@g8")
    play(game, "a2a8 g8:luna-dial:a2")
    assert charges(game, "a8", "charismatic-cover") == 1


def test_a_stopped_patchouli_pays_for_and_marks_only_the_way_that_she_went():
    game = start("Kh1 kh7 Patchouli@a1 sakuya@g8")
    play(game, "a1a8 g8:luna-dial:a5")
    assert (game.at("a5").energy[0], spots(game, "markers")) == (13, {"a1", "a5"})
