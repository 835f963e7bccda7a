"""A boss's counters to a player who presses buttons without watching it: in a rhythm, or into its blows.

Both follow from the player's own lapses, so one who answers each telegraph and attacks in the openings is safe.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, rows
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.buttons import BLOCK, DODGE, JUMP
from rogueboard.systems.duel.components import (
    COUNTER,
    FPS,
    PIXEL,
    SHOT,
    STUNNED,
    ActiveMove,
    Body,
    MoveDef,
    Projectile,
    Vitals,
)
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.moves import is_attack
from rogueboard.systems.duel.rhythm import TRACKED, Beat, frames_to_press, keeps_rhythm
from rogueboard.systems.souls.boss import announce_adaptation, first_boss_body
from rogueboard.systems.souls.components import PLAYER, BossBodyState, Lapses, SoulsRules
from rogueboard.systems.souls.counters import NEAR, gap_to_player, has_attack_slot, start_boss_move
from rogueboard.systems.souls.events import FOR_RECKLESSNESS, FOR_RHYTHM
from rogueboard.systems.souls.recklessness import ATTACKS, is_wary

DEFENCES = DODGE | BLOCK | JUMP
LONG_RHYTHM = 6 * FPS  # A rhythm that lasts this long is read even if the player has not been hit in it.
SHOT_NEAR = 200 * PIXEL
DEFENDED_FRAMES = 16  # For how long after its press a dodge or a parry may still work


@inline
def read_buttons(w: World) -> int:
    """Return the buttons whose rhythm the player has kept up through a hit, or for long."""
    buttons = 0
    for button in range(TRACKED):
        if keeps_rhythm(w, button):
            beat = Beat(w, button)
            buttons |= (Lapses(w).hit_at > beat.since or beat.pressed_at - beat.since >= LONG_RHYTHM) << button
    return buttons


@inline
def is_about_to_be_hit(w: World, body: int, buttons: int) -> bool:
    """Return whether an attack that one of the buttons has started is on its way to the body."""
    current = ActiveMove(w, PLAYER)
    move = MoveDef(w, current.move)
    if is_attack(w, current.move) and current.button & buttons and current.age <= move.startup + move.active:
        reach = SHOT_NEAR if move.kind == SHOT else move.reach + move.travel + NEAR
        if gap_to_player(w, body) < reach:
            return True
    for row in each(w, Projectile):
        shot = Projectile(w, row)
        if shot.owner == PLAYER and 0 <= (Body(w, body).x - shot.x) * (1 if shot.speed > 0 else -1) < SHOT_NEAR:
            return True
    return False


@kernel
def foresee_attack(w: World, body: int, buttons: int, cause: int) -> None:
    """Drop whatever the body is doing and take the stance, if one of the buttons attacks it. A riposte goes on."""
    current, stance, vitals = ActiveMove(w, body), SoulsRules(w).on_rhythm, Vitals(w, body)
    move = MoveDef(w, current.move)
    is_answering = move.kind == COUNTER or current.move == MoveDef(w, stance).then != 0
    if is_answering and current.age <= move.startup + move.active:
        return
    is_stunned = now(w) < vitals.free_at and vitals.reeling == STUNNED
    is_able = not is_stunned and now(w) > vitals.safe_until and has_attack_slot(w, body)
    if is_able and is_about_to_be_hit(w, body, buttons):
        vitals.free_at = min(vitals.free_at, now(w))
        announce_adaptation(w, body, cause, stance)
        start_boss_move(w, body, stance)


@system(Phase.DECIDE, 290)
def read_rhythm(w: World) -> None:
    """Announce a rhythm as it is read. Parry the attacks on its beat, and every attack while the boss is wary."""
    lapses, buttons = Lapses(w), read_buttons(w)
    if buttons and not lapses.read:
        announce_adaptation(w, first_boss_body(w), FOR_RHYTHM, 0)
    lapses.read = buttons
    if buttons & ATTACKS or is_wary(w):
        for body in each(w, Body):
            if body != PLAYER and buttons & ATTACKS:
                foresee_attack(w, body, buttons, FOR_RHYTHM)
            if body != PLAYER and is_wary(w):
                foresee_attack(w, body, ATTACKS, FOR_RECKLESSNESS)


@inline
def plan_against_rhythm(w: World, body: int) -> bool:
    """Plan a blow between the beats, about every other time, if a rhythm has been read. Return whether it did."""
    plans = rows(w, Lapses) != 0 and Lapses(w).read != 0 and SoulsRules(w).on_off_beat != 0 and roll(w, 2) == 0
    if plans:
        BossBodyState(w, body).plan, BossBodyState(w, body).counter_cause = SoulsRules(w).on_off_beat, FOR_RHYTHM
    return plans


@inline
def off_beat_delay(w: World, startup: int) -> int:
    """Return for how long to hold a blow back, so that it lands just after the next dodge or parry of a read rhythm."""
    if rows(w, Lapses) == 0 or Lapses(w).read & DEFENCES == 0:
        return 0
    wait = frames_to_press(w, PLAYER, Lapses(w).read & DEFENCES)
    return max(0, wait + DEFENDED_FRAMES - startup) if 0 <= wait <= startup + 2 else 0
