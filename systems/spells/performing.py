"""Carries out an ability's effects on its targets, or guesses what that would be worth."""

from rogueboard.ecs.driver import Flow, Offer, Offers, offer, offer_if
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, run_answer
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, Hitbox, Invulnerable, Piece, Royal, Tile, Unit
from rogueboard.systems.board.vocabulary import TILE
from rogueboard.systems.spells.characters import abilities_of, ability_in, announce, answers, is_boosted, sets_off
from rogueboard.systems.spells.components import (
    ALWAYS,
    LINKS,
    NONE,
    ON_PIECE,
    ON_TILE,
    ONCE,
    THREATENED,
    WHOLE_BOARD,
    Ability,
    Casting,
    Chain,
    Effect,
    Link,
)
from rogueboard.systems.spells.errors import EndlessChain
from rogueboard.systems.spells.targets import offer_spot, offer_spots, spot_piece, spot_tile
from rogueboard.systems.spells.vocabulary import BY_SPELL

NO_SPOT = 0  # Stands for the effects that act once, whatever the targets


@hook(192)
def take_effect(w: World, subject: int, row: int, really: int, /) -> int:
    """Act on the piece or tile, if `really`. Answer with a guess at the worth of that, or 0 if nothing would change.

    The rules of this hook are called one at a time, by their Effect.
    """
    return 0


TAKE_EFFECT = take_effect.slot


@inline
def add_link(w: World, ability: int, owner: int, other: int) -> None:
    chain = Chain(w)
    if chain.tail == LINKS:
        raise EndlessChain
    link = Link(w, chain.tail)
    link.ability, link.owner, link.other = ability, owner, other
    chain.tail += 1


@kernel
def trigger(w: World, piece: int, event: int, other: int) -> None:
    """Put the piece's abilities that answer this at the end of the chain."""
    for place in range(abilities_of(w, piece) if answers(w, piece, event) else 0):
        ability = ability_in(w, piece, place)
        if Ability(w, ability).trigger == event and sets_off(w, other, ability):
            add_link(w, ability, piece, other)


@inline
def ward_against(w: World, piece: int, ability: int) -> int:
    """The ability that makes the piece immune to this one, or NONE."""
    for place in range(abilities_of(w, piece) if answers(w, piece, ALWAYS) else 0):
        own = ability_in(w, piece, place)
        for row in range(Ability(w, own).first_effect, Ability(w, own).end_effect):
            if Effect(w, row).wards == ability:
                return own
    return NONE


@inline
def prepare(w: World, owner: int, ability: int, other: int, centre: int, aim: int) -> None:
    casting = Casting(w)
    casting.owner, casting.ability, casting.other, casting.centre, casting.aim = owner, ability, other, centre, aim


@inline
def reaches(w: World, row: int, tile: int, piece: int) -> bool:
    effect = Effect(w, row)
    if effect.on == ON_PIECE:
        shielded = (effect.hostile and has(w, Invulnerable, piece)) or (effect.spares_royals and has(w, Royal, piece))
        return (has(w, Piece, piece) if effect.spares_enemies else has(w, Unit, piece)) and not shielded
    return tile == NO_SPOT if effect.on == ONCE else Tile(w, tile).unit == EMPTY


@kernel
def affect(w: World, spot: int, really: bool) -> int:
    """Run the prepared ability's effects on one spot. Answers as `take_effect` does."""
    casting, tile, piece, total, works = Casting(w), spot_tile(spot), spot_piece(spot), 0, False
    owner, ability = casting.owner, casting.ability
    if piece != NOBODY and ward_against(w, piece, ability) != NONE:
        return 0
    for row in range(Ability(w, ability).first_effect, Ability(w, ability).end_effect):
        if reaches(w, row, tile, piece):
            effect = Effect(w, row)
            casting.amount, casting.extra = effect.amount + (effect.boosts and is_boosted(w, owner)), effect.extra
            worth = run_answer(w, TAKE_EFFECT, effect.rule, tile if effect.on == ON_TILE else piece, row, really)
            total, works = total + worth, works or worth != 0
    if really and works and has(w, Unit, piece) and Unit(w, piece).side != Unit(w, owner).side:
        trigger(w, piece, THREATENED, owner)
    return total | 1 if works else 0  # Gains and losses that cancel out are still a change.


@inline
def offer_targets(w: World, owner: int, ability: int, centre: int, aim: int) -> None:
    if Ability(w, ability).pick and aim:
        offer_spot(w, owner, ability, aim)
    elif centre:
        offer_spots(w, owner, ability, centre, aim)


@inline
def count_once(w: World, first: int) -> None:
    """A large enemy stands on several of the spots that are listed from that row on, and is affected on one."""
    for row in range(first, Offers(w).count):
        piece = spot_piece(Offer(w, row).action)
        for earlier in range(first, row if has(w, Hitbox, piece) else first):
            if spot_piece(Offer(w, earlier).action) == piece:
                Offer(w, row).action = spot_tile(Offer(w, row).action)


@kernel
def foresee(w: World, owner: int, ability: int, other: int, centre: int, aim: int) -> int:
    """What `perform` would be worth, or 0 if it would change nothing."""
    first = Offers(w).count
    offer(w, NO_SPOT)
    offer_targets(w, owner, ability, centre, aim)
    count_once(w, first)
    prepare(w, owner, ability, other, centre, aim)
    total, works = 0, False
    for row in range(first, Offers(w).count):
        worth = affect(w, Offer(w, row).action, False)
        total, works = total + worth, works or worth != 0
    Offers(w).count = first
    return total | 1 if works else 0


@kernel
def offer_picks(w: World, owner: int, ability: int, other: int, centre: int) -> None:
    """Put on the stack each tile of the shape where the ability would do something."""
    first = Offers(w).count
    offer_targets(w, owner, ability, centre, 0)
    prepare(w, owner, ability, other, centre, 0)
    end, Offers(w).count = Offers(w).count, first
    for row in range(first, end):
        spot = Offer(w, row).action
        offer_if(w, spot_tile(spot), affect(w, spot, False) != 0)


@kernel
def perform(w: World, owner: int, ability: int, other: int, centre: int, aim: int, opening: bool) -> None:
    """The targets are fixed before anything is done to them. Only the `opening` pick of several is announced."""
    first = Offers(w).count
    offer_targets(w, owner, ability, centre, aim)
    count_once(w, first)
    end = Offers(w).count
    if opening:
        announce(w, owner, ability, other, aim if aim else centre)
        for row in range(first, end if Ability(w, ability).shape != WHOLE_BOARD else first):
            emit(w, TILE, BY_SPELL, NOBODY, NOBODY, NOWHERE, spot_tile(Offer(w, row).action), 0)
        offer(w, NO_SPOT)
    prepare(w, owner, ability, other, centre, aim)
    for row in range(first, Offers(w).count):
        if not Flow(w).over:
            affect(w, Offer(w, row).action, True)
    for row in range(first, end):
        piece = spot_piece(Offer(w, row).action)
        if piece != NOBODY and ward_against(w, piece, ability) != NONE:
            announce(w, piece, ward_against(w, piece, ability), owner, NOWHERE)
    Offers(w).count = first
