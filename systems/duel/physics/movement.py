"""Walking, jumping, flying and being pushed. Each only proposes a step across; `collision` takes it."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, mark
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
    speed, kind = Stats(w, fighter).speed, MoveDef(w, ActiveMove(w, fighter).move).kind
    if kind != NO_MOVE and kind != FLIGHT:  # At full speed, hopping after a foe would leave it no time to answer.
        speed = speed * DuelRules(w).air_attack_speed // 100
    return speed * (100 - DuelRules(w).exhausted_slow) // 100 if is_exhausted(w, fighter) else speed


@inline
def can_steer(w: World, fighter: int) -> bool:
    act = ActiveMove(w, fighter)
    move = MoveDef(w, act.move)
    if now(w) < Vitals(w, fighter).free_at:
        return False
    if act.move == 0:
        return not Guard(w, fighter).up
    return move.kind == FLIGHT or (Body(w, fighter).y > 0 and move.travel == 0 and move.charge_to == 0)


@inline
def fly(w: World, fighter: int) -> None:
    body, move, held = Body(w, fighter), MoveDef(w, ActiveMove(w, fighter).move), InputState(w, fighter).held
    ceiling = min(move.top, DuelRules(w).height - body.height)
    climb = -1 if held & DOWN else int(held & UP != 0 and body.y < ceiling)
    body.y, body.rise = max(1, min(max(body.y, ceiling), body.y + climb * move.speed)), 0


@inline
def apply_gravity(w: World, fighter: int) -> None:
    body = Body(w, fighter)
    body.y = max(0, min(DuelRules(w).height - body.height, body.y + body.rise))
    body.rise -= Kit(w, kit_of(w, fighter)).gravity
    if body.y == 0:
        body.rise, body.jumps, body.flown = 0, 0, False
        emit_fighter_event(w, LAND, fighter, 0, 0)


@system(Phase.RESOLVE, 200)
def movement(w: World) -> None:
    for fighter in each(w, Body):
        body, act, frame = Body(w, fighter), ActiveMove(w, fighter), active_frame(w, fighter)
        move = MoveDef(w, act.move)
        body.step = held_direction(InputState(w, fighter).held) * walk_speed(w, fighter) if can_steer(w, fighter) else 0
        if frame == 1 and (move.kind == WARP or move.kind == BLINK):
            act.origin = body.x
            emit_fighter_event(w, VANISH, fighter, act.move, 0)
        if frame == 1 and move.kind == WARP:
            # It had room when it began, but may have risen or fallen in its wind-up.
            body.step, body.rise = act.way * warp_offset(w, act.move), 0
            body.y = max(0, min(DuelRules(w).height - body.height, body.y + act.climb * warp_offset(w, act.move)))
            continue
        if frame and move.travel and move.kind != WARP and not act.struck:
            body.step = act.way * (move.travel * frame // move.active - move.travel * (frame - 1) // move.active)
        if is_doing(w, fighter, FLIGHT):
            fly(w, fighter)
        elif body.y > 0 or body.rise > 0:
            apply_gravity(w, fighter)


@system(Phase.RESOLVE, 250)
def knockback(w: World) -> None:
    for fighter in each(w, KnockbackSlide):
        push = KnockbackSlide(w, fighter)
        slide = 2 * abs(push.left) // (push.frames + 1)  # Fast at first, and all of it by the last frame
        slide = slide if push.left > 0 else -slide
        Body(w, fighter).step += slide
        push.left, push.frames = push.left - slide, push.frames - 1
        mark(w, KnockbackSlide, fighter, push.frames > 0)
