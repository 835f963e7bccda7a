"""Fires the abilities that an action has set off, in order, until none is left.

The test that made the action legal has covered the abilities that are certain to fire. Any other is tested first, and
does not fire if it would leave the mover's king open to capture.
"""

from rogueboard.ecs.events import LOG_RECORD, NOBODY, NOWHERE, EventLog, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import HasCaptureEffect, Piece, Position, Unit
from rogueboard.systems.board.hooks import settle
from rogueboard.systems.board.speculation import begin_legality_test, last_to_move, on_legality_test
from rogueboard.systems.board.units import count_pieces
from rogueboard.systems.chess.legality_filter import end_legality_test
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.spells.aims import pop_aim, push_aims, would_act
from rogueboard.systems.spells.captures import CAPTURE_ENTRY, finish_capture
from rogueboard.systems.spells.characters import (
    acting_unit,
    can_pay,
    character_has_trigger,
    charge_row,
    has_ability,
    is_boosted,
    is_terrain,
    pay_for_ability,
    select_terrain,
)
from rogueboard.systems.spells.components import (
    ALL_LUCK,
    ALONE,
    ATTACKED,
    CAST,
    NO_LUCK,
    NONE,
    NORMAL_LUCK,
    REMOVED,
    AbilityCharges,
    AbilityDef,
    Character,
    Fallen,
    TriggerEntry,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.owner.doll import replace_lost_dolls
from rogueboard.systems.spells.events import BY_SPELL, UNFORESEEN
from rogueboard.systems.spells.resolve import queue_triggers, resolve_ability
from rogueboard.systems.spells.targets import centre_of


@hook(208)
def warn_of_ability(w: World, enemy: int, ability: int, other: int) -> None:
    """Have the enemy pay for a harmful ability and aim it, in place of firing it."""


@hook(478)
def on_activation(w: World, owner: int, ability: int) -> None:
    """React to an ability that no player has chosen being about to fire."""


@on_legality_test.rule(10)
def disable_random_triggers(w: World) -> None:
    """Keep random abilities out of a legality test, so that legality never depends on chance."""
    TriggerQueue(w).luck = NO_LUCK


@inline
def pick_count(w: World, owner: int, ability: int) -> int:
    """Return how many tiles the ability picks, with an aura's boost."""
    return AbilityDef(w, ability).pick + (AbilityDef(w, ability).picks_more and is_boosted(w, owner))


@inline
def pop_random_choice(w: World, first: int) -> int:
    """Pop the numbers that were pushed from that row on, and return a random one, or NONE if there are none."""
    choices = ActionGen(w).count - first
    ActionGen(w).count = first
    return ActionList(w, first + roll(w, choices)).action if choices else NONE


@kernel
def activate_ability(w: World, owner: int, ability: int, other: int) -> None:
    """Pay for an ability that no player has chosen, aim it and resolve it."""
    first, centre = ActionGen(w).count, centre_of(w, owner, ability, other)
    pay_for_ability(w, owner, ability)
    if AbilityDef(w, ability).pick == 0 and AbilityDef(w, ability).trigger != CAST:
        resolve_ability(w, owner, ability, other, centre, 0, True)
        return
    for number in range(max(1, pick_count(w, owner, ability))):
        push_aims(w, owner, ability, other, centre)
        aim, ActionGen(w).count = pop_aim(w, first, owner, ability, centre), first
        if aim != NONE:
            resolve_ability(w, owner, ability, other, centre, aim, number == 0)


@kernel
def is_safe_to_activate(w: World, owner: int, ability: int, other: int) -> bool:
    """Return whether the ability, with all that it sets off, leaves the mover's king safe."""
    begin_legality_test(w)
    activate_ability(w, owner, ability, other)
    drain_trigger_queue(w)
    return end_legality_test(w, last_to_move(w))


@inline
def find_safe_way(w: World, owner: int, ability: int, other: int) -> bool:
    """Return whether the ability can fire safely. It sets `in_place` if a dodge is safe only without its swap."""
    if is_safe_to_activate(w, owner, ability, other):
        return True
    if AbilityDef(w, ability).trigger != ATTACKED:
        return False
    TriggerQueue(w).in_place = True
    TriggerQueue(w).in_place = is_safe_to_activate(w, owner, ability, other)
    return TriggerQueue(w).in_place


@kernel
def add_odds_of_defence(w: World, owner: int, ability: int, other: int, chance: int) -> None:
    """Add the defence's chance to `odds` if it would foil the capture, and leave the capture to the next defence."""
    queue = TriggerQueue(w)
    begin_speculation(w)
    activate_ability(w, owner, ability, other)
    foils = queue.foiled
    end_speculation(w)
    if foils:
        queue.odds += ((100 - queue.odds) * chance + 50) // 100
    elif chance == 100:
        activate_ability(w, owner, ability, other)


@inline
def resolve_trigger(w: World, owner: int, number: int, other: int) -> None:
    """Fire one queued ability, if it can be paid for, would do something, passes its chance and is safe."""
    ability, queue = AbilityDef(w, number), TriggerQueue(w)
    is_skipped = (ability.is_random or ability.needs_trial) and queue.luck == NO_LUCK
    if is_skipped and EventLog(w).mode != LOG_RECORD:  # Only a preview records events without luck.
        return
    is_there = has(w, Unit, owner) or ability.trigger == REMOVED or is_terrain(w, owner)
    if not is_there or (ability.trigger == ATTACKED and queue.foiled):
        return
    if not (has_ability(w, owner, number) and can_pay(w, owner, number)):
        return
    if not would_act(w, owner, number, other, centre_of(w, owner, number, other)):
        return
    chance = ability.boosted_chance if is_boosted(w, owner) else ability.chance
    if is_skipped:
        if chance:
            emit(w, UNFORESEEN, BY_SPELL, acting_unit(w, owner), other, Position(w, owner).tile, NOWHERE, number)
        return
    if chance < 100 and queue.luck == NORMAL_LUCK and roll(w, 100) >= chance:
        return
    if ability.after and AbilityCharges(w, charge_row(w, owner, number)).count:
        AbilityCharges(w, charge_row(w, owner, number)).count -= 1
        return
    if ability.warns and has(w, Enemy, owner):
        warn_of_ability(w, owner, number, other)
        return
    if ability.needs_trial and not find_safe_way(w, owner, number, other):
        return
    if queue.luck == ALL_LUCK and ability.trigger == ATTACKED:
        add_odds_of_defence(w, owner, number, other, chance)
    else:
        on_activation(w, owner, number)
        activate_ability(w, owner, number, other)
    queue.in_place = False


@kernel
def trigger_lone_pieces(w: World) -> None:
    """Queue the `alone` abilities of each character whose army is down to herself and her king."""
    TriggerQueue(w).lost = False
    for piece in each(w, Character):
        if not character_has_trigger(w, piece, ALONE):
            continue
        side = Unit(w, piece).side
        army_size = count_pieces(w, side)
        if army_size == 2:
            queue_triggers(w, piece, ALONE, NOBODY)
        elif army_size == 3:
            for ally in each(w, Piece):  # Taking the third piece will set it off.
                if Unit(w, ally).side == side:
                    mark(w, HasCaptureEffect, ally, True)


@kernel
def drain_trigger_queue(w: World) -> None:
    """Fire the queue's entries, and any that they add. Whenever it is empty, replace dolls and find lone pieces."""
    queue = TriggerQueue(w)
    while not SchedulerState(w).over:
        if queue.head < queue.tail:
            entry = TriggerEntry(w, queue.head)
            queue.head += 1
            if entry.ability == CAPTURE_ENTRY:
                finish_capture(w, entry.owner, entry.other)
            else:
                if is_terrain(w, entry.owner):
                    select_terrain(w, entry.tile)
                resolve_trigger(w, entry.owner, entry.ability, entry.other)
            continue
        replace_lost_dolls(w)
        if not queue.lost:
            break
        trigger_lone_pieces(w)


@kernel
def run_trigger_queue(w: World) -> None:
    """Drain and reset the queue, unless that is under way. Call it after anything that may set an ability off."""
    queue = TriggerQueue(w)
    if not queue.running:
        queue.running = True
        drain_trigger_queue(w)
        queue.running, queue.head, queue.tail = False, 0, 0
        for piece in each(w, Fallen):
            mark(w, Fallen, piece, Fallen(w, piece).returning)
        settle(w)
