"""What a character has: abilities, charges, labels and a way of moving."""

from rogueboard.ecs.events import COUNT, NOBODY, Log, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import ANY_RANGE, KING, Board, Position, Stride, Unit
from rogueboard.systems.spells.components import (
    KNACKS,
    NONE,
    Ability,
    Aura,
    Character,
    Charge,
    Energy,
    Frozen,
    Knack,
    Persona,
    Purse,
    Spellbook,
    Uses,
)
from rogueboard.systems.spells.vocabulary import ABILITY, BY_SPELL


@inline
def abilities_of(w: World, piece: int) -> int:
    """How many it has."""
    return Persona(w, Character(w, piece).number).abilities


@inline
def ability_in(w: World, piece: int, place: int) -> int:
    return Knack(w, KNACKS * Character(w, piece).number + place).ability


@inline
def answers(w: World, piece: int, trigger: int) -> bool:
    """Whether it has an ability with that trigger."""
    return has(w, Character, piece) and Persona(w, Character(w, piece).number).triggers >> trigger & 1 == 1


@inline
def labels_of(w: World, piece: int) -> int:
    own = Persona(w, Character(w, piece).number).labels if Character(w, piece).home else 0
    return own | (1 << Unit(w, piece).kind if Unit(w, piece).kind <= KING else 0)


@inline
def sets_off(w: World, other: int, ability: int) -> bool:
    return Ability(w, ability).by == 0 or (other != NOBODY and labels_of(w, other) & Ability(w, ability).by != 0)


@inline
def charge_row(w: World, piece: int, ability: int) -> int:
    place = 0
    while ability_in(w, piece, place) != ability:
        place += 1
    return KNACKS * piece + place


@inline
def can_pay(w: World, piece: int, ability: int) -> bool:
    charges, cost = Charge(w, charge_row(w, piece, ability)).count, Ability(w, ability).cost
    if Ability(w, ability).barred >> Unit(w, piece).side & 1:
        return False
    if charges:
        return charges > 0
    return Ability(w, ability).charges == NONE or 0 <= cost <= Purse(w, Unit(w, piece).side).points


@inline
def pay(w: World, piece: int, ability: int) -> None:
    charge = Charge(w, charge_row(w, piece, ability))
    if charge.count:
        charge.count -= 1
    elif Ability(w, ability).charges != NONE:
        Purse(w, Unit(w, piece).side).points -= Ability(w, ability).cost
    if Ability(w, ability).once:
        charge.count = NONE


@inline
def may_cast(w: World, piece: int, side: int) -> bool:
    return Unit(w, piece).side == side and not has(w, Frozen, piece) and not Spellbook(w).barred >> side & 1


@inline
def is_boosted(w: World, piece: int) -> bool:
    here = Position(w, piece)
    for holder in each(w, Aura):
        aura = Aura(w, holder)
        inside = aura.left <= here.x <= aura.right and aura.bottom <= here.y <= aura.top
        if inside and Unit(w, holder).side == Unit(w, piece).side:
            return True
    return False


@kernel
def announce(w: World, piece: int, ability: int, other: int, aim: int) -> None:
    emit(w, ABILITY, BY_SPELL, piece, other, Position(w, piece).tile, aim, ability)
    if Log(w).mode == COUNT:
        Uses(w, ability).count += 1


@kernel
def restride(w: World, piece: int) -> None:
    """Call after any change to what the piece is, or to what holds it back."""
    stride, kind = Stride(w, piece), Unit(w, piece).kind
    gait = Character(w, piece).gait if has(w, Character, piece) else 0
    tired = has(w, Energy, piece) and Energy(w, piece).left < max(Board(w).width, Board(w).height) - 1
    stride.kind = gait if gait else kind
    stride.range = 0 if has(w, Frozen, piece) else Energy(w, piece).left if tired else ANY_RANGE
    mark(w, Stride, piece, stride.kind != kind or stride.range != ANY_RANGE)
