"""Copies and digests of the state, made without leaving compiled code."""

from rogueboard.ecs.columns import I8, I16, Workspace
from rogueboard.ecs.events import OFF, Log
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, mix, rows
from rogueboard.ecs.world import LINE, Past, SnapshotWord, StateWord, World

OPENING = 0  # The snapshots after it belong to the open trials.


class Trials(Workspace, slot=15):
    open: I16
    log_mode: I8  # As it was before the first


@inline
def start_of(w: World, snapshot: int) -> int:
    return snapshot * (rows(w, StateWord) + LINE - 1 & -LINE)


@inline
def keep(w: World, snapshot: int) -> None:
    copy_rows(w, SnapshotWord, start_of(w, snapshot), StateWord, 0, rows(w, StateWord))


@inline
def rewind(w: World, snapshot: int) -> None:
    copy_rows(w, StateWord, 0, SnapshotWord, start_of(w, snapshot), rows(w, StateWord))


@inline
def begin_trial(w: World) -> None:
    """Whatever happens until `end_trial` is not logged, and is undone. Trials nest."""
    trials = Trials(w)
    if trials.open == 0:
        trials.log_mode, Log(w).mode = Log(w).mode, OFF
    trials.open += 1
    keep(w, trials.open)


@inline
def retry(w: World) -> None:
    """Go back to where the innermost trial began."""
    rewind(w, Trials(w).open)


@inline
def drop_trial(w: World) -> None:
    """End a trial in which nothing has changed since `retry`."""
    trials = Trials(w)
    trials.open -= 1
    if trials.open == 0:
        Log(w).mode = trials.log_mode


@inline
def end_trial(w: World) -> None:
    retry(w)
    drop_trial(w)


@inline
def remember(w: World) -> None:
    """Unlike a snapshot, this copy is part of the state, so it is saved with the game."""
    copy_rows(w, Past, 0, StateWord, 0, rows(w, Past))


@inline
def turn_back_time(w: World) -> None:
    copy_rows(w, StateWord, 0, Past, 0, rows(w, Past))


@inline
def hash_words(w: World, total: int, start: int, end: int) -> int:
    """Return the hash `total` with those words of the state mixed in."""
    for row in range(start, end):
        total = mix(total, StateWord(w, row).value)
    return total


@kernel
def digest(w: World) -> int:
    return hash_words(w, 0, 0, rows(w, StateWord))
