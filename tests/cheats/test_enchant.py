"""Enchant! Which piece gets a shield, and what happens when it is taken."""

from collections import Counter

import pytest

from tests.cheats.helpers import (
    NOW,
    events_of_kind,
    fight,
    fizzled,
    marked,
    moves,
    parse_pieces,
    pieces,
    pieces_lost_to,
    play,
    play_each_seed,
    play_until_seed,
    result,
    rights,
    timeline,
    turns_with,
)


def shielded(position, tile, rights="-", **settings):
    """White is to move, and the piece on the tile has the only shield."""
    game = fight(position, "b", rights, enchant=NOW | settings)
    return play_until_seed(game, "--", lambda game: marked(game, "shielded") == {tile})


def test_the_queen_enchants_on_her_second_turn_and_every_third_after_it():
    assert turns_with(timeline(fight(against="bosses/queen"), 11), "enchant") == [2, 5, 8, 11]


def test_settings_say_when_the_first_shield_comes_and_how_often_the_rest():
    assert turns_with(timeline(fight(enchant={"first": 3, "every": 2}), 7), "enchant") == [3, 5, 7]


def test_the_first_shield_goes_to_the_queen_that_was_made_of_pawns_wherever_she_has_gone():
    games = play_each_seed(fight(against="bosses/queen"), "a3 Nf6 h3 Qd5", 20)
    assert all(marked(game, "shielded") == {"d5"} for game, _ in games)


def test_if_that_queen_is_gone_the_first_shield_goes_to_a_random_piece():
    games = play_each_seed(fight("Kh2 Rb1 ke8 ra8 rh8 pa7 pb7 pc7 ph7", against="bosses/queen"), "-- -- Rxb7 --")
    assert {tile for game, _ in games for tile in marked(game, "shielded")} == {"a8", "h8"}


@pytest.mark.slow
def test_later_shields_do_not_favour_a_new_queen():
    games = play_each_seed(fight(against="bosses/queen"), "-- " * 10, 80)
    second = {tile for game, _ in games for tile in marked(game, "shielded")} - {"b7"}
    assert second == {"a8", "b8", "c8", "d8", "f8", "g8", "h8", "g7"}


@pytest.mark.slow
def test_each_black_piece_but_pawns_and_the_king_is_as_likely_to_be_enchanted_as_the_next():
    games = play_each_seed(fight("Ka1 Qb1 Nc1 kh8 ph7 pg7 qg8 bf8 re8 nd8", "b", enchant=NOW), "--", 400)
    chosen = Counter(tile for game, _ in games for tile in marked(game, "shielded"))
    assert set(chosen) == {"g8", "f8", "e8", "d8"}
    assert all(65 <= count <= 135 for count in chosen.values()), chosen


def test_extra_kings_are_not_enchanted():
    game = fight("Ka1 ke8 pa7", "b", enchant=NOW, on_top={})
    assert (fizzled(game.play("--")), marked(game, "shielded")) == (["enchant"], set())


def test_shields_last_and_add_up_and_no_piece_gets_two_so_that_in_the_end_the_cheat_fizzles():
    game = fight(enchant={"first": 1, "every": 1})
    history = timeline(game, 9)
    assert (turns_with(history, "enchant"), turns_with(history, "enchant", "fizzle")) == ([1, 2, 3, 4, 5, 6, 7], [8, 9])
    assert marked(game, "shielded") == {"a8", "b8", "c8", "d8", "f8", "g8", "h8"}


def test_a_shield_goes_with_its_piece_and_does_not_explode_when_that_piece_captures():
    game = shielded("Ka1 Pd2 Pe2 kh8 rd8", "d8")
    assert not events_of_kind("blast", play(game, "-- Rxd2"))
    assert (marked(game, "shielded"), pieces(game)) == ({"d2"}, parse_pieces("Ka1 Pe2 kh8 rd2"))


def test_taking_the_shielded_queen_on_g2_with_the_bishop_costs_bishop_knight_rook_and_two_pawns():
    game = fight(against="bosses/queen")
    play(game, "e3 Nf6 a3 Qxg2")
    events = game.play("Bxg2")
    assert (pieces_lost_to(events, "move"), pieces_lost_to(events, "blast")) == (
        {"qg2"},
        parse_pieces("Bg2 Ng1 Rh1 Pf2 Ph2"),
    )
    assert rights(game) == "Qkq"


def test_the_blast_kills_both_sides_on_the_nine_tiles_around_the_capture_and_nothing_further_off():
    near, far = "Pc4 Pd4 Be4 pc5 Pe5 pc6 pd6 pe6", "Pb5 Pf4 pd7 pf7 Pd3 pb7"
    game = shielded(f"Ka1 kh8 nd5 {near} {far}", "d5")
    assert pieces_lost_to(game.play("Bxd5"), "blast") == parse_pieces(near) - {"Be4"} | {"Bd5"}
    assert pieces(game) == parse_pieces(f"Ka1 kh8 {far}")


@pytest.mark.parametrize("taker", ["Pe4", "Nf4", "Bg2", "Rd1", "Qh5"])
def test_the_piece_that_takes_a_shield_dies_with_it(taker):
    game = shielded(f"Ka1 kg8 nd5 {taker}", "d5")
    game.play(f"{taker[1:]}d5")
    assert pieces(game) == {"Ka1", "kg8"}


def test_a_pawn_that_takes_a_shield_on_the_last_rank_leaves_no_queen():
    game = shielded("Ka1 Pb7 kh7 nc8", "c8")
    game.play("b7c8q")
    assert pieces(game) == {"Ka1", "kh7"}


