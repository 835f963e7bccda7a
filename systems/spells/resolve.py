"""Applies an ability's effects to its targets, or estimates what that would be worth."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import call_rule_at, clear_lsb, has, lsb, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState, push_action, push_action_if
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.components import SquareTile
from rogueboard.systems.bitboards.occupancy import empty_bb, has_bitboards, side_bb
from rogueboard.systems.board.components import EMPTY, Hitbox, Invulnerable, Piece, Royal, Tile, Unit
from rogueboard.systems.board.events import TILE
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    acting_unit,
    can_trigger,
    emit_ability,
    has_trigger,
    is_barred,
    is_boosted,
)
from rogueboard.systems.spells.components import (
    ALWAYS,
    ENEMY,
    NONE,
    ON_PIECE,
    ON_TILE,
    ONCE,
    OWN,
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
from rogueboard.systems.spells.targets import has_area, push_area, push_shape, push_spot, spot_piece, spot_tile

NO_SPOT = 0  # Stands for the effects that act once, whatever the targets


@hook(192)
def apply_effect(w: World, subject: int, row: int, commit: int, /) -> int:
    """Return an effect's worth to its owner, or 0 if it would change nothing. If `commit`, also carry it out.

    `subject` is a piece or a tile, as the effect's `on` says, and `row` is its row of `EffectDef`. Unlike other hooks,
    this is never called whole: each effect's rule is called by its index.
    """
    return 0


APPLY_EFFECT = apply_effect.slot


@hook(329)
def limit_targets(w: World, owner: int, ability: int, first: int) -> None:
    """Drop any of the spots, from the row `first` on, that an ability which is about to fire must not act on."""


@inline
def enqueue_trigger(w: World, ability: int, owner: int, other: int) -> None:
    """Put an ability at the end of the trigger queue. Raises TriggerQueueOverflow if that is full."""
    queue = TriggerQueue(w)
    if queue.tail == rows(w, TriggerEntry):
        raise TriggerQueueOverflow
    entry = TriggerEntry(w, queue.tail)
    entry.ability, entry.owner, entry.other = ability, owner, other
    queue.tail += 1


@kernel
def queue_triggers(w: World, piece: int, trigger: int, other: int) -> None:
    """Queue the piece's abilities that have the trigger, if `other` can set them off."""
    if has_trigger(w, piece, trigger):
        for slot in range(ability_count(w, piece)):
            ability = ability_in_slot(w, piece, slot)
            if AbilityDef(w, ability).trigger == trigger and can_trigger(w, other, ability):
                enqueue_trigger(w, ability, piece, other)


@inline
def immunity_to(w: World, piece: int, ability: int) -> int:
    """Return the piece's ability that makes it immune to this one, or NONE."""
    if has_trigger(w, piece, ALWAYS):
        for slot in range(ability_count(w, piece)):
            own = ability_in_slot(w, piece, slot)
            for row in range(AbilityDef(w, own).first_effect, AbilityDef(w, own).end_effect):
                if EffectDef(w, row).immune_to == ability and not is_barred(w, piece, own):
                    return own
    return NONE


@inline
def set_effect_context(w: World, owner: int, ability: int, other: int, centre: int, aim: int) -> None:
    """Set the `EffectContext` that an ability's effects read as they run."""
    context = EffectContext(w)
    context.owner, context.ability, context.other = owner, ability, other
    context.centre, context.aim = centre, aim


@inline
def effect_applies(w: World, row: int, tile: int, piece: int) -> bool:
    """Return whether the effect in that row of `EffectDef` can act on the tile, or on the piece there."""
    effect = EffectDef(w, row)
    if effect.on == ON_PIECE:
        shielded = (effect.hostile and has(w, Invulnerable, piece)) or (effect.spares_royals and has(w, Royal, piece))
        return (has(w, Piece, piece) if effect.spares_enemies else has(w, Unit, piece)) and not shielded
    return tile == NO_SPOT if effect.on == ONCE else Tile(w, tile).unit == EMPTY


@inline
def apply_effects_at(w: World, spot: int, commit: bool) -> int:
    """Apply the effects of the ability in `EffectContext` to one spot. The result is as for `apply_effect`."""
    context, tile, piece = EffectContext(w), spot_tile(spot), spot_piece(spot)
    owner, ability = context.owner, context.ability
    total, works = 0, False
    if piece != NOBODY and immunity_to(w, piece, ability) != NONE:
        return 0
    for row in range(AbilityDef(w, ability).first_effect, AbilityDef(w, ability).end_effect):
        if effect_applies(w, row, tile, piece):
            effect = EffectDef(w, row)
            context.amount, context.extra = effect.amount + (effect.boosts and is_boosted(w, owner)), effect.extra
            worth = call_rule_at(w, APPLY_EFFECT, effect.rule, tile if effect.on == ON_TILE else piece, row, commit)
            total, works = total + worth, works or worth != 0
    if commit and works and has(w, Unit, piece) and Unit(w, piece).side != Unit(w, owner).side:
        queue_triggers(w, piece, THREATENED, acting_unit(w, owner))
    return total | 1 if works else 0  # Gains and losses that cancel out are still a change.


