"""Makes a piece a character, and finds the row for a new piece."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    Army,
    GameState,
    HasCaptureEffect,
    HasMoveEffect,
    Position,
    Unit,
)
from rogueboard.systems.board.units import count_pieces
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, update_movement
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    ALWAYS,
    REACTION,
    AbilityCharges,
    AbilityDef,
    Character,
    CharacterDef,
    CharacterUsed,
    EffectContext,
    Fallen,
    SpellRules,
    TriggerQueue,
)
from rogueboard.systems.spells.resolve import NO_SPOT, apply_effects_at, set_effect_context
from rogueboard.systems.spells.tile_markers import on_arrival


@kernel
def apply_passives(w: World, piece: int) -> None:
    """Mark the piece as a character, and apply her `always` abilities."""
    definition, context = CharacterDef(w, Character(w, piece).number), EffectContext(w)
    mark(w, Character, piece, True)
    mark(w, HasCaptureEffect, piece, definition.has_capture_effect)
    mark(w, HasMoveEffect, piece, definition.has_move_effect)
    owner, ability, other, centre, aim = context.owner, context.ability, context.other, context.centre, context.aim
    for slot in range(ability_count(w, piece)):
        if AbilityDef(w, ability_in_slot(w, piece, slot)).trigger == ALWAYS:
            set_effect_context(w, piece, ability_in_slot(w, piece, slot), NOBODY, 0, 0)
            apply_effects_at(w, NO_SPOT, True)
    set_effect_context(w, owner, ability, other, centre, aim)  # A spell may be in the middle of summoning it.
    update_movement(w, piece)


@kernel
def assign_character(w: World, piece: int, number: int, charged: bool) -> None:
    """Make the piece that character. Unless `charged`, the abilities that a player decides on have no charges."""
    character = Character(w, piece)
    character.number, character.gait, character.home = number, CharacterDef(w, number).gait, Position(w, piece).tile
    CharacterUsed(w, number).sides |= 1 << Unit(w, piece).side
    for slot in range(ability_count(w, piece)):
        ability = AbilityDef(w, ability_in_slot(w, piece, slot))
        is_automatic = ability.trigger > REACTION
        charges = max(0, ability.charges) if charged or is_automatic else 0
        AbilityCharges(w, ABILITY_SLOTS * piece + slot).count = charges
    apply_passives(w, piece)
    on_arrival(w, piece)


@kernel
def free_row(w: World, side: int) -> int:
    """Return a row for one more piece of the side, or NOBODY.

    The rows serve as an object pool: those of the dead are reused once spare ones run out.
    """
    rules = SpellRules(w)
    if Army(w, side).units < rules.largest_army or count_pieces(w, side) < rules.largest_army:
        if TriggerQueue(w).spare_rows_used < rules.spare_rows:
            return GameState(w).entities
        for row in range(rules.first_reusable, GameState(w).entities):
            if not (has(w, Unit, row) or has(w, Fallen, row)):
                return row
    return NOBODY
