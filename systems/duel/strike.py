"""Resolves each contact into damage, stun, knockback or a parry."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mark
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import (
    BLINK,
    BLOCKED,
    BRACED,
    COUNTERED,
    HITS,
    HURT,
    MAX_DAMAGE,
    PARRIED,
    STRIKE,
    STUNNED,
    ActiveMove,
    Body,
    Contact,
    ContactCount,
    DuelRules,
    DuelState,
    Guard,
    Kit,
    KnockbackSlide,
    MoveDef,
    MoveUsage,
    Stamina,
    Stats,
    Vitals,
)
from rogueboard.systems.duel.events import BY_WHITE, EARLY, GUARD, HIT, MISTIME, PARRY, REFLECT, emit_duel_event
from rogueboard.systems.duel.fighters import clamp_to_walls, end_move, heal, kit_of, now
from rogueboard.systems.duel.hooks import damage_bonus, on_blocked, on_defended, on_hit
from rogueboard.systems.duel.moves import start_move

KNOCKBACK_FRAMES = 8  # How long a knockback lasts
BLOCKED_KNOCKBACK = 50  # The percentage of a knockback that a blocker takes
COMBO_GAP = 20  # A hit follows the last if it comes within so many frames of the victim's recovery.
EARLY_PARRY_FRAMES = 20  # A block that was raised this long ago was meant for a parry.


@inline
def apply_damage(w: World, kind: int, attacker: int, victim: int, move: int, damage: int) -> None:
    """Take health from the victim, and emit an event of that kind."""
    side, vitals, damage = Body(w, attacker).side, Vitals(w, victim), min(damage, MAX_DAMAGE)
    MoveUsage(w, 2 * move + side).damage += max(0, min(damage, vitals.hp))
    vitals.hp, vitals.wounded_at = max(vitals.hp - damage, -MAX_DAMAGE), now(w)
    emit_duel_event(w, kind, BY_WHITE + side, victim, attacker, move, damage)


@inline
def apply_hitstun(w: World, fighter: int, frames: int, reeling: int) -> None:
    """Interrupt the fighter's move, lower its guard and stun it. `reeling` is HURT or STUNNED."""
    vitals = Vitals(w, fighter)
    end_move(w, fighter)
    vitals.free_at, vitals.reeling, Guard(w, fighter).up = max(vitals.free_at, now(w) + frames + 1), reeling, False


@inline
def apply_blockstun(w: World, fighter: int, frames: int) -> None:
    """Keep the fighter from acting for so many frames. It can still block."""
    vitals = Vitals(w, fighter)
    if now(w) >= vitals.free_at or not vitals.reeling:
        vitals.free_at, vitals.reeling = now(w) + frames + 1, 0
    Guard(w, fighter).met_at, vitals.combo, ActiveMove(w, fighter).streak = now(w), 0, 0


@inline
def start_slide(w: World, fighter: int, distance: int) -> None:
    """Start the fighter sliding by that signed distance, unless it has poise."""
    if not Kit(w, kit_of(w, fighter)).poise:
        slide = KnockbackSlide(w, fighter)
        slide.left, slide.frames = distance, KNOCKBACK_FRAMES
        mark(w, KnockbackSlide, fighter, True)


