"""The cheats' events and their causes."""

from rogueboard.ecs.events import CAUSES, KINDS

CHEAT = KINDS.declare(24, "cheat")  # It fires. The events after it say what it did.
FIZZLE = KINDS.declare(25, "fizzle")
EXPIRY = KINDS.declare(26, "expiry")
SKIP = KINDS.declare(27, "skip")
TELEPORT = KINDS.declare(28, "teleport")
SHIELD = KINDS.declare(29, "shield")
BLAST = KINDS.declare(30, "blast")
SLAM = KINDS.declare(31, "slam")
CONVERSION = KINDS.declare(32, "conversion")
REWIND = KINDS.declare(33, "rewind")
RESET = KINDS.declare(34, "reset")

BY_HORSES = CAUSES.declare(28, "horses")
BY_STOMP = CAUSES.declare(29, "stomp")
BY_SHAKE = CAUSES.declare(30, "shake")
BY_SLACK = CAUSES.declare(31, "slack")
BY_ENCHANT = CAUSES.declare(32, "enchant")
BY_BLAST = CAUSES.declare(33, "blast")
BY_SLAM = CAUSES.declare(34, "slam")
BY_MIND_CONTROL = CAUSES.declare(35, "mind-control")
BY_ON_TOP = CAUSES.declare(36, "on-top")
BY_BACK_OFF = CAUSES.declare(37, "back-off")
BY_INVULNERABLE = CAUSES.declare(38, "invulnerable")
BY_PITY = CAUSES.declare(39, "pity")
BY_UNDO = CAUSES.declare(40, "undo")
BY_FREEZE = CAUSES.declare(41, "freeze")
