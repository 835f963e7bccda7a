"""The spells' events and their causes."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

ABILITY = EVENT_KINDS.declare(36, "ability")  # It fires. The events after it say what it did.
FREEZE = EVENT_KINDS.declare(37, "freeze")
ROOT = EVENT_KINDS.declare(38, "root")
STUN = EVENT_KINDS.declare(39, "stun")
THAW = EVENT_KINDS.declare(40, "thaw")
WARD = EVENT_KINDS.declare(41, "ward")
RECHARGE = EVENT_KINDS.declare(42, "recharge")
RAGE = EVENT_KINDS.declare(43, "rage")
POINTS = EVENT_KINDS.declare(44, "points")
SUMMON = EVENT_KINDS.declare(45, "summon")
SWAP = EVENT_KINDS.declare(46, "swap")
PUSH = EVENT_KINDS.declare(47, "push")
WARP = EVENT_KINDS.declare(48, "warp")
BLOCK = EVENT_KINDS.declare(49, "block")
STOP = EVENT_KINDS.declare(50, "stop")
GAP = EVENT_KINDS.declare(51, "gap")
GAP_CLOSED = EVENT_KINDS.declare(52, "gap-closed")
AURA = EVENT_KINDS.declare(53, "aura")
DOLL = EVENT_KINDS.declare(54, "doll")

BY_SPELL = EVENT_CAUSES.declare(42, "spell")
BY_ANNIHILATION = EVENT_CAUSES.declare(43, "annihilation")
BY_RAGE = EVENT_CAUSES.declare(44, "rage")  # A capture that annihilates
