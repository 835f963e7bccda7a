"""Rookie Mistake! The Jester's eight extra rooks, and their slam."""

import chess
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
    rights,
    timeline,
    turns_with,
)

POINTS = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}


def slammed(position, **tables):
    game = fight(position, "b", slam=NOW, **tables)
    return game, pieces_lost_to(game.play("--"), "slam")


def test_the_jesters_army_moves_down_a_rank_and_eight_rooks_fill_the_top():
    game = fight(against="bosses/jester")
    assert game.fen() == "rrrrrrrr/rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"
    black = [POINTS[unit.kind] for unit in game.units() if unit.side == "black"]
    assert (len(black), sum(black)) == (24, 79)


def test_he_has_twelve_first_moves_and_none_is_a_double_step():
    game = fight(against="bosses/jester")
    game.play("a3")
    assert moves(game) == {f"{file}6{file}5" for file in "abcdefgh"} | {"b7a5", "b7c5", "g7f5", "g7h5"}


def test_a_setting_lets_the_back_rank_overwrite_the_pawns():
    game = fight(against="bosses/jester", slam={"pawns": "overwrite"})
    assert game.fen() == "rrrrrrrr/rnbqkbnr/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"


def test_a_position_that_is_not_drawn_up_as_for_chess_gets_no_rooks():
    assert pieces(fight("Ka1 ke8 ra8 pa7", against="bosses/jester")) == parse_pieces("Ka1 ke8 ra8 pa7")


def test_he_slams_on_every_third_turn():
    game = fight(against="bosses/jester", mind_control={"enabled": False})
    assert turns_with(timeline(game, 10), "slam") == [3, 6, 9]


@pytest.mark.parametrize(("settings", "turns"), [({"every": 2}, [2, 4, 6]), ({"first": 1}, [1, 4, 7])])
def test_settings_say_when_the_first_slam_comes_and_how_often_the_rest(settings, turns):
    assert turns_with(timeline(fight(slam=settings), 7), "slam") == turns


def test_the_first_slam_normally_hits_nothing_since_his_own_pieces_are_in_the_way():
    events = play(fight(against="bosses/jester"), "e4 e5 d3 Nc5 Nf3 a5")
    assert (fired(events), events_of_kind("capture", events)) == (["slam"], [])


def test_a_file_that_both_its_piece_and_its_pawn_have_left_is_slammed_to_the_bottom():
    game = fight(against="bosses/jester")
    assert pieces_lost_to(play(game, "c4 b5 a3 bxc4 h3 Nc5"), "slam") == {"Pb2", "Nb1"}


def test_a_countdown_and_the_threatened_files_are_shown():
    game = fight("Ke1 Pa2 kh7 ra8 rc8 rh8 pc4", slam={})
    assert set(game.scene().status.slams) == {("a8", "a1"), ("c8", "c5")}
    seen = []
    for _ in range(4):
        seen.append(countdown(game, "slam"))
        play(game, "-- --")
    assert seen == [3, 2, 1, 3]


def test_a_rook_takes_every_white_piece_on_its_file_and_returns_to_the_top():
    game = fight("Kh1 Pa7 Qa5 Na3 Ra1 Pb2 kh7 ra8", "b", slam=NOW)
    rook = game.at("a8").id
    events = game.play("--")
    assert (pieces(game), game.at("a8").id) == (parse_pieces("Kh1 Pb2 kh7 ra8"), rook)
    assert {event.other for event in events_of_kind("capture", events)} == {rook}


def test_all_eight_rooks_slam_at_once():
    pawns = " ".join(f"P{file}4" for file in "abcdefgh")
    _, taken = slammed(f"Ka1 kh1 {pawns} " + " ".join(f"r{file}8" for file in "abcdefgh"))
    assert taken == parse_pieces(pawns)


def test_a_black_piece_stops_the_rook_unharmed_and_shelters_what_is_below():
    game, taken = slammed("Kh1 Pa6 Pa2 kh7 ra8 na4")
    assert (taken, pieces(game)) == ({"Pa6"}, parse_pieces("Kh1 Pa2 kh7 ra8 na4"))


def test_whites_king_stops_the_rook_unharmed_and_shelters_what_is_below():
    game, taken = slammed("Ka4 Pa6 Pa2 kh7 ra8")
    assert (taken, pieces(game)) == ({"Pa6"}, parse_pieces("Ka4 Pa2 kh7 ra8"))


