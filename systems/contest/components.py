"""The columns of a board whose captures are duels."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Scratch, State, Static

THOUSAND = 1000


class ContestRules(Static, slot=330):
    """The settings for settling captures by duels."""

    fights: Flag  # Whether the duels of bots are fought out, and not rolled for
    keeps_wounds: Flag
    everyone: Flag  # Whether every capture is a duel, and not only those of a piece that has a champion
    kits: I16  # How many kinds of fighter there are


class DuelSeat(Static, slot=331):
    """The row of BotProfile that fights each side's duels, and whether a human may fight them instead."""

    bot_profile: I16
    human: Flag


class DuelOdds(Static, slot=332):
    """The attacker's wins in a thousand duels, indexed by its side, the defender's, its kit and the defender's."""

    wins: I16


class PendingCapture(State, slot=333):
    """The capture that is waiting for its duel."""

    move: I64
    attacker: I16
    defender: I16
    chain_capturer: I16  # One more than the piece that keeps its wounds only until its turn ends, or 0


class Wounds(State, slot=334):
    """The health that each unit has lost in earlier duels."""

    lost: I32


class DuelValue(Scratch, slot=335):
    """What the odds against the remaining foes add to the value of a piece, for each side and kit."""

    worth: I32


class Champion(Component, slot=338):
    """The arena boss who fights this piece's duels."""

    boss: I8


class ChampionAssignment(Static, slot=339):
    """A piece of the starting position, and its champion."""

    piece: I16
    boss: I8


class BossOdds(Static, slot=365):
    """A piece's wins in a thousand boss fights, indexed by the boss, the piece's side and its kit."""

    wins: I16
