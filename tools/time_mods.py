"""Prints what each example mod costs in chess, on one core with generic code: `python -m tools.time_mods`."""

import os
import timeit
from pathlib import Path
from statistics import median

import rogueboard as rb
from rogueboard import mod

EXAMPLES = Path(__file__).parent.parent / "examples"
MODS = {"hill": "hill/rogueboard_hill", "veterans": "veterans.py", "quicksand": "quicksand.py"}
ROUNDS = 5


def measure(name: str, settings: dict[str, object], games: int) -> None:
    """Print the random moves a second, and the time of the `medium` bot's reply to 1. e4."""
    batches = [
        rb.simulate("chess", games, 1, settings | {"players.black": "random"}, bot="random", workers=1)
        for _ in range(ROUNDS)
    ]
    moves = median(batch.turns.value * games / batch.seconds for batch in batches)
    game = rb.load("chess", 1, settings | {"players.black": "human"})
    game.play("e4")
    reply = median(timeit.repeat(lambda: game.suggest("medium"), number=1, repeat=ROUNDS))
    print(f"{name}: {moves:,.0f} random moves a second; medium replies to 1. e4 in {reply * 1000:.1f} ms")


if __name__ == "__main__":
    os.environ["ROGUEBOARD_TAILOR"] = "inf"
    measure("no mod", {}, 500)
    for name, path in MODS.items():
        mod.load(EXAMPLES / path)
        measure(name, {f"mods.{name}.enabled": True}, 20 if name == "quicksand" else 500)
