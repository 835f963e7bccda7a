"""The spells' events and their causes."""

from rogueboard.ecs.events import CAUSES, KINDS

ABILITY = KINDS.declare(36, "ability")  # It fires. The events after it say what it did.
FREEZE = KINDS.declare(37, "freeze")
ROOT = KINDS.declare(38, "root")
STUN = KINDS.declare(39, "stun")
THAW = KINDS.declare(40, "thaw")
WARD = KINDS.declare(41, "ward")
RECHARGE = KINDS.declare(42, "recharge")
RAGE = KINDS.declare(43, "rage")
POINTS = KINDS.declare(44, "points")
SUMMON = KINDS.declare(45, "summon")
SWAP = KINDS.declare(46, "swap")
PUSH = KINDS.declare(47, "push")
WARP = KINDS.declare(48, "warp")
BLOCK = KINDS.declare(49, "block")
STOP = KINDS.declare(50, "stop")
GAP = KINDS.declare(51, "gap")
GAP_CLOSED = KINDS.declare(52, "gap-closed")
AURA = KINDS.declare(53, "aura")
DOLL = KINDS.declare(54, "doll")

BY_SPELL = CAUSES.declare(42, "spell")
BY_ANNIHILATION = CAUSES.declare(43, "annihilation")
BY_RAGE = CAUSES.declare(44, "rage")  # A capture that annihilates
