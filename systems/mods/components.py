"""The columns and events that all mods share."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Scratch, State, Static
from rogueboard.ecs.events import EVENT_KINDS, MAX_CODES

NOTICE = EVENT_KINDS.declare(MAX_CODES - 1, "notice")
# Each scenario assigns these afresh, so that no result depends on which other mods are loaded.
FIRST_CAUSE = 104
CAUSE_CODES = range(FIRST_CAUSE, MAX_CODES)
FIRST_PLANE = 160
ONE_NUMBER, ON_TILES, ON_UNITS = range(3)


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


class ModTrial(Scratch, slot=348):
    """What the mods have done while a rated bot tries an action."""

    gain: I64  # In centipawns, for `side`
    depth: I16  # Of the trial's speculation, or 0 outside a trial
    side: I8
    ended: Flag


class ModRules(Static, slot=383):
    """What the scenario sets aside for its mods."""

    first_spare: I32  # The first row for the units that they add
    end_spare: I32
    named_enemies: I64  # A bit for each enemy type that they may add
    piece_kinds: I32
    action_indices: I32  # The size of their part of the RL action space


class ModAction(Static, slot=381):
    """A row for each of CAUSE_CODES. An action has the code of the event that it also is."""

    is_action: Flag
    has_source: Flag
    has_target: Flag
    has_piece: Flag
    exposes_king: Flag
    rule: I16  # Its place among the rules of `play_mod_action`
    first_index: I32  # In the mods' part of the RL action space


class PendingModCapture(State, slot=382):
    """A capture that mods have yet to be told of."""

    is_pending: Flag
    attacker: I16
    victim: I16


class ModField(Static, slot=394):
    """A row for each plane that shows a field of a mod's state. Offsets count bytes from the start of the state."""

    plane: I16
    shape: I8  # ONE_NUMBER, ON_TILES or ON_UNITS
    size: I8  # In bytes, or 0 to show whether a unit has the component
    offset: I32  # Of the field in the first row that it shows
    row_bytes: I32
    bits: I32  # The word at which a component's presence bits start


class ModStartValue(Static, slot=397):
    """What a FEN says of the mods' state: a value for a word, or a component for the piece on a tile."""

    word: I32  # For a component, that at which its presence bits start
    value: I32
    tile: I32  # Or NOWHERE
