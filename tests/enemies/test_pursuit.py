"""How an enemy with no target moves."""

import pytest

from tests.enemies.helpers import (
    archer,
    chaser,
    enemies,
    enemy_events,
    events_of_kind,
    guard,
    level,
    pieces,
    wait,
    wall,
)


def step_from_h8(position):
    """On a board large enough that the king in its corner is never the closest piece."""
    game = level(f"Ka1 {position}", chaser("h8"), size=(12, 12))
    wait(game)
    return enemies(game)[0]


def trail(game, rounds):
    tiles = []
    for _ in range(rounds):
        wait(game)
        tiles.append(enemies(game)[0])
    return tiles


def after_king_to_e2(extra, *spawns):
    game = level(f"Ke1 {extra}", *spawns)
    game.play("e1e2")
    return enemies(game)


@pytest.mark.parametrize(
    ("piece", "step"),
    [
        *[("h11", "h9"), ("k11", "i9"), ("k8", "i8"), ("k5", "i7")],
        *[("h5", "h7"), ("e5", "g7"), ("e8", "g8"), ("e11", "g9")],
    ],
)
def test_a_chaser_takes_one_king_step_towards_a_piece(piece, step):
    assert step_from_h8(f"N{piece}") == step


def test_a_chaser_heads_for_the_closest_piece_in_king_steps():
    assert step_from_h8("Pk11 Qh4") == "i9"


def test_of_equally_close_pieces_a_chaser_heads_for_the_most_valuable():
    assert step_from_h8("Rh11 Nh5") == "h9"


@pytest.mark.parametrize(("position", "step"), [("Nk7 Ne9", "i8"), ("Nk8 Ne8", "g8")])
def test_of_equal_pieces_a_chaser_heads_for_the_lowest_rank_then_file(position, step):
    assert step_from_h8(position) == step


@pytest.mark.parametrize(("piece", "step"), [("l9", "i8"), ("l11", "i9"), ("g4", "h7")])
def test_of_equally_good_steps_it_takes_the_one_closest_to_the_straight_line(piece, step):
    assert step_from_h8(f"N{piece}") == step


@pytest.mark.parametrize(("piece", "step"), [("l10", "i9"), ("l6", "i7")])
def test_of_steps_equally_close_to_the_line_it_takes_the_one_nearer_the_piece(piece, step):
    assert step_from_h8(f"N{piece}") == step


@pytest.mark.parametrize(("position", "step"), [("Nh4 #h7", "g7"), ("Nl8 #i8", "i7")])
def test_of_mirror_image_steps_it_takes_the_lowest_square(position, step):
    assert step_from_h8(position) == step


def test_a_large_chaser_draws_the_line_from_its_centre():
    assert after_king_to_e2("", chaser("d7", size=[3, 1])) == ["d6"]


def test_a_chaser_takes_the_shortest_way_round_a_wall():
    game = level(f"Ka1 Ne3 {wall('abcdefg', 6)}", chaser("e8"))
    assert trail(game, 5) == ["f7", "g7", "h6", "g5", "f4"]


def test_a_chaser_prefers_the_shorter_walk_to_the_piece_that_is_nearer_through_a_wall():
    assert step_from_h8(f"Qh6 Nh12 {wall('cdefghijkl', 7)}") == "h9"


def test_a_large_chaser_passes_a_narrow_gap_for_one_that_it_fits():
    game = level(f"Ka1 {wall('abcef', 5)}", chaser("d7", size=[2, 2]))
    assert trail(game, 4)[2:] == ["g5", "g4"]


def test_a_chaser_with_no_path_comes_as_near_as_it_can_and_waits():
    game = level(f"Ka1 Ne2 {wall('abcdefgh', 4)}", chaser("e8"))
    assert trail(game, 5) == ["e7", "e6", "e5", "e5", "e5"]


@pytest.mark.parametrize(("position", "step"), [("Ne8 Qk8", "i8"), ("Ne8 Nk8", "g8"), ("Ne8 Ql8", "g8")])
def test_with_no_path_it_heads_for_the_nearest_then_most_valuable_then_lowest_piece(position, step):
    cage = f"{wall('fghij', 6)} {wall('fghij', 10)} #f7 #f8 #f9 #j7 #j8 #j9"
    assert step_from_h8(f"{position} {cage}") == step


@pytest.mark.parametrize("ai", ["chase", "keep-distance"])
def test_an_archer_walks_only_until_a_piece_is_within_reach(ai):
    game = level("Ka1 Ne3", archer("e8", ai=ai))
    assert trail(game, 3) == ["e7", "e6", "e6"]
    assert game.highlighted() == {"e3"}


def test_an_enemy_that_sees_a_piece_beyond_its_range_keeps_walking():
    assert after_king_to_e2("", archer("e6", ai="chase", sight=6, range=2)) == ["e5"]


def test_a_step_into_another_enemy_bounces_back_and_spends_the_turn():
    game = level("Ka1 Ne3", chaser("e8"), guard("e7", hp=1))
    events = wait(game)
    assert (enemies(game), enemy_events(events)) == (["e8", "e7"], [("foe1", "bounce")])
    assert [(bounce.source, bounce.target) for bounce in events_of_kind("bounce", events)] == [("e8", "e7")]


def test_a_large_enemy_bounces_if_any_of_its_tiles_would_meet_another_enemy():
    assert after_king_to_e2("", chaser("d7", size=[3, 1]), guard("f6")) == ["d7", "f6"]


