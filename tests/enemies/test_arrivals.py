"""A wave's area is marked before the move after which it arrives."""

from tests.enemies.helpers import block, enemies, guard, level, wait


def marked(game):
    return {tile for mark in game.scene().status.marked if mark.title == "Wave" for tile in mark.tiles}


def test_the_area_is_marked_for_one_move_and_the_wave_arrives_inside_it():
    waves = guard(zone="c7:e8", size=[2, 2], turn=2), guard(zone="d8:f8", turn=2), guard("a8", turn=3)
    game = level("Ka1 #c7", *waves)
    assert not marked(game)
    wait(game)
    area = marked(game)
    assert area == block("de", 7, 8) | {"f8"}
    wait(game)
    assert enemies(game) == ["d7", "f8"] and marked(game) == {"a8"}


def test_the_marks_are_the_same_whatever_the_seed_will_draw():
    games = [level("Ka1", guard(ranks=[8], turn=1), seed=seed) for seed in range(4)]
    assert all(marked(game) == block("abcdefgh", 8) for game in games)
    assert len({(wait(game), *enemies(game))[1] for game in games}) > 1


def test_a_wave_that_finds_no_room_stays_marked():
    game = level("Ka1 Rh8", guard("h8", turn=1))
    wait(game, 2)
    assert (marked(game), enemies(game)) == ({"h8"}, [])