def test_a_king_that_takes_a_shield_survives():
    game = shielded("Kd4 Pe4 kh8 nd5", "d5")
    game.play("Kxd5")
    assert pieces(game) == {"Kd5", "kh8"}


def test_both_kings_survive_inside_a_blast():
    game = shielded("Kc4 Rd1 ke6 nd5", "d5")
    game.play("Rxd5")
    assert pieces(game) == {"Kc4", "ke6"}


def test_a_blast_at_the_edge_does_not_reach_round_the_board():
    game = shielded("Kd1 Rh1 Pa4 Pa5 Pa6 ke8 nh5", "h5")
    assert pieces_lost_to(game.play("Rxh5"), "blast") == {"Rh5"}


def test_a_piece_without_a_shield_is_taken_as_usual_beside_one_that_has():
    game = shielded("Ka1 Re1 kh8 nd5 pe5", "d5")
    game.play("Rxe5")
    assert pieces(game) == parse_pieces("Ka1 Re5 kh8 nd5")


@pytest.mark.parametrize(("radius", "killed"), [(0, "Rd5"), (1, "Rd5 pe5"), (2, "Rd5 pe5 pf7"), (3, "Rd5 pe5 pf7 Pg2")])
def test_a_setting_says_how_far_a_blast_reaches(radius, killed):
    game = shielded("Ka1 Rd1 Pg2 Ph2 kh8 nd5 pe5 pf7", "d5", radius=radius)
    assert pieces_lost_to(game.play("Rxd5"), "blast") == parse_pieces(killed)


@pytest.mark.parametrize(("settings", "left"), [({}, "nf7 pg6"), ({"chains": True}, "")])
def test_a_shield_that_dies_in_a_blast_explodes_only_if_a_setting_says_so(settings, left):
    game = fight("Ka1 Rd1 kb8 nd5 ne6 nf7 pg6", enchant={"first": 1, "every": 1} | settings)
    play(game, "-- " * 6)
    game.play("Rxd5")
    assert pieces(game) == parse_pieces(f"Ka1 kb8 {left}")


def test_a_shield_that_a_horse_crushes_does_not_explode():
    game = fight("Ka1 ke8 rb8 pa7", enchant=NOW, horses={"first": 2})
    events = play(game, "-- -- -- --")
    assert (pieces_lost_to(events, "stomp"), events_of_kind("blast", events), game.at("a7").kind) == (
        {"rb8"},
        [],
        "pawn",
    )


def test_a_horse_that_is_revived_has_lost_its_shield():
    game = fight("Ka1 Rb1 kg8 nb8", enchant=NOW, horses={"first": 2})
    play(game, "-- -- Rxb8 --")
    assert game.at("b8").marks == ("charging",)


def test_a_capture_whose_blast_would_expose_your_own_king_is_illegal():
    position = "Ke1 Be4 Rd1 kh8 re8 nd5"
    assert "d1d5" in moves(shielded(position, "e8"))
    assert "d1d5" not in moves(shielded(position, "d5"))


def test_a_capture_is_illegal_if_only_the_dead_taker_would_have_shielded_your_king():
    position = "Ke1 Re2 kh8 re8 ne5"
    assert "e2e5" in moves(shielded(position, "e8"))
    assert "e2e5" not in moves(shielded(position, "e5"))


def test_a_pinned_piece_may_take_a_shield_if_the_blast_kills_the_piece_that_pins_it():
    assert "e3d5" in moves(shielded("Ke1 Ne3 kh8 re6 bd5", "d5"))


def test_a_king_may_take_a_shield_whose_only_guard_dies_in_the_blast():
    assert "d4d5" in moves(shielded("Kd4 kh8 nd5 pe6", "d5"))


def test_a_king_may_not_take_a_shield_that_is_guarded_from_afar():
    assert "d4d5" not in moves(shielded("Kd4 kh8 nd5 bg8", "d5"))


def test_a_blast_may_answer_a_check_by_killing_the_checker():
    game = fight("Ke1 Rd1 kh8 ra6 nd5", "b", enchant=NOW)
    game = play_until_seed(game, "Re6+", lambda game: marked(game, "shielded") == {"d5"})
    assert moves(game, "d1") == {"d1d5"}


def test_a_blast_may_give_check():
    game = shielded("Ka1 Re1 Rd1 ke8 nd5 pe6", "d5")
    game.play("Rxd5")
    assert (game.to_move, game.scene().status.check) == ("black", "e8")


def test_a_blast_may_give_mate():
    game = shielded("Ka1 Ra8 Rd1 kh8 pg7 ph7 nd8", "d8")
    game.play("d1d8")
    assert result(game) == ("white", "checkmate")


def test_a_rook_lost_to_a_blast_takes_its_own_castling_right_with_it_and_no_other():
    game = fight("4k2r/8/8/8/8/4n3/8/R3KB1R b KQk - 0 1", enchant=NOW)
    game = play_until_seed(game, "Ng2+", lambda game: marked(game, "shielded") == {"g2"})
    game.play("f1g2")
    assert game.fen().split()[:5] == ["4k2r/8/8/8/8/8/8/R3K3", "b", "Qk", "-", "0"]


def test_black_too_loses_the_right_to_castle_with_a_rook_that_is_blown_up():
    game = shielded("Kb1 Rg1 ke8 ra8 rh8 ng7", "g7", "kq")
    game.play("Rxg7")
    assert (rights(game), "e8c8" in moves(game), "e8g8" in moves(game)) == ("q", True, False)
