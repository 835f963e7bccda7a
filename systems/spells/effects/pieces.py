"""Effects that remove a piece, or change it where it stands."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import STEPS, verb_of
from rogueboard.systems.board.components import PAWN_VALUE, Invulnerable, Kind, Match, Piece, Position, Unit
from rogueboard.systems.board.hooks import withstands
from rogueboard.systems.board.units import promote, remove
from rogueboard.systems.spells.characters import abilities_of, ability_in, restride
from rogueboard.systems.spells.components import (
    CAST,
    FROZEN,
    KNACKS,
    Ability,
    Angry,
    Casting,
    Chain,
    Character,
    Charge,
    Frozen,
)
from rogueboard.systems.spells.effects.worth import SLIGHT, boon, value_of
from rogueboard.systems.spells.ground import arrive
from rogueboard.systems.spells.performing import take_effect, trigger
from rogueboard.systems.spells.vocabulary import BY_ANNIHILATION, BY_SPELL, FREEZE, RAGE, RECHARGE, ROOT, THAW, WARD


@inline
def tell(w: World, event: int, piece: int, amount: int) -> None:
    emit(w, event, BY_SPELL, piece, NOBODY, NOWHERE, Position(w, piece).tile, amount)


@inline
def take_off(w: World, piece: int, cause: int, really: int) -> int:
    """A piece that its own ability removes has whoever set that off to blame."""
    by = Casting(w).other if piece == Casting(w).owner else Casting(w).owner
    if really and not withstands(w, piece, by, cause):
        remove(w, piece, by, cause)
    return boon(w, piece, -value_of(w, piece))


@take_effect.rule()
def destroy(w: World, piece: int, row: int, really: int) -> int:
    return take_off(w, piece, BY_SPELL, really)


@take_effect.rule()
def annihilate(w: World, piece: int, row: int, really: int) -> int:
    return take_off(w, piece, BY_ANNIHILATION, really)


@inline
def is_on_turn(w: World, unit: int) -> bool:
    if has(w, Piece, unit):
        return Unit(w, unit).side == Match(w).side and not Match(w).interlude
    return verb_of(Chain(w).move) >= STEPS


@kernel
def hold(w: World, piece: int, turns: int, event: int) -> None:
    """The turn that is under way does not count. A hold is renewed, and never added to."""
    frozen, total = Frozen(w, piece), turns + is_on_turn(w, piece)
    if not has(w, Frozen, piece) or total >= frozen.turns:
        frozen.turns, frozen.by = total, event
    mark(w, Frozen, piece, True)
    restride(w, piece)
    tell(w, event, piece, turns)


@inline
def worth_of_holding(w: World, piece: int, turns: int) -> int:
    return value_of(w, piece) * min(turns, 4) // 32 + 1


@take_effect.rule()
def freeze(w: World, piece: int, row: int, really: int) -> int:
    if really:
        hold(w, piece, Casting(w).amount, FREEZE)
        trigger(w, piece, FROZEN, Casting(w).owner)
    return boon(w, piece, -worth_of_holding(w, piece, Casting(w).amount))


@take_effect.rule()
def root(w: World, piece: int, row: int, really: int) -> int:
    if really:
        hold(w, piece, Casting(w).amount, ROOT)
    return boon(w, piece, -worth_of_holding(w, piece, Casting(w).amount))


@kernel
def release(w: World, piece: int) -> None:
    mark(w, Frozen, piece, False)
    restride(w, piece)
    tell(w, THAW, piece, 0)


@take_effect.rule()
def thaw(w: World, piece: int, row: int, really: int) -> int:
    if not has(w, Frozen, piece):
        return 0
    if really:
        release(w, piece)
    return boon(w, piece, worth_of_holding(w, piece, Frozen(w, piece).turns))


@kernel
def make_invulnerable(w: World, piece: int, turns: int) -> None:
    Invulnerable(w, piece).turns = max(turns, Invulnerable(w, piece).turns * has(w, Invulnerable, piece))
    mark(w, Invulnerable, piece, True)
    tell(w, WARD, piece, turns)


@take_effect.rule()
def shield(w: World, piece: int, row: int, really: int) -> int:
    if really:
        make_invulnerable(w, piece, Casting(w).amount)
    return boon(w, piece, value_of(w, piece) // 16)


@take_effect.rule()
def recharge(w: World, piece: int, row: int, really: int) -> int:
    """Spells that recharge could ready each other for ever, so only one that is cast once may ready them."""
    worth, once = 0, Ability(w, Casting(w).ability).once
    for place in range(abilities_of(w, piece) if has(w, Character, piece) else 0):
        ability, charge = Ability(w, ability_in(w, piece, place)), Charge(w, KNACKS * piece + place)
        if ability.trigger == CAST and ability.charges >= 0 and charge.count == 0 and (once or not ability.readies):
            worth += ability.worth
            if really:
                charge.count = 1
    if really and worth:
        tell(w, RECHARGE, piece, 0)
    return boon(w, piece, worth)


@take_effect.rule()
def enrage(w: World, piece: int, row: int, really: int) -> int:
    if has(w, Angry, piece):
        return 0
    if really:
        mark(w, Angry, piece, True)
        tell(w, RAGE, piece, 0)
    return boon(w, piece, SLIGHT)


@take_effect.rule()
def become(w: World, piece: int, row: int, really: int) -> int:
    kind, was = Casting(w).extra, value_of(w, piece)
    if Unit(w, piece).kind == kind:
        return 0
    if really:
        promote(w, piece, kind, BY_SPELL)
        Character(w, piece).gait = 0
        restride(w, piece)
        arrive(w, piece)
    return boon(w, piece, PAWN_VALUE * Kind(w, kind).worth - was) | 1  # Never 0, which means no change
