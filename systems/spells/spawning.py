"""How a piece becomes a character, and how new and fallen pieces come onto the board."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    Army,
    GameState,
    HasCaptureEffect,
    HasMoveEffect,
    MovementOverride,
    Position,
    Tile,
    Unit,
)
from rogueboard.systems.board.speculation import last_to_move
from rogueboard.systems.board.units import count_pieces, create_piece, despawn_unit, new_entity
from rogueboard.systems.chess.attacks import king_tile, must_avoid_check, piece_attacks
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, update_movement
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    ALWAYS,
    NONE,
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
from rogueboard.systems.spells.events import BY_SPELL, SUMMON
from rogueboard.systems.spells.resolve import NO_SPOT, apply_effects_at, set_effect_context
from rogueboard.systems.spells.tile_markers import on_arrival


@kernel
def apply_passives(w: World, piece: int) -> None:
    """Give the piece all that its character always has."""
    persona, casting = CharacterDef(w, Character(w, piece).number), EffectContext(w)
    mark(w, Character, piece, True)
    mark(w, HasCaptureEffect, piece, persona.volatile)
    mark(w, HasMoveEffect, piece, persona.potent)
    owner, ability, other, centre, aim = casting.owner, casting.ability, casting.other, casting.centre, casting.aim
    for place in range(ability_count(w, piece)):
        if AbilityDef(w, ability_in_slot(w, piece, place)).trigger == ALWAYS:
            set_effect_context(w, piece, ability_in_slot(w, piece, place), NOBODY, 0, 0)
            apply_effects_at(w, NO_SPOT, True)
    set_effect_context(w, owner, ability, other, centre, aim)  # A spell may be in the middle of summoning it.
    update_movement(w, piece)


@kernel
def assign_character(w: World, piece: int, number: int, charged: bool) -> None:
    """Unless `charged`, its spells have no free charge."""
    character = Character(w, piece)
    character.number, character.gait, character.home = number, CharacterDef(w, number).gait, Position(w, piece).tile
    CharacterUsed(w, number).sides |= 1 << Unit(w, piece).side
    for place in range(ability_count(w, piece)):
        ability = AbilityDef(w, ability_in_slot(w, piece, place))
        AbilityCharges(w, ABILITY_SLOTS * piece + place).count = max(0, ability.charges) * (
            charged or ability.trigger > REACTION
        )
    apply_passives(w, piece)
    on_arrival(w, piece)


@kernel
def free_row(w: World, side: int) -> int:
    """A row for one more piece of the side, or NOBODY. Those of the dead are used once the fresh ones run out."""
    book = SpellRules(w)
    if Army(w, side).units < book.largest_army or count_pieces(w, side) < book.largest_army:
        if TriggerQueue(w).spare_rows_used < book.spare_rows:
            return GameState(w).entities
        for row in range(book.first_reusable, GameState(w).entities):
            if not (has(w, Unit, row) or has(w, Fallen, row)):
                return row
    return NOBODY


@inline
def emit_summon(w: World, piece: int, number: int) -> None:
    what = Unit(w, piece).kind | Unit(w, piece).side << 8 | number + 1 << 16
    emit(w, SUMMON, BY_SPELL, piece, NOBODY, NOWHERE, Position(w, piece).tile, what)
    TriggerQueue(w).lost = True  # Its army's pieces may have to be counted again.


@kernel
def summon_piece(w: World, side: int, kind: int, number: int, tile: int) -> None:
    """Put a new piece on an empty tile. `number` is its character, or NONE."""
    piece = free_row(w, side)
    if piece == GameState(w).entities:
        piece, TriggerQueue(w).spare_rows_used = new_entity(w), TriggerQueue(w).spare_rows_used + 1
    create_piece(w, piece, kind, side, tile, False)
    Character(w, piece).home = 0
    emit_summon(w, piece, number)
    if number == NONE:
        on_arrival(w, piece)
    else:
        assign_character(w, piece, number, False)


@kernel
def try_respawn(w: World, piece: int) -> None:
    """Return a fallen piece to its starting tile, unless that is taken or it would attack the mover's king there."""
    home, side, mover, quiet = (
        Character(w, piece).home,
        Unit(w, piece).side,
        last_to_move(w),
        GameState(w).halfmove_clock,
    )
    if has(w, Unit, piece):  # A cheat has raised it already.
        mark(w, Fallen, piece, False)
        return
    if Tile(w, home).unit != EMPTY:
        return
    create_piece(w, piece, Unit(w, piece).kind, side, home, False)
    mark(w, Character, piece, True)
    update_movement(w, piece)
    if side != mover and must_avoid_check(w, mover) and piece_attacks(w, piece, king_tile(w, mover)):
        despawn_unit(w, piece)
        mark(w, Character, piece, False)
        mark(w, MovementOverride, piece, False)
        GameState(w).halfmove_clock = quiet
        return
    mark(w, Fallen, piece, False)
    emit_summon(w, piece, Character(w, piece).number)
    apply_passives(w, piece)
    on_arrival(w, piece)
