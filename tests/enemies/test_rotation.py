"""A strike pattern that rotates faces the target."""

import pytest

from rogueboard.systems.enemies.behaviours.rotation import rotated
from tests.enemies.helpers import archer, guard, level, wait

HOOK = [[0, 0], [0, -1], [1, 0]]  # The target, the tile beyond it, and the one to the attacker's left


def marked(target, enemy):
    game = level(f"Ka1 N{target}", enemy)
    wait(game)
    return set(game.scene().telegraphs[0].tiles) - {target}


@pytest.mark.parametrize(
    ("target", "tiles"),
    [("e4", "e3 f4"), ("f5", "g5 f6"), ("e6", "e7 d6"), ("d5", "c5 d4"), ("f4", "g3 g5"), ("d6", "c7 c5")],
)
def test_the_pattern_turns_with_the_attack(target, tiles):
    assert marked(target, guard("e5", strike=HOOK, rotate_strike=True)) == set(tiles.split())


def test_a_shot_that_follows_no_line_faces_along_its_long_leg():
    assert marked("g6", archer("e5", strike=HOOK, rotate_strike=True)) == {"h6", "g7"}


def test_without_the_key_the_pattern_keeps_still():
    assert marked("f5", guard("e5", strike=HOOK)) == {"f4", "g5"}


def test_turning_loses_no_tile():
    square = {(x, y) for x in range(-3, 4) for y in range(-3, 4)}
    assert all({rotated(*offset, eighths) for offset in square} == square for eighths in range(8))
