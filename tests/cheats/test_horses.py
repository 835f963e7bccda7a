"""Go! My Horses! When the knights charge, where from, how they jump, and what stops them."""

import pytest

from tests.cheats.helpers import (
    NO_MATES,
    NOW,
    countdown,
    events_of_kind,
    fight,
    fired,
    idle,
    marked,
    movers,
    moves,
    parse_pieces,
    pieces,
    pieces_lost_to,
    play,
    play_until_seed,
    result,
    timeline,
    turns_with,
)

STABLE = "Ka1 ke8 nb8 ng8"


def charge(position, move="--", rights="-", boss=None, **settings):
    """Black makes its first move, and the charge begins."""
    game = fight(position, "b", rights, horses=NOW | settings, boss=boss or {})
    return game, game.play(move)


def jumping(game):
    return game.scene().status.jumping


def test_the_kings_son_charges_on_his_fourth_turn_and_again_six_turns_after_the_shake():
    game = play_until_seed(fight("Ka1 Qb1 ke8 nb8 ng8 pa7 pe7 ph7", against="bosses/kings-son"), "", spares_the_horses)
    history = timeline(game, 14)
    assert (turns_with(history, "horses"), turns_with(history, "shake")) == ([4, 14], [8])


def spares_the_horses(game):
    return not any(event.name == "knight" for _, event in timeline(game.copy(), 8) if event.cause == "shake")


def test_settings_say_when_the_first_charge_comes_how_long_it_lasts_and_how_soon_the_next_follows():
    history = timeline(fight(STABLE, horses={"first": 2, "turns": 2, "every": 3}), 11)
    assert turns_with(history, "horses") == [2, 6, 10]
    assert turns_with(history, "horses", "move") == [2, 2, 3, 3, 6, 6, 7, 7, 10, 10, 11, 11]


def test_a_countdown_shows_the_turns_to_the_charge():
    game = fight(against="bosses/kings-son")
    assert countdown(game, "horses") == 4
    play(game, "e4 e5")
    assert countdown(game, "horses") == 3


def test_the_charge_follows_the_bosss_ordinary_move_and_both_horses_jump_queenside_first():
    game = fight(against="bosses/kings-son")
    events = play(game, "a3 a6 b3 b6 c3 h6 d3 e5")
    assert (fired(events), game.at("e5").kind, marked(game, "charging")) == (["horses"], "pawn", {"b8", "g8"})
    assert (game.to_move, jumping(game), movers(game)) == ("black", "b8", {"b8"})
    game.play("Nc6")
    assert (game.to_move, jumping(game), movers(game)) == ("black", "g8", {"g8"})
    game.play("Nf6")
    assert (game.to_move, jumping(game)) == ("white", None)


def test_the_queenside_horse_still_jumps_first_once_the_two_have_crossed():
    game, _ = charge(STABLE)
    play(game, "b8d7 g8e7 -- d7f6 e7c6 --")
    assert jumping(game) == "f6"


def test_both_horses_jump_on_five_turns_running_of_which_the_first_is_the_turn_of_the_call():
    game = fight(STABLE, horses={})
    history = timeline(game, 9)
    assert turns_with(history, "horses", "move") == [4, 4, 5, 5, 6, 6, 7, 7, 8, 8]
    assert turns_with(history, "horses", "expiry") == [8]
    assert not marked(game, "charging")


def test_no_other_black_piece_moves_until_the_charge_is_over():
    game, _ = charge(f"{STABLE} ph7 rh8", turns=3)
    while game.turn < 5 or jumping(game):
        assert game.to_move == "white" or movers(game) <= marked(game, "charging")
        idle(game)
    game.play("--")
    assert {"h7", "h8", "e8"} <= movers(game)


def test_white_moves_as_usual_during_a_charge():
    game, _ = charge("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1")
    play(game, "Nc6 Nf6")
    assert (game.to_move, len(moves(game))) == ("white", 20)


def test_pieces_that_are_held_back_still_attack_and_pin():
    game, _ = charge("Ka1 Ba2 Ph2 ke8 nb8 ng8 ra7 rb7")
    play(game, "Nc6 Nf6")
    assert moves(game) == {"h2h3", "h2h4"}


def test_a_piece_that_is_held_back_can_give_check_when_a_horse_uncovers_it():
    game, _ = charge("Kd1 ke8 nb8 ng8 rc8")
    play(game, "Nc6 Nf6 Kc1 Na5")
    assert (game.to_move, game.scene().status.check) == ("white", "c1")


