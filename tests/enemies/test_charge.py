"""A charger runs along a line, through its target and on past it."""

import pytest

from tests.enemies.helpers import block, enemies, guard, level, pieces, wait


def charger(tile, **keys):
    return guard(tile, **{"attack": "charge", "sight": 4, **keys})


def marked(game):
    wait(game)
    return [tile for telegraph in game.scene().telegraphs for tile in telegraph.tiles]


@pytest.mark.parametrize(
    ("position", "line"),
    [
        ("Ne6", "e7 e6 e5 e4"),
        ("Ng6", "f7 g6 h5"),
        ("Ne4", "e7 e6 e5 e4"),
        ("Ne3", ""),  # Too far
        ("Nf6", ""),  # Not in line
        ("Ne5 #e7", ""),
        ("Ne5 Oe7", ""),
        ("Ne6 #e4", "e7 e6 e5"),
        ("Ne6 Qe5", "e7 e6"),
        ("Ne6 Oe5", "e7 e6 e5"),
        ("Nf6 Nb8", "d8 c8 b8 a8"),  # The nearer piece is out of line.
    ],
)
def test_it_marks_a_clear_line(position, line):
    assert marked(level(f"Ka1 {position}", charger("e8"))) == line.split()


def test_another_enemy_blocks_its_line():
    assert not marked(level("Ka1 Ne5", charger("e8"), guard("e7")))


def test_it_tramples_all_that_stands_in_the_line_and_lands_at_its_end():
    game = level("Ka1 Ne6 Rh5", charger("e8"))
    wait(game)
    game.play("h5e5")
    assert (pieces(game), enemies(game)) == ({"Kb1"}, ["e4"])


def test_it_can_be_lured_into_a_pit():
    game = level("Ka1 Re6 Oe5", charger("e8", hp=9))
    wait(game)
    game.play("e6h6")
    assert game.outcome.reason == "cleared"


def test_a_large_charger_marks_all_that_its_body_sweeps_once():
    tiles = marked(level("Ka1 Nf5", charger("e7", size=[2, 2])))
    assert sorted(tiles) == sorted(block("ef", 6, 5, 4, 3))


def test_it_steps_into_line_instead_of_closing_in():
    game = level("Ka1 Nf5", charger("e8", ai="chase"))
    wait(game)
    assert enemies(game) == ["d7"]
    assert marked(game) == ["e6", "f5", "g4", "h3"]


def test_one_that_pushes_stops_where_its_target_stood():
    game = level("Ka1 Ne6", charger("e8", push=2))
    wait(game, 2)
    assert (pieces(game), enemies(game)) == ({"Ka1", "Ne4"}, ["e6"])
    attack = game.scene().stage.enemies["foe1"].traits[0]
    assert attack.startswith("Charges a piece") and attack.endswith("and pushes it 2 tiles instead of killing it")
