"""Boards whose duels are short, so that their odds are quick to measure and one blow decides them."""

import rogueboard as rb
from tests.duels.helpers import BOTH_HUMAN

QUICK = {"duel.seconds": 1, "duel.apart": 60}
EXCHANGE = "4k3/p7/8/3n4/8/8/P7/3RK3 w - - 7 20"  # The rook on d1 can take the knight on d5.


def board(fen=EXCHANGE, settings=None, seed=1):
    return rb.load("bloody/board", seed=seed, settings=BOTH_HUMAN | QUICK | {"board.fen": fen} | (settings or {}))


def win(game, corner):
    """That corner lands one blow, and wins when the time runs out. Answers with the board's events."""
    found = game.tick(**{corner: {"attack"}})
    while game.duel and game.duel.frame().number:
        found = game.tick()
    return [event for event in found if isinstance(event, rb.Event)]


def play_capture_duel(game, move, winner):
    return game.play(move) + win(game, winner)


def standing(game, *tiles):
    return [(unit := game.at(tile)) and f"{unit.side} {unit.kind}" for tile in tiles]
