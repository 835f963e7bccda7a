"""Notices a fighter who spams, which is to press buttons in a rhythm or without watching the fight.

Each sign of it adds to a meter that drains as time passes (a leaky bucket). The meter follows only the fight, so it is
the same whoever plays the foe, and a replay needs nothing but buttons.
"""

from rogueboard.ecs.columns import I32, State
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import lsb, rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.bots.perception import NEVER, frames_to_shot, gap_after, gap_to
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, BUFFERED, JUMP
from rogueboard.systems.duel.components import (
    FPS,
    PIXEL,
    ROLL,
    SHOT,
    STRIKE,
    ActiveMove,
    Body,
    DuelRules,
    Guard,
    HabitCounts,
    InputState,
    Kit,
    MoveDef,
    Vitals,
)
from rogueboard.systems.duel.controls import just_pressed
from rogueboard.systems.duel.events import PREDICTABLE, emit_fighter_event
from rogueboard.systems.duel.fighters import frames_busy, kit_of, now
from rogueboard.systems.duel.moves import MAX_STREAK_GAP, is_attack
from rogueboard.systems.duel.rhythm import TRACKED, Beat, frames_to_press, gap_before

# The meter's levels, and what each sign adds, are in frames. A bot makes no wild attack that would pass WARY_LEVEL.
WARY_LEVEL, SPAM_LEVEL, FULL_LEVEL = 3 * FPS, 5 * FPS, 15 * FPS
LEAST_SPAM_FRAMES = 2 * FPS  # Keeps it from flickering at SPAM_LEVEL
IN_RHYTHM, WILD_SWING, WASTED_PRESS, REPEAT, IDLE_BLOCK, SHOVE = 5 * FPS, 4 * FPS, 160, 130, 110, 14

FAIR_STREAK = 2  # Each further strike without a pause is a sign.
WILD_MARGIN = 40 * PIXEL  # A strike that falls short by less adds less.
SHOVE_GAP, THREAT_GAP = 10 * PIXEL, 180 * PIXEL
HOP_FRAMES = 3 * FPS // 2
RIPOSTE_FRAMES = 20  # An attack this soon after a block or a parry answers it.


class SpamMeter(State, slot=591):
    """The frame at which each side's meter will be empty. Only a duel of one fighter against one has it."""

    empty_at: I32


@inline
def is_spamming(w: World, fighter: int) -> bool:
    """Return whether the fighter's meter is over SPAM_LEVEL."""
    return fighter < rows(w, SpamMeter) and SpamMeter(w, fighter).empty_at - now(w) > SPAM_LEVEL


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
def is_threatened(w: World, fighter: int) -> bool:
    """Return whether the fighter has cause to block: its foe is close or is attacking, or a shot is coming."""
    is_close = gap_to_foe(w, fighter) < THREAT_GAP
    return is_close or is_attack(w, ActiveMove(w, 1 - fighter).move) or frames_to_shot(w, fighter) < NEVER


@inline
def wildness(w: World, fighter: int, attack: int) -> int:
    """Return what the attack adds to the meter if it begins now: a strike that falls short, or a shot into another."""
    move, gap = MoveDef(w, attack), gap_to_foe(w, fighter)
    if move.kind == SHOT:
        return WILD_SWING if gap >= THREAT_GAP and frames_to_shot(w, fighter) <= move.total else 0
    short_by = min(gap, gap_after(w, fighter, 1 - fighter, move.startup)) - move.reach - move.travel
    return WILD_SWING * max(0, min(short_by, WILD_MARGIN)) // WILD_MARGIN if move.kind == STRIKE else 0


@inline
def should_pause(w: World, fighter: int) -> bool:
    """Return whether the fighter's meter has begun to fill, and an attack now would be a further sign of spam."""
    if fighter >= rows(w, SpamMeter) or SpamMeter(w, fighter).empty_at <= now(w):
        return False
    current, wild = ActiveMove(w, fighter), wildness(w, fighter, Kit(w, kit_of(w, fighter)).on_attack)
    if wild and SpamMeter(w, fighter).empty_at - now(w) + wild > WARY_LEVEL:
        return True
    rested = now(w) - max(current.ended, Vitals(w, fighter).free_at) >= MAX_STREAK_GAP and current.move == 0
    return (current.streak >= FAIR_STREAK and not rested) or frames_to_press(w, fighter, ATTACK) >= 0


@inline
def is_hopping(w: World, fighter: int) -> bool:
    """Return whether the fighter has just pressed jump, soon after it last did."""
    row = fighter * TRACKED + lsb(JUMP)
    return Beat(w, row).presses > 1 and Beat(w, row).pressed_at == now(w) and gap_before(w, row, 0) < HOP_FRAMES


@inline
def blind_blocking(w: World, fighter: int) -> int:
    """Return what this frame adds to the meter for blocking nothing, or for holding block through an attack."""
    if InputState(w, fighter).held & BLOCK == 0:
        return 0
    if just_pressed(w, fighter) & BLOCK:
        return 0 if is_threatened(w, fighter) else IDLE_BLOCK
    current = ActiveMove(w, fighter)
    attacks = current.began == now(w) and is_attack(w, current.move)
    return WASTED_PRESS if attacks and now(w) - Guard(w, fighter).met_at > RIPOSTE_FRAMES else 0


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
    repeats = move.kind == STRIKE and current.streak > FAIR_STREAK
    return max(wildness(w, fighter, current.move), REPEAT if repeats else 0)


@kernel
def fill_meter(w: World, fighter: int) -> None:
    """Add this frame's signs to the fighter's meter, and emit an event if it has begun to spam."""
    meter = SpamMeter(w, fighter)
    added = blindness(w, fighter) + blind_blocking(w, fighter) + SHOVE * is_shoving(w, fighter)
    if is_hopping(w, fighter):
        added += REPEAT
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