def test_while_white_is_in_check_the_second_horse_takes_its_richest_jump_unasked():
    game, _ = charge("Kd1 Pe4 Rh5 ke8 nb8 ng8 rc8")
    play(game, "Nc6 Nf6 Kc1")
    assert pieces_lost_to(game.play("Na5"), "horses") == {"Rh5"}
    assert game.to_move == "white"


def test_a_captured_horse_revives_at_home_as_the_same_piece_and_charges():
    game = fight("Ka1 Rb1 ke7 nb8 ng8", horses=NOW)
    horse = game.at("b8").id
    events = play(game, "Rxb8 --")
    assert [event.target for event in events_of_kind("spawn", events)] == ["b8"]
    assert (game.at("b8").id, game.at("b8").kind, jumping(game)) == (horse, "knight", "b8")


def test_horses_that_are_missing_from_the_start_are_revived_too():
    game, _ = charge("Ka1 ke8")
    assert pieces(game) == parse_pieces(STABLE)


def test_a_horse_that_is_elsewhere_teleports_to_its_own_home():
    game = fight(horses={"first": 4})
    queenside, kingside = game.at("b8").id, game.at("g8").id
    events = play(game, "-- Nc6 -- Nf6 -- Ne5 -- Nd5")
    assert {(event.source, event.target) for event in events_of_kind("teleport", events)} == {
        ("e5", "b8"),
        ("d5", "g8"),
    }
    assert (game.at("b8").id, game.at("g8").id) == (queenside, kingside)


def test_horses_go_home_only_when_the_charge_begins():
    game, _ = charge(STABLE)
    events = play(game, "Nc6 Nf6 --")
    assert (jumping(game), events_of_kind("teleport", events)) == ("c6", [])


def test_horses_on_each_others_homes_change_places_unharmed():
    game = fight(STABLE, horses={"first": 6})
    queenside, kingside = game.at("b8").id, game.at("g8").id
    events = play(game, "-- b8c6 -- g8f6 -- c6e7 -- f6d7 -- e7g8 -- d7b8")
    assert (fired(events), events_of_kind("capture", events)) == (["horses"], [])
    assert (game.at("b8").id, game.at("g8").id) == (queenside, kingside)


def test_a_knight_that_was_a_pawn_is_no_horse():
    game = fight("Ka1 Rb1 ke7 nb8 ng8 ph2", horses=NOW)
    play(game, "Rxb8 h1=N")
    assert (marked(game, "charging"), game.at("h1").kind) == ({"b8", "g8"}, "knight")


@pytest.mark.parametrize("squatter", ["rb8", "qb8", "bg8", "Nb8", "Bg8", "Qg8"])
def test_whatever_stands_on_a_home_is_crushed_whichever_side_it_is_on(squatter):
    game, events = charge(f"Ka1 ke7 nc6 nf6 {squatter}")
    assert (pieces_lost_to(events, "stomp"), pieces(game)) == ({squatter}, parse_pieces("Ka1 ke7 nb8 ng8"))


def test_a_horse_sits_out_when_its_king_has_castled_onto_its_home():
    game, _ = charge("Ka1 ke8 rh8 nc6 nf6", "O-O", "k")
    assert (pieces(game), marked(game, "charging")) == (parse_pieces("Ka1 kg8 rf8 nb8 nf6"), {"b8"})
    game.play("Na6")
    assert game.to_move == "white"


def test_a_horse_sits_out_when_whites_king_is_on_its_home():
    game, _ = charge("Kb8 ke8 nc4 nf6")
    assert (pieces(game), marked(game, "charging")) == (parse_pieces("Kb8 ke8 nc4 ng8"), {"g8"})


def test_a_horse_sits_out_when_lifting_it_would_expose_its_king():
    game, _ = charge("Ka1 Bb5 ke8 nc6 nf6")
    assert (pieces(game), marked(game, "charging")) == (parse_pieces("Ka1 Bb5 ke8 nc6 ng8"), {"g8"})


@pytest.mark.parametrize("horse", ["nc3", ""], ids=["alive", "dead"])
def test_a_horse_sits_out_when_it_would_attack_whites_king_from_home(horse):
    game, _ = charge(f"Ka6 ke8 ng8 {horse}")
    assert (game.at("b8"), marked(game, "charging")) == (None, {"g8"})


def test_a_charge_that_neither_horse_can_join_is_not_spent():
    game, events = charge("Kb8 kg8 nc4 nf4")
    assert not fired(events)
    assert fired(play(game, "-- Kh8")) == ["horses"]


def test_a_setting_moves_the_homes():
    game, _ = charge(STABLE, homes=["a8", "h8"])
    assert (marked(game, "charging"), jumping(game)) == ({"a8", "h8"}, "a8")


