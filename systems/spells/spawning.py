"""Makes a piece a character, and finds the row for a new piece."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import has, mark, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList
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
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, is_barred, update_movement
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    ALWAYS,
    MAX_HOME,
    REACTION,
    AbilityCharges,
    AbilityCooldown,
    AbilityDef,
    Character,
    CharacterDef,
    CharacterUsed,
    Condition,
    EffectContext,
    Fallen,
    SpellRules,
    TriggerQueue,
)
from rogueboard.systems.spells.resolve import NO_SPOT, apply_effects_at, set_effect_context
from rogueboard.systems.spells.targets import push_spot
from rogueboard.systems.spells.tile_markers import on_arrival


@kernel
def apply_passives(w: World, piece: int) -> None:
    """Mark the piece as a character, and apply her `always` abilities."""
    definition, context = CharacterDef(w, Character(w, piece).number), EffectContext(w)
    mark(w, Character, piece, True)
    if definition.has_capture_effect:
        mark(w, HasCaptureEffect, piece, True)
    if definition.has_move_effect:
        mark(w, HasMoveEffect, piece, True)
    owner, ability, other, centre, aim = context.owner, context.ability, context.other, context.centre, context.aim
    for slot in range(ability_count(w, piece)):
        passive = ability_in_slot(w, piece, slot)
        comes_and_goes = rows(w, Condition) > 0 and Condition(w, passive).statuses != 0
        if AbilityDef(w, passive).trigger == ALWAYS and not (is_barred(w, piece, passive) or comes_and_goes):
            set_effect_context(w, piece, passive, NOBODY, 0, 0)
            apply_effects_at(w, NO_SPOT, True)
            push_spot(w, piece, passive, Position(w, piece).tile)
            ActionGen(w).count -= 1
            apply_effects_at(w, ActionList(w, ActionGen(w).count).action, True)
    set_effect_context(w, owner, ability, other, centre, aim)  # A spell may be in the middle of summoning it.
    update_movement(w, piece)


@kernel
def give_abilities(w: World, unit: int, number: int, charged: bool) -> None:
    """Make the unit that character. Unless `charged`, the abilities that a player decides on have no charges."""
    character, definition = Character(w, unit), CharacterDef(w, number)
    character.number, character.gait, character.home = number, definition.gait, min(MAX_HOME, Position(w, unit).tile)
    for slot in range(definition.own):
        ability = AbilityDef(w, ability_in_slot(w, unit, slot))
        is_automatic = ability.trigger > REACTION
        count = max(ability.after, ability.charges)
        AbilityCharges(w, ABILITY_SLOTS * unit + slot).count = count if charged or is_automatic else 0
        if rows(w, AbilityCooldown):
            AbilityCooldown(w, ABILITY_SLOTS * unit + slot).ready = 0
    apply_passives(w, unit)


@kernel
def assign_character(w: World, piece: int, number: int, charged: bool) -> None:
    """Give the piece that character's abilities, note that its side has had her, and settle her on her tile."""
    if CharacterDef(w, number).is_named:
        CharacterUsed(w, number).sides |= 1 << Unit(w, piece).side
    give_abilities(w, piece, number, charged)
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
