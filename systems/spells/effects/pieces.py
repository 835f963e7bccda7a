"""Effects that remove a piece, or change it where it stands."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_STEP, verb_of
from rogueboard.systems.board.components import PAWN_VALUE, GameState, Invulnerable, Piece, Position, Unit, UnitKind
from rogueboard.systems.board.hooks import absorb_hit
from rogueboard.systems.board.units import promote, remove_unit
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, update_movement
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    CAST,
    FROZEN,
    AbilityCharges,
    AbilityDef,
    Angry,
    Character,
    EffectContext,
    Frozen,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.scoring import SMALL_VALUE, capped_piece_value, value_to_owner
from rogueboard.systems.spells.events import BY_ANNIHILATION, BY_SPELL, FREEZE, RAGE, RECHARGE, ROOT, THAW, WARD
from rogueboard.systems.spells.resolve import apply_effect, queue_triggers
from rogueboard.systems.spells.tile_markers import on_arrival


@inline
def emit_piece_event(w: World, event: int, piece: int, amount: int) -> None:
    emit(w, event, BY_SPELL, piece, NOBODY, NOWHERE, Position(w, piece).tile, amount)


@inline
def remove_target(w: World, piece: int, cause: int, commit: int) -> int:
    """A piece that its own ability removes has whoever set that off to blame."""
    by = EffectContext(w).other if piece == EffectContext(w).owner else EffectContext(w).owner
    if commit and not absorb_hit(w, piece, by, cause):
        remove_unit(w, piece, by, cause)
    return value_to_owner(w, piece, -capped_piece_value(w, piece))


@apply_effect.rule()
def destroy(w: World, piece: int, row: int, commit: int) -> int:
    return remove_target(w, piece, BY_SPELL, commit)


@apply_effect.rule()
def annihilate(w: World, piece: int, row: int, commit: int) -> int:
    return remove_target(w, piece, BY_ANNIHILATION, commit)


@inline
def is_on_turn(w: World, unit: int) -> bool:
    if has(w, Piece, unit):
        return Unit(w, unit).side == GameState(w).side and not GameState(w).environment_phase
    return verb_of(TriggerQueue(w).move) >= VERB_STEP


@kernel
def immobilise(w: World, piece: int, turns: int, event: int) -> None:
    """The turn that is under way does not count. A hold is renewed, and never added to."""
    frozen, total = Frozen(w, piece), turns + is_on_turn(w, piece)
    if not has(w, Frozen, piece) or total >= frozen.turns:
        frozen.turns, frozen.by = total, event
    mark(w, Frozen, piece, True)
    update_movement(w, piece)
    emit_piece_event(w, event, piece, turns)


@inline
def immobilise_value(w: World, piece: int, turns: int) -> int:
    return capped_piece_value(w, piece) * min(turns, 4) // 32 + 1


@apply_effect.rule()
def freeze(w: World, piece: int, row: int, commit: int) -> int:
    if commit:
        immobilise(w, piece, EffectContext(w).amount, FREEZE)
        queue_triggers(w, piece, FROZEN, EffectContext(w).owner)
    return value_to_owner(w, piece, -immobilise_value(w, piece, EffectContext(w).amount))


@apply_effect.rule()
def root(w: World, piece: int, row: int, commit: int) -> int:
    if commit:
        immobilise(w, piece, EffectContext(w).amount, ROOT)
    return value_to_owner(w, piece, -immobilise_value(w, piece, EffectContext(w).amount))


@kernel
def unfreeze(w: World, piece: int) -> None:
    mark(w, Frozen, piece, False)
    update_movement(w, piece)
    emit_piece_event(w, THAW, piece, 0)


@apply_effect.rule()
def thaw(w: World, piece: int, row: int, commit: int) -> int:
    if not has(w, Frozen, piece):
        return 0
    if commit:
        unfreeze(w, piece)
    return value_to_owner(w, piece, immobilise_value(w, piece, Frozen(w, piece).turns))


@kernel
def make_invulnerable(w: World, piece: int, turns: int) -> None:
    Invulnerable(w, piece).turns = max(turns, Invulnerable(w, piece).turns * has(w, Invulnerable, piece))
    mark(w, Invulnerable, piece, True)
    emit_piece_event(w, WARD, piece, turns)


@apply_effect.rule()
def shield(w: World, piece: int, row: int, commit: int) -> int:
    if commit:
        make_invulnerable(w, piece, EffectContext(w).amount)
    return value_to_owner(w, piece, capped_piece_value(w, piece) // 16)


@apply_effect.rule()
def recharge(w: World, piece: int, row: int, commit: int) -> int:
    """Spells that recharge could ready each other for ever, so only one that is cast once may ready them."""
    worth, once = 0, AbilityDef(w, EffectContext(w).ability).once
    for place in range(ability_count(w, piece) if has(w, Character, piece) else 0):
        ability, charge = (
            AbilityDef(w, ability_in_slot(w, piece, place)),
            AbilityCharges(w, ABILITY_SLOTS * piece + place),
        )
        if (
            ability.trigger == CAST
            and ability.charges >= 0
            and charge.count == 0
            and (once or not ability.has_recharge)
        ):
            worth += ability.worth
            if commit:
                charge.count = 1
    if commit and worth:
        emit_piece_event(w, RECHARGE, piece, 0)
    return value_to_owner(w, piece, worth)


@apply_effect.rule()
def enrage(w: World, piece: int, row: int, commit: int) -> int:
    if has(w, Angry, piece):
        return 0
    if commit:
        mark(w, Angry, piece, True)
        emit_piece_event(w, RAGE, piece, 0)
    return value_to_owner(w, piece, SMALL_VALUE)


@apply_effect.rule()
def become(w: World, piece: int, row: int, commit: int) -> int:
    kind, was = EffectContext(w).extra, capped_piece_value(w, piece)
    if Unit(w, piece).kind == kind:
        return 0
    if commit:
        promote(w, piece, kind, BY_SPELL)
        Character(w, piece).gait = 0
        update_movement(w, piece)
        on_arrival(w, piece)
    return value_to_owner(w, piece, PAWN_VALUE * UnitKind(w, kind).worth - was) | 1  # Never 0, which means no change