def test_a_charging_horse_may_not_land_where_it_attacks_whites_king():
    game, _ = charge("Kd4 ke8 nb8 ng8")
    assert moves(game) == {"b8a6", "b8d7"}


def test_a_horse_that_is_not_charging_may_give_check():
    assert "b8c6" in moves(fight("Kd4 ke8 nb8 ng8", "b", horses={}))


def test_whites_king_may_not_step_into_a_horses_reach():
    game, _ = charge("Kc4 ke8 nb8 ng8")
    play(game, "Na6 Nh6")
    assert moves(game) == {"c4b3", "c4c3", "c4d3", "c4d4", "c4d5", "c4b5"}


def test_a_horse_jumps_forward_when_it_can():
    game, _ = charge(STABLE)
    play(game, "Nc6 Nh6 --")
    assert moves(game) == {"c6a5", "c6b4", "c6d4", "c6e5"}


def test_a_horse_with_no_forward_jump_takes_any_other():
    game, _ = charge(f"{STABLE} pb4 pc5")
    play(game, "Na6 Nh6 --")
    assert moves(game) == {"a6b8", "a6c7"}


def test_a_horse_that_has_run_out_of_board_turns_back():
    game, _ = charge("Kh1 ke8 nb8 ng8")
    play(game, "Nc6 Ne7 -- Nb4 Ng6 -- Na2 Ne5 -- Nc1 Nc4 --")
    assert moves(game) == {"c1a2", "c1b3", "c1d3", "c1e2"}


def test_a_horse_with_no_jump_stays_and_the_other_goes_on():
    game, _ = charge(f"{STABLE} pa6 pc6 pd7")
    assert (jumping(game), marked(game, "charging")) == ("g8", {"b8", "g8"})


def test_a_pinned_horse_stays():
    game, _ = charge(f"{STABLE} Bf1")
    play(game, "Nc6 Nh6 Bb5")
    assert jumping(game) == "h6"


def test_when_neither_horse_can_jump_the_boss_passes_and_is_not_stalemated():
    game, _ = charge(f"{STABLE} pa6 pc6 pd7 pe7 pf6 ph6")
    before = pieces(game)
    game.play("--")
    assert (game.to_move, game.turn, pieces(game)) == ("white", 3, before)


def test_horses_capture():
    game, _ = charge(f"{STABLE} Ra6 Bh6")
    assert pieces_lost_to(play(game, "Nxa6 Nxh6"), "horses") == {"Ra6", "Bh6"}


def test_the_boss_picks_the_best_of_a_horses_forward_jumps():
    game, _ = charge(f"{STABLE} Ra6")
    assert str(game.suggest("boss")) == "b8a6"


def test_a_check_that_a_horse_can_answer_must_be_answered_by_that_horse():
    game, _ = charge(f"{STABLE} Rh1")
    play(game, "Na6 Nf6 Re1+")
    assert (jumping(game), moves(game)) == ("f6", {"f6e4"})


def test_a_horse_jumps_backward_if_only_that_answers_a_check():
    game, _ = charge(f"{STABLE} Rh7")
    play(game, "Na6 Nf6 Rh8+")
    assert moves(game) == {"f6g8"}


def test_a_check_that_no_horse_can_answer_allows_any_reply_in_place_of_the_jumps():
    game, _ = charge(f"{STABLE} Rh1 bf8")
    play(game, "Na6 Nh6 Re1+")
    assert (jumping(game), movers(game)) == (None, {"e8", "f8"})
    game.play("Be7")
    assert (game.to_move, marked(game, "charging")) == ("white", {"a6", "h6"})


def test_such_a_reply_counts_as_a_turn_of_the_charge():
    game, _ = charge(f"{STABLE} Rh1 bf8", turns=3)
    play(game, "Na6 Nh6 Re1+ Be7 -- Nc5 Nf5")
    assert (game.to_move, marked(game, "charging")) == ("white", set())


@pytest.mark.parametrize(("helper", "outcome"), [("", ("white", "checkmate")), ("rd7", None)])
def test_mate_during_a_charge_is_judged_on_all_of_blacks_pieces(helper, outcome):
    game, _ = charge(f"Ka1 Rc1 kh8 pg7 ph7 nb8 ng8 {helper}")
    play(game, "Na6 Nh6 -- Nb4 Ng4 Rc8")
    assert result(game) == outcome


