"""The columns and events that all mods share."""

from rogueboard.ecs.columns import I8, I16, I32, Flag, Scratch, State, Static
from rogueboard.ecs.events import EVENT_KINDS, MAX_CODES

NOTICE = EVENT_KINDS.declare(MAX_CODES - 1, "notice")
CAUSE_CODES = range(
    104, MAX_CODES
)  # Each scenario deals these out afresh, so no result depends on what else is loaded.


class ModEventCode(Static, slot=385):
    """A row for each event that any mod has declared: its code in this scenario, or 0."""

    code: I8


class ZoneTile(Static, slot=386):
    """A row for each tile of each zone."""

    inside: Flag


class ModColumnSpan(Static, slot=387):
    """A row for each column of a mod: where it lies among the words of the state."""

    first: I32
    bits: I32  # The same as `end`, unless it is a component
    end: I32
    row_bytes: I32


class ModNotification(State, slot=389):
    """A move or a removal that mods have yet to hear of. `other` is the tile that was left, or the unit that did it."""

    other: I32
    unit: I16
    is_removal: Flag


class ModQueue(State, slot=395):
    count: I32  # Of News
    in_legality_test: Flag  # Whether this is a trial of legality


class ActionListStart(Scratch, slot=388):
    """For each depth of trial, the row of Offer at which the actions that are being listed begin."""

    row: I32
