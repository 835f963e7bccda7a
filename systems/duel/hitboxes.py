"""Finds the hitboxes that overlap hurtboxes, and decides whether each is blocked, parried or a hit.

Both are axis-aligned bounding boxes (AABBs).
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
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
    Vitals,
)
from rogueboard.systems.duel.events import BY_WHITE, EVADE, emit_duel_event
from rogueboard.systems.duel.fighters import active_frame, is_doing, is_invulnerable, is_parrying, now
from rogueboard.systems.duel.hooks import on_defended
from rogueboard.systems.duel.physics.swept_tests import overlaps_vertically, passes_through
from rogueboard.systems.duel.projectiles import begins_a_hit, hit_number


@inline
def has_hitbox(w: World, fighter: int) -> bool:
    """Return whether the fighter is in the active frames of a melee move."""
    return is_doing(w, fighter, STRIKE) or is_doing(w, fighter, BLINK)


@inline
def hitbox_near_x(w: World, fighter: int) -> int:
    """Return where the hitbox starts: at the fighter's middle, or where its blink began."""
    current = ActiveMove(w, fighter)
    return current.origin if MoveDef(w, current.move).kind == BLINK else Body(w, fighter).x


@inline
def hitbox_far_x(w: World, fighter: int) -> int:
    """Return where the hitbox ends: at the move's reach, or where the blink arrived."""
    current, body = ActiveMove(w, fighter), Body(w, fighter)
    if MoveDef(w, current.move).kind == BLINK:
        return body.x
    return body.x + current.way * ((body.width >> 1) + MoveDef(w, current.move).reach)


@inline
def overlaps_horizontally(w: World, victim: int, left: int, right: int, move: int) -> bool:
    """Return whether the hitbox overlaps the victim's body horizontally. A blink must pass its victim's middle."""
    body, move_def = Body(w, victim), MoveDef(w, move)
    half = 0 if move_def.kind == BLINK else body.width >> 1
    return left < body.x + half and body.x - half < right


@inline
def contact_outcome(w: World, victim: int, move: int, direction: int) -> int:
    """Return BRACED, COUNTERED, PARRIED, BLOCKED or HITS, by what the victim is doing."""
    faces, move_def = Body(w, victim).facing == -direction, MoveDef(w, move)
    if is_doing(w, victim, STANCE):
        return BRACED
    if is_doing(w, victim, COUNTER) and not move_def.unparryable:
        return COUNTERED
    if faces and is_parrying(w, victim) and not move_def.unparryable:
        return PARRIED
    return BLOCKED if faces and Guard(w, victim).up and not move_def.unblockable else HITS


@kernel
def add_contact(w: World, attacker: int, victim: int, move: int, base_damage: int, direction: int, last: bool) -> None:
    """Record a contact for `strike` to resolve."""
    contact = Contact(w, ContactCount(w).count)
    ContactCount(w).count += 1
    contact.attacker, contact.victim, contact.move, contact.base_damage = attacker, victim, move, base_damage
    contact.way, contact.last, contact.verdict = direction, last, contact_outcome(w, victim, move, direction)


@kernel
def evade(w: World, victim: int, attacker: int, move: int) -> None:
    """Report that the move has met an invulnerable victim. That is a defence unless the victim was merely protected."""
    emit_duel_event(w, EVADE, BY_WHITE + Body(w, attacker).side, victim, attacker, move, 0)
    if now(w) > Vitals(w, victim).safe_until:
        on_defended(w, victim)


@kernel
def find_melee_contacts(w: World, fighter: int) -> None:
    """Add a contact for each foe in the fighter's hitbox whom this hit has not yet struck."""
    current, body, frame = ActiveMove(w, fighter), Body(w, fighter), active_frame(w, fighter)
    move, near, far = MoveDef(w, current.move), hitbox_near_x(w, fighter), hitbox_far_x(w, fighter)
    if begins_a_hit(w, current.move, frame):
        current.struck, current.evaded = 0, False
    if current.evaded and move.travel:
        return  # Otherwise a rush would catch up with whoever had rolled away from it in time.
    for victim in each(w, Body):
        if Body(w, victim).side == body.side or current.struck >> victim & 1:
            continue
        overlaps = overlaps_horizontally(w, victim, min(near, far), max(near, far), current.move)
        overlaps = overlaps or (
            move.kind != BLINK and passes_through(w, victim, body.x - Displacement(w, fighter).x, body.x)
        )
        if overlaps and overlaps_vertically(w, victim, body.y, current.move):
            if not is_invulnerable(w, victim):
                current.struck |= 1 << victim
                last = hit_number(w, current.move, frame) == move.hits - 1
                add_contact(
                    w, fighter, victim, current.move, Stats(w, fighter).attack * move.power // 100, current.way, last
                )
            elif not current.evaded:
                current.evaded = True
                evade(w, victim, fighter, current.move)


@inline
def find_projectile_contacts(w: World, row: int) -> None:
    """Add a contact for the first vulnerable foe whom the projectile touches, and remove the projectile."""
    projectile = Projectile(w, row)
    half, side = MoveDef(w, projectile.move).reach >> 1, Body(w, projectile.owner).side
    for victim in each(w, Body):
        if Body(w, victim).side == side:
            continue
        overlaps = overlaps_horizontally(w, victim, projectile.x - half, projectile.x + half, projectile.move)
        overlaps = overlaps or (projectile.speed == 0 and passes_through(w, victim, projectile.x, projectile.x))
        if overlaps and overlaps_vertically(w, victim, projectile.y, projectile.move):
            if not is_invulnerable(w, victim):
                direction = sign(projectile.speed if projectile.speed else Body(w, victim).x - projectile.x)
                add_contact(w, projectile.owner, victim, projectile.move, projectile.base_damage, direction, True)
                mark(w, Projectile, row, False)
                return
            if not projectile.evaded:
                projectile.evaded = True
                evade(w, victim, projectile.owner, projectile.move)


@system(Phase.RESOLVE, 500)
def hitboxes(w: World) -> None:
    """Collect this frame's contacts from melee moves and projectiles."""
    ContactCount(w).count = 0
    for fighter in range(rows(w, Body)):
        if has(w, Body, fighter) and has_hitbox(w, fighter):
            find_melee_contacts(w, fighter)
    for row in each(w, Projectile):
        if now(w) >= Projectile(w, row).armed_at and not (Projectile(w, row).evaded and Projectile(w, row).speed):
            find_projectile_contacts(w, row)
