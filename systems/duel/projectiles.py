"""Fires and moves projectiles: shots, and the pillars that rise after a warning on the floor."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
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
    """Return which of the move's hits, from 0, that active frame belongs to."""
    return (frame - 1) * MoveDef(w, move).hits // MoveDef(w, move).active if MoveDef(w, move).hits > 1 else 0


@inline
def begins_a_hit(w: World, move: int, frame: int) -> bool:
    """Return whether that active frame is the first of one of the move's hits."""
    return frame == 1 or (frame > 1 and hit_number(w, move, frame) != hit_number(w, move, frame - 1))


@kernel
def spawn_projectile(w: World, owner: int, move: int, x: int, warning: int) -> int:
    """Add a stationary projectile that is harmless for `warning` frames. Return its row, or NOBODY if none is free.

    The rows of Projectile are a fixed object pool, and it takes the first that is free.
    """
    for row in range(MAX_PROJECTILES):
        if not has(w, Projectile, row):
            projectile = Projectile(w, row)
            mark(w, Projectile, row, True)
            projectile.owner, projectile.move, projectile.x, projectile.y, projectile.speed = (
                owner,
                move,
                max(0, min(DuelRules(w).width, x)),
                0,
                0,
            )
            projectile.began, projectile.armed_at, projectile.charge, projectile.evaded = (
                now(w),
                now(w) + warning,
                0,
                False,
            )
            projectile.base_damage = Stats(w, owner).ranged * MoveDef(w, move).power // 100
            emit_fighter_event(w, FIRE, owner, move, 0)
            return row
    return NOBODY


@kernel
def fire_projectile(w: World, fighter: int) -> None:
    """Fire the fighter's move: a pillar under the nearest foe, or a shot as strong as its charge."""
    current, body = ActiveMove(w, fighter), Body(w, fighter)
    move = MoveDef(w, current.move)
    if move.kind == PILLAR:
        spawn_projectile(w, fighter, current.move, Body(w, max(0, nearest_foe(w, fighter))).x, move.warning)
        return
    row = spawn_projectile(w, fighter, current.move, body.x + current.way * (body.width >> 1), 0)
    if row != NOBODY:
        projectile, ranged = Projectile(w, row), Stats(w, fighter).ranged
        projectile.y, projectile.speed = body.y, current.way * lerp_by_charge(w, fighter, move.speed, move.full_speed)
        projectile.base_damage = lerp_by_charge(w, fighter, ranged * move.power // 100, ranged * move.full_power // 100)
        projectile.began, projectile.charge = (
            max(current.began, now(w) - move.startup),
            lerp_by_charge(w, fighter, 0, 100),
        )


@inline
def move_projectile(w: World, row: int) -> None:
    """Move the projectile, stopping at the first foe whom it would otherwise pass through in this frame."""
    projectile, start = Projectile(w, row), Projectile(w, row).x
    projectile.x += projectile.speed
    for foe in each(w, Body):
        if passes_through(w, foe, start, projectile.x) and Body(w, foe).side != Body(w, projectile.owner).side:
            harmful = projectile.speed != 0 and not projectile.evaded and not is_invulnerable(w, foe)
            if harmful and overlaps_vertically(w, foe, projectile.y, projectile.move):
                projectile.x = Body(w, foe).x


@system(Phase.RESOLVE, 400)
def projectiles(w: World) -> None:
    """Move the projectiles, remove those that have expired or left the arena, and fire new ones."""
    for row in each(w, Projectile):
        projectile = Projectile(w, row)
        move_projectile(w, row)
        expired = projectile.speed == 0 and now(w) >= projectile.armed_at + MoveDef(w, projectile.move).lasts
        if expired or not 0 <= projectile.x <= DuelRules(w).width:
            mark(w, Projectile, row, False)
    for fighter in range(rows(w, Body)):
        move = ActiveMove(w, fighter).move
        shoots = has(w, Body, fighter) and SHOT <= MoveDef(w, move).kind <= PILLAR
        if shoots and begins_a_hit(w, move, active_frame(w, fighter)):
            fire_projectile(w, fighter)
