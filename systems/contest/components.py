"""The columns of a board whose captures are duels."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Scratch, State, Static

THOUSAND = 1000


class ContestRules(Static, slot=330):
    fights: Flag  # Whether the duels of bots are fought out, and not rolled for
    keeps_wounds: Flag
    everyone: Flag  # Whether every capture is a duel, and not only those of a piece that has a champion


class DuelSeat(Static, slot=331):
    """For each side: the arena's row of Temper that fights for it, and whether a person may do so instead."""

    bot_profile: I16
    human: Flag


class DuelOdds(Static, slot=332):
    """Of a thousand duels, how many the attacker wins: by its side, the defender's, its kind and the defender's."""

    wins: I16


class PendingCapture(State, slot=333):
    """The capture that waits for its duel."""

    move: I64
    attacker: I16
    defender: I16
    chain_capturer: I16  # One more than the piece that keeps its wounds only until its turn ends, or 0


class Wounds(State, slot=334):
    """For each unit, the health that it lacks."""

    lost: I32


class DuelValue(Scratch, slot=335):
    """For each side and kind: what its odds against the present foes add to its worth."""

    worth: I32


class Champion(Component, slot=338):
    """An arena boss fights this piece's duels."""

    boss: I8


class ChampionAssignment(Static, slot=339):
    """A piece of the opening that has a champion."""

    piece: I16
    boss: I8


class BossOdds(Static, slot=365):
    """Of a thousand fights, how many a piece wins: by the arena boss, the piece's side and its kind."""

    wins: I16
