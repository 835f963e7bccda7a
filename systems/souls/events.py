"""The events of a boss fight, and the causes that say why a boss adapts."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

PHASE = EVENT_KINDS.declare(80, "phase")
ADAPT = EVENT_KINDS.declare(81, "adapt")
SAY = EVENT_KINDS.declare(82, "say")
RIDDLE = EVENT_KINDS.declare(83, "riddle")
SCORCH = EVENT_KINDS.declare(84, "scorch")
BURN = EVENT_KINDS.declare(85, "burn")

FIRST_CAUSE = 80
FOR_LEFT = EVENT_CAUSES.declare(80, "dodge-left")
FOR_RIGHT = EVENT_CAUSES.declare(81, "dodge-right")
FOR_ITEMS = EVENT_CAUSES.declare(82, "item-spam")
FOR_PASSIVITY = EVENT_CAUSES.declare(83, "passivity")
FOR_AGGRESSION = EVENT_CAUSES.declare(84, "aggression")
FOR_CLASS = EVENT_CAUSES.declare(85, "class")
FOR_DEATHS = EVENT_CAUSES.declare(86, "deaths")
FOR_NO_LEVELS = EVENT_CAUSES.declare(87, "unlevelled")
FOR_HEALING = EVENT_CAUSES.declare(88, "healing")
FOR_CRUELTY = EVENT_CAUSES.declare(89, "cruelty")
FOR_LAST_BUILD = EVENT_CAUSES.declare(90, "last-build")
FOR_MIRROR = EVENT_CAUSES.declare(91, "mirror")
FOR_SHARD = EVENT_CAUSES.declare(92, "phase-shard")
FOR_RESHUFFLE = EVENT_CAUSES.declare(93, "reshuffle")
GREETING = EVENT_CAUSES.declare(94, "greeting")
ASKED = EVENT_CAUSES.declare(95, "asked")
ANSWERED = EVENT_CAUSES.declare(96, "right")
MISTAKEN = EVENT_CAUSES.declare(97, "wrong")
TOO_LATE = EVENT_CAUSES.declare(98, "late")
