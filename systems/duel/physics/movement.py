"""Walking, jumping, flight and knockback. They only propose a horizontal step, which `collision` then applies."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.buttons import DOWN, UP, held_direction
from rogueboard.systems.duel.components import (
    BLINK,
    FLIGHT,
    NO_MOVE,
    WARP,
    ActiveMove,
    Body,
    DuelRules,
    Guard,
    InputState,
    Kit,
    KnockbackSlide,
    MoveDef,
    Stats,
    Vitals,
)
from rogueboard.systems.duel.events import LAND, VANISH, emit_fighter_event
from rogueboard.systems.duel.fighters import active_frame, is_doing, is_exhausted, kit_of, now
from rogueboard.systems.duel.moves import warp_offset


@inline
def walk_speed(w: World, fighter: int) -> int:
    """Return the fighter's speed, which is lower while it attacks in the air or is exhausted."""
    speed, kind = Stats(w, fighter).speed, MoveDef(w, ActiveMove(w, fighter).move).kind
    if kind != NO_MOVE and kind != FLIGHT:  # At full speed, hopping after a foe would leave it no time to answer.
        speed = speed * DuelRules(w).air_attack_speed // 100
    return speed * (100 - DuelRules(w).exhausted_slow) // 100 if is_exhausted(w, fighter) else speed


@inline
def can_steer(w: World, fighter: int) -> bool:
    """Return whether left and right move the fighter in this frame."""
    current = ActiveMove(w, fighter)
    move = MoveDef(w, current.move)
    if now(w) < Vitals(w, fighter).free_at:
        return False
    if current.move == 0:
        return not Guard(w, fighter).up
    return move.kind == FLIGHT or (Body(w, fighter).y > 0 and move.travel == 0 and move.charge_to == 0)


@inline
def fly(w: World, fighter: int) -> None:
    """Climb or descend by the held buttons, between the floor and the flight's ceiling."""
    body, move, held = Body(w, fighter), MoveDef(w, ActiveMove(w, fighter).move), InputState(w, fighter).held
    ceiling = min(move.top, DuelRules(w).height - body.height)
    climb = -1 if held & DOWN else int(held & UP != 0 and body.y < ceiling)
    body.y, body.rise = max(1, min(max(body.y, ceiling), body.y + climb * move.speed)), 0


@inline
def apply_gravity(w: World, fighter: int) -> None:
    """Move an airborne fighter along its arc, and land it when it reaches the floor."""
    body = Body(w, fighter)
    body.y = max(0, min(DuelRules(w).height - body.height, body.y + body.rise))
    body.rise -= Kit(w, kit_of(w, fighter)).gravity
    if body.y == 0:
        body.rise, body.jumps, body.flown = 0, 0, False
        emit_fighter_event(w, LAND, fighter, 0, 0)


@system(Phase.RESOLVE, 200)
def movement(w: World) -> None:
    """Set each body's step from its buttons or its move, and update its height."""
    for fighter in range(rows(w, Body)):
        if not has(w, Body, fighter):
            continue
        body, current, frame = Body(w, fighter), ActiveMove(w, fighter), active_frame(w, fighter)
        move = MoveDef(w, current.move)
        body.step = held_direction(InputState(w, fighter).held) * walk_speed(w, fighter) if can_steer(w, fighter) else 0
        if frame == 1 and (move.kind == WARP or move.kind == BLINK):
            current.origin = body.x
            emit_fighter_event(w, VANISH, fighter, current.move, 0)
        if frame == 1 and move.kind == WARP:
            # It had room when it began, but may have risen or fallen in its wind-up.
            body.step, body.rise = current.way * warp_offset(w, current.move), 0
            body.y = max(
                0, min(DuelRules(w).height - body.height, body.y + current.climb * warp_offset(w, current.move))
            )
            continue
        if frame and move.travel and move.kind != WARP and not current.struck:
            body.step = current.way * (move.travel * frame // move.active - move.travel * (frame - 1) // move.active)
        if is_doing(w, fighter, FLIGHT):
            fly(w, fighter)
        elif body.y > 0 or body.rise > 0:
            apply_gravity(w, fighter)


@system(Phase.RESOLVE, 250)
def knockback(w: World) -> None:
    """Add this frame's part of each knockback to the body's step."""
    for fighter in each(w, KnockbackSlide):
        knock = KnockbackSlide(w, fighter)
        slide = 2 * abs(knock.left) // (knock.frames + 1)  # Fast at first, and all of it by the last frame
        slide = slide if knock.left > 0 else -slide
        Body(w, fighter).step += slide
        knock.left, knock.frames = knock.left - slide, knock.frames - 1
        mark(w, KnockbackSlide, fighter, knock.frames > 0)
