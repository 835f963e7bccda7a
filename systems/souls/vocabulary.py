"""What a boss does besides fighting, and why."""

from rogueboard.ecs.events import CAUSES, KINDS

PHASE = KINDS.declare(80, "phase")
ADAPT = KINDS.declare(81, "adapt")
SAY = KINDS.declare(82, "say")
RIDDLE = KINDS.declare(83, "riddle")
SCORCH = KINDS.declare(84, "scorch")
BURN = KINDS.declare(85, "burn")

FIRST_CAUSE = 80
FOR_LEFT = CAUSES.declare(80, "dodge-left")
FOR_RIGHT = CAUSES.declare(81, "dodge-right")
FOR_ITEMS = CAUSES.declare(82, "item-spam")
FOR_PASSIVITY = CAUSES.declare(83, "passivity")
FOR_AGGRESSION = CAUSES.declare(84, "aggression")
FOR_CLASS = CAUSES.declare(85, "class")
FOR_DEATHS = CAUSES.declare(86, "deaths")
FOR_NO_LEVELS = CAUSES.declare(87, "unlevelled")
FOR_HEALING = CAUSES.declare(88, "healing")
FOR_CRUELTY = CAUSES.declare(89, "cruelty")
FOR_LAST_BUILD = CAUSES.declare(90, "last-build")
FOR_MIRROR = CAUSES.declare(91, "mirror")
FOR_SHARD = CAUSES.declare(92, "phase-shard")
FOR_RESHUFFLE = CAUSES.declare(93, "reshuffle")
GREETING = CAUSES.declare(94, "greeting")
ASKED = CAUSES.declare(95, "asked")
ANSWERED = CAUSES.declare(96, "right")
MISTAKEN = CAUSES.declare(97, "wrong")
TOO_LATE = CAUSES.declare(98, "late")
