"""The enemy rules' events and their causes."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

HIT = EVENT_KINDS.declare(16, "hit")
KNOCKBACK = EVENT_KINDS.declare(17, "knockback")
BOUNCE = EVENT_KINDS.declare(18, "bounce")
HIGHLIGHT = EVENT_KINDS.declare(19, "highlight")
STRIKE = EVENT_KINDS.declare(20, "strike")
CANCEL = EVENT_KINDS.declare(21, "cancel")

BY_KNOCKBACK = EVENT_CAUSES.declare(16, "knockback")
BY_STRIKE = EVENT_CAUSES.declare(17, "strike")
BY_PURSUIT = EVENT_CAUSES.declare(18, "pursuit")
BY_RETREAT = EVENT_CAUSES.declare(19, "retreat")
BY_MELEE = EVENT_CAUSES.declare(20, "melee")
BY_RANGED = EVENT_CAUSES.declare(21, "ranged")
BY_WAVE = EVENT_CAUSES.declare(22, "wave")
BY_DEATH = EVENT_CAUSES.declare(23, "death")

CLEARED = EVENT_CAUSES.declare(24, "cleared")
KING_STRUCK = EVENT_CAUSES.declare(25, "king-struck")
WIPED_OUT = EVENT_CAUSES.declare(26, "wiped-out")
