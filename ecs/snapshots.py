"""Copies and digests of the state, made without leaving compiled code."""

from rogueboard.ecs.columns import I8, I16, Scratch
from rogueboard.ecs.events import LOG_OFF, EventLog
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, hash_mix, rows
from rogueboard.ecs.world import CACHE_LINE_WORDS, Past, SnapshotWord, StateWord, World

INITIAL_SNAPSHOT = 0  # The snapshots after it belong to the open trials.


class Speculation(Scratch, slot=15):
    open: I16
    log_mode: I8  # As it was before the first


@inline
def snapshot_offset(w: World, snapshot: int) -> int:
    return snapshot * (rows(w, StateWord) + CACHE_LINE_WORDS - 1 & -CACHE_LINE_WORDS)


@inline
def save_snapshot(w: World, snapshot: int) -> None:
    copy_rows(w, SnapshotWord, snapshot_offset(w, snapshot), StateWord, 0, rows(w, StateWord))


@inline
def restore_snapshot(w: World, snapshot: int) -> None:
    copy_rows(w, StateWord, 0, SnapshotWord, snapshot_offset(w, snapshot), rows(w, StateWord))


@inline
def begin_speculation(w: World) -> None:
    """Whatever happens until `end_speculation` is not logged, and is undone. Trials nest."""
    trials = Speculation(w)
    if trials.open == 0:
        trials.log_mode, EventLog(w).mode = EventLog(w).mode, LOG_OFF
    trials.open += 1
    save_snapshot(w, trials.open)


@inline
def rollback(w: World) -> None:
    """Go back to where the innermost trial began."""
    restore_snapshot(w, Speculation(w).open)


@inline
def pop_speculation(w: World) -> None:
    """End a trial in which nothing has changed since `rollback`."""
    trials = Speculation(w)
    trials.open -= 1
    if trials.open == 0:
        EventLog(w).mode = trials.log_mode


@inline
def end_speculation(w: World) -> None:
    rollback(w)
    pop_speculation(w)


@inline
def save_past(w: World) -> None:
    """Unlike a snapshot, this copy is part of the state, so it is saved with the game."""
    copy_rows(w, Past, 0, StateWord, 0, rows(w, Past))


@inline
def restore_past(w: World) -> None:
    copy_rows(w, StateWord, 0, Past, 0, rows(w, Past))


@inline
def hash_words(w: World, total: int, start: int, end: int) -> int:
    """Return the hash `total` with those words of the state mixed in."""
    for row in range(start, end):
        total = hash_mix(total, StateWord(w, row).value)
    return total


@kernel
def digest(w: World) -> int:
    return hash_words(w, 0, 0, rows(w, StateWord))
