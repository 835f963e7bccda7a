"""Shots, and the pillars that rise where a warning has lain."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import (
    MAX_PROJECTILES,
    PILLAR,
    SHOT,
    ActiveMove,
    Body,
    DuelRules,
    MoveDef,
    Projectile,
    Stats,
)
from rogueboard.systems.duel.events import FIRE, emit_fighter_event
from rogueboard.systems.duel.fighters import active_frame, is_invulnerable, nearest_foe, now
from rogueboard.systems.duel.physics.swept_tests import overlaps_vertically, passes_through
from rogueboard.systems.duel.stamina import lerp_by_charge


@inline
def hit_number(w: World, move: int, frame: int) -> int:
    """Which of the move's hits, from 0, that active frame belongs to."""
    return (frame - 1) * MoveDef(w, move).hits // MoveDef(w, move).active if MoveDef(w, move).hits > 1 else 0


@inline
def begins_a_hit(w: World, move: int, frame: int) -> bool:
    return frame == 1 or (frame > 1 and hit_number(w, move, frame) != hit_number(w, move, frame - 1))


@kernel
def spawn_projectile(w: World, owner: int, move: int, x: int, warning: int) -> int:
    """Make a shot that stands still and is harmless for `warning` frames. Answers with its row, if there is one."""
    for row in range(MAX_PROJECTILES):
        if not has(w, Projectile, row):
            shot = Projectile(w, row)
            mark(w, Projectile, row, True)
            shot.owner, shot.move, shot.x, shot.y, shot.speed = owner, move, max(0, min(DuelRules(w).width, x)), 0, 0
            shot.began, shot.armed_at, shot.charge, shot.evaded = now(w), now(w) + warning, 0, False
            shot.base_damage = Stats(w, owner).ranged * MoveDef(w, move).power // 100
            emit_fighter_event(w, FIRE, owner, move, 0)
            return row
    return NOBODY


@kernel
def fire_projectile(w: World, fighter: int) -> None:
    act, body = ActiveMove(w, fighter), Body(w, fighter)
    move = MoveDef(w, act.move)
    if move.kind == PILLAR:
        spawn_projectile(w, fighter, act.move, Body(w, max(0, nearest_foe(w, fighter))).x, move.warning)
        return
    row = spawn_projectile(w, fighter, act.move, body.x + act.way * (body.width >> 1), 0)
    if row != NOBODY:
        shot, ranged = Projectile(w, row), Stats(w, fighter).ranged
        shot.y, shot.speed = body.y, act.way * lerp_by_charge(w, fighter, move.speed, move.full_speed)
        shot.base_damage = lerp_by_charge(w, fighter, ranged * move.power // 100, ranged * move.full_power // 100)
        shot.began, shot.charge = max(act.began, now(w) - move.startup), lerp_by_charge(w, fighter, 0, 100)


@inline
def move_projectile(w: World, row: int) -> None:
    """Move the shot, but no further than the first foe whom it would hit on the way and leave behind."""
    shot, start = Projectile(w, row), Projectile(w, row).x
    shot.x += shot.speed
    for foe in each(w, Body):
        if passes_through(w, foe, start, shot.x) and Body(w, foe).side != Body(w, shot.owner).side:
            harmful = shot.speed != 0 and not shot.evaded and not is_invulnerable(w, foe)
            if harmful and overlaps_vertically(w, foe, shot.y, shot.move):
                shot.x = Body(w, foe).x


@system(Phase.RESOLVE, 400)
def projectiles(w: World) -> None:
    for row in each(w, Projectile):
        shot = Projectile(w, row)
        move_projectile(w, row)
        spent = shot.speed == 0 and now(w) >= shot.armed_at + MoveDef(w, shot.move).lasts
        if spent or not 0 <= shot.x <= DuelRules(w).width:
            mark(w, Projectile, row, False)
    for fighter in each(w, Body):
        move = ActiveMove(w, fighter).move
        if SHOT <= MoveDef(w, move).kind <= PILLAR and begins_a_hit(w, move, active_frame(w, fighter)):
            fire_projectile(w, fighter)
