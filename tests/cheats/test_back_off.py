"""Back Off! The four abilities of the King's second phase."""

from collections import Counter

import pytest

from tests.cheats.helpers import (
    NO_MATES,
    NOW,
    START,
    events_of_kind,
    fight,
    fired,
    fizzled,
    marked,
    moves,
    parse_pieces,
    pieces,
    play,
    play_each_seed,
    reseeded,
    result,
    rights,
    timeline,
    turns_with,
)

ABILITIES = ("invulnerable", "pity", "undo", "freeze")
SECOND_RANK = " ".join(f"P{file}2" for file in "abcdefgh")
THIRD_RANK, FOURTH_RANK = SECOND_RANK.replace("2", "3"), SECOND_RANK.replace("2", "4")


def using(ability, position=None, side="w", rights="-", boss=None, **settings):
    """He uses the ability after his first move, and not again unless the settings say so."""
    return fight(position, side, rights, back_off=NOW | {"abilities": [ability]} | settings, boss=boss or {})


def second_phase(position=None, **settings):
    return fight(position, against="bosses/king", on_top={"enabled": False}, back_off=settings)


def turns_of_abilities(game, turns):
    return [turn for turn, event in timeline(game, turns) if event.kind == "cheat"]


def test_he_uses_one_ability_on_every_second_turn():
    for game in reseeded(second_phase(), 10):
        assert turns_of_abilities(game, 8) == [2, 4, 6, 8]


@pytest.mark.parametrize(("settings", "turns"), [({"every": 3}, [3, 6]), ({"first": 1}, [1, 3, 5])])
def test_settings_say_when_the_first_ability_comes_and_how_often_the_rest(settings, turns):
    assert turns_of_abilities(second_phase(abilities=["pity"], **settings), 6) == turns


@pytest.mark.slow
def test_each_of_the_four_is_as_likely_as_the_next():
    used = Counter(fired(events)[0] for _, events in play_each_seed(second_phase(), "e4 e5 d3 d6", 400))
    assert set(used) == set(ABILITIES)
    assert all(65 <= count <= 135 for count in used.values()), used


def test_a_setting_narrows_the_choice():
    games = play_each_seed(second_phase(abilities=["undo", "freeze"]), "e4 e5 d3 d6")
    assert {fired(events)[0] for _, events in games} == {"undo", "freeze"}


def levitating(position, **settings):
    """White is to make the first of the moves that the levitation covers."""
    game = using("invulnerable", position, "b", **settings)
    game.play("--")
    return game


@pytest.mark.parametrize(
    ("settings", "covered"), [({}, 3), ({"invulnerable_turns": 1}, 1), ({"invulnerable_turns": 5}, 5)]
)
def test_levitation_covers_your_next_three_moves_or_as_set_and_ends_as_his_turn_starts(settings, covered):
    game = levitating("Ka1 ke8", **settings)
    play(game, "-- -- " * (covered - 1))
    assert (game.to_move, marked(game, "invulnerable")) == ("white", {"e8"})
    game.play("--")
    assert (game.to_move, marked(game, "invulnerable")) == ("black", set())


def test_levitation_is_not_renewed_while_it_lasts():
    assert turns_with(timeline(second_phase(abilities=["invulnerable"]), 10), "invulnerable") == [2, 6, 10]


@pytest.mark.slow
def test_while_he_levitates_another_ability_is_used_in_its_place():
    games = play_each_seed(second_phase(abilities=["invulnerable", "pity"]), "-- " * 8)
    assert {tuple(fired(events)) for _, events in games} == {
        ("invulnerable", "pity"),
        ("pity", "invulnerable"),
        ("pity", "pity"),
    }


def test_a_levitating_king_is_not_in_check_and_cannot_be_taken():
    game = levitating("Ka1 Rb1 ke8 ph7")
    assert not events_of_kind("check", game.play("Re1"))
    assert (game.scene().status.check, "h7h6" in moves(game)) == (None, True)
    game.play("h6")
    assert ("e1e7" in moves(game), "e1e8" in moves(game)) == (True, False)


