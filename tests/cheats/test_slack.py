"""Cut the Slack! Which pawns the Queen gives up, when, and where the new queen stands."""

import pytest

from tests.cheats.helpers import (
    NO_MATES,
    NOW,
    countdown,
    events_of_kind,
    fight,
    fired,
    fizzled,
    moves,
    parse_pieces,
    pieces,
    pieces_lost_to,
    play,
    result,
    timeline,
    turns_with,
)

OFF = {"enabled": False}
CREW = "Ka1 ke8 pa7 pb7 pc7 pd7 pe7 pf7 pg7 ph7"


def born(events):
    return [event.target for event in events_of_kind("spawn", events)]


def test_on_her_first_turn_the_three_left_pawns_become_a_queen_where_the_middle_one_stood():
    game = fight(against="bosses/queen")
    play(game, "e4 Nf6")
    assert game.fen().split()[0] == "rnbqkb1r/1q1ppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR"


def test_on_her_fourth_turn_the_three_right_pawns_follow_and_she_has_three_queens():
    game = fight(against="bosses/queen")
    timeline(game, 4)
    assert game.fen().split()[0] == "rnbqkbnr/1q1pp1q1/8/8/8/8/PPPPPPPP/RNBQKBNR"


def test_the_two_middle_pawns_are_too_few_so_later_sacrifices_fizzle():
    game = fight(against="bosses/queen")
    history = timeline(game, 10)
    assert (turns_with(history, "slack"), turns_with(history, "slack", "fizzle")) == ([1, 4], [7, 10])
    assert {"pd7", "pe7"} <= pieces(game)


@pytest.mark.parametrize(
    ("pawns", "given_up", "queen"),
    [
        ("pb7 pc7 pd7 pe7 pf7 pg7 ph7", "pb7 pc7 ph7", "c7"),
        ("pc7 pd7 pe7 pf7 pg7 ph7", "pc7 ph7 pg7", "g7"),
        ("pa7 pd7 pe7 pf7 pg7", "pa7 pg7 pf7", "f7"),
        ("pa7 pd7 pe7 pf7", "pa7 pf7 pd7", "d7"),
        ("pd7 pe7 ph7", "ph7 pd7 pe7", "e7"),
    ],
)
def test_the_first_three_survivors_go_from_the_left_then_from_the_right_then_the_middle(pawns, given_up, queen):
    events = fight(f"Kb1 ke8 {pawns}", "b", slack={}).play("--")
    assert (pieces_lost_to(events, "slack"), born(events)) == (parse_pieces(given_up), [queen])


def test_a_pawn_that_white_has_taken_is_replaced_by_the_next_in_line():
    events = play(fight(f"{CREW} Rb1", slack={}), "Rxb7 --")
    assert (pieces_lost_to(events, "slack"), born(events)) == (parse_pieces("pa7 pc7 ph7"), ["c7"])


def test_the_queen_appears_where_the_middle_pawn_stands_now():
    assert born(play(fight(against="bosses/queen"), "e4 b5")) == ["b5"]


def test_pawns_go_in_the_order_of_the_files_that_they_began_on():
    events = fight(f"{CREW} Pd6", "b", slack={}).play("cxd6")
    assert pieces_lost_to(events, "slack") == parse_pieces("pa7 pb7 pd6")
    events = fight(f"{CREW} Pc6", "b", slack={}).play("dxc6")
    assert pieces_lost_to(events, "slack") == parse_pieces("pa7 pb7 pc7")


@pytest.mark.parametrize(("capture", "queen"), [("axb6", "b7"), ("cxb6", "b6")])
def test_of_two_pawns_on_one_file_the_lower_counts_as_further_left(capture, queen):
    assert born(fight(f"{CREW} Pb6", "b", slack={}).play(capture)) == [queen]


def test_with_fewer_than_three_pawns_nothing_happens():
    game = fight("Ka1 ke8 pa7 pb7", "b", slack={})
    assert (fizzled(game.play("--")), pieces(game)) == (["slack"], parse_pieces("Ka1 ke8 pa7 pb7"))


def test_a_pawn_that_has_promoted_is_not_given_up():
    game = fight("Kh3 ke8 pa2 pb7 pc7 pd7", "b", slack={})
    assert pieces_lost_to(game.play("a1=N"), "slack") == parse_pieces("pb7 pc7 pd7")


