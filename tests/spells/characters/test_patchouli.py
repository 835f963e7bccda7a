"""Patchouli: her energy, her markers, and the Philosopher's Stone."""

import pytest

from tests.spells.helpers import (
    STONE,
    before_the_stone,
    can_cast,
    charges,
    in_check,
    marked,
    parse_pieces,
    pieces,
    play,
    points,
    question,
    reach,
    spell_targets,
    spots,
    start,
    turns_lost,
    turns_safe,
    under_the_stone,
)


def energy(game, tile):
    return game.at(tile).energy[0]


def weary(position, **options):
    """Black is to move, and White's Patchouli is on a3 with 2 tiles left: 15 - 7 + 2 - 7 + 2 - 5 + 2."""
    game = start(f"Patchouli@h1 {position}", **options)
    play(game, "h1h8 -- h8a8 -- a8a3")
    return game


def test_she_starts_with_fifteen_pays_one_a_tile_and_regains_two():
    game = start("Kh1 kh7 Patchouli@a1")
    assert game.at("a1").energy == (15, 15)
    game.play("a1a6")
    assert energy(game, "a6") == 12


def test_she_rests_on_each_of_her_own_sides_turns_up_to_fifteen():
    game, seen = start("Kh1 kh7 Patchouli@a1"), []
    for move in ("a1a8", "h7h6", "h1h2", "h6h7", "h2h1", "h7h6", "h1h2"):
        game.play(move)
        seen.append(energy(game, "a8"))
    assert seen == [10, 10, 12, 12, 14, 14, 15]


def test_she_goes_no_farther_than_her_energy_even_to_capture():
    game = weary("Kg2 kf6 pd3")
    game.play("--")
    assert reach(game, "a3") == parse_pieces("a1 a2 a4 a5 b3 c3")


def test_a_capture_refills_the_bar():
    game = weary("Kg2 kf6 pc3")
    play(game, "-- a3c3")
    assert energy(game, "c3") == 15


def test_she_checks_only_as_far_as_she_can_go_once_she_has_rested():
    assert in_check(weary("Kg2 kc3"))
    game = weary("Kg2 kd3")
    assert not in_check(game)
    assert "c3" not in reach(game, "d3")
    play(game, "-- g2g1")
    assert in_check(game)


@pytest.mark.parametrize(("corner", "castle", "landing", "cost"), [("a1", "e1c1", "d1", 3), ("h1", "e1g1", "f1", 2)])
def test_castling_costs_her_the_tiles_that_she_crosses(corner, castle, landing, cost):
    restless = {"ability.mukyu.effects": [{"do": "energy", "limit": 15, "regain": 0}]}
    game = start(f"Ke1 ke8 Patchouli@{corner}", rights="Q" if corner == "a1" else "K", settings=restless)
    game.play(castle)
    assert (energy(game, landing), spots(game, "markers")) == (15 - cost, {corner, landing})


def test_she_cannot_castle_farther_than_her_energy():
    frail = {"ability.mukyu.effects": [{"do": "energy", "limit": 2, "regain": 2}]}
    game = start("Ke1 ke8 Patchouli@a1 Patchouli@h1", rights="KQ", settings=frail)
    assert reach(game, "e1") & {"c1", "g1"} == {"g1"}


def test_she_marks_where_she_starts_and_lands_but_not_where_she_passes():
    game = start("Kh1 kh7 Patchouli@a1")
    play(game, "a1a4 -- a4d4")
    assert spots(game, "markers") == {"a1", "a4", "d4"}


def test_markers_block_nothing_and_outlast_both_visitors_and_her():
    game = start("Kh2 kh7 Patchouli@a1 ra8")
    play(game, "a1a4 -- a4d4")
    assert {"a4", "a3", "a1"} <= reach(game, "a8")
    play(game, "a8a4 -- a4d4")
    assert spots(game, "markers") == {"a1", "a4", "d4"}


def test_the_stone_needs_four_markers_at_the_corners_of_a_rectangle():
    game = start("Kh1 kh7 Patchouli@a1")
    for move in ("a1a4", "a4d4", "d4d2", "d2d1"):
        assert not can_cast(game, "philosophers-stone")
        play(game, f"{move} --")
    assert spell_targets(game, "philosophers-stone") == parse_pieces("a1 a4 d4 d1")


def test_four_markers_in_a_row_are_no_rectangle():
    game = start("Kh1 kh7 Patchouli@a1")
    play(game, "a1a2 -- a2a3 -- a3a4 --")
    assert not can_cast(game, "philosophers-stone")


def test_the_smallest_rectangle_is_two_by_two_and_takes_three_moves():
    game = start("Kh1 kh7 Patchouli@a1")
    play(game, "a1a2 -- a2b2 -- b2b1 --")
    assert can_cast(game, "philosophers-stone")


def test_she_chooses_among_rectangles_and_the_whole_cast_is_one_turn():
    game = before_the_stone("Kh1 kh7")
    play(game, "d1f1 -- f1f4 -- f4:philosophers-stone:a1")
    assert (question(game), game.to_move, spell_targets(game, "philosophers-stone")) == (
        "corner",
        "white",
        {"d4", "f4"},
    )
    game.play("f4:philosophers-stone:d4")
    (aura,) = game.scene().status.auras
    assert (aura.tile, aura.corner, game.to_move) == ("a1", "d4", "black")


def test_the_stone_boosts_friendly_characters_inside_it_and_on_its_border():
    game = under_the_stone("Kh1 kh7 Mokou@b2 Futo@c1 Satori@e2 Nb3 tenshi@c2")
    assert marked(game, "boosted") == {"b2", "c1", "d1"}


