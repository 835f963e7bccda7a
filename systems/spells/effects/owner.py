"""Effects on the ability's owner, which need no target: its defences, its appetite, and what it always has."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import promotion_of
from rogueboard.systems.board.components import PAWN, Capturable, Hitbox, Match, Position, Royal, Square, Unit, Volatile
from rogueboard.systems.board.hooks import moved
from rogueboard.systems.board.units import promote
from rogueboard.systems.board.vocabulary import BY_MOVE
from rogueboard.systems.spells.arrivals import come_back
from rogueboard.systems.spells.captures import earn
from rogueboard.systems.spells.components import Angry, Casting, Chain, Effect, Energy, Fallen, Puppeteer
from rogueboard.systems.spells.effects.places import trade_places
from rogueboard.systems.spells.effects.worth import POINT, SLIGHT
from rogueboard.systems.spells.ground import arrive
from rogueboard.systems.spells.performing import take_effect
from rogueboard.systems.spells.vocabulary import BLOCK, BY_SPELL


@take_effect.rule()
def dodge(w: World, nobody: int, row: int, really: int) -> int:
    owner, attacker = Casting(w).owner, Casting(w).other
    if has(w, Angry, attacker) or has(w, Hitbox, attacker) or not (has(w, Unit, attacker) and has(w, Unit, owner)):
        return 0
    if really:
        source, Chain(w).foiled = Position(w, attacker).tile, True
        trade_places(w, attacker, owner)
        if Unit(w, attacker).kind == PAWN:
            Match(w).quiet = 0
        on_last_rank = Square(w, Position(w, attacker).tile).promotes >> Unit(w, attacker).side & 1
        if promotion_of(Chain(w).move) and on_last_rank:
            promote(w, attacker, promotion_of(Chain(w).move), BY_MOVE)
        moved(w, attacker, source)
        arrive(w, owner)
    return SLIGHT


@take_effect.rule()
def block(w: World, nobody: int, row: int, really: int) -> int:
    owner, attacker = Casting(w).owner, Casting(w).other
    if really:
        Chain(w).foiled = True
        emit(w, BLOCK, BY_SPELL, owner, attacker, Position(w, attacker).tile, Position(w, owner).tile, 0)
    return SLIGHT


@take_effect.rule()
def respawn(w: World, nobody: int, row: int, really: int) -> int:
    owner = Casting(w).owner
    if has(w, Unit, owner) or Fallen(w, owner).returning:
        return 0
    if really:
        Fallen(w, owner).returning = True
        come_back(w, owner)
    return SLIGHT


@take_effect.rule()
def bite(w: World, nobody: int, row: int, really: int) -> int:
    """`amount` is the most captures in one turn. A capture that a cheat forces is in nobody's turn."""
    if Chain(w).bites + 1 >= Casting(w).amount or Match(w).interlude:
        return 0
    if really:
        Chain(w).eater = Casting(w).owner + 1
    return SLIGHT


@take_effect.rule()
def points(w: World, nobody: int, row: int, really: int) -> int:
    if really:
        earn(w, Casting(w).owner, Casting(w).amount)
    return POINT * Casting(w).amount


@take_effect.rule()
def energy(w: World, nobody: int, row: int, really: int) -> int:
    bar = Energy(w, Casting(w).owner)
    bar.left, bar.ability, bar.effect = Effect(w, row).amount, Casting(w).ability, row
    mark(w, Energy, Casting(w).owner, True)
    return 0


@take_effect.rule()
def ignore_check(w: World, nobody: int, row: int, really: int) -> int:
    if has(w, Royal, Casting(w).owner):
        mark(w, Capturable, Casting(w).owner, True)
        mark(w, Volatile, Casting(w).owner, True)
    return 0


@take_effect.rule()
def doll(w: World, nobody: int, row: int, really: int) -> int:
    puppeteer = Puppeteer(w, Casting(w).owner)
    puppeteer.doll, puppeteer.ability = NOBODY, Casting(w).ability
    mark(w, Puppeteer, Casting(w).owner, True)
    return 0


@take_effect.rule()
def stand_by(w: World, nobody: int, row: int, really: int) -> int:
    """For `immune` and `stop`, which other rules look up when they need them."""
    return 0
