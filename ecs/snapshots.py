"""Copies and digests of the state, made without leaving compiled code."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, mix, rows
from rogueboard.ecs.world import SnapshotWord, StateWord, World

OPENING, SCRATCH = range(2)  # The two snapshots that every world has room for


@inline
def keep(w: World, snapshot: int) -> None:
    size = rows(w, StateWord)
    copy_rows(w, SnapshotWord, snapshot * size, StateWord, 0, size)


@inline
def rewind(w: World, snapshot: int) -> None:
    size = rows(w, StateWord)
    copy_rows(w, StateWord, 0, SnapshotWord, snapshot * size, size)


# Never inline this: the compiler is told that different columns do not overlap, and StateWord overlaps them all.
@kernel
def digest(w: World) -> int:
    total = 0
    for row in range(rows(w, StateWord)):
        total = mix(total, StateWord(w, row).value)
    return total
