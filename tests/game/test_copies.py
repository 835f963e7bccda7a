import pickle

import pytest

import rogueboard as rb


def play(game, turns):
    for _ in range(turns):
        game.play(game.suggest("greedy"))
    return game


@pytest.mark.slow
def test_a_copy_with_its_own_seed_is_a_new_game_that_saves_and_replays_whole():
    game = play(rb.load("enemies/level-9", 1), 3)
    twin = game.copy(seed=4)
    assert (str(twin), twin.can_undo, len(game.history)) == (str(game), False, 3)
    again = pickle.loads(pickle.dumps(play(twin, 3)))
    assert (again.digest(), again.pgn(), len(again.history)) == (twin.digest(), twin.pgn(), 3)
    assert twin.replay().verify() is None
