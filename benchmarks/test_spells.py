"""How fast games with spells run, how well the bots cast, and what each character is worth. They only report."""

import pytest

import rogueboard as rb
from benchmarks.test_strength import scored

STANDARD = "gensou/standard"
TILES = {"king": "e", "queen": "d", "rook": "h", "bishop": "c", "knight": "g", "pawn": "e"}  # Their files


def points_for(side, games, settings):
    """Simulate games, and return the side's points from each. A game that runs out of time counts as a draw."""
    outcomes = rb.simulate(STANDARD, games, 1, settings | {"players.black": "medium"}, bot="medium").outcomes
    wins, losses = outcomes[side], outcomes["black" if side == "white" else "white"]
    return [1] * wins + [0] * losses + [0.5] * (games - wins - losses)


def test_casting_against_not_casting(benchmark, note):
    """Both sides have the same characters, and keep their automatic abilities."""

    def play(side, other):
        return points_for(side, 1 if benchmark.disabled else 200, {"spells.mirrored": True, "spells.barred": [other]})

    points = benchmark.pedantic(lambda: play("white", "black") + play("black", "white"))
    note(f"medium against medium that may not cast: {scored(points)}")


@pytest.mark.parametrize(
    "key", [key for key, known in rb.load(STANDARD).scene().stage.characters.items() if known.abilities]
)
def test_worth(benchmark, note, key):
    """An army with this one character, against a plain one."""

    def play(side, ranks):
        piece = rb.load(STANDARD).scene().stage.characters[key].piece
        return points_for(
            side, 1 if benchmark.disabled else 100, {f"characters.{TILES[piece]}{ranks[piece == 'pawn']}": key}
        )

    note(f"{key}: {scored(benchmark.pedantic(lambda: play('white', '12') + play('black', '87')))}")
