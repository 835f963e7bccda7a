"""The bots' columns. None is state: a game's digest does not depend on who chose its moves."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Workspace

SHORTLIST = 16


class Seat(Workspace, slot=60):
    """For each side, the slot of its bot's hook."""

    bot: I16


class Candidate(Workspace, slot=61):
    action: I64
    promise: I64


class Halt(Workspace, slot=62):
    """Set by another thread to stop a batch."""

    now: Flag


class Result(Workspace, slot=63):
    digest: I64
    turns: I32
    steps: I32
    pieces_lost: I16
    enemies_killed: I16
    winner: I8
    reason: I8


class Lap(Workspace, slot=64):
    """The stopwatch counts that one move took."""

    thinking: I64
    tick: I64


class Spent(Workspace, slot=65):
    """For each system, its stopwatch counts and its runs. The row after the last times nothing at all."""

    counts: I64
    runs: I64
