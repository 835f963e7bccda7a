"""Turns people's games into training examples, whose inputs are those that the compiled bots log."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.ai.rated.components import InputLog, Outlook
from rogueboard.systems.ai.rated.policy import score_moves
from tools.policy.games import HumanGame
from tools.policy.positions import Replayer

MAX_INPUTS = 16_384  # Of one position
USUAL_INPUTS = 1200  # More than the mean for a position. Memory that is never written costs nothing.


class Examples(NamedTuple):
    inputs: NDArray[np.int16]  # Each position's `InputLog`, one after another
    starts: NDArray[np.int64]  # Where each position's begins, and then where the last ends
    played: NDArray[np.int64]  # The index of the person's move among the legal ones
    plies: NDArray[np.int64]


def make_examples(games: list[HumanGame]) -> Examples:
    """Return an example for each position of the games in which there was a choice."""
    replayer = Replayer({InputLog: MAX_INPUTS})
    world = replayer.world
    log, length = world.columns[InputLog]["row"], world.columns[Outlook]["log_length"]
    inputs = np.empty(USUAL_INPUTS * sum(len(game.moves) for game in games) + MAX_INPUTS, np.int16)
    starts, played, plies = [0], [], []
    for game in games:
        for ply, rating, index in replayer.walk(game):
            length[0] = 0
            if score_moves(world, ply % 2, rating) > 1:
                end = starts[-1] + int(length[0])
                inputs[starts[-1] : end] = log[: length[0]]
                starts.append(end)
                played.append(index)
                plies.append(ply)
    return Examples(inputs[: starts[-1]], np.array(starts), np.array(played), np.array(plies))