def test_taking_a_charging_horse_ends_the_charge_and_white_moves_twice_running():
    game, _ = charge(f"{STABLE} Rc1")
    events = play(game, "Nc6 Nf6 Rxc6")
    assert (len(events_of_kind("skip", events)), game.to_move, marked(game, "charging")) == (1, "white", set())
    game.play("Rc1")
    assert (game.to_move, jumping(game), movers(game)) == ("black", None, {"e8", "f6"})


def test_the_shake_comes_before_the_lost_turn():
    game = fight(f"{STABLE} Rc1 pa7", "b", horses=NOW, shake={})
    events = play(game, "-- Nc6 Nf6 Rxc6")
    told = [(event.kind, event.cause) for event in events if event.kind in ("expiry", "cheat", "skip")]
    assert told == [("cheat", "horses"), ("expiry", "horses"), ("cheat", "shake"), ("skip", "horses")]


def test_a_boss_in_check_answers_it_and_loses_his_next_turn_instead():
    game, _ = charge(f"{STABLE} Bf3")
    assert not events_of_kind("skip", play(game, "Nc6 Nf6 Bxc6+"))
    game.play("Ke7")
    assert (len(events_of_kind("skip", game.play("Bf3"))), game.to_move) == (1, "white")


@pytest.mark.parametrize("turns", [0, 1, 3])
def test_a_setting_says_how_many_turns_a_lost_horse_costs(turns):
    game, _ = charge(f"{STABLE} Rc1", lost_turns=turns)
    events = play(game, "Nc6 Nf6 Rxc6" + " --" * turns)
    assert (len(events_of_kind("skip", events)), game.to_move) == (turns, "black")


def test_taking_a_horse_after_the_charge_costs_no_turn():
    game, _ = charge(f"{STABLE} Rc1", turns=1)
    assert not events_of_kind("skip", play(game, "Nc6 Nf6 Rxc6"))
    assert game.to_move == "black"


def test_taking_a_horse_that_sits_out_does_not_stop_the_other():
    game, _ = charge("Ka1 Rf1 kg8 nb8 nf6")
    play(game, "Nc6 Rxf6")
    assert jumping(game) == "c6"


def test_taking_any_other_piece_does_not_stop_the_charge():
    game, _ = charge(f"{STABLE} Rh1 ph7")
    play(game, "Nc6 Nf6 Rxh7")
    assert jumping(game) == "c6"


def test_a_horse_lost_to_a_blast_ends_the_charge_too():
    game = fight(f"{STABLE} Rb1 bb7", "b", horses=NOW, enchant=NOW)
    game = play_until_seed(game, "-- Nc6 Nf6", lambda game: marked(game, "shielded") == {"b7"})
    events = game.play("Rxb7")
    assert (
        "nc6" in pieces_lost_to(events, "blast"),
        len(events_of_kind("skip", events)),
        marked(game, "charging"),
    ) == (True, 1, set())


def test_the_next_charge_is_counted_from_the_turn_that_a_cancelled_one_cost():
    game = fight(f"{STABLE} Rc1", horses={"first": 1})
    play(game, "-- -- Nc6 Nf6 Rxc6 Rc1")
    assert turns_with(timeline(game, 8), "horses") == [8]


BOXED_IN = "Kc1 Pb2 Pd2 Rb1 Rd1 Pc4 ke8 nb8 ng8 rc8 pb5"  # After cxb5, only the horse on c6 shelters the king.


def test_a_jump_may_uncover_mate():
    game, _ = charge(BOXED_IN)
    play(game, "Nc6 Nh6 cxb5 Na5")
    assert result(game) == ("black", "checkmate")


def test_a_jump_that_would_mate_is_not_offered_when_cheats_cannot_mate():
    game, _ = charge(BOXED_IN, boss=NO_MATES)
    play(game, "Nc6 Nh6 cxb5")
    assert jumping(game) == "h6"


def chance_of(game, jump):
    return game.policy("boss")[game.read_action(jump)]


def test_a_rated_boss_keeps_his_horse_off_an_attacked_tile_although_it_is_guarded():
    game, _ = charge("Ka1 Bg2 ke8 nb8 ng8 pb7 pd7", boss={"level": "elo-1000"})
    assert chance_of(game, "Nc6") < 0.01


def test_he_avoids_a_safe_tile_from_which_every_jump_is_attacked():
    game, _ = charge("Ka1 Pa3 Pd4 Ph2 ke8 nb8 ng8 pb7 pd7", boss={"level": "elo-1000"})
    assert chance_of(game, "Na6") < 0.1


def test_he_still_gives_a_horse_for_a_queen():
    game, _ = charge("Ka1 Qa6 Pb5 ke7 nb8 ng8", boss={"level": "elo-1000"})
    assert chance_of(game, "Nxa6") > 0.8
