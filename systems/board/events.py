"""The board's events and their causes."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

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
