"""What an enemy sees, whom it picks, and which tiles turn red."""

import pytest

from tests.enemies.helpers import archer, block, chaser, enemies, enemy_events, guard, level, pieces, wait


def red(position, *spawns, **settings):
    """The tiles marked in the first round, with the king out of everyone's sight."""
    game = level(f"Ka1 {position}", *spawns, **settings)
    wait(game)
    return game.highlighted()


@pytest.mark.parametrize("tile", sorted(block("def", 4, 5, 6) - {"e5"}))
def test_a_sight_of_one_is_the_three_by_three_site_and_only_the_targets_tile_turns_red(tile):
    assert red(f"N{tile}", guard("e5")) == {tile}


def test_pieces_just_outside_the_site_are_not_seen():
    ring = block("cdefg", 3, 4, 5, 6, 7) - block("def", 4, 5, 6)
    assert red(" ".join(f"N{tile}" for tile in ring), guard("e5")) == set()


@pytest.mark.parametrize(("tile", "seen"), [("g7", True), ("c3", True), ("e7", True), ("h5", False), ("e8", False)])
def test_sight_is_counted_in_king_steps(tile, seen):
    assert red(f"N{tile}", guard("e5", sight=2)) == ({tile} if seen else set())


@pytest.mark.parametrize(("tile", "seen"), [("c4", True), ("f7", True), ("f5", True), ("g6", False), ("d8", False)])
def test_a_large_enemy_sees_from_its_nearest_tile(tile, seen):
    assert red(f"N{tile}", archer("d5", size=[2, 2], sight=1)) == ({tile} if seen else set())


def test_sight_does_not_wrap_round_the_edge_of_the_board():
    assert red("Na4 Na5 Na6 Na7", archer("h5", sight=5)) == set()


def test_neither_walls_nor_other_units_block_sight():
    assert red("Ne5 #d6 #e6 #f6", archer("e8"), guard("e7")) == {"e5"}


def test_enemies_do_not_target_each_other():
    assert red("", guard("e5"), guard("e6"), archer("e7")) == set()


def test_nothing_is_red_until_you_have_moved():
    game = level("Ka1 Ne4", guard("e5"))
    assert game.highlighted() == set()


def test_a_piece_that_moves_into_sight_is_marked_that_round():
    game = level("Ra4", guard("e5"))
    game.play("a4d4")
    assert game.highlighted() == {"d4"}


def test_an_enemy_that_warns_neither_moves_nor_strikes_that_round():
    game = level("Ka1 Ne3", chaser("e5", sight=2))
    assert enemy_events(wait(game)) == [("foe1", "highlight")]
    assert (enemies(game), pieces(game)) == (["e5"], {"Kb1", "Ne3"})


@pytest.mark.parametrize(
    ("keys", "farthest", "beyond"),
    [({"sight": 3}, "e5", "e4"), ({"sight": 4, "range": 2}, "e6", "e5"), ({"sight": 2, "range": 4}, "e6", "e5")],
    ids=["range left out", "short range", "short sight"],
)
@pytest.mark.parametrize("attack", ["ranged", "both"])
def test_a_shot_reaches_the_lesser_of_sight_and_range(attack, keys, farthest, beyond):
    assert red(f"N{farthest}", guard("e8", attack=attack, **keys)) == {farthest}
    assert red(f"N{beyond}", guard("e8", attack=attack, **keys)) == set()


def test_range_does_not_shorten_a_melee_enemys_reach():
    assert red("Ne5", guard("e8", sight=3, range=1)) == {"e5"}


def test_the_nearest_piece_is_targeted_before_a_more_valuable_one():
    assert red("Pf6 Qe3", archer("e5")) == {"f6"}


@pytest.mark.parametrize(("lesser", "greater"), ["PN", "PB", "NR", "BR", "RQ", "QK"])
def test_of_equally_near_pieces_the_most_valuable_is_targeted(lesser, greater):
    assert red(f"{lesser}e4 {greater}f6", guard("e5")) == {"f6"}


