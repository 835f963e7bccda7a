"""Carries out an ability's effects on its targets, or guesses what that would be worth."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import call_rule_at, has
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState, push_action, push_action_if
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, Hitbox, Invulnerable, Piece, Royal, Tile, Unit
from rogueboard.systems.board.events import TILE
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_set_off,
    emit_ability,
    has_trigger,
    is_boosted,
)
from rogueboard.systems.spells.components import (
    ALWAYS,
    MAX_TRIGGERS,
    NONE,
    ON_PIECE,
    ON_TILE,
    ONCE,
    THREATENED,
    WHOLE_BOARD,
    AbilityDef,
    EffectContext,
    EffectDef,
    TriggerEntry,
    TriggerQueue,
)
from rogueboard.systems.spells.errors import TriggerQueueOverflow
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.targets import push_shape, push_spot, spot_piece, spot_tile

NO_SPOT = 0  # Stands for the effects that act once, whatever the targets


@hook(192)
def apply_effect(w: World, subject: int, row: int, commit: int, /) -> int:
    """Act on the piece or tile, if `commit`. Answer with a guess at the worth of that, or 0 if nothing would change.

    The rules of this hook are called one at a time, by their Effect.
    """
    return 0


APPLY_EFFECT = apply_effect.slot


@inline
def enqueue_trigger(w: World, ability: int, owner: int, other: int) -> None:
    chain = TriggerQueue(w)
    if chain.tail == MAX_TRIGGERS:
        raise TriggerQueueOverflow
    link = TriggerEntry(w, chain.tail)
    link.ability, link.owner, link.other = ability, owner, other
    chain.tail += 1


@kernel
def queue_triggers(w: World, piece: int, event: int, other: int) -> None:
    """Put the piece's abilities that answer this at the end of the chain."""
    for place in range(ability_count(w, piece) if has_trigger(w, piece, event) else 0):
        ability = ability_in_slot(w, piece, place)
        if AbilityDef(w, ability).trigger == event and can_set_off(w, other, ability):
            enqueue_trigger(w, ability, piece, other)


@inline
def immunity_to(w: World, piece: int, ability: int) -> int:
    """The ability that makes the piece immune to this one, or NONE."""
    for place in range(ability_count(w, piece) if has_trigger(w, piece, ALWAYS) else 0):
        own = ability_in_slot(w, piece, place)
        for row in range(AbilityDef(w, own).first_effect, AbilityDef(w, own).end_effect):
            if EffectDef(w, row).immune_to == ability:
                return own
    return NONE


@inline
def set_effect_context(w: World, owner: int, ability: int, other: int, centre: int, aim: int) -> None:
    casting = EffectContext(w)
    casting.owner, casting.ability, casting.other, casting.centre, casting.aim = owner, ability, other, centre, aim


@inline
def effect_applies(w: World, row: int, tile: int, piece: int) -> bool:
    effect = EffectDef(w, row)
    if effect.on == ON_PIECE:
        shielded = (effect.hostile and has(w, Invulnerable, piece)) or (effect.spares_royals and has(w, Royal, piece))
        return (has(w, Piece, piece) if effect.spares_enemies else has(w, Unit, piece)) and not shielded
    return tile == NO_SPOT if effect.on == ONCE else Tile(w, tile).unit == EMPTY


@kernel
def apply_effects_at(w: World, spot: int, commit: bool) -> int:
    """Run the prepared ability's effects on one spot. Answers as `apply_effect` does."""
    casting, tile, piece, total, works = EffectContext(w), spot_tile(spot), spot_piece(spot), 0, False
    owner, ability = casting.owner, casting.ability
    if piece != NOBODY and immunity_to(w, piece, ability) != NONE:
        return 0
    for row in range(AbilityDef(w, ability).first_effect, AbilityDef(w, ability).end_effect):
        if effect_applies(w, row, tile, piece):
            effect = EffectDef(w, row)
            casting.amount, casting.extra = effect.amount + (effect.boosts and is_boosted(w, owner)), effect.extra
            worth = call_rule_at(w, APPLY_EFFECT, effect.rule, tile if effect.on == ON_TILE else piece, row, commit)
            total, works = total + worth, works or worth != 0
    if commit and works and has(w, Unit, piece) and Unit(w, piece).side != Unit(w, owner).side:
        queue_triggers(w, piece, THREATENED, owner)
    return total | 1 if works else 0  # Gains and losses that cancel out are still a change.


@inline
def push_targets(w: World, owner: int, ability: int, centre: int, aim: int) -> None:
    if AbilityDef(w, ability).pick and aim:
        push_spot(w, owner, ability, aim)
    elif centre:
        push_shape(w, owner, ability, centre, aim)


@inline
def deduplicate_targets(w: World, first: int) -> None:
    """A large enemy stands on several of the spots that are listed from that row on, and is affected on one."""
    for row in range(first, ActionGen(w).count):
        piece = spot_piece(ActionList(w, row).action)
        for earlier in range(first, row if has(w, Hitbox, piece) else first):
            if spot_piece(ActionList(w, earlier).action) == piece:
                ActionList(w, row).action = spot_tile(ActionList(w, row).action)


@kernel
def dry_run_ability(w: World, owner: int, ability: int, other: int, centre: int, aim: int) -> int:
    """What `resolve_ability` would be worth, or 0 if it would change nothing."""
    first = ActionGen(w).count
    push_action(w, NO_SPOT)
    push_targets(w, owner, ability, centre, aim)
    deduplicate_targets(w, first)
    set_effect_context(w, owner, ability, other, centre, aim)
    total, works = 0, False
    for row in range(first, ActionGen(w).count):
        worth = apply_effects_at(w, ActionList(w, row).action, False)
        total, works = total + worth, works or worth != 0
    ActionGen(w).count = first
    return total | 1 if works else 0


@kernel
def push_picks(w: World, owner: int, ability: int, other: int, centre: int) -> None:
    """Put on the stack each tile of the shape where the ability would do something."""
    first = ActionGen(w).count
    push_targets(w, owner, ability, centre, 0)
    set_effect_context(w, owner, ability, other, centre, 0)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        spot = ActionList(w, row).action
        push_action_if(w, spot_tile(spot), apply_effects_at(w, spot, False) != 0)


@kernel
def resolve_ability(w: World, owner: int, ability: int, other: int, centre: int, aim: int, opening: bool) -> None:
    """The targets are fixed before anything is done to them. Only the `opening` pick of several is announced."""
    first = ActionGen(w).count
    push_targets(w, owner, ability, centre, aim)
    deduplicate_targets(w, first)
    end = ActionGen(w).count
    if opening:
        emit_ability(w, owner, ability, other, aim if aim else centre)
        for row in range(first, end if AbilityDef(w, ability).shape != WHOLE_BOARD else first):
            emit(w, TILE, BY_SPELL, NOBODY, NOBODY, NOWHERE, spot_tile(ActionList(w, row).action), 0)
        push_action(w, NO_SPOT)
    set_effect_context(w, owner, ability, other, centre, aim)
    for row in range(first, ActionGen(w).count):
        if not SchedulerState(w).over:
            apply_effects_at(w, ActionList(w, row).action, True)
    for row in range(first, end):
        piece = spot_piece(ActionList(w, row).action)
        if piece != NOBODY and immunity_to(w, piece, ability) != NONE:
            emit_ability(w, piece, immunity_to(w, piece, ability), owner, NOWHERE)
    ActionGen(w).count = first