@inline
def push_targets(w: World, owner: int, ability: int, centre: int, aim: int) -> None:
    """Push the spots that the ability acts on: the picked tile or its area, or else the whole shape."""
    if has_area(w, ability) and aim:
        push_area(w, owner, ability, aim)
    elif AbilityDef(w, ability).pick and aim:
        push_spot(w, owner, ability, aim)
    elif centre:
        push_shape(w, owner, ability, centre, aim)


@inline
def deduplicate_targets(w: World, first: int) -> None:
    """Keep a large enemy in only the first of its spots from that row on, so that it is affected once."""
    for row in range(first, ActionGen(w).count):
        piece = spot_piece(ActionList(w, row).action)
        if has(w, Hitbox, piece):
            for earlier in range(first, row):
                if spot_piece(ActionList(w, earlier).action) == piece:
                    ActionList(w, row).action = spot_tile(ActionList(w, row).action)


@kernel
def dry_run_ability(w: World, owner: int, ability: int, other: int, centre: int, aim: int) -> int:
    """Return what `resolve_ability` would be worth, or 0 if it would change nothing."""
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
def push_area_picks(w: World, owner: int, ability: int, other: int, centre: int) -> None:
    """Push each tile of the shape at which the ability's area would do something."""
    first = kept = ActionGen(w).count
    push_targets(w, owner, ability, centre, 0)
    for row in range(first, ActionGen(w).count):
        tile = spot_tile(ActionList(w, row).action)
        if dry_run_ability(w, owner, ability, other, centre, tile):
            ActionList(w, kept).action = tile
            kept += 1
    ActionGen(w).count = kept


@inline
def pickable_squares(w: World, owner: int, ability: int) -> int:
    """Return the squares of the board on which the ability's effects might act."""
    side, squares = Unit(w, owner).side, 0
    units = side_bb(w, side) if AbilityDef(w, ability).side != ENEMY else 0
    units |= side_bb(w, 1 - side) if AbilityDef(w, ability).side != OWN else 0
    for row in range(AbilityDef(w, ability).first_effect, AbilityDef(w, ability).end_effect):
        squares |= empty_bb(w) if EffectDef(w, row).on == ON_TILE else units
    return squares


@kernel
def push_picks(w: World, owner: int, ability: int, other: int, centre: int) -> None:
    """Push each tile of the shape on which the ability would do something."""
    if has_area(w, ability):
        push_area_picks(w, owner, ability, other, centre)
        return
    first = ActionGen(w).count
    if has_bitboards(w) and AbilityDef(w, ability).shape == WHOLE_BOARD and centre:
        left = pickable_squares(w, owner, ability)
        while left:
            push_spot(w, owner, ability, SquareTile(w, lsb(left)).tile)
            left = clear_lsb(left)
    else:
        push_targets(w, owner, ability, centre, 0)
    set_effect_context(w, owner, ability, other, centre, 0)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        spot = ActionList(w, row).action
        push_action_if(w, spot_tile(spot), apply_effects_at(w, spot, False) != 0)


@kernel
def resolve_ability(w: World, owner: int, ability: int, other: int, centre: int, aim: int, opening: bool) -> None:
    """Apply the ability's effects to its targets, which are all chosen first.

    Of several picks, only the `opening` one is announced, and has the effects that act once.
    """
    first = ActionGen(w).count
    push_targets(w, owner, ability, centre, aim)
    deduplicate_targets(w, first)
    limit_targets(w, owner, ability, first)
    end = ActionGen(w).count
    if opening:
        emit_ability(w, owner, ability, other, aim if aim else centre)
        if AbilityDef(w, ability).shape != WHOLE_BOARD or has_area(w, ability):
            for row in range(first, end):
                emit(w, TILE, BY_SPELL, NOBODY, NOBODY, NOWHERE, spot_tile(ActionList(w, row).action), 0)
        push_action(w, NO_SPOT)
    set_effect_context(w, owner, ability, other, centre, aim)
    for row in range(first, ActionGen(w).count):
        if not SchedulerState(w).over:
            apply_effects_at(w, ActionList(w, row).action, True)
    for row in range(first, end):
        piece = spot_piece(ActionList(w, row).action)
        if piece != NOBODY and immunity_to(w, piece, ability) != NONE:
            emit_ability(w, piece, immunity_to(w, piece, ability), acting_unit(w, owner), NOWHERE)
    ActionGen(w).count = first
