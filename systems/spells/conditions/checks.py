"""Tests an ability's `when` and `unless`. Each is a shape and a filter, kept as a spare row of `AbilityDef`."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Position
from rogueboard.systems.spells.characters import fails_condition, is_terrain
from rogueboard.systems.spells.components import NONE, PATTERN, AbilityDef, Condition
from rogueboard.systems.spells.targets import passes_filter, push_shape, push_spot, spot_piece


@kernel
def is_met(w: World, owner: int, test: int) -> bool:
    """Return whether the shape holds another unit that passes the filter. With no shape, the owner must pass it."""
    definition, first, tile = AbilityDef(w, test), ActionGen(w).count, Position(w, owner).tile
    if definition.shape != PATTERN or definition.end_offset > definition.first_offset:
        push_shape(w, owner, test, tile, 0)
    elif is_terrain(w, owner):
        push_spot(w, owner, test, tile)
    else:
        return passes_filter(w, owner, test, owner)
    found = False
    for row in range(first, ActionGen(w).count):
        unit = spot_piece(ActionList(w, row).action)
        found |= unit != NOBODY and unit != owner
    ActionGen(w).count = first
    return found


@fails_condition.rule()
def check_condition(w: World, owner: int, ability: int) -> bool:
    """Return whether the ability's `when` is not met, or its `unless` is."""
    condition = Condition(w, ability)
    if condition.when != NONE and not is_met(w, owner, condition.when):
        return True
    return condition.unless != NONE and is_met(w, owner, condition.unless)
