"""What a capture earns, and what a piece leaves behind when it goes."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import EMPTY, KING, Invulnerable, Potent, Stride, Tile, Unit, Volatile
from rogueboard.systems.board.hooks import captured, removed, would_return
from rogueboard.systems.board.turn import seize, victim_tile
from rogueboard.systems.board.units import is_spared
from rogueboard.systems.spells.characters import (
    abilities_of,
    ability_in,
    answers,
    can_pay,
    is_boosted,
    restride,
    sets_off,
)
from rogueboard.systems.spells.components import (
    CAPTURES,
    KNACKS,
    MOST,
    MOST_POINTS,
    NONE,
    REMOVED,
    Ability,
    Angry,
    Aura,
    Chain,
    Character,
    Charge,
    Effect,
    Energy,
    Fallen,
    Frozen,
    Puppeteer,
    Purse,
)
from rogueboard.systems.spells.ground import close_gaps, opens_gaps
from rogueboard.systems.spells.performing import add_link, trigger
from rogueboard.systems.spells.vocabulary import BY_ANNIHILATION, BY_RAGE, BY_SPELL, POINTS

CAPTURE_LINK = -1  # In place of an ability: the capture itself, which waits behind the victim's defences


@inline
def earn(w: World, piece: int, points: int) -> None:
    purse = Purse(w, Unit(w, piece).side)
    purse.points = min(MOST_POINTS, purse.points + points)
    emit(w, POINTS, BY_SPELL, piece, NOBODY, NOWHERE, NOWHERE, points)


@inline
def most_energy(w: World, piece: int) -> int:
    return Effect(w, Energy(w, piece).effect).amount + is_boosted(w, piece)


@inline
def is_thwarted(w: World, attacker: int, victim: int) -> bool:
    """Whether the victim's defences have undone the capture."""
    action, foiled, Chain(w).foiled = Chain(w).move, Chain(w).foiled, False
    taken = victim_tile(w, action, Unit(w, attacker).side)
    in_place = Tile(w, source_of(action)).unit == attacker and Tile(w, taken).unit == victim
    blocked = taken != target_of(action) and Tile(w, target_of(action)).unit != EMPTY
    return foiled or blocked or not in_place or has(w, Invulnerable, victim) or has(w, Frozen, attacker)


@kernel
def finish_capture(w: World, attacker: int, victim: int) -> None:
    if not is_thwarted(w, attacker, victim):
        seize(w, attacker, victim, Chain(w).move, BY_RAGE if has(w, Angry, attacker) else Chain(w).cause)


@captured.rule(900)
def reap_reward(w: World, attacker: int, victim: int, tile: int, prize: int) -> None:
    if prize and Unit(w, attacker).kind <= KING:
        earn(w, attacker, prize)
    if has(w, Energy, attacker):
        Energy(w, attacker).left = most_energy(w, attacker)
        restride(w, attacker)
    for place in range(abilities_of(w, attacker) if has(w, Character, attacker) else 0):
        charge, earned = Charge(w, KNACKS * attacker + place), Ability(w, ability_in(w, attacker, place)).earns
        if earned and charge.count != NONE:
            charge.count = min(MOST, charge.count + earned + is_boosted(w, attacker))
    trigger(w, attacker, CAPTURES, victim)


@would_return.rule()
def will_respawn(w: World, piece: int, by: int) -> bool:
    for place in range(abilities_of(w, piece) if answers(w, piece, REMOVED) else 0):
        number = ability_in(w, piece, place)
        if Ability(w, number).outlives and sets_off(w, by, number) and can_pay(w, piece, number):
            return True
    return False


@removed.rule(60)
def take_leave(w: World, piece: int, by: int, cause: int) -> None:
    annihilated, had_gaps = cause == BY_ANNIHILATION or cause == BY_RAGE, opens_gaps(w, piece)  # noqa: SIM109
    for place in range(abilities_of(w, piece) if answers(w, piece, REMOVED) and not is_spared(w, piece) else 0):
        number = ability_in(w, piece, place)
        ability = Ability(w, number)
        if ability.trigger == REMOVED and (ability.outlives or not annihilated) and sets_off(w, by, number):
            add_link(w, number, piece, by)
    if is_spared(w, piece):  # Its row may rise again as a plain piece.
        Character(w, piece).home = 0
    Chain(w).lost, Fallen(w, piece).returning = True, False
    mark(w, Fallen, piece, True)
    mark(w, Character, piece, False)
    mark(w, Frozen, piece, False)
    mark(w, Energy, piece, False)
    mark(w, Angry, piece, False)
    mark(w, Aura, piece, False)
    mark(w, Puppeteer, piece, False)
    mark(w, Stride, piece, False)
    mark(w, Invulnerable, piece, False)
    mark(w, Volatile, piece, False)
    mark(w, Potent, piece, False)
    if had_gaps:
        close_gaps(w, Unit(w, piece).side)
