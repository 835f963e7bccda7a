"""Fires what an action has set off, in the order that it was set off, until nothing is left.

What is certain is covered by the trial that made the action legal. Anything else is rehearsed first, and does not
fire if it would leave the mover's king open to capture.
"""

from rogueboard.ecs.chance import roll
from rogueboard.ecs.driver import Flow, Offer, Offers
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Piece, Position, Unit, Volatile
from rogueboard.systems.board.rehearsal import barring_luck, begin_luckless_trial, last_to_move
from rogueboard.systems.board.units import count_pieces
from rogueboard.systems.chess.sifting import ends_safely
from rogueboard.systems.spells.captures import CAPTURE_LINK, finish_capture
from rogueboard.systems.spells.characters import announce, answers, can_pay, is_boosted, pay
from rogueboard.systems.spells.components import (
    ALL_LUCK,
    ALONE,
    ATTACKED,
    FAIR,
    NO_LUCK,
    NONE,
    REMOVED,
    Ability,
    Chain,
    Character,
    Fallen,
    Link,
    Puppeteer,
)
from rogueboard.systems.spells.performing import foresee, offer_picks, perform, trigger
from rogueboard.systems.spells.targets import centre_of, passes_filter
from rogueboard.systems.spells.vocabulary import BY_SPELL, DOLL


@barring_luck.rule(10)
def bar_luck(w: World) -> None:
    Chain(w).luck = NO_LUCK


@inline
def picks_of(w: World, owner: int, ability: int) -> int:
    return Ability(w, ability).pick + (Ability(w, ability).picks_more and is_boosted(w, owner))


@inline
def any_offered(w: World, first: int) -> int:
    """One of the numbers that have been offered from that row on, or NONE."""
    choices, Offers(w).count = Offers(w).count - first, first
    return Offer(w, first + roll(w, choices)).action if choices else NONE


@kernel
def go_off(w: World, owner: int, ability: int, other: int) -> None:
    """Nobody is asked where an automatic ability should go, so its picks are random."""
    first, centre = Offers(w).count, centre_of(w, owner, ability, other)
    pay(w, owner, ability)
    if Ability(w, ability).pick == 0:
        perform(w, owner, ability, other, centre, 0, True)
    for number in range(picks_of(w, owner, ability)):
        offer_picks(w, owner, ability, other, centre)
        aim = any_offered(w, first)
        if aim != NONE:
            perform(w, owner, ability, other, centre, aim, number == 0)


@kernel
def rehearsal_passes(w: World, owner: int, ability: int, other: int) -> bool:
    begin_luckless_trial(w)
    go_off(w, owner, ability, other)
    run_chain(w)
    return ends_safely(w, last_to_move(w))


@inline
def fire(w: World, owner: int, number: int, other: int) -> None:
    ability, chain = Ability(w, number), Chain(w)
    if (ability.lucky or ability.rehearsed) and chain.luck == NO_LUCK:
        return
    if not (has(w, Unit, owner) or ability.trigger == REMOVED) or (ability.trigger == ATTACKED and chain.foiled):
        return
    if not can_pay(w, owner, number) or not foresee(w, owner, number, other, centre_of(w, owner, number, other), 0):
        return
    chance = ability.boosted_chance if is_boosted(w, owner) else ability.chance
    if chance < 100 and chain.luck == FAIR and roll(w, 100) >= chance:
        return
    if ability.rehearsed and not rehearsal_passes(w, owner, number, other):
        return
    go_off(w, owner, number, other)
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
    left = roll(w, choices) if choices and Chain(w).luck == FAIR else NOBODY
    for piece in each(w, Piece):
        if could_be_doll(w, owner, piece):
            if left == 0:
                puppeteer.doll = piece
                announce(w, owner, puppeteer.ability, piece, Position(w, piece).tile)
                emit(w, DOLL, BY_SPELL, piece, owner, NOWHERE, Position(w, piece).tile, 0)
            left -= 1


@kernel
def find_lone_pieces(w: World) -> None:
    Chain(w).lost = False
    for piece in each(w, Character):
        side = Unit(w, piece).side
        comrades = count_pieces(w, side) if answers(w, piece, ALONE) else 0
        if comrades == 2:
            trigger(w, piece, ALONE, NOBODY)
        elif comrades == 3:
            for comrade in each(w, Piece):  # Taking the last of them will set it off.
                if Unit(w, comrade).side == side:
                    mark(w, Volatile, comrade, True)


@kernel
def run_chain(w: World) -> None:
    chain = Chain(w)
    while not Flow(w).over:
        if chain.head < chain.tail:
            link = Link(w, chain.head)
            chain.head += 1
            if link.ability == CAPTURE_LINK:
                finish_capture(w, link.owner, link.other)
            else:
                fire(w, link.owner, link.ability, link.other)
            continue
        for owner in each(w, Puppeteer):
            if not could_be_doll(w, owner, Puppeteer(w, owner).doll):
                pick_doll(w, owner)
        if not chain.lost:
            break
        find_lone_pieces(w)


@kernel
def settle(w: World) -> None:
    """Call after anything that may have set an ability off. Within a chain it does nothing."""
    chain = Chain(w)
    if not chain.running:
        chain.running = True
        run_chain(w)
        chain.running, chain.head, chain.tail = False, 0, 0
        for piece in each(w, Fallen):
            mark(w, Fallen, piece, Fallen(w, piece).returning)
