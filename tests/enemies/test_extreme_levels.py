"""Levels at the edges of the stated limits still follow the rules."""

import random
from collections import Counter

import pytest

from tests.enemies.test_plain_model import play

LEVELS = 150


def offsets(rng, most):
    found = [[rng.randint(-15, 15), rng.choice([-15, -1, 0, 1, rng.randint(-15, 15)])] for _ in range(most)]
    return [offset for offset in found if offset != [0, 0]] or [[15, 0]]


def extreme(seed):
    rng = random.Random(seed)
    width, height = rng.choice([(2, 256), (256, 3), (2, 2), (3, 2), (31, 31), (17, 40), (64, 9)])
    walls = rng.choice([0, 0, 0.02, 0.3])
    rows = [["#" if rng.random() < walls else "." for _ in range(width)] for _ in range(height)]
    for letter in rng.choices("KQRBNP", k=rng.choice([1, 2, 30])):
        rows[rng.randrange(1, height)][rng.randrange(width)] = letter
    enemy = {
        "hp": rng.choice([1, 2, 9999]),
        "size": [min(width, rng.choice([1, 1, 2, 8])), min(height, rng.choice([1, 1, 2, 8]))],
        "sight": rng.choice([1, 1, 3, 20, 256]),
        "range": rng.choice([1, 4, 256]),
        "attack": rng.choice(["melee", "ranged", "both"]),
        "strike": rng.choice([[1, 1], [15, 15], [14, 1], offsets(rng, 256)]),
        "move": rng.choice(["king", "queen", "pawn", offsets(rng, 1), offsets(rng, 60)]),
        "ai": rng.choice(["chase", "keep-distance"]),
    }
    everywhere = {"enemy": "thing", "ranks": list(range(1, height + 1))}
    spawn = [everywhere | {"count": 1}, everywhere | {"count": rng.choice([1, 12]), "turn": 1}]
    return {"board.layout": "\n".join(map("".join, rows)), "enemy.thing": enemy, "spawn": spawn, "max_turns": 6}


@pytest.mark.slow
def test_extreme_levels_are_refused_or_played_as_the_plain_model_plays_them():
    met = Counter()
    for seed in range(LEVELS):
        try:
            play(seed, extreme(seed), [], met)
        except Exception as error:
            error.add_note(f"seed = {seed}")
            raise
    assert met["loaded"] > LEVELS / 2
    assert min(met[kind] for kind in ("hit", "capture", "move:pursuit", "bounce")) > 20