def test_a_levitating_king_cannot_be_mated():
    game = levitating("Ka1 Rb1 kh8 pg7 ph7")
    game.play("Rb8")
    assert (game.outcome, game.to_move) == (None, "black")


def test_a_levitating_king_still_blocks():
    game = levitating("Ka1 Rb1 ke5 ne8")
    play(game, "Re1 --")
    assert {move for move in moves(game, "e1") if move[2] == "e"} == {"e1e2", "e1e3", "e1e4"}


def test_a_levitating_king_still_attacks_and_guards():
    assert moves(levitating("Ke1 ke3 nd2")) == {"e1d1"}


def test_a_levitating_king_may_walk_into_attack_and_take_a_guarded_piece():
    game = levitating("Ka1 Rd1 Rf1 Nd7 ke8")
    game.play("--")
    assert moves(game) == {"e8d8", "e8d7", "e8e7", "e8f7", "e8f8"}


def test_nothing_is_pinned_to_a_levitating_king():
    game = levitating("Ka1 Re1 ke8 ne7")
    game.play("--")
    assert "e7c6" in moves(game)


def test_a_levitating_king_may_not_step_beside_yours():
    game = levitating("Ke6 ke8")
    game.play("--")
    assert moves(game) == {"e8d8", "e8f8"}


def test_an_attack_that_stands_when_he_lands_is_an_ordinary_check():
    game = levitating("Ka1 Rb1 ke8 ph7")
    play(game, "Re1 -- -- -- --")
    assert (game.scene().status.check, moves(game, "h7")) == ("e8", set())


def test_a_mate_that_stands_when_he_lands_wins():
    game = levitating("Ka1 Rb1 kh8 pg7 ph7")
    play(game, "Rb8 -- -- -- --")
    assert result(game) == ("white", "checkmate")


def gifts(position, seeds=60, **settings):
    """Every pair of tiles that a pawn can be flicked from and to."""
    games = play_each_seed(using("pity", position, "b", **settings), "--", seeds)
    return {(event.source, event.target) for _, events in games for event in events_of_kind("conversion", events)}


def test_pity_turns_one_of_his_pawns_into_one_of_yours():
    game = using("pity", f"Ka1 ke8 pd7 {SECOND_RANK}".replace(" Pe2", ""), "b")
    game.play("--")
    assert (pieces(game), game.to_move) == (parse_pieces(f"Ka1 ke8 {SECOND_RANK}"), "white")


def test_any_of_his_pawns_may_land_on_any_empty_tile_of_your_second_rank():
    position = "Ka1 Pa2 Pb2 Pc2 Pd2 Pe2 Nf2 ke8 nb8 pa7 pd5"
    assert gifts(position) == {("a7", "g2"), ("a7", "h2"), ("d5", "g2"), ("d5", "h2")}


@pytest.mark.parametrize(("full", "rank"), [(SECOND_RANK, "3"), (f"{SECOND_RANK} {THIRD_RANK}", "4")])
def test_when_a_rank_is_full_the_pawn_lands_on_the_next(full, rank):
    assert gifts(f"Ka1 ke8 pa7 {full}") == {("a7", file + rank) for file in "abcdefgh"}


def test_when_three_ranks_are_full_there_is_no_pity():
    game = using("pity", f"Ka1 ke8 pa7 {SECOND_RANK} {THIRD_RANK} {FOURTH_RANK}", "b")
    assert (fizzled(game.play("--")), game.at("a7").side) == (["back-off"], "black")


def test_he_keeps_a_pawn_that_shields_his_king():
    assert {source for source, _ in gifts("Ka1 Re5 ke8 pe7 ph7")} == {"h7"}


