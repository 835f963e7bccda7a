"""The columns that more than one cheat uses. Each cheat's own are in its module."""

from rogueboard.ecs.columns import I8, I16, I32, Component, Flag, State, Static


class BossRules(Static, slot=135):
    """The boss's settings, for compiled code."""

    cheats_can_mate: Flag


class BossState(State, slot=136):
    """The state that several cheats share."""

    turns_to_skip: I16
    skip_cause: I8  # The cause code of the cheat that cost it those turns
    in_first_phase: Flag  # Whether its second phase is still to come
    second_phase: I32  # The last of its turns before that phase
    charge_ended: Flag  # Whether its horses have just stopped


class FirstCreatedPiece(Component, slot=137):
    """The first piece that a cheat made."""


class SecondPhasePiece(Static, slot=169):
    """A piece of the second phase's opening."""

    tile: I32
    kind: I8
    side: I8
    royal: Flag
    row: I16
