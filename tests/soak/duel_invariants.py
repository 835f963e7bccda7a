"""What must hold in any fight at every frame, and buttons pressed at random, in compiled code."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, hash_mix
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Army
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.components import Body, DuelRules, Projectile, Stamina, Stats, Team, Vitals
from tests.soak.faults import BOARD, OUTSIDE, VITALS

KEYS = len(BUTTONS)


@inline
def random_buttons(held: int, key: int, frame: int) -> int:
    """A button stays down for a while, so that charges, stances and flights come about."""
    button = 1 << random_below(key, frame, KEYS)
    return held ^ button if held & button or hash_mix(key + 1, frame) & 1 else held


@inline
def check_duel(w: World) -> int:
    arena, armies = DuelRules(w), 0  # Each side has 16 bits of `armies`.
    for fighter in each(w, Body):
        body, vitals, breath = Body(w, fighter), Vitals(w, fighter), Stamina(w, fighter)
        if not (body.width <= 2 * body.x <= 2 * arena.width - body.width and 0 <= body.y <= arena.height - body.height):
            return OUTSIDE
        if not (0 < vitals.hp <= vitals.most and 0 <= breath.left <= breath.most and Stats(w, fighter).flasks >= 0):
            return VITALS
        armies += 1 << 16 * body.side
    for shot in each(w, Projectile):
        if not 0 <= Projectile(w, shot).x <= arena.width:
            return OUTSIDE
    for side in range(2):
        if not 0 <= Team(w, side).reserve <= Team(w, side).most:
            return VITALS
        armies -= Army(w, side).units << 16 * side
    return BOARD if armies else 0