def test_the_boost_comes_and_goes_as_a_piece_enters_and_leaves():
    game = under_the_stone("Kh1 kh7 Mokou@b2 Satori@e2")
    play(game, "-- b2a4 -- a4b6 -- e2c3 -- d1e1")
    assert marked(game, "boosted") == {"c3"}


def test_the_stone_ends_when_she_leaves_the_board():
    game = under_the_stone("Kh2 kh7 Mokou@b2 rf1")
    game.play("f1d1")
    assert (marked(game, "boosted"), game.scene().status.auras) == (set(), ())


def test_the_stone_readies_spent_spells_inside_it_to_one_charge_and_only_once():
    game = before_the_stone("Kh1 kh6 Yukari@b3 Orin@f2 Marisa@c2 pc7")
    play(game, f"b3:the-gap:h3 -- f2:zombie-fairy:f3 -- {STONE}")
    ready = charges(game, "b3", "the-gap"), charges(game, "f2", "zombie-fairy"), charges(game, "c2", "master-spark")
    assert ready == (1, 0, 1)
    play(game, "-- b3:the-gap:h4 -- -- --")
    assert not can_cast(game, "the-gap")


def test_the_stone_readies_luna_dial():
    game = before_the_stone("Kh1 kh6 Sakuya@b2 pf7")
    play(game, "-- f7f5 b2:luna-dial:f7")
    assert charges(game, "b2", "luna-dial") == 0
    play(game, f"{STONE} f7f5")
    assert (charges(game, "b2", "luna-dial"), question(game)) == (1, "reaction")


def test_the_stone_readies_eirins_elixir_like_any_other_spell():
    game = before_the_stone("Kh1 kh6 Yukari@f2 Eirin@b2")
    play(game, f"f2:the-gap:h3 -- b2:hourai-elixir:f2 -- {STONE}")
    assert charges(game, "b2", "hourai-elixir") == 1


def test_the_stone_is_cast_only_once_whatever_the_points():
    game = under_the_stone("Kh1 kh7", points=20)
    game.play("--")
    assert not can_cast(game, "philosophers-stone")


def test_two_stones_boost_no_more_than_one():
    game = under_the_stone("Kh1 kh7 Patchouli@b1 Cirno@c2 nc3")
    play(game, "-- b1:philosophers-stone:a1 b1:philosophers-stone:d4 -- c2:perfect-freeze")
    assert (len(game.scene().status.auras), turns_lost(game, "c3")) == (2, 4)


def test_under_the_stone_a_freeze_lasts_four_turns_and_is_no_wider():
    game = under_the_stone("Kh1 kh7 Cirno@c2 nc3 ne3")
    play(game, "-- c2:perfect-freeze")
    assert (marked(game, "frozen"), turns_lost(game, "c3")) == ({"c3"}, 4)


def test_under_the_stone_a_stopped_knight_misses_two_turns():
    game = under_the_stone("Kh1 kh7 Sakuya@b2 ng8")
    play(game, "g8f6 b2:luna-dial:g8")
    assert turns_lost(game, "g8") == 2


def test_under_the_stone_yukari_is_safe_for_two_turns():
    game = under_the_stone("Kh1 kh7 Yukari@b2 rc8")
    play(game, "-- b2:the-gap:c3 -- b2:teleport:c3")
    assert turns_safe(game, "c8c3") == 2


def test_under_the_stone_four_of_a_kind_makes_four_more():
    game = under_the_stone("Kh1 kh7 Flandre@b3")
    play(game, "-- " + " ".join(f"b3:four-of-a-kind:{tile}" for tile in ("a2", "b2", "c2", "c3")))
    assert (sum(unit.character == "flandre" for unit in game.units()), game.to_move) == (5, "black")


def test_under_the_stone_master_spark_hits_two_pieces_and_costs_the_same():
    game = under_the_stone("Kh1 kh7 Marisa@b2 pb5 pb6 pb7", points=5)
    play(game, "-- b2:master-spark:b5")
    assert pieces(game) == parse_pieces("Kh1 kh7 Marisa@b2 pb7 Patchouli@d1")
    play(game, "-- b2:master-spark:b7")
    assert points(game) == 0


def test_a_king_absorbs_the_second_hit_of_a_boosted_spark():
    game = under_the_stone("Kh1 kf6 Marisa@b2 pe5 pg7")
    play(game, "-- b2:master-spark:e5")
    assert pieces(game) == parse_pieces("Kh1 kf6 Marisa@b2 pg7 Patchouli@d1")


def test_under_the_stone_she_has_sixteen_tiles_and_regains_three():
    game, seen = before_the_stone("Kh1 kh7"), []
    assert energy(game, "d1") == 12
    for turn in (STONE, "-- --", "-- --"):
        play(game, turn)
        seen.append(energy(game, "d1"))
    assert seen == [15, 16, 16]


def test_under_the_stone_remilia_gains_two_covers_a_capture():
    game = under_the_stone("Remilia@b2 kh7 pb3")
    play(game, "-- b2b3")
    assert charges(game, "b3", "charismatic-cover") == 3


def test_the_stone_gives_youmu_no_third_life():
    game = before_the_stone("Kh1 kh7 Youmu@b1 rb8")
    play(game, f"b1c3 b8c8 {STONE} c8c3 -- c3b3 -- b3b1")
    assert (spots(game, "returning"), pieces(game)) == (set(), parse_pieces("Kh1 kh7 rb1 Patchouli@d1"))


def test_the_stone_gives_yuyuko_no_fourth_bite():
    game = under_the_stone("Kh1 kh7 Yuyuko@b1 pb2 pb3 pc3 pc2")
    play(game, "-- b1b2 b2b3 b3c3")
    assert game.to_move == "black"
