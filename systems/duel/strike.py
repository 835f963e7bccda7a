"""What each contact does: damage, stun, a push, or a parry."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mark
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import (
    BLINK,
    BLOCKED,
    BRACED,
    CEILING,
    COUNTERED,
    HITS,
    HURT,
    PARRIED,
    STRIKE,
    STUNNED,
    Act,
    Arena,
    Body,
    Bout,
    Breath,
    Contact,
    Contacts,
    Guard,
    Kit,
    Move,
    Push,
    Stats,
    Usage,
    Vitals,
)
from rogueboard.systems.duel.fighters import end_move, heal, kit_of, now
from rogueboard.systems.duel.hooks import struck, sway
from rogueboard.systems.duel.moves import start_move
from rogueboard.systems.duel.vocabulary import BY_WHITE, EARLY, GUARD, HIT, MISTIME, PARRY, REFLECT, tell

SLIDE = 8  # The frames that a push takes
COMBO_GAP = 20  # A hit follows the last if it comes within so many frames of the victim's recovery.
NEARLY = 20  # A block that was raised this long ago was meant for a parry.


@inline
def wound(w: World, kind: int, attacker: int, victim: int, move: int, damage: int) -> None:
    side, vitals, damage = Body(w, attacker).side, Vitals(w, victim), min(damage, CEILING)
    Usage(w, 2 * move + side).damage += max(0, min(damage, vitals.hp))
    vitals.hp, vitals.wounded_at = max(vitals.hp - damage, -CEILING), now(w)
    tell(w, kind, BY_WHITE + side, victim, attacker, move, damage)


@inline
def stagger(w: World, fighter: int, frames: int, reeling: int) -> None:
    vitals = Vitals(w, fighter)
    end_move(w, fighter)
    vitals.free_at, vitals.reeling, Guard(w, fighter).up = max(vitals.free_at, now(w) + frames + 1), reeling, False


@inline
def steady(w: World, fighter: int, frames: int) -> None:
    """It cannot act, but it can keep its guard up."""
    vitals = Vitals(w, fighter)
    if now(w) >= vitals.free_at or not vitals.reeling:
        vitals.free_at, vitals.reeling = now(w) + frames + 1, 0
    Guard(w, fighter).met_at, vitals.combo, Act(w, fighter).streak = now(w), 0, 0


@inline
def push(w: World, row: int, share: int) -> None:
    contact = Contact(w, row)
    if contact.last and not Kit(w, kit_of(w, contact.victim)).poise:
        slide = Push(w, contact.victim)
        slide.left, slide.frames = contact.way * (Move(w, contact.move).knockback * share // 100), SLIDE
        mark(w, Push, contact.victim, True)


@inline
def damage_of(w: World, row: int, share: int) -> int:
    """After defence, and to the nearest hundredth."""
    contact, arena = Contact(w, row), Arena(w)
    guard, bonus = Guard(w, contact.attacker), sway(w, contact.attacker, contact.victim, contact.move)
    bonus += arena.attacker_bonus * (Body(w, contact.attacker).side == Bout(w).attacker)
    if now(w) <= guard.bonus_until:
        bonus, guard.bonus_until = bonus + arena.parry_bonus, 0
    divisor = (arena.defense_scale + Stats(w, contact.victim).defense) * 10_000
    return (contact.blow * (100 + bonus) * share * arena.defense_scale + (divisor >> 1)) // divisor


@kernel
def parry(w: World, row: int) -> None:
    contact, arena = Contact(w, row), Arena(w)
    attacker, victim = contact.attacker, contact.victim
    kit, breath, act = Kit(w, kit_of(w, victim)), Breath(w, victim), Act(w, attacker)
    tell(w, PARRY, BY_WHITE + Body(w, attacker).side, victim, attacker, contact.move, 0)
    if arena.parry_bonus == 0:
        stagger(w, attacker, arena.parry_stun, STUNNED)
    elif act.move == contact.move and Move(w, act.move).hits > 1:
        act.age = max(act.age, Move(w, act.move).startup + Move(w, act.move).active)
    if contact.verdict == COUNTERED:
        riposte = Move(w, Act(w, victim).move).then
        if riposte:
            start_move(w, victim, riposte, 0)
        return
    steady(w, victim, arena.parry_recovery)
    Guard(w, victim).bonus_until = (now(w) + arena.bonus_frames) * (arena.parry_bonus != 0)
    breath.left = min(breath.most, breath.left + kit.parry_stamina)
    if kit.parry_heal:
        heal(w, victim, kit.parry_heal, False)


@inline
def brace(w: World, row: int, stance: int) -> None:
    contact, data = Contact(w, row), Move(w, stance)
    wound(w, HIT, contact.attacker, contact.victim, contact.move, damage_of(w, row, 100 - data.shelter))
    push(w, row, 100 - data.brace)
    if data.reflect and (Move(w, contact.move).kind == STRIKE or Move(w, contact.move).kind == BLINK):
        wound(w, REFLECT, contact.victim, contact.attacker, stance, contact.blow * data.reflect // 100)


@inline
def land_blow(w: World, row: int) -> None:
    contact, frame = Contact(w, row), now(w)
    vitals = Vitals(w, contact.victim)
    wound(w, HIT, contact.attacker, contact.victim, contact.move, damage_of(w, row, 100))
    if Kit(w, kit_of(w, contact.victim)).poise:
        return
    vitals.combo = vitals.combo * (frame <= vitals.free_at + COMBO_GAP) + contact.last
    stagger(w, contact.victim, Move(w, contact.move).hitstun, HURT)
    push(w, row, 100)
    if vitals.combo >= Arena(w).combo:
        vitals.combo, vitals.safe_until = 0, frame + Arena(w).protection


@kernel
def resolve(w: World, row: int) -> None:
    contact, arena = Contact(w, row), Arena(w)
    attacker, victim = contact.attacker, contact.victim
    early = now(w) - Guard(w, victim).armed_at - arena.parry_frames + 1
    if arena.training and 0 < early <= NEARLY:
        tell(w, MISTIME, EARLY, victim, attacker, contact.move, early)
    if contact.verdict == BLOCKED:
        wound(w, GUARD, attacker, victim, contact.move, damage_of(w, row, 100 - arena.block))
        steady(w, victim, arena.blockstun)
        push(w, row, 50)
        return
    if contact.verdict == BRACED:
        brace(w, row, Act(w, victim).move)
    elif contact.verdict == HITS:
        land_blow(w, row)
    struck(w, attacker, victim, contact.move)


@inline
def is_parried(w: World, row: int) -> bool:
    return Contact(w, row).verdict == PARRIED or Contact(w, row).verdict == COUNTERED


@system(Phase.RESOLVE, 600)
def strike(w: World) -> None:
    """Parries come last, or whether a blow on the same frame gained by one would depend on whose it was."""
    for row in range(Contacts(w).count):
        if not is_parried(w, row):
            resolve(w, row)
    for row in range(Contacts(w).count):
        if is_parried(w, row):
            parry(w, row)
