"""How much a searching bot gains by casting. It only reports."""

import rogueboard as rb
from benchmarks.test_strength import scored

STANDARD = "gensou/standard"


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
