"""Collision detection and response: moves each body by its proposed step, as far as walls and other bodies allow."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.components import BLINK, ROLL, STANCE, WARP, ActiveMove, Body, Displacement, Kit, MoveDef
from rogueboard.systems.duel.fighters import clamp_to_walls, is_doing, kit_of

IMMOVABLE = 2


@inline
def weight(w: World, fighter: int) -> int:
    """Return the body's priority in a collision, where the lighter gives way. A teleporting body is the lightest."""
    if is_doing(w, fighter, BLINK) or is_doing(w, fighter, WARP):
        return -1
    return IMMOVABLE if is_doing(w, fighter, STANCE) else int(Kit(w, kit_of(w, fighter)).poise)


@inline
def is_solid(w: World, fighter: int) -> bool:
    """Return whether the body blocks others, which a rolling one does not."""
    return MoveDef(w, ActiveMove(w, fighter).move).kind != ROLL


@inline
def move_within_walls(w: World, fighter: int, distance: int) -> int:
    """Move the fighter sideways, stopping at a wall, and return how far it went."""
    body, before = Body(w, fighter), Body(w, fighter).x
    body.x = clamp_to_walls(w, fighter, before + distance)
    return abs(body.x - before)


@inline
def separate_bodies(w: World, first: int, second: int, overlap: int) -> None:
    """Push two overlapping bodies apart. The lighter one moves, and equal ones share the distance."""
    heavier = weight(w, first) - weight(w, second)
    light, heavy = (first, second) if heavier <= 0 else (second, first)
    one, other = Body(w, light), Body(w, heavy)
    if one.x != other.x:
        direction = sign(one.x - other.x)
    elif one.facing != other.facing:
        direction = -one.facing
    else:
        direction = 2 * one.side - 1
    if heavier == 0:
        half = overlap + 1 >> 1  # Both round up, so that neither side gains by coming first.
        rest = max(
            0, overlap - move_within_walls(w, light, direction * half) - move_within_walls(w, heavy, -direction * half)
        )
        move_within_walls(w, light, direction * rest)  # Any rest is a wall's doing, so only one of these moves.
        move_within_walls(w, heavy, -direction * rest)
        return
    overlap -= move_within_walls(w, light, direction * overlap)
    if overlap and (weight(w, light) < 0 or weight(w, heavy) == IMMOVABLE):
        one.x = clamp_to_walls(
            w, light, other.x - direction * (one.width + other.width >> 1)
        )  # The other side is free.
    else:
        move_within_walls(w, heavy, -direction * overlap)


@inline
def can_collide(w: World, first: int, second: int) -> bool:
    """Return whether both bodies are solid and overlap vertically."""
    one, other = Body(w, first), Body(w, second)
    same_height = one.y < other.y + other.height and other.y < one.y + one.height
    return same_height and is_solid(w, first) and is_solid(w, second)


@inline
def shorten_step(w: World, fighter: int, share: int, whole: int) -> None:
    """Shorten the step that the fighter has taken to that share of it."""
    moved = Displacement(w, fighter)
    shorter = sign(moved.x) * (abs(moved.x) * share // whole)
    Body(w, fighter).x, moved.x = Body(w, fighter).x - moved.x + shorter, shorter


@inline
def stop_at_contact(w: World, fighter: int) -> None:
    """Put the fighter, and any body that its step took it through, back to where they met."""
    for other in each(w, Body):
        after = Body(w, fighter).x - Body(w, other).x
        before = after - Displacement(w, fighter).x + Displacement(w, other).x
        gap = abs(before) - (Body(w, fighter).width + Body(w, other).width >> 1)
        if gap >= 0 and before * after <= 0 and weight(w, other) >= 0 and can_collide(w, fighter, other):
            shorten_step(w, fighter, gap, abs(before - after))
            shorten_step(w, other, gap, abs(before - after))


@kernel
def stop_fast_bodies(w: World, fast: int) -> None:
    """Stop each body in the set at the first in its way. A blink or a warp has no path, and passes through all."""
    for fighter in each(w, Body):
        if weight(w, fighter) < 0:
            Displacement(w, fighter).x = 0
    for fighter in each(w, Body):
        if fast >> fighter & 1 and weight(w, fighter) >= 0:
            stop_at_contact(w, fighter)


@inline
def apply_step(w: World, fighter: int) -> bool:
    """Move the body by its step, as far as the walls allow. Return whether it went half its own width or more."""
    body, before = Body(w, fighter), Body(w, fighter).x
    distance = move_within_walls(w, fighter, body.step)
    Displacement(w, fighter).x = body.x - before
    return 2 * distance >= body.width


@system(Phase.RESOLVE, 300)
def collision(w: World) -> None:
    """Apply each body's step, stop those that passed through another, and separate those that overlap."""
    fast = 0  # Two bodies can pass each other only if one of them steps half its own width.
    fighter = 0
    while fighter < rows(w, Body):  # LLVM does not unroll this as a `for`.
        if has(w, Body, fighter) and apply_step(w, fighter):
            fast |= 1 << fighter
        fighter += 1
    if fast:
        stop_fast_bodies(w, fast)
    for first in range(rows(w, Body)):
        for second in range(first + 1, rows(w, Body)):
            one, other = Body(w, first), Body(w, second)
            overlap = (one.width + other.width >> 1) - abs(one.x - other.x)
            if overlap > 0 and has(w, Body, first) and has(w, Body, second) and can_collide(w, first, second):
                separate_bodies(w, first, second, overlap)
