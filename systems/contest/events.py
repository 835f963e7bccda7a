"""The events of a board whose captures are duels."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

DUEL = EVENT_KINDS.declare(55, "duel")
BOW = EVENT_KINDS.declare(56, "bow")

BY_WINNING = EVENT_CAUSES.declare(46, "duel-won")  # By the attacker
BY_LOSING = EVENT_CAUSES.declare(47, "duel-lost")
BY_BOW = EVENT_CAUSES.declare(48, "bow")
