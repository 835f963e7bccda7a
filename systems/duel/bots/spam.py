"""Notices a fighter who spams, which is to press buttons in a rhythm or without watching the fight.

Each sign of it adds to a meter that drains as time passes (a leaky bucket). The meter follows only what was pressed,
so it is the same whoever the foe is, and a replay needs nothing but buttons.
"""

from rogueboard.ecs.columns import I32, State
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.bots.perception import gap_to
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, BUFFERED, JUMP
from rogueboard.systems.duel.components import (
    FPS,
    PIXEL,
    ROLL,
    STRIKE,
    ActiveMove,
    Body,
    DuelRules,
    HabitCounts,
    MoveDef,
    Vitals,
)
from rogueboard.systems.duel.controls import just_pressed
from rogueboard.systems.duel.events import PREDICTABLE, emit_fighter_event
from rogueboard.systems.duel.fighters import frames_busy, now
from rogueboard.systems.duel.moves import MAX_STREAK_GAP
from rogueboard.systems.duel.rhythm import frames_to_press

# The meter's levels, and what each sign adds, are in frames.
SPAM_LEVEL, FULL_LEVEL = 5 * FPS, 15 * FPS
LEAST_SPAM_FRAMES = 2 * FPS  # Keeps it from flickering at SPAM_LEVEL
IN_RHYTHM, WILD_SWING, WASTED_PRESS, REPEAT, SHOVE = 5 * FPS, 4 * FPS, 160, 130, 14

FAIR_STREAK = 2  # Each further strike without a pause is a sign.
WILD_MARGIN, SHOVE_GAP = 100 * PIXEL, 10 * PIXEL


class SpamMeter(State, slot=591):
    """The frame at which each side's meter will be empty. Only a duel of one fighter against one has it."""

    empty_at: I32


@inline
def is_spamming(w: World, fighter: int) -> bool:
    """Return whether the fighter's meter is over SPAM_LEVEL."""
    return fighter < rows(w, SpamMeter) and SpamMeter(w, fighter).empty_at - now(w) > SPAM_LEVEL


@inline
def should_pause(w: World, fighter: int) -> bool:
    """Return whether the fighter's meter has begun to fill, and an attack now would keep up a streak or a rhythm."""
    if fighter >= rows(w, SpamMeter) or SpamMeter(w, fighter).empty_at <= now(w):
        return False
    current = ActiveMove(w, fighter)
    rested = now(w) - max(current.ended, Vitals(w, fighter).free_at) >= MAX_STREAK_GAP and current.move == 0
    return (current.streak >= FAIR_STREAK and not rested) or frames_to_press(w, fighter, ATTACK) >= 0


@inline
def gap_to_foe(w: World, fighter: int) -> int:
    """Return the distance between the two bodies."""
    return gap_to(w, fighter, 1 - fighter, Body(w, 1 - fighter).x)


@inline
def is_shoving(w: World, fighter: int) -> bool:
    """Return whether the fighter walks against its foe."""
    walks_forward = Body(w, fighter).step * Body(w, fighter).facing > 0 and ActiveMove(w, fighter).move == 0
    return walks_forward and gap_to_foe(w, fighter) < SHOVE_GAP


@inline
def blindness(w: World, fighter: int) -> int:
    """Return what this frame's presses add to the meter for paying no heed to the fight."""
    current, pressed = ActiveMove(w, fighter), just_pressed(w, fighter) & BUFFERED
    move = MoveDef(w, current.move)
    if current.move == 0:  # It is free, and yet no move began.
        return WASTED_PRESS if pressed & ~JUMP and frames_busy(w, fighter) == 0 else 0
    if current.began < now(w):  # A combo is meant to be mashed.
        return WASTED_PRESS if pressed and frames_busy(w, fighter) > DuelRules(w).buffer + 1 and not move.chain else 0
    if move.kind == ROLL and now(w) - HabitCounts(w, 1 - fighter).attacked_at > FPS:
        return WASTED_PRESS
    if move.kind != STRIKE:
        return 0
    if gap_to_foe(w, fighter) > move.reach + move.travel + WILD_MARGIN:
        return WILD_SWING
    return REPEAT if current.streak > FAIR_STREAK else 0


@kernel
def fill_meter(w: World, fighter: int) -> None:
    """Add this frame's signs to the fighter's meter, and emit an event if it has begun to spam."""
    meter, added = SpamMeter(w, fighter), blindness(w, fighter) + SHOVE * is_shoving(w, fighter)
    if frames_to_press(w, fighter, just_pressed(w, fighter)) >= 0:
        added += IN_RHYTHM
    before = max(0, meter.empty_at - now(w))
    level = before + added
    if before <= SPAM_LEVEL < level:
        level = max(level, SPAM_LEVEL + LEAST_SPAM_FRAMES)
        emit_fighter_event(w, PREDICTABLE, fighter, 0, 0)
    meter.empty_at = now(w) + min(level, FULL_LEVEL)


@system(Phase.DECIDE, 450)
def track_spam(w: World) -> None:
    """Fill the meter of each fighter who presses a button, begins a move or shoves."""
    for fighter in range(rows(w, SpamMeter)):
        acts = just_pressed(w, fighter) & (BUFFERED | BLOCK) != 0 or ActiveMove(w, fighter).began == now(w)
        if acts or is_shoving(w, fighter):
            fill_meter(w, fighter)
