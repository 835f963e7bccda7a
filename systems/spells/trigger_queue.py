"""Fires what an action has set off, in the order that it was set off, until nothing is left.

What is certain is covered by the trial that made the action legal. Anything else is rehearsed first, and does not
fire if it would leave the mover's king open to capture.
"""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import HasCaptureEffect, Piece, Position, Unit
from rogueboard.systems.board.speculation import begin_legality_test, last_to_move, on_legality_test
from rogueboard.systems.board.units import count_pieces
from rogueboard.systems.chess.legality_filter import end_legality_test
from rogueboard.systems.spells.captures import CAPTURE_ENTRY, finish_capture
from rogueboard.systems.spells.characters import can_pay, emit_ability, has_trigger, is_boosted, pay_for_ability
from rogueboard.systems.spells.components import (
    ALL_LUCK,
    ALONE,
    ATTACKED,
    NO_LUCK,
    NONE,
    NORMAL_LUCK,
    REMOVED,
    AbilityDef,
    Character,
    Fallen,
    Puppeteer,
    TriggerEntry,
    TriggerQueue,
)
from rogueboard.systems.spells.events import BY_SPELL, DOLL
from rogueboard.systems.spells.resolve import dry_run_ability, push_picks, queue_triggers, resolve_ability
from rogueboard.systems.spells.targets import centre_of, passes_filter


@on_legality_test.rule(10)
def disable_random_triggers(w: World) -> None:
    TriggerQueue(w).luck = NO_LUCK


@inline
def pick_count(w: World, owner: int, ability: int) -> int:
    return AbilityDef(w, ability).pick + (AbilityDef(w, ability).picks_more and is_boosted(w, owner))


@inline
def pop_random_choice(w: World, first: int) -> int:
    """One of the numbers that have been offered from that row on, or NONE."""
    choices, ActionGen(w).count = ActionGen(w).count - first, first
    return ActionList(w, first + roll(w, choices)).action if choices else NONE


@kernel
def activate_ability(w: World, owner: int, ability: int, other: int) -> None:
    """Nobody is asked where an automatic ability should go, so its picks are random."""
    first, centre = ActionGen(w).count, centre_of(w, owner, ability, other)
    pay_for_ability(w, owner, ability)
    if AbilityDef(w, ability).pick == 0:
        resolve_ability(w, owner, ability, other, centre, 0, True)
    for number in range(pick_count(w, owner, ability)):
        push_picks(w, owner, ability, other, centre)
        aim = pop_random_choice(w, first)
        if aim != NONE:
            resolve_ability(w, owner, ability, other, centre, aim, number == 0)


@kernel
def is_safe_to_activate(w: World, owner: int, ability: int, other: int) -> bool:
    begin_legality_test(w)
    activate_ability(w, owner, ability, other)
    drain_trigger_queue(w)
    return end_legality_test(w, last_to_move(w))


@inline
def resolve_trigger(w: World, owner: int, number: int, other: int) -> None:
    ability, chain = AbilityDef(w, number), TriggerQueue(w)
    if (ability.is_random or ability.needs_trial) and chain.luck == NO_LUCK:
        return
    if not (has(w, Unit, owner) or ability.trigger == REMOVED) or (ability.trigger == ATTACKED and chain.foiled):
        return
    if not can_pay(w, owner, number) or not dry_run_ability(
        w, owner, number, other, centre_of(w, owner, number, other), 0
    ):
        return
    chance = ability.boosted_chance if is_boosted(w, owner) else ability.chance
    if chance < 100 and chain.luck == NORMAL_LUCK and roll(w, 100) >= chance:
        return
    if ability.needs_trial and not is_safe_to_activate(w, owner, number, other):
        return
    activate_ability(w, owner, number, other)
    if chain.luck == ALL_LUCK and ability.trigger == ATTACKED and chain.foiled:
        chain.odds = chance


@inline
def could_be_doll(w: World, owner: int, piece: int) -> bool:
    return has(w, Piece, piece) and piece != owner and passes_filter(w, owner, Puppeteer(w, owner).ability, piece)


@kernel
def pick_doll(w: World, owner: int) -> None:
    puppeteer, choices = Puppeteer(w, owner), 0
    puppeteer.doll = NOBODY
    for piece in each(w, Piece):
        choices += could_be_doll(w, owner, piece)
    left = roll(w, choices) if choices and TriggerQueue(w).luck == NORMAL_LUCK else NOBODY
    for piece in each(w, Piece):
        if could_be_doll(w, owner, piece):
            if left == 0:
                puppeteer.doll = piece
                emit_ability(w, owner, puppeteer.ability, piece, Position(w, piece).tile)
                emit(w, DOLL, BY_SPELL, piece, owner, NOWHERE, Position(w, piece).tile, 0)
            left -= 1


@kernel
def trigger_lone_pieces(w: World) -> None:
    TriggerQueue(w).lost = False
    for piece in each(w, Character):
        side = Unit(w, piece).side
        comrades = count_pieces(w, side) if has_trigger(w, piece, ALONE) else 0
        if comrades == 2:
            queue_triggers(w, piece, ALONE, NOBODY)
        elif comrades == 3:
            for comrade in each(w, Piece):  # Taking the last of them will set it off.
                if Unit(w, comrade).side == side:
                    mark(w, HasCaptureEffect, comrade, True)


@kernel
def drain_trigger_queue(w: World) -> None:
    chain = TriggerQueue(w)
    while not SchedulerState(w).over:
        if chain.head < chain.tail:
            link = TriggerEntry(w, chain.head)
            chain.head += 1
            if link.ability == CAPTURE_ENTRY:
                finish_capture(w, link.owner, link.other)
            else:
                resolve_trigger(w, link.owner, link.ability, link.other)
            continue
        for owner in each(w, Puppeteer):
            if not could_be_doll(w, owner, Puppeteer(w, owner).doll):
                pick_doll(w, owner)
        if not chain.lost:
            break
        trigger_lone_pieces(w)


@kernel
def run_trigger_queue(w: World) -> None:
    """Call after anything that may have set an ability off. Within a chain it does nothing."""
    chain = TriggerQueue(w)
    if not chain.running:
        chain.running = True
        drain_trigger_queue(w)
        chain.running, chain.head, chain.tail = False, 0, 0
        for piece in each(w, Fallen):
            mark(w, Fallen, piece, Fallen(w, piece).returning)