@pytest.mark.parametrize(
    ("position", "target"), [("Nf4 Nd6", "f4"), ("Nd5 Nf5", "d5"), ("Nf4 Bd6", "f4"), ("Bf4 Nd6", "f4")]
)
def test_of_equal_pieces_the_one_on_the_lowest_rank_then_file_is_targeted(position, target):
    assert red(position, guard("e5")) == {target}


def test_each_enemy_picks_its_own_target():
    assert red("Nb5 Ng5", guard("b6"), guard("g6")) == {"b5", "g5"}


@pytest.mark.parametrize(("tile", "attack"), [("d4", "melee"), ("e3", "ranged")])
def test_an_enemy_with_both_attacks_lunges_when_adjacent_and_shoots_otherwise(tile, attack):
    game = level(f"Ka1 N{tile}", guard("e5", attack="both", sight=2))
    wait(game)
    assert [(warning.attack, warning.target) for warning in game.telegraphs()] == [(attack, tile)]
    wait(game)
    assert (enemies(game), pieces(game)) == ([tile if attack == "melee" else "e5"], {"Ka1"})


@pytest.mark.parametrize(
    ("strike", "marked"),
    [
        ([3, 3], block("def", 4, 5, 6)),
        ([3, 1], block("def", 5)),
        ([1, 3], block("e", 4, 5, 6)),
        ([[0, 0], [2, 0], [-1, -2]], {"e5", "g5", "d3"}),
    ],
)
def test_the_whole_strike_pattern_turns_red_centred_on_the_target(strike, marked):
    assert red("Ne5", archer("e8", strike=strike)) == marked


@pytest.mark.parametrize(("strike", "marked"), [([2, 2], block("ef", 5, 6)), ([4, 1], block("defg", 5))])
def test_an_even_pattern_has_its_extra_file_to_the_right_and_its_extra_rank_above(strike, marked):
    assert red("Ne5", archer("e8", strike=strike)) == marked


def test_walls_and_tiles_off_the_board_are_never_red():
    assert red("Nh8 #g7", archer("h5", strike=[3, 3])) == {"g8", "h8", "h7"}


def test_a_wide_pattern_does_not_wrap_round_the_edge_of_the_board():
    assert red("Nh5", archer("h8", strike=[[0, 0], *([dx, 0] for dx in range(1, 16))])) == {"h5"}


@pytest.mark.parametrize(
    ("tile", "marked"),
    [("c5", {"c5", "c6"}), ("f6", {"f5", "f6"}), ("e4", {"d4", "e4"}), ("f7", {"e7", "f7", "f6"})],
)
def test_a_large_melee_enemy_marks_every_tile_that_its_shortest_shift_would_newly_cover(tile, marked):
    assert red(f"N{tile}", guard("d5", size=[2, 2])) == marked


def test_a_large_melee_enemy_picks_a_landing_clear_of_walls():
    assert red("Nc5 #c6", guard("d5", size=[2, 2])) == {"c5", "c4", "d4"}


def test_the_shortest_shift_is_counted_in_king_steps_before_a_straight_line():
    # Three files and three ranks to g8 beats four files and one rank to h6.
    assert red("Nh8 #g7", guard("d5", size=[2, 3], sight=3), size=(10, 10)) == block("gh", 8, 9, 10)


def test_of_equally_short_shifts_the_lowest_square_is_the_landing():
    assert red("Nc3 #d4", guard("e5", size=[2, 2], sight=2)) == block("cd", 2, 3)


def test_a_piece_in_a_nook_too_small_for_a_melee_enemy_cannot_be_its_target():
    nook = "Qc5 #c4 #c6"
    assert red(nook, guard("d5", size=[2, 2])) == set()
    assert red(f"{nook} Pf5", guard("d5", size=[2, 2])) == {"f5", "f6"}


def test_a_nook_is_no_shelter_from_a_large_archer():
    assert red("Qc5 #c4 #c6", archer("d5", size=[2, 2], sight=1)) == {"c5"}


def test_a_melee_enemy_marks_its_landing_even_if_its_pattern_misses_it():
    assert red("Ne4", guard("e5", strike=[[1, 0]])) == {"e4", "f4"}
