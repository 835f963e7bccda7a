"""The events and causes that all enemies share. A behaviour declares its own in its module."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

HIT = EVENT_KINDS.declare(16, "hit")
BOUNCE = EVENT_KINDS.declare(18, "bounce")
HIGHLIGHT = EVENT_KINDS.declare(19, "highlight")
STRIKE = EVENT_KINDS.declare(20, "strike")
CANCEL = EVENT_KINDS.declare(21, "cancel")

BY_STRIKE = EVENT_CAUSES.declare(17, "strike")
BY_MELEE = EVENT_CAUSES.declare(20, "melee")  # A strike with a landing
BY_RANGED = EVENT_CAUSES.declare(21, "ranged")  # A strike without one
BY_DEATH = EVENT_CAUSES.declare(23, "death")

# The ways in which a level ends
CLEARED = EVENT_CAUSES.declare(24, "cleared")
KING_STRUCK = EVENT_CAUSES.declare(25, "king-struck")
WIPED_OUT = EVENT_CAUSES.declare(26, "wiped-out")
