"""A pusher's strike moves pieces instead of killing them."""

import pytest

from tests.enemies.helpers import archer, enemies, guard, level, pieces, wait


@pytest.mark.parametrize(
    ("position", "after", "pusher"),
    [
        ("Ne5", "Ne3", "e5"),
        ("Nd5", "Nb3", "d5"),
        ("Ne5 #e3", "Ne4", "e5"),
        ("Ne5 Pe4", "Ne5 Pe4", "e6"),
        ("Ne5 Oe4", "", "e5"),
        ("Pe7", "Qe8", "e7"),
    ],
)
def test_it_pushes_a_piece_away_and_takes_its_place(position, after, pusher):
    game = level(f"Ka1 {position}", guard("e6", push=2))
    wait(game)
    assert game.scene().telegraphs[0].push == 2
    wait(game)
    assert (pieces(game), enemies(game)) == ({"Ka1", *after.split()}, [pusher])


def test_each_piece_in_a_pattern_is_pushed_once_and_the_farthest_first():
    game = level("Ka1 Nf4 Bg4", archer("d4", sight=2, strike=[3, 1], push=1))
    wait(game, 2)
    assert pieces(game) == {"Ka1", "Ng4", "Bh4"}


def test_a_pushed_rook_loses_its_right_to_castle():
    game = level("8/8/8/8/8/8/P7/4K2R w K", archer("i1", sight=1, push=1), **{"board.width": 9})
    game.play("a2a3")
    assert " K " in game.fen()
    game.play("a3a4")
    assert "Rg1" in pieces(game) and " K " not in game.fen()