def test_a_pawn_that_has_changed_sides_is_not_given_up():
    game = fight("Kh1 ke8 pa7 pb7 pc7", "b", slack={"first": 2}, back_off=NOW | {"abilities": ["pity"]})
    events = play(game, "-- -- --")
    assert (fired(events), fizzled(events)) == (["pity"], ["slack"])


def test_nobody_is_credited_with_the_pawns():
    events = fight(CREW, "b", slack={}).play("--")
    assert [event.other for event in events_of_kind("capture", events)] == [None] * 3


EXPOSING = "e4 Nc6 Qh5 Rb8 a3 Ra8 b3 Rb8"


def test_a_sacrifice_that_would_expose_her_king_waits_a_turn_at_a_time_until_it_is_safe():
    game = fight(against="bosses/queen", enchant=OFF)
    assert fired(play(game, EXPOSING)) == ["slack"]
    assert not fired(play(game, "h3 Ra8"))
    assert {"pf7", "pg7", "ph7"} <= pieces(game)
    assert pieces_lost_to(play(game, "Qd1 Rb8"), "slack") == parse_pieces("pf7 pg7 ph7")


def test_waiting_does_not_move_the_later_sacrifices():
    game = fight("Kh2 Ba4 ke8 pa7 pb7 pc6 pf7 pg7 ph7", slack={})
    assert not fired(play(game, "-- --"))
    assert fired(play(game, "Bb3 --")) == ["slack"]
    game.play("Bd1")
    assert turns_with(timeline(game, 6), "slack") == [4]


@pytest.mark.parametrize("boss", [{}, NO_MATES])
def test_the_new_queen_may_give_check(boss):
    game = fight("Kb1 ke8 pa7 pb7 pc7", "b", slack={}, boss=boss)
    game.play("--")
    assert (game.to_move, game.scene().status.check) == ("white", "b1")


CORNERED = "Kh1 Bg1 Ph2 ke8 pa7 pb7 pc7"


def test_the_new_queen_may_give_mate():
    game = fight(CORNERED, "b", slack={})
    game.play("--")
    assert result(game) == ("black", "checkmate")


def test_when_cheats_cannot_mate_that_sacrifice_is_not_made():
    game = fight(CORNERED, "b", slack={}, boss=NO_MATES)
    assert not fired(game.play("--"))
    assert (game.to_move, game.at("b7").kind) == ("white", "pawn")


@pytest.mark.parametrize(("step", "capture", "allowed"), [("c5", "d5c6", False), ("e5", "d5e6", True)])
def test_en_passant_lapses_only_if_the_pawn_that_stepped_is_given_up(step, capture, allowed):
    game = fight(f"{CREW} Pd5", "b", slack={})
    assert fired(game.play(step)) == ["slack"]
    assert (capture in moves(game)) == allowed


def test_a_queen_that_stands_where_the_pawn_stepped_cannot_be_taken_en_passant():
    game = fight(f"{CREW} Pc5", "b", slack={})
    assert born(game.play("b5")) == ["b5"]
    assert "c5b6" not in moves(game)


def test_settings_say_when_the_first_sacrifice_comes_and_how_often_the_rest():
    game = fight(slack={"first": 2, "every": 5})
    assert countdown(game, "slack") == 2
    assert turns_with(timeline(game, 8), "slack") == [2, 7]


@pytest.mark.parametrize(("pawns", "given_up", "queen"), [(1, "pa7", "a7"), (5, "pa7 pb7 pc7 pg7 ph7", "c7")])
def test_a_setting_says_how_many_pawns_a_queen_costs(pawns, given_up, queen):
    events = play(fight(slack={"pawns": pawns}), "-- --")
    assert (pieces_lost_to(events, "slack"), born(events)) == (parse_pieces(given_up), [queen])


@pytest.mark.parametrize("piece", ["knight", "bishop", "rook", "queen"])
def test_a_setting_says_what_the_pawns_become(piece):
    game = fight(slack={"piece": piece})
    play(game, "-- --")
    assert (game.at("b7").kind, game.at("b7").side) == (piece, "black")
