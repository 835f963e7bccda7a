"""Takes each proposed step, as far as walls and other bodies allow."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.tiles import sign
from rogueboard.systems.duel.components import BLINK, ROLL, STANCE, WARP, Act, Body, Kit, Move
from rogueboard.systems.duel.fighters import is_doing, kit_of, within_walls

ROOTED = 2


@inline
def weight(w: World, fighter: int) -> int:
    """The lighter of two bodies gives way. One that has only just appeared is the lightest."""
    if is_doing(w, fighter, BLINK) or is_doing(w, fighter, WARP):
        return -1
    return ROOTED if is_doing(w, fighter, STANCE) else int(Kit(w, kit_of(w, fighter)).poise)


@inline
def is_solid(w: World, fighter: int) -> bool:
    return Move(w, Act(w, fighter).move).kind != ROLL


@inline
def shove(w: World, fighter: int, distance: int) -> int:
    """Answers with how far it went."""
    body, before = Body(w, fighter), Body(w, fighter).x
    body.x = within_walls(w, fighter, before + distance)
    return abs(body.x - before)


@inline
def part(w: World, first: int, second: int, overlap: int) -> None:
    heavier = weight(w, first) - weight(w, second)
    light, heavy = (first, second) if heavier <= 0 else (second, first)
    one, other = Body(w, light), Body(w, heavy)
    way = sign(one.x - other.x) if one.x != other.x else -one.facing if one.facing != other.facing else 2 * one.side - 1
    if heavier == 0:
        half = overlap + 1 >> 1  # Both round up, so that neither side gains by coming first.
        rest = max(0, overlap - shove(w, light, way * half) - shove(w, heavy, -way * half))
        shove(w, light, way * rest)  # Any rest is a wall's doing, so only one of these moves.
        shove(w, heavy, -way * rest)
        return
    overlap -= shove(w, light, way * overlap)
    if overlap and (weight(w, light) < 0 or weight(w, heavy) == ROOTED):
        one.x = within_walls(w, light, other.x - way * (one.width + other.width >> 1))  # The other side is free.
    else:
        shove(w, heavy, -way * overlap)


@system(Phase.RESOLVE, 300)
def collision(w: World) -> None:
    for fighter in each(w, Body):
        shove(w, fighter, Body(w, fighter).step)
    for first in each(w, Body):
        for second in each(w, Body):
            one, other = Body(w, first), Body(w, second)
            overlap = (one.width + other.width >> 1) - abs(one.x - other.x)
            level = one.y < other.y + other.height and other.y < one.y + one.height
            if second > first and overlap > 0 and level and is_solid(w, first) and is_solid(w, second):
                part(w, first, second, overlap)
