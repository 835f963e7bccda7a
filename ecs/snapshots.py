"""State snapshots, speculation and digests, all made without leaving compiled code."""

from rogueboard.ecs.columns import I8, I16, Scratch
from rogueboard.ecs.events import LOG_OFF, EventLog
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, hash_mix, rows
from rogueboard.ecs.world import CACHE_LINE_WORDS, HashedWord, Past, SnapshotWord, StateWord, World

INITIAL_SNAPSHOT = 0  # The snapshots after it belong to the open speculations.


class Speculation(Scratch, slot=15):
    """The nesting of speculations: stretches of play that are not logged and will be undone."""

    open: I16  # How many are under way
    log_mode: I8  # The event log's mode before the outermost began


@inline
def snapshot_offset(w: World, snapshot: int) -> int:
    """Return the row of `SnapshotWord` at which the snapshot starts. Each starts on a cache line."""
    return snapshot * ((rows(w, StateWord) + CACHE_LINE_WORDS - 1) & -CACHE_LINE_WORDS)


@inline
def save_snapshot(w: World, snapshot: int) -> None:
    """Copy the whole state into a numbered snapshot."""
    copy_rows(w, SnapshotWord, snapshot_offset(w, snapshot), StateWord, 0, rows(w, StateWord))


@inline
def restore_snapshot(w: World, snapshot: int) -> None:
    """Overwrite the whole state with a numbered snapshot."""
    copy_rows(w, StateWord, 0, SnapshotWord, snapshot_offset(w, snapshot), rows(w, StateWord))


@inline
def begin_speculation(w: World) -> None:
    """Save the state and stop logging events, until `end_speculation` undoes what follows. Speculations nest."""
    speculation = Speculation(w)
    if speculation.open == 0:
        speculation.log_mode, EventLog(w).mode = EventLog(w).mode, LOG_OFF
    speculation.open += 1
    save_snapshot(w, speculation.open)


@inline
def rollback(w: World) -> None:
    """Restore the state in which the innermost speculation began, and leave that speculation open.

    This is how the search unmakes a move: it copies the state back (copy-make), so no rule needs an undo.
    """
    restore_snapshot(w, Speculation(w).open)


@inline
def pop_speculation(w: World) -> None:
    """End a speculation without restoring the state. Nothing may have changed since `rollback`."""
    speculation = Speculation(w)
    speculation.open -= 1
    if speculation.open == 0:
        EventLog(w).mode = speculation.log_mode


@inline
def end_speculation(w: World) -> None:
    """Undo the innermost speculation and end it."""
    rollback(w)
    pop_speculation(w)


@inline
def save_past(w: World) -> None:
    """Copy the columns that rewind into `Past`. Unlike a snapshot, that copy is saved with the game."""
    copy_rows(w, Past, 0, StateWord, 0, rows(w, Past))


@inline
def restore_past(w: World) -> None:
    """Restore the columns that rewind from `Past`."""
    copy_rows(w, StateWord, 0, Past, 0, rows(w, Past))


@inline
def hash_words(w: World, total: int, start: int, end: int) -> int:
    """Return the hash `total` with those words of the state mixed in."""
    for row in range(start, end):
        total = hash_mix(total, StateWord(w, row).value)
    return total


@kernel
def digest(w: World) -> int:
    """Return a 64-bit hash of all the state that the rules read, by which determinism is checked."""
    return hash_words(w, 0, 0, rows(w, HashedWord))
