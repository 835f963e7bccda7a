"""What every rule asks about the boss, and how it makes itself heard."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import Body
from rogueboard.systems.duel.vocabulary import tell
from rogueboard.systems.souls.components import PLAYER, Loadout, Lord, Struggle
from rogueboard.systems.souls.vocabulary import ADAPT, FIRST_CAUSE, SAY


@inline
def lord(w: World) -> int:
    return Loadout(w).boss


@inline
def form(w: World) -> int:
    return Lord(w, lord(w)).first_form + Struggle(w).phase


@inline
def first_body(w: World) -> int:
    for body in each(w, Body):
        if body != PLAYER:
            return body
    return 1


@inline
def say(w: World, cause: int, line: int) -> None:
    """It speaks of each thing once in a phase."""
    struggle = Struggle(w)
    if not struggle.said >> cause - FIRST_CAUSE & 1:
        struggle.said |= 1 << cause - FIRST_CAUSE
        tell(w, SAY, cause, first_body(w), PLAYER, 0, line)


@kernel
def adapt(w: World, body: int, cause: int, move: int) -> None:
    tell(w, ADAPT, cause, body, PLAYER, move, 0)
    say(w, cause, Struggle(w).phase)
