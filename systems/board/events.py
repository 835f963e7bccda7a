"""The board's events, their causes, and the record of the units that they are about."""

from rogueboard.ecs.columns import I8, Scratch
from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS, NOBODY, EventRecord, on_event_recorded
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Unit

TILE = EVENT_KINDS.declare(0, "tile")  # Adds a tile to the event before it
MOVE = EVENT_KINDS.declare(1, "move")
CAPTURE = EVENT_KINDS.declare(2, "capture")
DEATH = EVENT_KINDS.declare(3, "death")
PROMOTION = EVENT_KINDS.declare(4, "promotion")
CASTLE = EVENT_KINDS.declare(5, "castle")
PASS = EVENT_KINDS.declare(6, "pass")
SPAWN = EVENT_KINDS.declare(7, "spawn")
END = EVENT_KINDS.declare(8, "end")

BY_SETUP = EVENT_CAUSES.declare(0, "setup")
BY_MOVE = EVENT_CAUSES.declare(1, "move")
TIMEOUT = EVENT_CAUSES.declare(2, "timeout")
RESIGNATION = EVENT_CAUSES.declare(3, "resignation")


class EventUnits(Scratch, slot=372):
    """For each row of `EventRecord`, what its units were when it happened. A pawn that promotes moved as a pawn."""

    kind: I8
    side: I8
    other_kind: I8


@on_event_recorded.rule()
def record_event_units(w: World, row: int) -> None:
    """Note the side and kind of the event's units. A promotion is about the new piece, whose kind is its amount."""
    event, units = EventRecord(w, row), EventUnits(w, row)
    if event.entity != NOBODY:
        units.kind = event.amount if event.kind == PROMOTION else Unit(w, event.entity).kind
        units.side = Unit(w, event.entity).side
    if event.other != NOBODY:
        units.other_kind = Unit(w, event.other).kind
