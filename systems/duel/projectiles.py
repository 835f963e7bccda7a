"""Shots, and the pillars that rise where a warning has lain."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import PILLAR, SHOT, SHOTS, Act, Arena, Body, Move, Shot, Stats
from rogueboard.systems.duel.fighters import active_frame, is_invulnerable, nearest_foe, now
from rogueboard.systems.duel.stamina import charged
from rogueboard.systems.duel.sweeps import is_level_with, passes_through
from rogueboard.systems.duel.vocabulary import FIRE, tell_deed


@inline
def hit_number(w: World, move: int, frame: int) -> int:
    """Which of the move's hits, from 0, that active frame belongs to."""
    return (frame - 1) * Move(w, move).hits // Move(w, move).active if Move(w, move).hits > 1 else 0


@inline
def begins_a_hit(w: World, move: int, frame: int) -> bool:
    return frame == 1 or (frame > 1 and hit_number(w, move, frame) != hit_number(w, move, frame - 1))


@kernel
def loose(w: World, owner: int, move: int, x: int, warning: int) -> int:
    """Make a shot that stands still and is harmless for `warning` frames. Answers with its row, if there is one."""
    for row in range(SHOTS):
        if not has(w, Shot, row):
            shot = Shot(w, row)
            mark(w, Shot, row, True)
            shot.owner, shot.move, shot.x, shot.y, shot.speed = owner, move, max(0, min(Arena(w).width, x)), 0, 0
            shot.began, shot.armed_at, shot.charge, shot.grazed = now(w), now(w) + warning, 0, False
            shot.blow = Stats(w, owner).ranged * Move(w, move).power // 100
            tell_deed(w, FIRE, owner, move, 0)
            return row
    return NOBODY


@kernel
def fire(w: World, fighter: int) -> None:
    act, body = Act(w, fighter), Body(w, fighter)
    move = Move(w, act.move)
    if move.kind == PILLAR:
        loose(w, fighter, act.move, Body(w, max(0, nearest_foe(w, fighter))).x, move.warning)
        return
    row = loose(w, fighter, act.move, body.x + act.way * (body.width >> 1), 0)
    if row != NOBODY:
        shot, ranged = Shot(w, row), Stats(w, fighter).ranged
        shot.y, shot.speed = body.y, act.way * charged(w, fighter, move.speed, move.full_speed)
        shot.blow = charged(w, fighter, ranged * move.power // 100, ranged * move.full_power // 100)
        shot.began, shot.charge = max(act.began, now(w) - move.startup), charged(w, fighter, 0, 100)


@inline
def fly_on(w: World, row: int) -> None:
    """Move the shot, but no further than the first foe whom it would hit on the way and leave behind."""
    shot, start = Shot(w, row), Shot(w, row).x
    shot.x += shot.speed
    for foe in each(w, Body):
        if passes_through(w, foe, start, shot.x) and Body(w, foe).side != Body(w, shot.owner).side:
            harmful = shot.speed != 0 and not shot.grazed and not is_invulnerable(w, foe)
            if harmful and is_level_with(w, foe, shot.y, shot.move):
                shot.x = Body(w, foe).x


@system(Phase.RESOLVE, 400)
def projectiles(w: World) -> None:
    for row in each(w, Shot):
        shot = Shot(w, row)
        fly_on(w, row)
        spent = shot.speed == 0 and now(w) >= shot.armed_at + Move(w, shot.move).lasts
        if spent or not 0 <= shot.x <= Arena(w).width:
            mark(w, Shot, row, False)
    for fighter in each(w, Body):
        move = Act(w, fighter).move
        if SHOT <= Move(w, move).kind <= PILLAR and begins_a_hit(w, move, active_frame(w, fighter)):
            fire(w, fighter)
