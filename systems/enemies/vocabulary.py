"""The enemy rules' events and their causes."""

from rogueboard.ecs.events import CAUSES, KINDS

HIT = KINDS.declare(16, "hit")
KNOCKBACK = KINDS.declare(17, "knockback")
BOUNCE = KINDS.declare(18, "bounce")
HIGHLIGHT = KINDS.declare(19, "highlight")
STRIKE = KINDS.declare(20, "strike")
CANCEL = KINDS.declare(21, "cancel")

BY_KNOCKBACK = CAUSES.declare(16, "knockback")
BY_STRIKE = CAUSES.declare(17, "strike")
BY_PURSUIT = CAUSES.declare(18, "pursuit")
BY_RETREAT = CAUSES.declare(19, "retreat")
BY_MELEE = CAUSES.declare(20, "melee")
BY_RANGED = CAUSES.declare(21, "ranged")
BY_WAVE = CAUSES.declare(22, "wave")
BY_DEATH = CAUSES.declare(23, "death")

CLEARED = CAUSES.declare(24, "cleared")
KING_STRUCK = CAUSES.declare(25, "king-struck")
WIPED_OUT = CAUSES.declare(26, "wiped-out")