@pytest.mark.parametrize(("first", "second"), [("d7", "f7"), ("f7", "d7")])
def test_of_two_enemies_stepping_to_one_tile_the_first_spawned_gets_it(first, second):
    game = level("Ka1 Ne5", chaser(first), chaser(second))
    wait(game)
    assert enemies(game) == ["e6", second]


def test_enemies_step_one_at_a_time_in_spawn_order():
    assert after_king_to_e2("", chaser("e7"), chaser("e8")) == ["e6", "e7"]
    assert after_king_to_e2("", chaser("e8"), chaser("e7")) == ["e8", "e6"]


def test_a_step_never_captures():
    game = level("Ka1 Nd4", chaser("e6", move="knight"))
    wait(game)
    assert (enemies(game), pieces(game)) == (["c5"], {"Kb1", "Nd4"})


@pytest.mark.parametrize("keys", [{"ai": "hold"}, {"move": "none"}])
def test_an_enemy_that_holds_or_cannot_move_never_steps(keys):
    assert trail(level("Ka1", chaser("e5", **keys)), 2) == ["e5", "e5"]


@pytest.mark.parametrize(
    ("move", "start", "end"),
    [
        *[("pawn", "e7", "e6"), ("rook", "e8", "e3"), ("bishop", "a6", "d3")],
        *[("queen", "e8", "e3"), ("queen", "a6", "d3")],
    ],
)
def test_a_pawn_mover_steps_down_once_and_sliders_slide(move, start, end):
    assert after_king_to_e2("", chaser(start, move=move)) == [end]


def test_a_pawn_mover_never_goes_back_up_the_board():
    assert trail(level("Ka1 Ne8", chaser("e5", move="pawn")), 1) == ["e5"]


@pytest.mark.parametrize(("move", "start", "end"), [("knight", "e5", "d3"), ([[0, -2]], "e5", "e3")])
def test_knights_and_offsets_jump_walls(move, start, end):
    assert after_king_to_e2(wall("abcdefgh", 4), chaser(start, move=move)) == [end]


def test_a_slider_goes_round_a_wall_and_not_through_it():
    assert after_king_to_e2("#e5", chaser("e8", move="rook")) == ["d8"]


def test_a_slide_ends_before_a_piece():
    assert after_king_to_e2("Pe5", chaser("e8", move="rook")) == ["e6"]


def test_a_slide_into_another_enemy_bounces_all_the_way_back():
    assert after_king_to_e2("", chaser("e8", move="rook"), guard("e6")) == ["e8", "e6"]


def test_paths_are_counted_in_the_enemys_own_moves():
    # The queen is two tiles away but two slides off. The king is one slide.
    assert after_king_to_e2("Qg6", chaser("e8", move="rook")) == ["e3"]


def test_an_enemy_stays_put_rather_than_step_farther_away():
    assert after_king_to_e2("", chaser("e4", move=[[0, -2], [0, 2]])) == ["e4"]


def test_a_wary_enemy_never_steps_nearer_than_its_reach():
    assert after_king_to_e2("", archer("e8", move="rook", ai="chase")) == ["e3"]
    assert after_king_to_e2("", archer("e8", move="rook", ai="keep-distance")) == ["e5"]


def dodged(dodge, *others, tile="e6", extra="", ai="keep-distance", **keys):
    """An archer has just shot at a rook that stepped aside."""
    game = level(f"Ka1 R{dodge[:2]} {extra}", archer(tile, ai=ai, **keys), *others)
    wait(game)
    assert game.highlighted() == {dodge[:2]}
    assert events_of_kind("strike", game.play(dodge))
    assert enemies(game)[0] == tile
    return game


def test_a_wary_enemy_backs_off_the_round_after_a_strike_and_then_warns_again():
    game = dodged("e4d4")
    wait(game)
    assert (enemies(game), game.highlighted()) == (["f7"], set())
    wait(game)
    assert (enemies(game), game.highlighted()) == (["f7"], {"d4"})


def test_a_wary_enemy_backs_off_only_once_for_each_strike():
    game = dodged("e5d5")
    assert trail(game, 2) == ["f7", "f7"]
    assert game.highlighted() == {"d5"}


def test_a_chaser_does_not_back_off():
    game = dodged("e4d4", ai="chase")
    assert (trail(game, 1), game.highlighted()) == (["e6"], {"d4"})


def test_a_wary_enemy_does_not_back_off_from_a_target_at_full_reach():
    game = dodged("e3d3")
    assert (trail(game, 1), game.highlighted()) == (["e6"], {"d3"})


def test_a_cornered_wary_enemy_warns_instead_of_backing_off():
    game = dodged("h6g6", tile="h8")
    assert (trail(game, 1), game.highlighted()) == (["h8"], {"g6"})


def test_backing_off_avoids_other_enemies():
    assert trail(dodged("e4d4", guard("f7")), 1) == ["e7"]


def test_backing_off_keeps_away_from_every_piece_and_not_just_the_target():
    assert trail(dodged("e4d4", extra="Nh7"), 1) == ["e7"]


def test_backing_off_counts_no_distance_beyond_its_reach():
    # From d4, e8 is more king steps away, but g7 is far enough and is farther in a straight line.
    assert trail(dodged("e4d4", move=[[0, 2], [2, 1]]), 1) == ["g7"]


def test_of_equally_good_retreats_it_takes_the_lowest_square():
    assert trail(dodged("d4e4"), 1) == ["d7"]
