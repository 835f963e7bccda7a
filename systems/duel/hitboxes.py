"""Finds which hitboxes lie on which hurtboxes, and what each victim is doing about it."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.tiles import sign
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
    Act,
    Body,
    Contact,
    Contacts,
    Displacement,
    Guard,
    Move,
    Shot,
    Stats,
)
from rogueboard.systems.duel.fighters import active_frame, is_doing, is_invulnerable, is_parrying, now
from rogueboard.systems.duel.projectiles import begins_a_hit, hit_number
from rogueboard.systems.duel.sweeps import is_level_with, passes_through
from rogueboard.systems.duel.vocabulary import BY_WHITE, EVADE, tell


@inline
def has_hitbox(w: World, fighter: int) -> bool:
    return is_doing(w, fighter, STRIKE) or is_doing(w, fighter, BLINK)


@inline
def near_end(w: World, fighter: int) -> int:
    act = Act(w, fighter)
    return act.origin if Move(w, act.move).kind == BLINK else Body(w, fighter).x


@inline
def far_end(w: World, fighter: int) -> int:
    act, body = Act(w, fighter), Body(w, fighter)
    return body.x + (Move(w, act.move).kind != BLINK) * act.way * ((body.width >> 1) + Move(w, act.move).reach)


@inline
def overlaps(w: World, victim: int, left: int, right: int, move: int) -> bool:
    """Return whether the hitbox overlaps the victim's body horizontally. A blink must pass its victim's middle."""
    body, data = Body(w, victim), Move(w, move)
    half = (body.width >> 1) * (data.kind != BLINK)
    return left < body.x + half and body.x - half < right


@inline
def verdict_on(w: World, victim: int, move: int, way: int) -> int:
    faces, data = Body(w, victim).facing == -way, Move(w, move)
    if is_doing(w, victim, STANCE):
        return BRACED
    if is_doing(w, victim, COUNTER) and not data.unparryable:
        return COUNTERED
    if faces and is_parrying(w, victim) and not data.unparryable:
        return PARRIED
    return BLOCKED if faces and Guard(w, victim).up and not data.unblockable else HITS


@kernel
def meet(w: World, attacker: int, victim: int, move: int, blow: int, way: int, last: bool) -> None:
    contact = Contact(w, Contacts(w).count)
    Contacts(w).count += 1
    contact.attacker, contact.victim, contact.move, contact.blow = attacker, victim, move, blow
    contact.way, contact.last, contact.verdict = way, last, verdict_on(w, victim, move, way)


@kernel
def swing(w: World, fighter: int) -> None:
    act, body, frame = Act(w, fighter), Body(w, fighter), active_frame(w, fighter)
    move, near, far = Move(w, act.move), near_end(w, fighter), far_end(w, fighter)
    if begins_a_hit(w, act.move, frame):
        act.struck, act.grazed = 0, False
    if act.grazed and move.travel:
        return  # Or a rush would catch up with whoever had rolled away from it in time.
    for victim in each(w, Body):
        if Body(w, victim).side == body.side or act.struck >> victim & 1:
            continue
        across = overlaps(w, victim, min(near, far), max(near, far), act.move)
        across = across or (
            move.kind != BLINK and passes_through(w, victim, body.x - Displacement(w, fighter).x, body.x)
        )
        if across and is_level_with(w, victim, body.y, act.move):
            if not is_invulnerable(w, victim):
                act.struck |= 1 << victim
                last = hit_number(w, act.move, frame) == move.hits - 1
                meet(w, fighter, victim, act.move, Stats(w, fighter).attack * move.power // 100, act.way, last)
            elif not act.grazed:
                act.grazed = True
                tell(w, EVADE, BY_WHITE + body.side, victim, fighter, act.move, 0)


@inline
def sweep(w: World, row: int) -> None:
    shot = Shot(w, row)
    half, side = Move(w, shot.move).reach >> 1, Body(w, shot.owner).side
    for victim in each(w, Body):
        if Body(w, victim).side == side:
            continue
        across = overlaps(w, victim, shot.x - half, shot.x + half, shot.move)
        across = across or (shot.speed == 0 and passes_through(w, victim, shot.x, shot.x))
        if across and is_level_with(w, victim, shot.y, shot.move):
            if not is_invulnerable(w, victim):
                way = sign(shot.speed if shot.speed else Body(w, victim).x - shot.x)
                meet(w, shot.owner, victim, shot.move, shot.blow, way, True)
                mark(w, Shot, row, False)
                return
            if not shot.grazed:
                shot.grazed = True
                tell(w, EVADE, BY_WHITE + side, victim, shot.owner, shot.move, 0)


@system(Phase.RESOLVE, 500)
def hitboxes(w: World) -> None:
    Contacts(w).count = 0
    for fighter in each(w, Body):
        if has_hitbox(w, fighter):
            swing(w, fighter)
    for row in each(w, Shot):
        if now(w) >= Shot(w, row).armed_at and not (Shot(w, row).grazed and Shot(w, row).speed):
            sweep(w, row)