@pytest.mark.parametrize("boss", [{}, NO_MATES])
def test_a_slam_may_leave_white_in_check(boss):
    game, _ = slammed("Ka1 Pa2 kh7 ra8", boss=boss)
    assert (game.to_move, game.scene().status.check) == ("white", "a1")


def test_a_slam_may_mate():
    game, _ = slammed("Ka1 Pa2 Pb2 kh7 ra8 rb8")
    assert result(game) == ("black", "checkmate")


def test_when_cheats_cannot_mate_only_the_file_that_would_mate_is_held_back():
    game, taken = slammed("Ka1 Pa2 Pg2 Ph2 kc2 ra8 rg8", boss=NO_MATES)
    assert (taken, game.to_move) == ({"Pg2"}, "white")


def test_a_file_whose_slam_would_expose_blacks_king_is_held_back_and_the_rest_go_ahead():
    _, taken = slammed("Ka1 Bb3 Nd5 Pd2 Ph2 kg8 rd8 rh8")
    assert taken == {"Ph2"}


def test_that_file_goes_ahead_when_another_takes_the_attacker_in_the_same_slam():
    _, taken = slammed("Ka1 Bb3 Nd5 kg8 rd8 rb8")
    assert taken == {"Bb3", "Nd5"}


def test_the_files_are_judged_together_so_a_mirrored_position_loses_the_mirrored_pieces():
    def mirrored(position):
        return {piece[0] + chess.FILE_NAMES[7 - chess.FILE_NAMES.index(piece[1])] + piece[2] for piece in position}

    position = parse_pieces("Ka1 Rh7 Nd7 Ne5 Bg3 kc7 rd8 re8 rg8")
    assert slammed(" ".join(position))[1] == mirrored(slammed(" ".join(mirrored(position)))[1])


def test_the_rooks_move_and_capture_like_any_others_and_slam_only_from_the_top_rank():
    game = fight("Kh1 Pa6 Pa2 kh7 ra8", "b", slam={"first": 1, "every": 1})
    events = game.play("Rxa6")
    assert (pieces_lost_to(events, "move"), fizzled(events), game.at("a2").kind) == ({"Pa6"}, ["slam"], "pawn")
    assert pieces_lost_to(play(game, "-- Ra8"), "slam") == {"Pa2"}


def test_a_rook_slams_the_file_that_it_stands_on_now():
    assert pieces_lost_to(fight("Kh1 Pa2 Pc2 kh7 ra8", "b", slam=NOW).play("Rc8"), "slam") == {"Pc2"}


def test_no_other_piece_on_the_top_rank_slams():
    _, taken = slammed("Kg1 Pa2 Pb2 Pc2 Pd2 Rd8 kh7 qa8 bb8 rc8")
    assert taken == {"Pc2"}


def test_a_pawn_promotes_by_taking_a_rook_is_then_behind_the_slam_and_the_rook_never_comes_back():
    game = fight("Kh1 Pb7 Pa2 Pc2 kh6 ra8 rc8", slam={"first": 1, "every": 1})
    play(game, "bxa8=Q -- -- -- -- --")
    assert pieces(game) == parse_pieces("Kh1 Qa8 Pa2 kh6 rc8")


def test_a_rook_that_is_slammed_takes_its_own_castling_right_with_it():
    game = fight("Ke1 Ra1 Rh1 Pa2 Ph2 ke7 rh8", "b", "KQ", slam=NOW)
    game.play("--")
    assert (rights(game), "e1c1" in moves(game), "e1g1" in moves(game)) == ("Q", True, False)


def test_a_rook_that_has_slammed_may_still_castle():
    game = fight("Ke1 Ph2 ke8 rh8", "b", "k", slam=NOW)
    assert pieces_lost_to(play(game, "-- --"), "slam") == {"Ph2"}
    assert "e8g8" in moves(game)


def test_the_boss_opens_a_file_for_a_slam_that_is_about_to_come():
    game = fight("Kh1 Pa2 Qa3 Pg2 Ph2 kg8 ra8 na7 pf7 pg7 ph7", "b", slam=NOW, boss={"level": "medium"})
    assert game.suggest("boss").source == "a7"
