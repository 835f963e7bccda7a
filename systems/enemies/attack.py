"""An attack in three systems: see a piece, mark the tiles, and strike them a round later."""

from rogueboard.ecs.driver import Phase, system, yields
from rogueboard.ecs.events import NOBODY, NOWHERE, RECORD, Log, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_MASK
from rogueboard.systems.board.components import Hitbox, Kind, Match, Position, Square, Tile, Unit
from rogueboard.systems.board.units import remove
from rogueboard.systems.board.vocabulary import MOVE, TILE
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.enemies.components import (
    KEEP_DISTANCE,
    UNREACHED,
    Breed,
    Enemy,
    Mark,
    Retreat,
    Round,
    Strikers,
    Target,
    Telegraph,
)
from rogueboard.systems.enemies.pursuit import way_back
from rogueboard.systems.enemies.scans import gap, is_prey, landing_for, lunges, scan_attack_zone, scan_sight
from rogueboard.systems.enemies.vocabulary import BY_MELEE, BY_RANGED, BY_STRIKE, HIGHLIGHT, STRIKE


@hook(111)
def after_strike(w: World, enemy: int) -> None:
    """One enemy's strike is complete. A rule may ask for a decision before the next one's."""


@inline
def manner(w: World, enemy: int) -> int:
    return BY_RANGED if Telegraph(w, enemy).landing == NOWHERE else BY_MELEE


@kernel
def announce(w: World, event: int, enemy: int) -> None:
    emit(w, event, manner(w, enemy), enemy, NOBODY, Position(w, enemy).tile, Telegraph(w, enemy).aim, 0)
    if Log(w).mode == RECORD:
        for row in range(scan_attack_zone(w, enemy)):
            emit(w, TILE, 0, enemy, NOBODY, NOWHERE, Mark(w, row).tile, 0)


@kernel
def strike_tiles(w: World, enemy: int) -> None:
    announce(w, STRIKE, enemy)
    mark(w, Telegraph, enemy, False)
    Enemy(w, enemy).struck_on = Match(w).turn
    for row in range(scan_attack_zone(w, enemy)):
        victim = Tile(w, Mark(w, row).tile).unit
        if is_prey(w, victim):
            remove(w, victim, enemy, manner(w, enemy))
    landing = Telegraph(w, enemy).landing
    if landing != NOWHERE and landing != Position(w, enemy).tile:
        propose_move(w, enemy, landing, MOVE, BY_STRIKE)


@system(Phase.RESPOND, 100)
def strike(w: World) -> None:
    progress = Round(w)
    while progress.strikes < progress.warnings:
        enemy = Strikers(w, progress.strikes).enemy
        progress.strikes += 1
        if has(w, Telegraph, enemy):
            strike_tiles(w, enemy)
            after_strike(w, enemy)
            if yields(w):
                return
    progress.strikes = progress.warnings = 0


@system(Phase.RESPOND, 300)
def detection(w: World) -> None:
    for enemy in each(w, Enemy):
        since_strike = Match(w).turn - Enemy(w, enemy).struck_on
        if since_strike == 0:
            continue
        seen = scan_sight(w, enemy, Position(w, enemy).tile, has(w, Hitbox, enemy))
        if seen == UNREACHED:
            continue
        if since_strike == 1 and Breed(w, Unit(w, enemy).kind).ai == KEEP_DISTANCE:
            refuge = way_back(w, enemy, seen)
            if refuge != NOWHERE:
                Retreat(w, enemy).tile = refuge
                mark(w, Retreat, enemy, True)
                continue
        Target(w, enemy).tile = seen & TILE_MASK
        mark(w, Target, enemy, True)


@system(Phase.RESPOND, 400)
def highlight(w: World) -> None:
    for enemy in each(w, Target):
        aim, here, kind, warning = Target(w, enemy).tile, Position(w, enemy), Unit(w, enemy).kind, Telegraph(w, enemy)
        distance = gap(here.x, here.y, Kind(w, kind).width, Kind(w, kind).height, Square(w, aim).x, Square(w, aim).y)
        warning.aim, warning.origin = aim, here.tile
        warning.landing = landing_for(w, enemy, aim) if lunges(Breed(w, kind).attack, distance) else NOWHERE
        mark(w, Target, enemy, False)
        mark(w, Telegraph, enemy, True)
        Strikers(w, Round(w).warnings).enemy = enemy
        Round(w).warnings += 1
        announce(w, HIGHLIGHT, enemy)
