"""The events of a board whose captures are duels."""

from rogueboard.ecs.events import CAUSES, KINDS

DUEL = KINDS.declare(55, "duel")
BOW = KINDS.declare(56, "bow")

BY_WINNING = CAUSES.declare(46, "duel-won")  # By the attacker
BY_LOSING = CAUSES.declare(47, "duel-lost")
BY_BOW = CAUSES.declare(48, "bow")
