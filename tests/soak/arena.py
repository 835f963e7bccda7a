"""What must hold in any fight at every frame, and buttons pressed at random, in compiled code."""

from rogueboard.ecs.chance import pick
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Army
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.components import Arena, Body, Breath, Corner, Shot, Stats, Vitals
from tests.soak.faults import BOARD, OUTSIDE, VITALS

KEYS = len(BUTTONS)


@inline
def mashed(held: int, key: int, frame: int) -> int:
    """A button stays down for a while, so that charges, stances and flights come about."""
    button = 1 << pick(key, frame, KEYS)
    return held ^ button if held & button or mix(key + 1, frame) & 1 else held


@inline
def fault_in_arena(w: World) -> int:
    arena, armies = Arena(w), 0  # Each side has 16 bits of `armies`.
    for fighter in each(w, Body):
        body, vitals, breath = Body(w, fighter), Vitals(w, fighter), Breath(w, fighter)
        if not (body.width <= 2 * body.x <= 2 * arena.width - body.width and 0 <= body.y <= arena.height - body.height):
            return OUTSIDE
        if not (0 < vitals.hp <= vitals.most and 0 <= breath.left <= breath.most and Stats(w, fighter).flasks >= 0):
            return VITALS
        armies += 1 << 16 * body.side
    for shot in each(w, Shot):
        if not 0 <= Shot(w, shot).x <= arena.width:
            return OUTSIDE
    for side in range(2):
        if not 0 <= Corner(w, side).reserve <= Corner(w, side).most:
            return VITALS
        armies -= Army(w, side).units << 16 * side
    return BOARD if armies else 0
