"""Where and when enemies appear."""

import pytest

import rogueboard as rb
from tests.enemies.helpers import block, chaser, enemies, enemy_events, events_of_kind, foes, guard, level, pieces, wait

SEEDS = range(12)


def filled(area, position="Ka1", size=(8, 8), **keys):
    """Whether exactly these tiles are open to the spawn: they take that many enemies, and not one more."""
    with pytest.raises(rb.ScenarioError):
        level(position, guard(count=len(area) + 1, **keys), size=size)
    return sorted(enemies(level(position, guard(count=len(area), **keys), size=size))) == sorted(area)


def test_enemies_spawn_on_ranks_six_to_eight_by_default():
    assert filled(block("abcdefgh", 6, 7, 8))


def test_on_another_board_the_default_is_its_top_three_ranks():
    assert filled(block("abc", 9, 10, 11), size=(3, 11))


def test_the_spawn_tile_is_random_and_any_free_one_can_come_up():
    assert {enemies(level("Ka1", guard(zone="c5:d6"), seed=seed))[0] for seed in range(40)} == block("cd", 5, 6)


def test_the_same_seed_gives_the_same_spawns():
    first, again, other = (enemies(level("Ka1", guard(count=6), seed=seed)) for seed in (5, 5, 6))
    assert first == again != other


def test_a_spawn_can_be_locked_to_a_lane():
    assert filled(block("c", 6, 7, 8), lane="c")


def test_a_lane_can_have_its_own_ranks():
    assert filled({"c2", "c4"}, lane="c", ranks=[2, 4])


def test_a_spawn_can_be_locked_to_ranks():
    assert filled(block("abcdefgh", 3, 5), ranks=[3, 5])


def test_a_spawn_can_be_locked_to_a_tile():
    assert filled({"d2"}, tile="d2")


def test_a_spawn_can_have_its_own_zone():
    assert filled(block("bcd", 3, 4), zone="b3:d4")


def test_a_zone_can_be_several_rectangles_that_may_overlap():
    assert filled({"a4", "a5", "b5", "h2"}, zone=["a4:a5", "a5:b5", "h2"])


def test_an_enemy_type_has_its_own_default_area():
    assert filled({"g3", "h3"}, spawn={"zone": "g3:h3"})


def test_a_spawns_own_area_beats_its_types():
    assert filled(block("c", 6, 7, 8), spawn={"zone": "g3:h3"}, lane="c")


def test_enemies_never_spawn_on_pieces_or_walls():
    assert filled({"a8", "d8"}, position="Kb8 #c8", zone="a8:d8")


@pytest.mark.parametrize(
    ("size", "covered"), [([1, 2], {"e5", "e6"}), ([2, 1], {"e5", "f5"}), ([2, 2], block("ef", 5, 6))]
)
def test_a_large_enemys_tile_is_its_lower_left_corner_and_it_occupies_all_its_tiles(size, covered):
    game = level("Ka1", guard("e5", size=size))
    assert {tile for tile in block("abcdefgh", *range(2, 9)) if game.at(tile)} == covered


def test_a_large_enemy_spawns_wholly_inside_its_zone_and_clear_of_walls():
    seen = {enemies(level("Ka1 #e6", guard(zone="c4:e6", size=[2, 2]), seed=seed))[0] for seed in range(30)}
    assert seen == {"c4", "d4", "c5"}


def test_large_enemies_that_only_just_fit_always_do():
    for seed in SEEDS:
        game = level("Ka1", guard(zone="a7:h8", size=[2, 2], count=4), seed=seed)
        assert sorted(enemies(game)) == ["a7", "c7", "e7", "g7"]


def test_a_random_spawn_never_takes_the_tile_that_a_later_one_needs():
    for seed in SEEDS:
        assert enemies(level("Ka1", guard(zone="a8:b8"), guard("a8"), seed=seed)) == ["b8", "a8"]


def test_overlapping_zones_load_when_there_is_room_for_everyone():
    large, small = foes(level("Ka1", guard(zone="a6:d8", size=[2, 2]), guard(zone="a6:b6")))
    assert small.tile in {"a6", "b6"} - large.tiles


def test_enemies_are_in_the_order_that_their_spawns_are_listed():
    game = level("Ka1", guard(count=2), guard("a3", size=[2, 2]), guard("h2"))
    assert [enemy.kind for enemy in foes(game)] == ["foe1", "foe1", "foe2", "foe3"]


def test_enemies_spawn_once_and_the_dead_are_not_replaced():
    game = level("Ka1 Re1", guard("e5", hp=1), guard("h8"))
    game.play("e1e5")
    wait(game, 10)
    assert enemies(game) == ["h8"]


def test_a_wave_arrives_after_your_move_of_that_number_and_first_acts_in_the_next_round():
    game = level("Ka1 Ne4", guard("h8"), chaser("e5", turn=3))
    wait(game, 2)
    assert enemies(game) == ["h8"]
    assert enemy_events(wait(game)) == [("foe2", "spawn")]
    assert (enemies(game), game.highlighted()) == (["h8", "e5"], set())
    wait(game)
    assert game.highlighted() == {"e4"}


def test_a_wave_waits_for_room_and_does_not_harm_the_piece_in_its_way():
    game = level("Ka1 Re5", guard("e5", turn=1))
    wait(game, 3)
    assert (enemies(game), pieces(game)) == ([], {"Kb1", "Re5"})
    game.play("e5e1")
    assert enemies(game) == ["e5"]


def test_the_part_of_a_wave_that_fits_arrives_and_the_rest_follows():
    game = level("Ka1", chaser("b8", count=2, turn=1))
    wait(game)
    assert enemies(game) == ["b8"]
    assert len(events_of_kind("spawn", wait(game))) == 1
    assert not events_of_kind("spawn", wait(game))
    assert len(enemies(game)) == 2


def test_a_waiting_wave_holds_up_no_other_and_joins_the_order_when_it_arrives():
    game = level("Ka1 Re5", guard("e5", turn=1), guard("h8", turn=2))
    wait(game, 2)
    assert enemies(game) == ["h8"]
    game.play("e5e1")
    assert enemies(game) == ["h8", "e5"]


def test_a_large_wave_enemy_waits_until_its_whole_footprint_is_free():
    game = level("Ka1 Rf6", guard("e5", size=[2, 2], turn=1))
    wait(game)
    assert enemies(game) == []
    game.play("f6f1")
    assert enemies(game) == ["e5"]


def test_asking_a_bot_does_not_change_where_a_wave_lands():
    asked, plain = (level("Ka1", guard(count=5, turn=2)) for _ in range(2))
    for _ in range(2):
        asked.suggest("random")
        asked.suggest("greedy")
        wait(asked)
        wait(plain)
    assert enemies(asked) == enemies(plain) != []
