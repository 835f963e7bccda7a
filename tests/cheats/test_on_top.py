"""Look Who's on Top Now! The King's first phase, and the fresh start that ends it."""

import pytest

import rogueboard as rb
from tests.cheats.helpers import (
    DRAWS,
    NOW,
    START,
    events_of_kind,
    fen,
    fight,
    fired,
    marked,
    movers,
    moves,
    parse_pieces,
    pieces,
    play,
    reseeded,
    result,
    rights,
    timeline,
)

LAST_ONE = "Ke1 Ra1 ke8 pa7"  # Rxa7 takes the last extra king.
HEMMED_IN = "Ka1 Re7 Rg5 Nd7 Ng4 kg7 ph8 bg8 bh7 nf7 ng6"  # No black piece can move.


def king(position=None, side="w", rights="-", **tables):
    """Black's pawns in the position are extra kings."""
    return fight(position, side, rights, against="bosses/king", **tables)


def test_his_eight_pawns_begin_as_kings_and_yours_stay_pawns():
    assert king().fen() == "rnbqkbnr/kkkkkkkk/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def test_the_true_king_can_be_told_from_the_extra_ones():
    assert marked(king(), "pretender") == {f"{file}7" for file in "abcdefgh"}


def test_only_kings_move_while_an_extra_one_is_left():
    game = king()
    game.play("e4")
    assert movers(game) == {f"{file}7" for file in "abcdefgh"}


def test_the_true_king_is_one_of_the_kings_that_move():
    assert movers(king("Ka1 ke8 pa7 rh8 nb8", "b")) == {"e8", "a7"}


def test_he_does_not_castle_since_that_moves_a_rook():
    assert moves(king("Ka1 ke8 pa7 rh8", "b", "k"), "e8") == {"e8d8", "e8d7", "e8e7", "e8f7", "e8f8"}


def test_an_extra_king_moves_and_captures_as_a_king_and_may_walk_into_attack():
    game = king("Ka1 Rc1 Re1 Pd4 Pe3 kh8 pd5", "b")
    assert moves(game, "d5") == {f"d5{tile}" for tile in ("c4", "c5", "c6", "d4", "d6", "e4", "e5", "e6")}


def test_an_attack_on_an_extra_king_is_no_check_and_it_can_be_taken():
    game = king("Ka1 Rb1 kh8 pd5 ph5")
    game.play("Rd1")
    assert (game.scene().status.check, "h8" in movers(game)) == (None, True)
    play(game, "Kg8 Rxd5")
    assert (marked(game, "pretender"), game.outcome) == ({"h5"}, None)


def test_a_fork_of_two_extra_kings_is_no_mate():
    game = king("Ka1 Nb4 kh8 pc7 pe7")
    game.play("Nd5")
    assert (game.to_move, game.scene().status.check, movers(game)) == ("black", None, {"h8", "c7", "e7"})


@pytest.mark.parametrize("position", ["k3k2k/8/8/8/8/8/8/R3K3 b - - 0 1", "k3k2k/8/8/8/8/8/8/4K2R b - - 0 1"])
def test_of_several_kings_the_one_at_home_is_the_true_one_on_whichever_side_the_attacked_one_stands(position):
    game = king(position)
    assert (marked(game, "pretender"), game.scene().status.check) == ({"a8", "h8"}, None)


@pytest.mark.parametrize("against", ["chess", "bosses/king", "bosses/queen"])
@pytest.mark.parametrize("position", ["k6k/8/8/8/8/8/8/R3K3 b - - 0 1", "k6k/8/8/8/8/8/8/4K2R b - - 0 1"])
def test_two_kings_of_which_neither_is_plainly_the_true_one_are_refused(position, against):
    with pytest.raises(rb.ScenarioError, match="king"):
        fight(position, against=against)


def test_an_extra_king_may_stand_beside_yours_which_is_check():
    game = king("Ke1 kh8 pe3 pa7", "b")
    game.play("e3e2")
    assert (game.scene().status.check, moves(game)) == ("e1", {"e1e2"})


def test_your_king_may_not_step_beside_an_extra_king():
    assert moves(king("Ke1 kh8 pe3")) == {"e1d1", "e1f1"}


def test_an_extra_king_that_shields_the_true_one_is_pinned():
    assert moves(king("Ka1 Re1 ke8 pe5", "b"), "e5") == {"e5e4", "e5e6"}


def test_an_extra_king_does_not_promote():
    game = king("Kh1 kh8 pa2", "b")
    assert not events_of_kind("promotion", game.play("a2a1"))
    assert (game.at("a1").kind, game.at("a1").marks) == ("king", ("pretender",))


def test_a_piece_that_is_held_back_still_guards_its_tiles_and_can_be_taken():
    game = king("Ke1 Bh4 kh8 pa7 rd8")
    assert moves(game, "e1") == {"e1e2", "e1f1", "e1f2"}
    game.play("Bxd8")
    assert pieces(game) == parse_pieces("Ke1 Bd8 kh8 ka7")


def test_a_check_that_a_king_can_answer_must_be_answered_by_a_king():
    game = king("Ka1 Rb1 ke8 pd5 bf8")
    game.play("Re1+")
    assert movers(game) == {"e8", "d5"}


def test_a_check_that_no_king_can_answer_may_be_answered_by_any_piece():
    game = king("Kg6 Rb1 kh8 ph2 rd7")
    game.play("Rb8+")
    assert moves(game) == {"d7d8"}


def test_when_no_king_can_move_any_other_piece_may():
    assert movers(king(f"{HEMMED_IN} nb5", "b")) == {"b5"}


