"""The events of a duel, and their causes."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS, NOBODY, emit
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import PIXEL, Body

BEGIN = EVENT_KINDS.declare(64, "begin")
FIRE = EVENT_KINDS.declare(65, "fire")
LEAP = EVENT_KINDS.declare(66, "jump")
LAND = EVENT_KINDS.declare(67, "land")
VANISH = EVENT_KINDS.declare(68, "warp")
HEAL = EVENT_KINDS.declare(69, "heal")
EXHAUST = EVENT_KINDS.declare(70, "exhaust")
REFUSE = EVENT_KINDS.declare(71, "refuse")
MISTIME = EVENT_KINDS.declare(72, "mistime")
HIT = EVENT_KINDS.declare(73, "hit")
GUARD = EVENT_KINDS.declare(74, "block")
PARRY = EVENT_KINDS.declare(75, "parry")
EVADE = EVENT_KINDS.declare(76, "evade")
REFLECT = EVENT_KINDS.declare(77, "reflect")
KNOCKOUT = EVENT_KINDS.declare(78, "knockout")
PREDICTABLE = EVENT_KINDS.declare(79, "predictable")

BY_WHITE = EVENT_CAUSES.declare(64, "white")  # The side that acted. Adding a side's index gives its cause.
BY_BLACK = EVENT_CAUSES.declare(65, "black")
KNOCKED_OUT = EVENT_CAUSES.declare(66, "knockout")
TIE = EVENT_CAUSES.declare(67, "tie")
NO_STAMINA = EVENT_CAUSES.declare(68, "stamina")
NOT_READY = EVENT_CAUSES.declare(69, "cooldown")
NO_ROOM = EVENT_CAUSES.declare(70, "wall")
NO_FLASKS = EVENT_CAUSES.declare(71, "flasks")
EARLY = EVENT_CAUSES.declare(72, "early")
LATE = EVENT_CAUSES.declare(73, "late")


@inline
def emit_duel_event(w: World, kind: int, cause: int, fighter: int, other: int, move: int, amount: int) -> None:
    """Emit an event whose source is the move, and whose target packs the position of the fighter's middle."""
    body = Body(w, fighter)
    emit(w, kind, cause, fighter, other, move, body.x // PIXEL | (body.y + body.height // 2) // PIXEL << 16, amount)


@inline
def emit_fighter_event(w: World, kind: int, fighter: int, move: int, amount: int) -> None:
    """Emit an event that involves one fighter, with its side as the cause."""
    emit_duel_event(w, kind, BY_WHITE + Body(w, fighter).side, fighter, NOBODY, move, amount)
