"""The arena's events and their causes."""

from rogueboard.ecs.events import CAUSES, KINDS, NOBODY, emit
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import PIXEL, Body

BEGIN = KINDS.declare(64, "begin")
FIRE = KINDS.declare(65, "fire")
LEAP = KINDS.declare(66, "jump")
LAND = KINDS.declare(67, "land")
VANISH = KINDS.declare(68, "warp")
HEAL = KINDS.declare(69, "heal")
EXHAUST = KINDS.declare(70, "exhaust")
REFUSE = KINDS.declare(71, "refuse")
MISTIME = KINDS.declare(72, "mistime")
HIT = KINDS.declare(73, "hit")
GUARD = KINDS.declare(74, "block")
PARRY = KINDS.declare(75, "parry")
EVADE = KINDS.declare(76, "evade")
REFLECT = KINDS.declare(77, "reflect")
KNOCKOUT = KINDS.declare(78, "knockout")

BY_WHITE = CAUSES.declare(64, "white")  # Whose deed it is. Black's is the next.
BY_BLACK = CAUSES.declare(65, "black")
KNOCKED_OUT = CAUSES.declare(66, "knockout")
TIE = CAUSES.declare(67, "tie")
NO_STAMINA = CAUSES.declare(68, "stamina")
NOT_READY = CAUSES.declare(69, "cooldown")
NO_ROOM = CAUSES.declare(70, "wall")
NO_FLASKS = CAUSES.declare(71, "flasks")
EARLY = CAUSES.declare(72, "early")
LATE = CAUSES.declare(73, "late")


@inline
def tell(w: World, kind: int, cause: int, fighter: int, other: int, move: int, amount: int) -> None:
    """The event's source is its move, and its target holds where the fighter's middle is."""
    body = Body(w, fighter)
    emit(w, kind, cause, fighter, other, move, body.x // PIXEL | (body.y + body.height // 2) // PIXEL << 16, amount)


@inline
def tell_deed(w: World, kind: int, fighter: int, move: int, amount: int) -> None:
    tell(w, kind, BY_WHITE + Body(w, fighter).side, fighter, NOBODY, move, amount)
