"""The columns of the RL environments. All are scratch, so a game's state is the same whoever plays it.

The workers' worlds share them, so specialized code must look each one up.
"""

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Scratch

MAX_SIDES = 4
MAX_OBSERVATION = 2**15 - 1  # The largest value that an Observation holds


class EnvConfig(Scratch, slot=340):
    """The shape of the environment. A view is one agent's observation and action mask."""

    any_length_ = True
    actions: I32  # The rows of ActionMask in one view
    width: I32  # The rows of Observation for one tile, or for one whole view of the arena
    limit: I32  # The steps after which an episode is cut short, or 0
    views: I8  # For each environment: two where two agents act at once
    places: I8  # The most abilities that a character has
    agents: I8  # A bit for each side that an agent plays


class Episode(Scratch, slot=341):
    """The current episode of each environment."""

    any_length_ = True
    seed: I64
    game: I64
    stride: I64  # From one game's number to the next, so that worlds which share a seed share no game
    choice: I64  # An action's index, or both sides' buttons
    side: I8  # The agent that must decide, or that did so last
    winner: I8
    reason: I8
    done: Flag
    truncated: Flag
    due: Flag  # Whether `reset_envs` resets this environment


class Payoff(Scratch, slot=342):
    """Each side's return and latest reward, in `MAX_SIDES` rows for each environment."""

    any_length_ = True
    total: I8
    reward: I8  # Of the last step


class EnvStateWord(Scratch, slot=343):
    """The stored state of each environment. Each is copied into the one real world to be stepped."""

    any_length_ = True
    value: I64


class Observation(Scratch, slot=344):
    """The observations, one view after another."""

    any_length_ = True
    value: I16


class ActionMask(Scratch, slot=345):
    """The masks, one view after another."""

    any_length_ = True
    value: I8


class EmptyMask(Scratch, slot=346):
    """A mask that allows nothing."""

    any_length_ = True
    value: I8


class Channel(Scratch, slot=347):
    """For each feature, its first channel in a tile's observation, or -1 if the scenario lacks it."""

    any_length_ = True
    first: I32
