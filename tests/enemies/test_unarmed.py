"""An enemy with no attack never warns or strikes."""

from tests.enemies.helpers import chaser, enemies, level, pieces, wait


def test_it_comes_until_it_sees_a_piece_and_waits_there():
    game = level("Ka1 Ne3", chaser("e8", attack="none", sight=2))
    for tile in ["e7", "e6", "e5", "e5", "e5", "e5"]:
        wait(game)
        assert (enemies(game), game.scene().telegraphs) == ([tile], ())
    assert pieces(game) == {"Ka1", "Ne3"}


def test_one_that_keeps_its_distance_backs_off_without_having_struck():
    game = level("Ka1 Ne4", chaser("e5", attack="none", sight=3, ai="keep-distance"))
    for tile in ["d6", "c7", "c7"]:
        wait(game)
        assert enemies(game) == [tile]
