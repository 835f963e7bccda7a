"""The kinds of event that any cheat may emit. A cheat's own kinds and causes are in its module."""

from rogueboard.ecs.events import EVENT_KINDS

CHEAT = EVENT_KINDS.declare(24, "cheat")  # It fires. The events after it say what it did.
FIZZLE = EVENT_KINDS.declare(25, "fizzle")  # It is due, and can do nothing.
EXPIRY = EVENT_KINDS.declare(26, "expiry")
SKIP = EVENT_KINDS.declare(27, "skip")  # The boss loses a turn.
CONVERSION = EVENT_KINDS.declare(32, "conversion")  # A piece changes sides.
REWIND = EVENT_KINDS.declare(33, "rewind")  # An earlier position comes back.
RESET = EVENT_KINDS.declare(34, "reset")  # The armies are set up again.
