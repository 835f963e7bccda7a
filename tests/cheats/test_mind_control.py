"""Mind Control! The move that the Jester makes for White."""

from collections import Counter

import pytest

from tests.cheats.helpers import (
    NOW,
    events_of_kind,
    fight,
    fired,
    fizzled,
    marked,
    movers,
    moves,
    pieces,
    pieces_lost_to,
    play,
    play_each_seed,
    play_until_seed,
    reseeded,
    rights,
    timeline,
    turns_with,
)

WALLED_IN = "Ka1 qc2 kh8"  # White's king has no move.


def forced(events):
    return " ".join(e.source + e.target for e in events if e.cause == "mind-control" and e.kind in ("move", "castle"))


def choices(position, move="--", rights="-", seeds=60):
    """Every move that he can make for White after Black's first."""
    return {forced(events) for _, events in play_each_seed(fight(position, "b", rights, mind_control=NOW), move, seeds)}


def test_the_jester_moves_for_you_on_every_fourth_turn():
    assert turns_with(timeline(fight(against="bosses/jester"), 12), "mind-control") == [4, 8, 12]


@pytest.mark.parametrize(("settings", "turns"), [({"every": 2}, [2, 4, 6]), ({"first": 1}, [1, 5])])
def test_settings_say_when_he_first_does_so_and_how_often_after_that(settings, turns):
    assert turns_with(timeline(fight(mind_control=settings), 6), "mind-control") == turns


def test_you_still_make_your_own_move_afterwards_and_may_move_the_same_piece():
    game = fight(f"{WALLED_IN} Pe3", "b", mind_control=NOW)
    assert forced(game.play("--")) == "e3e4"
    assert (game.to_move, game.turn, movers(game)) == ("white", 1, {"e4"})


@pytest.mark.slow
def test_every_legal_move_is_as_likely_as_the_next_however_good_or_bad():
    game = fight(f"{WALLED_IN} Pe3 Pg2 rd4", "b", mind_control=NOW)
    chosen = Counter(forced(events) for _, events in play_each_seed(game, "--", 400))
    assert set(chosen) == {"e3e4", "e3d4", "g2g3", "g2g4"}
    assert all(65 <= count <= 135 for count in chosen.values()), chosen


def test_the_move_may_capture():
    game = fight(f"{WALLED_IN} Pe3 pe4 rd4", "b", mind_control=NOW)
    assert pieces_lost_to(game.play("--"), "mind-control") == {"rd4"}


def test_the_move_never_exposes_your_king():
    assert choices("Ka1 Ba2 Pg2 ra8 rb8 kh8") == {"g2g3", "g2g4"}


def test_the_move_never_gives_check():
    assert choices(f"{WALLED_IN} Pg6 Pe3") == {"e3e4"}


def test_the_move_never_uncovers_a_check():
    assert choices(f"{WALLED_IN} Bb2 Pe5") == {"a1a2", "b2a3", "b2c1", "b2c3", "b2d4"}


def test_the_move_always_leaves_you_one_of_your_own():
    assert choices(f"{WALLED_IN} Pg2 pg5") == {"g2g3"}


def test_when_no_move_qualifies_he_makes_none_and_does_not_make_up_for_it():
    game = fight(f"{WALLED_IN} Pg3 pg5", "b", mind_control=NOW)
    events = game.play("--")
    assert (fizzled(events), game.at("g3").kind) == (["mind-control"], "pawn")
    assert not fired(play(game, "-- Qc8"))


def test_he_leaves_you_alone_while_you_are_in_check():
    assert choices("Ka1 Rh2 kg8 rb8", "Ra8+", seeds=5) == {""}


def test_he_never_castles_for_you():
    game = fight("Ke1 Rh1 Ph2 ka8", "b", "K", mind_control=NOW)
    assert not any(events_of_kind("castle", events) for _, events in play_each_seed(game, "--", 100))
    assert "e1g1" in moves(fight("Ke1 Rh1 Ph2 ka8", "w", "K", mind_control=NOW))


def test_a_king_or_rook_that_he_moves_may_no_longer_castle():
    game = fight("Ke1 Ra1 Rh1 Pa2 Ph2 kb8", "b", "KQ", mind_control=NOW)
    left = {(forced(events)[:2], rights(twin)) for twin, events in play_each_seed(game, "--", 80)}
    assert left == {("e1", "-"), ("a1", "K"), ("h1", "Q"), ("a2", "KQ"), ("h2", "KQ")}


def test_a_pawn_that_he_promotes_becomes_a_queen():
    games = play_each_seed(fight("Ka1 qc2 kh6 Pe7", "b", mind_control=NOW), "--", 20)
    assert {game.at("e8").kind for game, _ in games} == {"queen"}


def test_he_does_not_promote_to_something_less_to_avoid_giving_check():
    assert choices(f"{WALLED_IN} Pe7", seeds=10) == {""}


def test_a_double_step_that_he_makes_cannot_be_taken_en_passant():
    game = play_until_seed(fight("Ka1 Pe2 kh8 pd4", "b", mind_control=NOW), "--", lambda game: game.at("e4"))
    game.play("Kb1")
    assert moves(game, "d4") == {"d4d3"}


def test_your_own_right_to_take_en_passant_survives_unless_he_moves_that_pawn():
    games = play_each_seed(fight("Ka1 Pe5 kh8 pd7", "b", mind_control=NOW), "d5", 60)
    left = {(forced(events)[:2], any(move.endswith("d6") for move in moves(game))) for game, events in games}
    assert left == {("a1", True), ("e5", False)}


def test_a_shield_that_he_makes_you_take_explodes():
    game = fight("Ka1 Pe4 Ph2 kh8 nd5 pe5", "b", mind_control=NOW, enchant=NOW)
    game = play_until_seed(game, "--", lambda game: not game.at("e4"))
    assert pieces(game) == {"Ka1", "Ph2", "kh8"}


def test_a_charging_horse_that_he_makes_you_take_ends_the_charge_and_costs_him_a_turn():
    game = fight("Ka1 Pb5 ke7 nb8 ng8", "b", mind_control=NOW, horses=NOW)
    game = play_until_seed(game, "-- Nc6 Nf6", lambda game: game.at("c6").side == "white")
    assert (len(events_of_kind("skip", game.play("--"))), game.to_move, marked(game, "charging")) == (1, "white", set())


def test_nothing_that_you_can_see_beforehand_tells_which_piece_he_will_move():
    games = list(reseeded(fight("Ka1 Pe2 Nh1 kh8", "b", mind_control=NOW), 20))
    assert all((game.scene(), game.preview("Kg8")) == (games[0].scene(), games[0].preview("Kg8")) for game in games)
    assert {forced(game.play("Kg8"))[:2] for game in games} == {"a1", "e2", "h1"}


def test_the_move_is_told_afterwards():
    events = fight(f"{WALLED_IN} Pe3", "b", mind_control=NOW).play("--")
    (move,) = events_of_kind("move", events)
    assert (fired(events), move.side, move.cause, "e4" in str(move)) == (
        ["mind-control"],
        "white",
        "mind-control",
        True,
    )
