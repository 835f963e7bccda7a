"""The board's events and their causes."""

from rogueboard.ecs.events import CAUSES, KINDS

TILE = KINDS.declare(0, "tile")  # Adds a tile to the event before it
MOVE = KINDS.declare(1, "move")
CAPTURE = KINDS.declare(2, "capture")
DEATH = KINDS.declare(3, "death")
PROMOTION = KINDS.declare(4, "promotion")
CASTLE = KINDS.declare(5, "castle")
PASS = KINDS.declare(6, "pass")
SPAWN = KINDS.declare(7, "spawn")
END = KINDS.declare(8, "end")

BY_SETUP = CAUSES.declare(0, "setup")
BY_MOVE = CAUSES.declare(1, "move")
TIMEOUT = CAUSES.declare(2, "timeout")
RESIGNATION = CAUSES.declare(3, "resignation")
