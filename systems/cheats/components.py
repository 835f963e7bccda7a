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


class HorsesRules(Static, slot=138):
    """The horses' settings, for compiled code."""

    first: I32
    every: I32  # Counted from the end of a charge
    turns: I16
    lost_turns: I16


class HorseSlot(Static, slot=139):
    """A row for each horse, queenside first."""

    home: I32
    horse: I16


class HorsesState(State, slot=141):
    """The running charge, or the turn on which the next is due."""

    due: I32  # The boss's turn
    turns_left: I16
    running: Flag
    cancelled: Flag
    skips_next_charge: Flag  # A horse has been shaken off, so the next charge does not happen.


class Charging(Component, slot=142):
    """A horse that takes part in the running charge."""