def test_the_pawn_never_lands_where_it_attacks_his_king():
    assert {target for _, target in gifts("Ka1 ke3 pa7")} == {"a2", "b2", "c2", "e2", "g2", "h2"}


def test_with_no_pawns_he_uses_another_ability():
    games = play_each_seed(second_phase("Ka1 ke8", abilities=["pity", "freeze"]), "-- -- -- --", 20)
    assert {tuple(fired(events)) for _, events in games} == {("freeze",)}


@pytest.mark.parametrize(("position", "steps"), [("Ka1 ke8 pa7", 2), (f"Ka1 ke8 pa7 {SECOND_RANK}", 1)])
def test_the_pawn_moves_up_the_board_and_has_a_double_step_only_from_your_second_rank(position, steps):
    game = using("pity", position, "b")
    (gift,) = events_of_kind("conversion", game.play("--"))
    file, rank = gift.target[0], int(gift.target[1])
    assert moves(game, gift.target) == {f"{gift.target}{file}{rank + step}" for step in range(1, steps + 1)}


def test_a_pawn_that_is_given_away_after_its_double_step_cannot_be_taken_en_passant():
    game = using("pity", "Ka1 Pe5 kh8 pd7", "b")
    game.play("d5")
    assert moves(game, "e5") == {"e5e6"}


def test_pity_may_uncover_mate_unless_cheats_cannot_mate():
    position = "Ka1 Pb2 kh8 ra8 pa7 bh7"
    assert ("black", "checkmate") in {result(game) for game, _ in play_each_seed(using("pity", position, "b"), "--")}
    assert gifts(position, boss=NO_MATES) == {("a7", "a2"), ("a7", "c2")}


def test_undo_takes_back_your_move_and_his_reply_and_you_move_again():
    game = using("undo")
    assert fired(play(game, "e4 e5")) == ["undo"]
    assert (game.to_move, game.fen()) == ("white", START)


def test_undo_brings_back_the_very_pieces_that_both_moves_took():
    game = using("undo", first=2)
    play(game, "e4 d5")
    before = game.scene().units
    play(game, "exd5 Qxd5")
    assert game.scene().units == before


@pytest.mark.parametrize("move", ["O-O", "exd6", "b8=Q", "Rh2"])
def test_undo_restores_castling_en_passant_and_a_promoted_pawn(move):
    game = using("undo", "8/1P4k1/8/3pP3/8/8/8/4K2R w K d6 0 9")
    play(game, f"{move} Kg6")
    assert (game.fen(), rights(game)) == ("8/1P4k1/8/3pP3/8/8/8/4K2R w K d6 0 9", "K")


def test_the_undone_move_is_banned_and_no_other():
    game = using("undo")
    before = moves(game)
    play(game, "e4 e5")
    assert moves(game) == before - {"e2e4"}


def test_the_ban_lasts_one_turn():
    game = using("undo")
    play(game, "e4 e5 d4 d5")
    assert "e2e4" in moves(game)


def test_the_undone_move_may_be_played_again_if_it_is_the_only_one():
    game = using("undo", "Ka1 Pg3 qc2 kh8")
    assert fired(play(game, "g4 Kg8")) == ["undo"]
    assert moves(game) == {"g3g4"}


def test_a_setting_lifts_the_ban():
    game = using("undo", bans_undone_move=False)
    assert fired(play(game, "e4 e5")) == ["undo"]
    assert "e2e4" in moves(game)


def test_undo_does_not_turn_back_the_clock_of_his_abilities():
    game = second_phase(abilities=["undo"])
    assert [fired(play(game, turn)) for turn in ("e4 e5", "d4 d5", "c4 c5", "a4 a5")] == [[], ["undo"], [], ["undo"]]


@pytest.mark.slow
def test_undo_does_not_turn_back_his_luck():
    games = play_each_seed(second_phase(every=1), "-- --", 80)
    after_undo = {fired(play(game, "e4 e5"))[0] for game, events in games if fired(events) == ["undo"]}
    assert len(after_undo) > 1


