"""The columns and events that all mods share."""

from rogueboard.ecs.columns import I8, I16, I32, Flag, Scratch, State, Static
from rogueboard.ecs.events import EVENT_KINDS, MAX_CODES

NOTICE = EVENT_KINDS.declare(MAX_CODES - 1, "notice")
# Each scenario assigns these afresh, so that no result depends on which other mods are loaded.
CAUSE_CODES = range(104, MAX_CODES)


class ModEventCode(Static, slot=385):
    """A row for each event that any mod has declared: its code in this scenario, or 0."""

    code: I8


class ZoneTile(Static, slot=386):
    """Whether a tile is in a zone. Each zone has a row for every tile of the board."""

    inside: Flag


class ModColumnSpan(Static, slot=387):
    """A row for each column of a mod: where it lies among the words of the state."""

    first: I32
    bits: I32  # The same as `end`, unless it is a component
    end: I32
    row_bytes: I32


class ModNotification(State, slot=389):
    """A move or a removal that mods have yet to be told of. `other` is the tile that was left, or the remover."""

    other: I32
    unit: I16
    is_removal: Flag


class ModQueue(State, slot=395):
    """The state of the queue of notifications."""

    count: I32  # The rows of ModNotification in use
    in_legality_test: Flag  # Whether a move is being played only to test its legality


class ActionListStart(Scratch, slot=388):
    """For each depth of speculation, the row of `ActionList` at which the actions being generated begin."""

    row: I32
