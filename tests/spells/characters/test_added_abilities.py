"""The abilities of the nineteen characters to whom the design gives none."""

import pytest

import rogueboard as rb
from tests.spells.helpers import (
    can_cast,
    fired,
    moves,
    parse_pieces,
    pieces,
    play,
    points,
    spell_targets,
    start,
    turns_lost,
    turns_safe,
)


def after(position, actions, side="w", **options):
    game = start(position, side, **options)
    play(game, actions)
    return game


def test_tewi_leaps_out_of_a_back_rank_mate_to_a_safe_tile():
    game = after("Tewi@h1 Pg2 Ph2 kh8 ra8 bb8", "a8a1", "b")
    assert not game.outcome
    assert spell_targets(game, "fluster-escape") == {"f2", "f3", "h3"}


def test_joon_buys_one_knight_for_fifteen_points():
    assert not can_cast(start("Joon@e1 kh8", points=14), "queen-of-bubble")
    game = after("Joon@e1 kh8", "e1:queen-of-bubble:e2 --", points=40)
    assert (pieces(game), points(game)) == (parse_pieces("Joon@e1 Ne2 kh8"), 25)
    assert not can_cast(game, "queen-of-bubble")


def test_sanaes_first_capture_makes_one_of_her_pawns_a_bishop():
    game = after("Kh1 Sanae@d1 Pa2 Pb3 kh8 pd5 pe6", "d1d5 -- d5e6")
    assert sorted(unit.kind for unit in game.units() if unit.tile in ("a2", "b3")) == ["bishop", "pawn"]


@pytest.mark.parametrize(("capture", "lives"), [("e5d4", True), ("b5d4", False)])
def test_only_pawns_cannot_take_koishi(capture, lives):
    assert ("Koishi@d4" in pieces(after("Kh1 Koishi@d4 kh7 pe5 nb5", capture, "b"))) == lives


def test_toyohimes_capture_blows_away_two_pawns_near_her_and_no_officer():
    game = after("Kh1 Toyohime@d1 kh8 pd5 pb7 flandre@f6 nc5 pa7", "d1d5")
    assert pieces(game) == parse_pieces("Kh1 Toyohime@d5 kh8 nc5 pa7")


def test_reisen_trades_places_with_her_first_attacker_and_must_then_rest():
    game = after("Kh2 Reisen@a1 kh7 ra8", "a8a1", "b")
    assert pieces(game) == parse_pieces("Kh2 Reisen@a8 kh7 ra1")
    assert turns_lost(game, "a8") == 1
    play(game, "-- a1a8")
    assert pieces(game) == parse_pieces("Kh2 kh7 ra8")


def test_aya_cannot_be_taken_back_after_her_first_capture_only():
    game = after("Kh1 Aya@d1 kh8 pd5 pe6 pa5 pb6", "d1d5")
    assert "e6d5" not in moves(game)
    play(game, "-- d5a5")
    assert turns_safe(game, "b6a5") == 0


def test_okuu_takes_the_enemies_next_to_her_with_her_but_not_her_taker():
    game = after("Kh1 Okuu@d5 Pd4 kd7 pe6 nc5 bc4 pf5", "e6d5", "b")
    assert pieces(game) == parse_pieces("Kh1 Pd4 kd7 pd5 pf5")


def test_mokou_leaves_two_pawns_next_to_where_she_fell():
    game = after("Kh1 Mokou@d4 kh8 pe5", "e5d4", "b")
    pawns = [unit for unit in game.units() if (unit.side, unit.kind) == ("white", "pawn")]
    assert [max(abs(pawn.x - 3), abs(pawn.y - 3)) for pawn in pawns] == [1, 1]


def test_satori_sometimes_foils_a_capture_and_roots_the_attacker():
    game, outcomes = start("Kh1 Satori@d4 kh8 rd8", "b"), set()
    for seed in range(30):
        twin = game.copy(seed=seed)
        twin.step("d8d4")
        outcomes.add((twin.at("d4").character, twin.at("d8") and twin.at("d8").marks))
    assert outcomes == {(None, None), ("satori", ("rooted",))}


def test_tenshis_first_capture_roots_the_enemies_within_two_tiles_but_the_king():
    game = after("Kh1 Tenshi@f3 ke7 pe5 pd6 nc6 ra5", "f3e5")
    assert {unit.tile for unit in game.units() if "rooted" in unit.marks} == {"d6", "c6"}


def test_futo_burns_one_enemy_piece_of_the_three_ahead():
    game = start("Kh1 Futo@d4 Pc5 kh8 rd5 pe5 pd3")
    assert spell_targets(game, "taiyi-true-fire") == {"d5", "e5"}
    play(game, "d4:taiyi-true-fire:d5")
    assert pieces(game) == parse_pieces("Kh1 Futo@d4 Pc5 kh8 pe5 pd3")


def test_mystia_keeps_her_song_for_an_officer_that_she_steps_next_to():
    game = start("Kh1 Mystia@e3 kh8 pf5 nd6")
    assert fired(play(game, "e3e4 --")) == []
    play(game, "e4e5")
    assert (game.at("f5").marks, turns_lost(game, "d6")) == ((), 3)


def test_medicine_roots_her_taker_and_the_enemies_within_two_tiles():
    game = after("Kh1 Medicine@d4 Pc3 ke6 rd8 nb6 pa5", "d8d4", "b")
    assert {unit.tile for unit in game.units() if "rooted" in unit.marks} == {"d4", "b6"}
    assert turns_lost(game, "b6") == 2


def test_parsees_fall_turns_an_enemy_knight_or_bishop_into_a_pawn():
    game = after("Kh1 Parsee@d4 Nb1 kh8 rd8 ba6", "d8d4", "b")
    assert pieces(game) == parse_pieces("Kh1 Nb1 kh8 rd4 pa6")


def test_seiga_passes_through_a_piece_and_destroys_the_enemy_behind_it():
    assert not can_cast(start("Kh1 Seiga@d4 kh8 pd5 Nd6"), "wall-passing")
    game = after("Kh1 Seiga@d4 kh8 pd5 rd6", "d4:wall-passing:d6")
    assert pieces(game) == parse_pieces("Kh1 Seiga@d6 kh8 pd5")


def test_seijas_first_capture_makes_her_a_knight_that_cannot_be_taken_back():
    game = after("Kh1 Seija@e4 kh8 pd5 pe6", "e4d5")
    assert (game.at("d5").kind, turns_safe(game, "e6d5")) == ("knight", 1)


def test_a_pawn_springs_up_behind_lily_whites_first_two_moves():
    game = after("Kh1 Lily-white@e2 kh8", "e2e4 -- e4e5 -- e5e6")
    assert pieces(game) == parse_pieces("Kh1 Lily-white@e6 Pe4 Pe3 kh8")


def test_the_first_two_captures_of_sunny_fail():
    game = after("Kh1 Sunny@d4 kh8 rd8", "d8d4 -- d8d4 --", "b")
    assert pieces(game) == parse_pieces("Kh1 Sunny@d4 kh8 rd8")
    play(game, "d8d4")
    assert pieces(game) == parse_pieces("Kh1 kh8 rd4")


def test_the_rated_bots_use_all_nineteen():
    added = set(list(rb.load("gensou/chaos").scene().stage.abilities)[-19:])
    uses = rb.simulate("gensou/chaos", 40, 1, workers=1).abilities
    assert {key for key in added if not uses[key]} <= {"closed-eye"}  # They know better than to set that one off.
