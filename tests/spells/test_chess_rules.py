"""Mate, draws, castling and pawns, where spells bear on them."""

import pytest

from tests.spells.helpers import DRAWS, moves, play, reach, result, rights, start

SHUFFLE = "h1g1 h8g8 g1h1 g8h8"


def clock(game):
    return int(game.fen().split()[4])


def test_it_is_not_mate_while_a_spell_can_answer_the_check():
    back_rank = "Kh1 Pg2 Ph2 kh7 ra1"
    assert result(start(f"{back_rank} Rd4 Pd2")) == ("black", "checkmate")
    assert moves(start(f"{back_rank} Marisa@d4 Pd2")) == {"d4:master-spark:a1"}


def test_it_is_not_stalemate_while_a_spell_can_be_cast():
    cornered = "Kh1 qf2 kh8 pa5 Pb2 pb3"
    assert result(start(f"{cornered} Pa4")) == (None, "stalemate")
    assert [action.spell for action in start(f"{cornered} Cirno@a4").legal_actions()] == ["perfect-freeze"]


def test_a_side_that_would_have_no_move_even_if_thawed_is_stalemated():
    game = start("Kh1 Pa4 cirno@a5 qe2 kh8", "b")
    play(game, "a5:perfect-freeze -- e2f2")
    assert result(game) == (None, "stalemate")


def test_a_side_whose_only_mover_is_a_fallen_knight_passes():
    game = start("Kh1 Na1 qf2 kh8 sakuya@g8")
    play(game, "a1b3 g8:luna-dial:a1 h8h7")
    assert (game.outcome, game.must_pass) == (None, True)


def test_the_third_repetition_is_a_draw():
    game = start("Kh1 kh8 Marisa@a2", settings=DRAWS)
    play(game, f"{SHUFFLE} {SHUFFLE}")
    assert result(game) == (None, "repetition")


def test_a_position_is_not_repeated_once_a_charge_has_been_spent():
    game = start("Kh1 kh8 Yuuka@a3 na5", settings=DRAWS)
    play(game, f"{SHUFFLE} a3:blooming-chaos h8g8 h1g1 g8g7 g1g2 g7h7 g2h1 h7h8 {SHUFFLE}")
    assert game.outcome is None
    play(game, SHUFFLE)
    assert game.outcome


def test_a_position_is_not_repeated_while_a_freeze_runs_down():
    game = start("Kh1 kh8 Cirno@a3 Pc2 na4", settings=DRAWS)
    play(game, "a3:perfect-freeze h8g8 h1g1 g8h8 g1h1 h8g8 h1g1 g8h8 g1h1")
    assert game.outcome is None


def test_a_position_is_not_repeated_while_patchouli_tires():
    game = start("Kh1 kh6 Patchouli@a1", settings=DRAWS)
    play(game, "a1a5 h6h7 a5a1 h7h6 " * 3)
    assert game.outcome is None


def test_a_spell_that_removes_a_piece_restarts_the_fifty_moves_and_another_does_not():
    game = start("Kh1 kh7 Marisa@a2 Yukari@b3 pa5", clock=40)
    play(game, "b3:the-gap:e5 --")
    assert clock(game) == 42
    game.play("a2:master-spark:a5")
    assert clock(game) == 0


def test_fifty_quiet_moves_end_the_game_unasked():
    game = start("Kh1 kh7 Yukari@b3", clock=99, settings=DRAWS)
    game.play("b3:the-gap:e5")
    assert game.outcome.winner is None
    assert "fifty" in game.outcome.reason


def test_a_lone_bishop_is_no_draw_since_spells_can_make_more():
    assert start("Kh1 kh7 Orin@b3", settings=DRAWS).outcome is None


@pytest.mark.slow
def test_a_game_times_out_after_six_hundred_turns():
    game = start("Kh1 kh7 Orin@b3")
    play(game, "-- " * 599)
    assert game.outcome is None
    game.play("--")
    assert result(game) == (None, "timeout")


def test_a_rook_that_is_swapped_away_and_back_cannot_castle():
    game = start("Ke1 Rh1 Hina@h3 ka7", rights="K", points=3)
    play(game, "h3:wheel-of-misfortune:h1 -- h1:wheel-of-misfortune:h3 --")
    assert (game.at("h1").kind, rights(game), "g1" in reach(game, "e1")) == ("rook", "-", False)


def test_a_rook_that_casts_a_spell_can_still_castle():
    game = start("Ke1 Marisa@h1 ka7 ph5", rights="K")
    play(game, "h1:master-spark:h5 --")
    assert "g1" in reach(game, "e1")


def test_casting_a_spell_lets_a_capture_in_passing_lapse():
    game = start("Kh1 kh7 Pe5 Yukari@a3 pd7", "b")
    game.play("d7d5")
    assert "d6" in reach(game, "e5")
    play(game, "a3:the-gap:a5 --")
    assert "d6" not in reach(game, "e5")


def test_a_pawn_swapped_onto_its_first_rank_steps_one():
    game = start("Kh1 kh7 Hina@c1 Pa2")
    play(game, "c1:wheel-of-misfortune:a2 --")
    assert reach(game, "c1") == {"c2"}


def test_a_pawn_swapped_or_pushed_onto_its_last_rank_promotes():
    game = start("Kh1 kh6 Hina@c8 Pa6")
    game.play("c8:wheel-of-misfortune:a6")
    assert game.at("c8").kind == "queen"
    game = start("Kh2 kh6 Suika@c4 pc3")
    game.play("c4:missing-power")
    assert (game.at("c1").kind, game.at("c1").side) == ("queen", "black")
