"""What a bot knows of a foe: its state some frames ago, and predictions from that."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.components import (
    FLASK,
    FLIGHT,
    HISTORY_FRAMES,
    ROLL,
    Body,
    BotProfile,
    FighterHistory,
    Kit,
    MoveDef,
    Projectile,
)
from rogueboard.systems.duel.fighters import kit_of, now

NEVER = 1000  # In place of a number of frames


@inline
def delayed_history_row(w: World, foe: int, delay: int) -> int:
    """Return the foe's row of FighterHistory that is `delay` frames older than the coming frame."""
    return HISTORY_FRAMES * foe + (now(w) + 1 + HISTORY_FRAMES - delay) % HISTORY_FRAMES


@inline
def predicted_move_age(w: World, foe: int, delay: int) -> int:
    """Return the age of the foe's move in the coming frame. A foe who repeats an attack is expected to go on."""
    seen = FighterHistory(w, delayed_history_row(w, foe, delay))
    age, total = seen.age + delay, MoveDef(w, seen.move).total
    return (age - 1) % total + 1 if seen.streak > 1 and age > total > 0 else age


@inline
def punish_window(w: World, foe: int, delay: int) -> int:
    """Return the number of frames for which the foe still looks unable to act."""
    seen, age = FighterHistory(w, delayed_history_row(w, foe, delay)), predicted_move_age(w, foe, delay)
    move = MoveDef(w, seen.move)
    recovering = seen.move != 0 and age > move.startup + move.active and move.then == 0
    return max(seen.reeling - delay, move.total - age + 1 if recovering or move.kind == FLASK else 0, 0)


@inline
def predicted_x(w: World, foe: int, profile: int, ahead: int) -> int:
    """Return the foe's expected x in `ahead` frames. On the ground, only `lead` percent of its pace counts."""
    delay = BotProfile(w, profile).delay
    seen = FighterHistory(w, delayed_history_row(w, foe, delay))
    before = FighterHistory(w, delayed_history_row(w, foe, delay + 1))
    move = MoveDef(w, seen.move)
    if seen.move and move.kind != ROLL:
        left = move.active - max(0, min(move.active, seen.age - move.startup))
        done = max(0, min(left, seen.age + delay + ahead - move.startup))
        return seen.x + seen.facing * (move.travel * done // move.active if move.travel else 0)
    if seen.x == before.x:
        return seen.x
    lead = 100 if seen.y else BotProfile(w, profile).lead
    pace = min(abs(seen.x - before.x), Kit(w, kit_of(w, foe)).speed) * (delay + ahead) * lead // 100
    return seen.x + (pace if seen.x > before.x else -pace)


@inline
def predicted_y(w: World, foe: int, delay: int, ahead: int) -> int:
    """Return the foe's expected height in `ahead` frames, following the arc of a jump."""
    seen = FighterHistory(w, delayed_history_row(w, foe, delay))
    before = FighterHistory(w, delayed_history_row(w, foe, delay + 1))
    frames = delay + ahead
    if seen.y == 0 or MoveDef(w, seen.move).kind == FLIGHT:
        return seen.y
    rise = min(seen.y - before.y, Kit(w, kit_of(w, foe)).leap)
    return max(0, seen.y + rise * frames - Kit(w, kit_of(w, foe)).gravity * frames * (frames + 1) // 2)


@inline
def gap_to(w: World, fighter: int, foe: int, x: int) -> int:
    """Return the distance between the two bodies, if the foe is at `x`."""
    return abs(x - Body(w, fighter).x) - (Body(w, fighter).width + Body(w, foe).width >> 1)


@inline
def gap_after(w: World, fighter: int, foe: int, frames: int) -> int:
    """Return the gap between the two in so many frames, if the foe keeps its pace and the fighter stands still."""
    body = Body(w, foe)
    return gap_to(w, fighter, foe, body.x) + sign(body.x - Body(w, fighter).x) * body.step * frames


@inline
def frames_to_shot(w: World, fighter: int) -> int:
    """Return in which of the coming frames, from 1, a shot in flight may hit the fighter, or NEVER."""
    body, soonest = Body(w, fighter), NEVER
    for row in each(w, Projectile):
        shot = Projectile(w, row)
        move = MoveDef(w, shot.move)
        coming = (body.x - shot.x) * shot.speed > 0 and not shot.evaded and Body(w, shot.owner).side != body.side
        if coming and shot.y + move.bottom < body.y + body.height:
            gap = abs(body.x - shot.x) - (move.reach + body.width >> 1)
            soonest = min(soonest, 1 + max(0, gap) // abs(shot.speed))
    return soonest
