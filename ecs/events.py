"""The ordered record of what the rules did. A played game records it, a batch counts it, and a search turns it off."""

from rogueboard.ecs.columns import I8, I32, I64, Workspace
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.world import Layout, World

OFF, COUNT, RECORD = range(3)
NOBODY = NOWHERE = -1
CODES = 128


class Words(dict[int, str]):
    """The names behind the small numbers that compiled code uses."""

    def declare(self, code: int, name: str) -> int:
        if not 0 <= code < CODES or self.setdefault(code, name) != name:
            raise ValueError(f"{name} cannot have the code {code}")
        return code


KINDS, CAUSES = Words(), Words()


def causes(layout: Layout) -> dict[int, str]:
    return CAUSES | layout.causes


class Log(Workspace, slot=4):
    mode: I8
    count: I32


class Entry(Workspace, slot=5):
    kind: I8
    cause: I8
    entity: I32
    other: I32
    source: I32
    target: I32
    amount: I32


class Tally(Workspace, slot=6):
    """A row for each pair of kind and cause."""

    count: I64


@inline
def emit(w: World, kind: int, cause: int, entity: int, other: int, source: int, target: int, amount: int) -> None:
    mode = Log(w).mode
    if mode == COUNT:
        Tally(w, kind * CODES + cause).count += 1
    elif mode == RECORD:
        record(w, kind, cause, entity, other, source, target, amount)


@kernel
def record(w: World, kind: int, cause: int, entity: int, other: int, source: int, target: int, amount: int) -> None:
    entry = Entry(w, Log(w).count)
    Log(w).count += 1
    entry.kind, entry.cause, entry.entity, entry.other = kind, cause, entity, other
    entry.source, entry.target, entry.amount = source, target, amount


def drain(w: World) -> list[tuple[int, ...]]:
    """Take the recorded entries, each as a tuple in the order of `Entry`'s fields."""
    count, Log(w).count = Log(w).count, 0
    return list(w.columns[Entry][:count].tolist())
