"""Tells the bots what a terrain's abilities would really do to a piece, by trying the move."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.snapshots import end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import EMPTY, Invulnerable, Royal, Tile, Unit
from rogueboard.systems.board.hooks import action_gain, finish_triggers, move_order_score
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.turn import do_move
from rogueboard.systems.spells.characters import has_trigger
from rogueboard.systems.spells.components import (
    ALL_LUCK,
    ALWAYS,
    ENTERED,
    NO_LUCK,
    NONE,
    AbilityDef,
    AbilitySlot,
    CharacterDef,
    EffectDef,
    TerrainOwner,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.pieces.armour import ARMOUR_VALUE, armour_of
from rogueboard.systems.spells.owners.evaluation import unit_value
from rogueboard.systems.terrain.components import HAZARD, TerrainTile
from rogueboard.systems.terrain.evaluation import PLAIN_LOSS_WEIGHT, hazard_cost
from rogueboard.systems.terrain.ground import resting_tile


@kernel
def survives_move(w: World, action: int, luck: int) -> bool:
    """Return whether the piece outlives its move, if random abilities all fire or none does."""
    piece = Tile(w, source_of(action)).unit
    begin_legality_test(w)
    TriggerQueue(w).luck = luck
    do_move(w, action)
    finish_triggers(w)
    lives = has(w, Unit, piece)
    end_speculation(w)
    return lives


@inline
def is_hostile(w: World, ability: int) -> bool:
    """Return whether the ability has an effect that invulnerability would stop."""
    found = False
    for row in range(AbilityDef(w, ability).first_effect, AbilityDef(w, ability).end_effect):
        found |= EffectDef(w, row).hostile
    return found


@kernel
def terrain_correction(w: World, action: int, weight: int) -> int:
    """Return what to add to the other rules' advice, so that a certain death costs `weight` times the piece's worth.

    They expect any piece to die on a hazard, count another certain death once, and know nothing of chance.
    """
    if verb_of(action) != VERB_MOVE or not TerrainTile(w, target_of(action)).traits:
        return 0
    piece = Tile(w, source_of(action)).unit
    tile = resting_tile(w, piece, source_of(action), target_of(action))
    if TerrainOwner(w, tile).character == NONE:
        return 0
    terrain, harms, spares, chance = CharacterDef(w, TerrainOwner(w, tile).character), False, False, 0
    for slot in range(terrain.abilities):
        ability = AbilitySlot(w, terrain.first_slot + slot).ability
        definition = AbilityDef(w, ability)
        if definition.trigger == ENTERED and is_hostile(w, ability):
            harms, spares = True, spares or definition.spares != 0
            chance = max(chance, definition.chance if definition.chance < 100 else 0)
    if TerrainTile(w, tile).traits & HAZARD:
        is_covered = armour_of(w, piece) > 0 or has(w, Invulnerable, piece) or has_trigger(w, piece, ALWAYS)
        if not ((spares or is_covered or has(w, Royal, piece)) and survives_move(w, action, NO_LUCK)):
            return 0
        return weight * hazard_cost(w, action) - (ARMOUR_VALUE if armour_of(w, piece) else 0)
    if harms and not survives_move(w, action, NO_LUCK):
        return -unit_value(w, piece) * (weight - (tile == target_of(action)))
    if chance and not survives_move(w, action, ALL_LUCK):
        return -unit_value(w, piece) * chance // 100
    return 0


@move_order_score.rule()
def order_by_terrain(w: World, action: int) -> int:
    """Have the bots try a move early or late by what the terrain would do."""
    return terrain_correction(w, action, 1)


@action_gain.rule()
def expect_terrain(w: World, action: int) -> int:
    """Tell a rated bot what the terrain would do."""
    return terrain_correction(w, action, PLAIN_LOSS_WEIGHT if Tile(w, target_of(action)).unit == EMPTY else 1)