@pytest.mark.parametrize(
    ("position", "turn", "is_undone"),
    [
        ("Ka1 Qd1 ke8 pe6", "Qd5 exd5", False),
        ("Ka1 Qd1 ke8 pe6 pd5", "Qxd5 exd5", False),
        ("Ka3 ke8 ph2", "Ka4 h1=Q", False),
        ("Ka1 Pc4 ke8 pe6 pd5", "cxd5 exd5", True),
        ("Ka1 Pc4 ke8 pe6 nd5", "cxd5 exd5", True),
    ],
    ids=["a blunder", "a bad trade", "his promotion", "an even trade", "a good trade"],
)
def test_he_does_not_undo_a_pair_of_moves_that_won_him_material(position, turn, is_undone):
    events = play(using("undo", position), turn)
    assert (fired(events), fizzled(events)) == ((["undo"], []) if is_undone else ([], ["back-off"]))


def test_after_your_blunder_he_uses_another_ability_and_may_undo_again_later():
    game = second_phase("Ka1 Qd1 ke8 pe6", abilities=["undo", "freeze"], first=1)
    assert {tuple(fired(events)) for _, events in play_each_seed(game, "Qd5 exd5", 10)} == {("freeze",)}
    assert fired(play(using("undo", "Ka1 Qd1 ke8 pe6", every=1), "Qd5 exd5 Kb1 d4")) == ["undo"]


def test_what_another_cheat_takes_does_not_count_as_won_by_the_moves():
    game = fight("Ka1 Nh2 ke7 rh8", slam=NOW, back_off=NOW | {"abilities": ["undo"]})
    assert fired(play(game, "Kb1 Ke6")) == ["slam", "undo"]


def test_your_mate_is_never_undone():
    game = using("undo", "Kg6 Rb1 kh8")
    assert (fired(game.play("Rb8")), result(game)) == ([], ("white", "checkmate"))


def test_his_own_mate_is_never_undone_either():
    game = using("undo", first=2)
    assert (fired(play(game, "f3 e5 g4 Qh4")), result(game)) == ([], ("black", "checkmate"))


def test_with_no_move_of_yours_to_undo_the_ability_fizzles():
    game = using("undo", "Ka1 ke8", "b")
    assert (fizzled(game.play("Ke7")), pieces(game)) == (["back-off"], {"Ka1", "ke7"})


def test_a_frozen_king_keeps_the_move_that_he_has_made_and_loses_the_next():
    game = using("freeze")
    play(game, "e4 e5")
    assert game.at("e5").side == "black"
    assert (len(events_of_kind("skip", game.play("d4"))), game.to_move) == (1, "white")
    game.play("c4")
    assert game.to_move == "black"


def test_a_frozen_king_in_check_answers_it_and_loses_a_later_turn_instead():
    game = using("freeze", "Ka1 Rb1 ke8", "b")
    assert not events_of_kind("skip", play(game, "-- Re1+ Kd8 Rd1+ Kc8"))
    assert (len(events_of_kind("skip", game.play("Rh1"))), game.to_move) == (1, "white")


def test_a_frozen_king_can_be_mated():
    game = using("freeze", "Kg6 Rb1 kh8", "b")
    play(game, "-- Rb8")
    assert result(game) == ("white", "checkmate")


def test_the_clock_of_his_abilities_runs_through_a_lost_turn():
    history = timeline(second_phase(abilities=["freeze"]), 7)
    assert (turns_with(history, "freeze"), turns_with(history, "freeze", "skip")) == ([2, 4, 6], [3, 5, 7])


@pytest.mark.parametrize(("turns", "skipped"), [(0, []), (3, [2, 3, 4])])
def test_a_setting_says_how_many_turns_freezing_costs(turns, skipped):
    assert turns_with(timeline(using("freeze", lost_turns=turns), 6), "freeze", "skip") == skipped
