"""Collision tests for things that move far enough in one frame to pass through a body."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import Body, Displacement, MoveDef


@inline
def passes_through(w: World, victim: int, start: int, end: int) -> bool:
    """Return whether a point that went from `start` to `end` in this frame crossed the whole of the victim's body.

    The victim's own step counts too.
    """
    body = Body(w, victim)
    before, after, half = start - body.x + Displacement(w, victim).x, end - body.x, body.width >> 1
    return min(before, after) <= -half and half <= max(before, after)


@inline
def overlaps_vertically(w: World, victim: int, y: int, move: int) -> bool:
    """Return whether the move's hitbox, made at that height, overlaps the victim's body vertically."""
    body, move_def = Body(w, victim), MoveDef(w, move)
    return y + move_def.bottom < body.y + body.height and body.y < y + move_def.top
