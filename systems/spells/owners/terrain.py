"""Sets off the abilities of terrain. Each tile is an owner, with charges and cooldowns of its own."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.hooks import finish_triggers
from rogueboard.systems.board.mechanic import Mechanic, TileMark
from rogueboard.systems.board.planes import PLANES, observe, show_tile
from rogueboard.systems.spells.characters import can_trigger, shared_row, terrain_row, turns_to_cool
from rogueboard.systems.spells.components import (
    ENTERED,
    NONE,
    TURN_END,
    AbilityCharges,
    AbilityDef,
    AbilitySlot,
    CharacterDef,
    SharedCharges,
    TerrainOwner,
    TriggerEntry,
    TriggerQueue,
)
from rogueboard.systems.spells.resolve import enqueue_trigger
from rogueboard.systems.terrain.hooks import on_terrain

SPENT_PLANE, WORN_PLANE = PLANES.declare(79, "spent"), PLANES.declare(76, "worn")


@kernel
def queue_terrain_triggers(w: World, tile: int, trigger: int, other: int) -> None:
    """Queue the abilities of the tile's terrain that have the trigger, if `other` can set them off."""
    definition = CharacterDef(w, TerrainOwner(w, tile).character)
    for slot in range(definition.abilities):
        ability = AbilitySlot(w, definition.first_slot + slot).ability
        if AbilityDef(w, ability).trigger == trigger and can_trigger(w, other, ability):
            enqueue_trigger(w, ability, terrain_row(w), other)
            TriggerEntry(w, TriggerQueue(w).tail - 1).tile = tile


@on_terrain.rule()
def queue_entered(w: World, unit: int, kind: int, tile: int) -> None:
    """Queue the `entered` abilities of the tile on which the unit has come to rest."""
    if TerrainOwner(w, tile).character != NONE:
        queue_terrain_triggers(w, tile, ENTERED, unit)


@system(Phase.RESPOND, 620)
def end_terrain_round(w: World) -> None:
    """Fire each tile's `turn-end` abilities, from a1 on."""
    for tile in range(rows(w, TerrainOwner)):
        number = TerrainOwner(w, tile).character
        if number != NONE and CharacterDef(w, number).triggers >> TURN_END & 1 and not SchedulerState(w).over:
            queue_terrain_triggers(w, tile, TURN_END, NOBODY)
            finish_triggers(w)


@inline
def is_spent(w: World, tile: int) -> bool:
    """Return whether each of the tile's abilities is used up or cooling down."""
    owner = TerrainOwner(w, tile)
    definition = CharacterDef(w, owner.character)
    for slot in range(definition.abilities):
        row = shared_row(w, owner.first_charge + slot)
        is_free = AbilityDef(w, AbilitySlot(w, definition.first_slot + slot).ability).charges == NONE
        if (is_free or AbilityCharges(w, row).count > 0) and turns_to_cool(w, row) == 0:
            return False
    return True


@inline
def wear_of(w: World, tile: int) -> int:
    """Return the charges that the tile has used, plus the rounds that its abilities must still wait."""
    owner, wear = TerrainOwner(w, tile), 0
    for number in range(owner.first_charge, owner.first_charge + CharacterDef(w, owner.character).abilities):
        row = shared_row(w, number)
        wear += max(0, SharedCharges(w, number).count) - max(0, AbilityCharges(w, row).count) + turns_to_cool(w, row)
    return wear


@observe.rule()
def observe_spent_tiles(w: World) -> None:
    """Report the tiles whose abilities cannot fire, and the wear of any other that has changed."""
    for tile in range(rows(w, TerrainOwner)):
        if TerrainOwner(w, tile).character == NONE:
            continue
        if is_spent(w, tile):
            show_tile(w, SPENT_PLANE, tile, 1)
        elif wear_of(w, tile):
            show_tile(w, WORN_PLANE, tile, wear_of(w, tile))


TERRAIN_ABILITIES = Mechanic(
    key="terrain-abilities",
    title="Abilities of terrain",
    rule_text="A tile's abilities fire when a piece or an enemy enters it, or at the end of each round.",
    rules=[queue_entered, observe_spent_tiles],
    sentences={"ability terrain": "{title} is set off on {source}"},
    tile_marks=[
        TileMark(SPENT_PLANE, "Spent", "This tile's ability is used up, or cooling down.", look="clock"),
        TileMark(WORN_PLANE, "Worn", "This tile has been set off before, and can still act.", look="worn"),
    ],
)
