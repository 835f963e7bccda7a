"""Queries about the boss, and the events through which it speaks."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import Body
from rogueboard.systems.duel.events import emit_duel_event
from rogueboard.systems.souls.components import PLAYER, BossDef, BossFightState, Loadout
from rogueboard.systems.souls.events import ADAPT, FIRST_CAUSE, SAY


@inline
def boss_row(w: World) -> int:
    """Return the boss's row of BossDef."""
    return Loadout(w).boss


@inline
def phase_row(w: World) -> int:
    """Return the current phase's row of PhaseDef."""
    return BossDef(w, boss_row(w)).first_phase_row + BossFightState(w).phase


@inline
def first_boss_body(w: World) -> int:
    """Return the first of the boss's bodies that is standing, or body 1 if none is."""
    for body in each(w, Body):
        if body != PLAYER:
            return body
    return 1


@inline
def say_once(w: World, cause: int, line: int) -> None:
    """Emit the boss's line for that cause, unless it has been said in this phase."""
    fight = BossFightState(w)
    if not fight.said >> cause - FIRST_CAUSE & 1:
        fight.said |= 1 << cause - FIRST_CAUSE
        emit_duel_event(w, SAY, cause, first_boss_body(w), PLAYER, 0, line)


@kernel
def announce_adaptation(w: World, body: int, cause: int, move: int) -> None:
    """Emit an event that says why the boss adapts, and have it say so."""
    emit_duel_event(w, ADAPT, cause, body, PLAYER, move, 0)
    say_once(w, cause, BossFightState(w).phase)