@inline
def start_knockback(w: World, row: int, share: int) -> None:
    """Push the contact's victim by `share` percent of the move's knockback. Only a move's last hit pushes."""
    contact = Contact(w, row)
    if contact.last:
        start_slide(w, contact.victim, contact.way * (MoveDef(w, contact.move).knockback * share // 100))


@inline
def start_pushback(w: World, row: int) -> None:
    """Push the attacker of a blocked strike back, by as much of the blocker's slide as a wall will stop."""
    contact = Contact(w, row)
    move = MoveDef(w, contact.move)
    end = Body(w, contact.victim).x + contact.way * (move.knockback * BLOCKED_KNOCKBACK // 100)
    distance = abs(end - clamp_to_walls(w, contact.victim, end)) * DuelRules(w).pushback // 100
    if distance and contact.last and move.kind == STRIKE:
        start_slide(w, contact.attacker, -contact.way * distance)


@inline
def contact_damage(w: World, row: int, share: int) -> int:
    """Return `share` percent of the contact's damage, after bonuses and defence. This uses up a parry's bonus."""
    contact, rules = Contact(w, row), DuelRules(w)
    guard, bonus = Guard(w, contact.attacker), damage_bonus(w, contact.attacker, contact.victim, contact.move)
    bonus += rules.attacker_bonus * (Body(w, contact.attacker).side == DuelState(w).attacker)
    if now(w) <= guard.bonus_until:
        bonus, guard.bonus_until = bonus + rules.parry_bonus, 0
    divisor = (rules.defense_scale + Stats(w, contact.victim).defense) * 10_000
    return (contact.base_damage * (100 + bonus) * share * rules.defense_scale + (divisor >> 1)) // divisor


@kernel
def resolve_parry(w: World, row: int) -> None:
    """Stun the attacker or give the victim a damage bonus, and start the riposte of a counter."""
    contact, rules = Contact(w, row), DuelRules(w)
    attacker, victim = contact.attacker, contact.victim
    kit, pool, current = Kit(w, kit_of(w, victim)), Stamina(w, victim), ActiveMove(w, attacker)
    emit_duel_event(w, PARRY, BY_WHITE + Body(w, attacker).side, victim, attacker, contact.move, 0)
    on_defended(w, victim)
    if rules.parry_bonus == 0:
        apply_hitstun(w, attacker, rules.parry_stun, STUNNED)
    elif current.move == contact.move and MoveDef(w, current.move).hits > 1:
        current.age = max(current.age, MoveDef(w, current.move).startup + MoveDef(w, current.move).active)
    if contact.verdict == COUNTERED:
        riposte = MoveDef(w, ActiveMove(w, victim).move).then
        if riposte:
            start_move(w, victim, riposte, 0)
        return
    apply_blockstun(w, victim, rules.parry_recovery)
    Guard(w, victim).bonus_until = (now(w) + rules.bonus_frames) * (rules.parry_bonus != 0)
    pool.left = min(pool.most, pool.left + kit.parry_stamina)
    if kit.parry_heal:
        heal(w, victim, kit.parry_heal, False)


@inline
def resolve_braced_hit(w: World, row: int, stance: int) -> None:
    """Apply a hit on a fighter in a stance, which reduces it and may reflect melee damage."""
    contact, move_def = Contact(w, row), MoveDef(w, stance)
    apply_damage(w, HIT, contact.attacker, contact.victim, contact.move, contact_damage(w, row, 100 - move_def.shelter))
    start_knockback(w, row, 100 - move_def.brace)
    if move_def.reflect and (MoveDef(w, contact.move).kind == STRIKE or MoveDef(w, contact.move).kind == BLINK):
        apply_damage(
            w, REFLECT, contact.victim, contact.attacker, stance, contact.base_damage * move_def.reflect // 100
        )


@inline
def resolve_hit(w: World, row: int) -> None:
    """Apply an undefended hit: damage, hitstun and knockback, and protection after a full combo."""
    contact, frame = Contact(w, row), now(w)
    vitals = Vitals(w, contact.victim)
    apply_damage(w, HIT, contact.attacker, contact.victim, contact.move, contact_damage(w, row, 100))
    if Kit(w, kit_of(w, contact.victim)).poise:
        return
    vitals.combo = vitals.combo * (frame <= vitals.free_at + COMBO_GAP) + contact.last
    apply_hitstun(w, contact.victim, MoveDef(w, contact.move).hitstun, HURT)
    start_knockback(w, row, 100)
    if vitals.combo >= DuelRules(w).combo:
        vitals.combo, vitals.safe_until = 0, frame + DuelRules(w).protection


@kernel
def resolve_contact(w: World, row: int) -> None:
    """Apply a contact that was not parried. In training, also report a parry that was too early."""
    contact, rules = Contact(w, row), DuelRules(w)
    attacker, victim = contact.attacker, contact.victim
    early = now(w) - Guard(w, victim).armed_at - rules.parry_frames + 1
    if rules.training and 0 < early <= EARLY_PARRY_FRAMES:
        emit_duel_event(w, MISTIME, EARLY, victim, attacker, contact.move, early)
    if contact.verdict == BLOCKED:
        apply_damage(w, GUARD, attacker, victim, contact.move, contact_damage(w, row, 100 - rules.block))
        apply_blockstun(w, victim, rules.blockstun)
        start_knockback(w, row, BLOCKED_KNOCKBACK)
        start_pushback(w, row)
        on_blocked(w, victim)
        return
    if contact.verdict == BRACED:
        resolve_braced_hit(w, row, ActiveMove(w, victim).move)
    elif contact.verdict == HITS:
        resolve_hit(w, row)
    on_hit(w, attacker, victim, contact.move)


@inline
def is_parried(w: World, row: int) -> bool:
    """Return whether the contact met a parry or a counter."""
    return Contact(w, row).verdict == PARRIED or Contact(w, row).verdict == COUNTERED


@system(Phase.RESOLVE, 600)
def strike(w: World) -> None:
    """Resolve this frame's contacts. Parries come last, so that their bonus never depends on the contacts' order."""
    for row in range(ContactCount(w).count):
        if not is_parried(w, row):
            resolve_contact(w, row)
    for row in range(ContactCount(w).count):
        if is_parried(w, row):
            resolve_parry(w, row)
