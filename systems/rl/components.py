"""The agents' columns. None is state: a game is the same whether people, bots or agents play it."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Scratch

MAX_SIDES = 4
MAX_OBSERVATION = 2**15 - 1  # That a Reading holds


class EnvConfig(Scratch, slot=340):
    actions: I32  # The rows of Allowed in one view
    width: I32  # The rows of Reading for one tile, or for one whole view of the arena
    limit: I32  # The steps after which an episode is cut short, or 0
    views: I8  # Of each world: two where two agents act at once
    places: I8  # The most abilities that a character has
    agents: I8  # A bit for each side


class Episode(Scratch, slot=341):
    """For each world."""

    seed: I64
    game: I64
    stride: I64  # From one game's number to the next, so that worlds which share a seed share no game
    choice: I64  # An action's number, or both sides' buttons
    side: I8  # The agent that must decide, or that did so last
    winner: I8
    reason: I8
    done: Flag
    truncated: Flag
    due: Flag  # To be dealt by the next reset


class Payoff(Scratch, slot=342):
    """MOST_SIDES rows for each world."""

    total: I8
    reward: I8  # Of the last step


class EnvStateWord(Scratch, slot=343):
    """Each world's state. They take turns in the one real world."""

    value: I64


class Observation(Scratch, slot=344):
    """The observations, one view after another."""

    value: I16


class ActionMask(Scratch, slot=345):
    """The masks, one view after another."""

    value: I8


class EmptyMask(Scratch, slot=346):
    """A mask that allows nothing."""

    value: I8


class Channel(Scratch, slot=347):
    """For each feature, its first place in a tile's readings, or -1 if the scenario lacks it."""

    first: I32
