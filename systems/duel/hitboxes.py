"""Finds which hitboxes lie on which hurtboxes, and what each victim is doing about it."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.components import (
    BLINK,
    BLOCKED,
    BRACED,
    COUNTER,
    COUNTERED,
    HITS,
    PARRIED,
    STANCE,
    STRIKE,
    ActiveMove,
    Body,
    Contact,
    ContactCount,
    Displacement,
    Guard,
    MoveDef,
    Projectile,
    Stats,
)
from rogueboard.systems.duel.events import BY_WHITE, EVADE, emit_duel_event
from rogueboard.systems.duel.fighters import active_frame, is_doing, is_invulnerable, is_parrying, now
from rogueboard.systems.duel.physics.swept_tests import overlaps_vertically, passes_through
from rogueboard.systems.duel.projectiles import begins_a_hit, hit_number


@inline
def has_hitbox(w: World, fighter: int) -> bool:
    return is_doing(w, fighter, STRIKE) or is_doing(w, fighter, BLINK)


@inline
def hitbox_near_x(w: World, fighter: int) -> int:
    act = ActiveMove(w, fighter)
    return act.origin if MoveDef(w, act.move).kind == BLINK else Body(w, fighter).x


@inline
def hitbox_far_x(w: World, fighter: int) -> int:
    act, body = ActiveMove(w, fighter), Body(w, fighter)
    return body.x + (MoveDef(w, act.move).kind != BLINK) * act.way * ((body.width >> 1) + MoveDef(w, act.move).reach)


@inline
def overlaps_horizontally(w: World, victim: int, left: int, right: int, move: int) -> bool:
    """Return whether the hitbox overlaps the victim's body horizontally. A blink must pass its victim's middle."""
    body, data = Body(w, victim), MoveDef(w, move)
    half = (body.width >> 1) * (data.kind != BLINK)
    return left < body.x + half and body.x - half < right


@inline
def contact_outcome(w: World, victim: int, move: int, way: int) -> int:
    faces, data = Body(w, victim).facing == -way, MoveDef(w, move)
    if is_doing(w, victim, STANCE):
        return BRACED
    if is_doing(w, victim, COUNTER) and not data.unparryable:
        return COUNTERED
    if faces and is_parrying(w, victim) and not data.unparryable:
        return PARRIED
    return BLOCKED if faces and Guard(w, victim).up and not data.unblockable else HITS


@kernel
def add_contact(w: World, attacker: int, victim: int, move: int, blow: int, way: int, last: bool) -> None:
    contact = Contact(w, ContactCount(w).count)
    ContactCount(w).count += 1
    contact.attacker, contact.victim, contact.move, contact.base_damage = attacker, victim, move, blow
    contact.way, contact.last, contact.verdict = way, last, contact_outcome(w, victim, move, way)


@kernel
def find_melee_contacts(w: World, fighter: int) -> None:
    act, body, frame = ActiveMove(w, fighter), Body(w, fighter), active_frame(w, fighter)
    move, near, far = MoveDef(w, act.move), hitbox_near_x(w, fighter), hitbox_far_x(w, fighter)
    if begins_a_hit(w, act.move, frame):
        act.struck, act.evaded = 0, False
    if act.evaded and move.travel:
        return  # Or a rush would catch up with whoever had rolled away from it in time.
    for victim in each(w, Body):
        if Body(w, victim).side == body.side or act.struck >> victim & 1:
            continue
        across = overlaps_horizontally(w, victim, min(near, far), max(near, far), act.move)
        across = across or (
            move.kind != BLINK and passes_through(w, victim, body.x - Displacement(w, fighter).x, body.x)
        )
        if across and overlaps_vertically(w, victim, body.y, act.move):
            if not is_invulnerable(w, victim):
                act.struck |= 1 << victim
                last = hit_number(w, act.move, frame) == move.hits - 1
                add_contact(w, fighter, victim, act.move, Stats(w, fighter).attack * move.power // 100, act.way, last)
            elif not act.evaded:
                act.evaded = True
                emit_duel_event(w, EVADE, BY_WHITE + body.side, victim, fighter, act.move, 0)


@inline
def find_projectile_contacts(w: World, row: int) -> None:
    shot = Projectile(w, row)
    half, side = MoveDef(w, shot.move).reach >> 1, Body(w, shot.owner).side
    for victim in each(w, Body):
        if Body(w, victim).side == side:
            continue
        across = overlaps_horizontally(w, victim, shot.x - half, shot.x + half, shot.move)
        across = across or (shot.speed == 0 and passes_through(w, victim, shot.x, shot.x))
        if across and overlaps_vertically(w, victim, shot.y, shot.move):
            if not is_invulnerable(w, victim):
                way = sign(shot.speed if shot.speed else Body(w, victim).x - shot.x)
                add_contact(w, shot.owner, victim, shot.move, shot.base_damage, way, True)
                mark(w, Projectile, row, False)
                return
            if not shot.evaded:
                shot.evaded = True
                emit_duel_event(w, EVADE, BY_WHITE + side, victim, shot.owner, shot.move, 0)


@system(Phase.RESOLVE, 500)
def hitboxes(w: World) -> None:
    ContactCount(w).count = 0
    for fighter in each(w, Body):
        if has_hitbox(w, fighter):
            find_melee_contacts(w, fighter)
    for row in each(w, Projectile):
        if now(w) >= Projectile(w, row).armed_at and not (Projectile(w, row).evaded and Projectile(w, row).speed):
            find_projectile_contacts(w, row)