def test_taking_the_last_extra_king_sets_both_armies_up_afresh_with_white_to_move():
    game = king("4k3/p7/8/8/8/8/8/R3K3 w - - 30 40")
    events = game.play("Rxa7")
    assert (len(events_of_kind("reset", events)), game.to_move, game.fen()) == (1, "white", START)
    assert not marked(game, "pretender")


def test_in_the_second_phase_every_piece_moves():
    game = king(LAST_ONE)
    play(game, "Rxa7 e4")
    assert len(moves(game)) == 20


def test_mate_in_the_first_phase_only_starts_the_second():
    game = king("Kg6 Rb1 kh8 ph2")
    game.play("Rb8")
    assert (game.outcome, game.fen()) == (None, START)


def test_stalemate_of_the_boss_in_the_first_phase_starts_the_second_too():
    game = king(HEMMED_IN)
    game.play("Ka2")
    assert (game.outcome, game.fen()) == (None, START)


def test_mate_in_the_second_phase_wins():
    game = king(LAST_ONE, back_off={"enabled": False})
    play(game, "Rxa7 e4 f6 d4 g5 Qh5")
    assert result(game) == ("white", "checkmate")


def test_you_can_be_mated_in_the_first_phase():
    game = king("Ka1 kh8 pb3 pc3", "b")
    game.play("c3b2")
    assert result(game) == ("black", "checkmate")


def test_you_can_be_mated_in_the_second_phase():
    game = king(LAST_ONE)
    play(game, "Rxa7 f3 e5 g4 Qh4")
    assert result(game) == ("black", "checkmate")


def test_a_first_phase_that_goes_round_in_circles_is_drawn():
    game = king(chess=DRAWS)
    play(game, "Nf3 a7a6 Ng1 a6a7 Nf3 a7a6 Ng1")
    assert not game.outcome
    game.play("a6a7")
    assert result(game) == (None, "repetition")


def test_two_extra_kings_that_change_places_make_the_same_position():
    game = king("Kh1 ke8 pa7 pb7", chess=DRAWS)
    play(game, "-- a7a6 -- b7a7 -- a6b7 " * 2)
    assert result(game) == (None, "repetition")


def test_an_extra_king_that_flees_for_fifty_moves_draws_the_game():
    game = king(fen("Ka1 Rb1 ke8 ph5", "b", clock=99), chess=DRAWS)
    game.play("h5h4")
    assert result(game) == (None, "fifty-moves")


def test_the_boss_sends_his_extra_kings_forward():
    for game in reseeded(king("Kh1 ke8 pa7", boss={"level": "strong"}, bots={"strong": 500}), 8):
        play(game, "-- " * 13)
        move = game.suggest("boss")
        assert (move.source, move.target[1]) == ("a7", "6")


def test_the_positions_of_the_first_phase_do_not_count_towards_repetition_in_the_second():
    game = king(LAST_ONE, chess=DRAWS, back_off={"enabled": False})
    play(game, "Kf1 Kf8 Ke1 Ke8 Rxa7 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    assert not game.outcome
    game.play("Ng8")
    assert result(game) == (None, "repetition")


def test_the_fresh_start_lifts_every_shield():
    game = king(f"{LAST_ONE} rh8", "b", enchant=NOW)
    game.play("--")
    assert marked(game, "shielded") == {"h8"}
    game.play("Rxa7")
    assert (game.fen(), marked(game, "shielded")) == (START, set())


def test_the_fresh_start_ends_a_charge_and_costs_no_turn():
    game = king(f"{LAST_ONE} nb8 ng8", "b", horses=NOW)
    play(game, "-- Nc6 Nf6 Rxa7 e4")
    assert (marked(game, "charging"), game.to_move, len(moves(game))) == (set(), "black", 20)


def test_he_uses_no_ability_in_the_first_phase():
    assert not fired(event for _, event in timeline(king(), 6))


def test_his_abilities_are_counted_from_the_start_of_the_second_phase():
    for delay in ("", "-- --"):
        game = king(LAST_ONE, back_off={"abilities": ["pity"]})
        play(game, f"{delay} Rxa7")
        assert [fired(play(game, "-- --")) for _ in range(4)] == [[], ["pity"], [], ["pity"]]


def test_a_position_with_no_extra_king_begins_in_the_second_phase():
    game = king("Kg6 Rb1 kh8")
    game.play("Rb8")
    assert result(game) == ("white", "checkmate")


STRIPPED = "rnbqkbnr/p7/8/8/8/8/8/RNBQKBNR w KQkq - 0 1"


def test_officers_that_were_taken_in_the_first_phase_come_back():
    game = king(STRIPPED)
    play(game, "Rxh8 -- Rxa7")
    assert game.fen() == START


def test_a_setting_revives_only_the_pawns_so_officers_stay_lost_and_so_does_their_castling():
    game = king(STRIPPED, on_top={"revive": "pawns_only"})
    play(game, "Rxh8 -- Rxa7")
    assert game.fen() == "rnbqkbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQq - 0 1"


def test_under_that_setting_your_own_lost_officers_stay_lost_too():
    game = king(STRIPPED, on_top={"revive": "pawns_only"})
    play(game, "Ra6 a7a6 Bxa6")
    assert (game.at("a1"), game.at("f1").kind, rights(game)) == (None, "bishop", "Kkq")


def test_a_setting_gives_the_second_phase_another_opening():
    opening = "4k3/pppp4/8/8/8/8/4PPPP/4K2R w K - 0 1"
    game = king(LAST_ONE, on_top={"fen": opening})
    game.play("Rxa7")
    assert game.fen() == opening
