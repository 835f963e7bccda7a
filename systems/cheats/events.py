"""The cheats' events and their causes."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

CHEAT = EVENT_KINDS.declare(24, "cheat")  # It fires. The events after it say what it did.
FIZZLE = EVENT_KINDS.declare(25, "fizzle")
EXPIRY = EVENT_KINDS.declare(26, "expiry")
SKIP = EVENT_KINDS.declare(27, "skip")
TELEPORT = EVENT_KINDS.declare(28, "teleport")
SHIELD = EVENT_KINDS.declare(29, "shield")
BLAST = EVENT_KINDS.declare(30, "blast")
SLAM = EVENT_KINDS.declare(31, "slam")
CONVERSION = EVENT_KINDS.declare(32, "conversion")
REWIND = EVENT_KINDS.declare(33, "rewind")
RESET = EVENT_KINDS.declare(34, "reset")

BY_HORSES = EVENT_CAUSES.declare(28, "horses")
BY_STOMP = EVENT_CAUSES.declare(29, "stomp")
BY_SHAKE = EVENT_CAUSES.declare(30, "shake")
BY_SLACK = EVENT_CAUSES.declare(31, "slack")
BY_ENCHANT = EVENT_CAUSES.declare(32, "enchant")
BY_BLAST = EVENT_CAUSES.declare(33, "blast")
BY_SLAM = EVENT_CAUSES.declare(34, "slam")
BY_MIND_CONTROL = EVENT_CAUSES.declare(35, "mind-control")
BY_ON_TOP = EVENT_CAUSES.declare(36, "on-top")
BY_BACK_OFF = EVENT_CAUSES.declare(37, "back-off")
BY_INVULNERABLE = EVENT_CAUSES.declare(38, "invulnerable")
BY_PITY = EVENT_CAUSES.declare(39, "pity")
BY_UNDO = EVENT_CAUSES.declare(40, "undo")
BY_FREEZE = EVENT_CAUSES.declare(41, "freeze")
