"""The event log of what the rules did. A played game records it, a batch counts it, and a search turns it off."""

from rogueboard.ecs.columns import I8, I32, I64, Scratch
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.world import Layout, World

LOG_OFF, LOG_COUNT, LOG_RECORD = range(3)
NOBODY = NOWHERE = -1
MAX_CODES = 128


class CodeRegistry(dict[int, str]):
    """The names behind the small numbers that compiled code uses."""

    def declare(self, code: int, name: str) -> int:
        """Give the code its name, and return it. Raises ValueError if it is taken or out of range."""
        if not 0 <= code < MAX_CODES or self.setdefault(code, name) != name:
            raise ValueError(f"{name} cannot have the code {code}")
        return code


EVENT_KINDS, EVENT_CAUSES = CodeRegistry(), CodeRegistry()


def cause_names(layout: Layout) -> dict[int, str]:
    """Return the name of each cause that the scenario's events can have, by its code."""
    return EVENT_CAUSES | layout.causes


class EventLog(Scratch, slot=4):
    mode: I8
    count: I32


class EventRecord(Scratch, slot=5):
    kind: I8
    cause: I8
    entity: I32
    other: I32
    source: I32
    target: I32
    amount: I32


class EventCount(Scratch, slot=6):
    """A row for each pair of kind and cause."""

    count: I64


@hook(16)
def on_event_recorded(w: World, row: int) -> None:
    """Note more about the event in that row of `EventRecord`. Counting events and searching never call this."""


@inline
def emit(w: World, kind: int, cause: int, entity: int, other: int, source: int, target: int, amount: int) -> None:
    """Record an event, count it or drop it, as the log's mode says."""
    mode = EventLog(w).mode
    if mode == LOG_COUNT:
        EventCount(w, kind * MAX_CODES + cause).count += 1
    elif mode == LOG_RECORD:
        record_event(w, kind, cause, entity, other, source, target, amount)


@kernel
def record_event(
    w: World, kind: int, cause: int, entity: int, other: int, source: int, target: int, amount: int
) -> None:
    """Append an event to the log, and call the `on_event_recorded` hook."""
    entry = EventRecord(w, EventLog(w).count)
    EventLog(w).count += 1
    entry.kind, entry.cause, entry.entity, entry.other = kind, cause, entity, other
    entry.source, entry.target, entry.amount = source, target, amount
    on_event_recorded(w, EventLog(w).count - 1)


def drain_events(w: World) -> list[tuple[int, ...]]:
    """Take the recorded entries, each as a tuple in the order of `EventRecord`'s fields."""
    count, EventLog(w).count = EventLog(w).count, 0
    return list(w.columns[EventRecord][:count].tolist())
