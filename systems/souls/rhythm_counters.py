"""A boss's counters to a player who presses buttons without watching it: in a rhythm, or into its blows.

Both follow from the player's own lapses, so one who answers each telegraph and attacks in the openings is safe.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, rows
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, DODGE, JUMP, SHOOT, SPECIAL
from rogueboard.systems.duel.components import (
    COUNTER,
    FPS,
    PIXEL,
    SHOT,
    STRIKE,
    STUNNED,
    ActiveMove,
    Body,
    MoveDef,
    Projectile,
    Vitals,
)
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.hooks import on_hit
from rogueboard.systems.duel.moves import is_attack
from rogueboard.systems.duel.rhythm import TRACKED, Beat, frames_to_press, keeps_rhythm
from rogueboard.systems.souls.boss import announce_adaptation, first_boss_body, phase_row
from rogueboard.systems.souls.components import PLAYER, BossBodyState, Lapses, PhaseDef, SoulsRules
from rogueboard.systems.souls.counters import NEAR, gap_to_player, has_attack_slot, start_boss_move
from rogueboard.systems.souls.events import FOR_RECKLESSNESS, FOR_RHYTHM

ATTACKS, DEFENCES = ATTACK | SHOOT | SPECIAL, DODGE | BLOCK | JUMP
LONG_RHYTHM = 6 * FPS  # A rhythm that lasts this long is read even if the player has not been hit in it.
SHOT_NEAR = 200 * PIXEL
DEFENDED_FRAMES = 16  # For how long after its press a dodge or a parry may still work
REACTION_FRAMES = 16  # The time that anyone needs to see a telegraph


@inline
def mark_reckless(w: World) -> None:
    """Note a reckless attack. The first is forgiven, but one soon after it makes the boss wary for as long again.

    A copy has no telegraphs, so it counts none.
    """
    lapses, frames = Lapses(w), SoulsRules(w).reckless_frames
    if not PhaseDef(w, phase_row(w)).mirrors and lapses.attack_began != ActiveMove(w, PLAYER).began:
        if lapses.attack_began and now(w) - lapses.attack_began < frames:
            lapses.reckless_until = now(w) + frames
        lapses.attack_began = ActiveMove(w, PLAYER).began


@on_hit.rule(20)
def note_lapse(w: World, attacker: int, victim: int, move: int) -> None:
    """Note that the player has been hit. To be hit in the middle of an attack is reckless."""
    if victim == PLAYER:
        Lapses(w).hit_at, current = now(w), ActiveMove(w, PLAYER)
        if current.ended == now(w) and is_attack(w, current.last):
            mark_reckless(w)


@inline
def attacks_into_telegraph(w: World) -> bool:
    """Return whether the player has just begun an attack on a body whose blow they have had time to see coming."""
    current = ActiveMove(w, PLAYER)
    if current.began != now(w) - 1 or current.streak == 0 or not is_attack(w, current.move):
        return False
    for body in each(w, Body):
        blow = ActiveMove(w, body)
        move = MoveDef(w, blow.move)
        is_seen = move.kind == STRIKE and blow.age <= move.startup and now(w) - blow.began > REACTION_FRAMES
        if body != PLAYER and is_seen and gap_to_player(w, body) < move.reach:
            return True
    return False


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


@inline
def is_in_opening(w: World, body: int) -> bool:
    """Return whether the body has made its move, or was still recovering or stunned as the player's attack began."""
    current = ActiveMove(w, body)
    has_moved = current.move != 0 and current.age > MoveDef(w, current.move).startup
    return has_moved or ActiveMove(w, PLAYER).began <= max(current.ended, Vitals(w, body).free_at)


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
    """Announce a rhythm as it is read. Parry attacks on its beat, and a reckless player's outside the openings."""
    lapses, buttons = Lapses(w), read_buttons(w)
    if buttons and not lapses.read:
        announce_adaptation(w, first_boss_body(w), FOR_RHYTHM, 0)
    lapses.read = buttons
    if attacks_into_telegraph(w):
        mark_reckless(w)
    is_reckless = now(w) < lapses.reckless_until and not PhaseDef(w, phase_row(w)).mirrors
    if buttons & ATTACKS or is_reckless:
        for body in each(w, Body):
            if body != PLAYER and buttons & ATTACKS:
                foresee_attack(w, body, buttons, FOR_RHYTHM)
            if body != PLAYER and is_reckless and gap_to_player(w, body) < SHOT_NEAR and not is_in_opening(w, body):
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
