"""An attack in three systems: see a piece, mark the tiles, and strike them a round later."""

from rogueboard.ecs.driver import Flow, Phase, system, yields
from rogueboard.ecs.events import NOBODY, NOWHERE, RECORD, Log, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    SHOOTS,
    STEPS,
    STRIKES,
    TILE_MASK,
    action_of,
    cause_of,
    caused_by,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import Hitbox, Invulnerable, Kind, Match, Position, Square, Tile, Unit
from rogueboard.systems.board.hooks import declare, proceed
from rogueboard.systems.board.rehearsal import begin_luckless_trial, ends_fairly
from rogueboard.systems.board.turn import assail
from rogueboard.systems.board.units import is_held
from rogueboard.systems.board.vocabulary import MOVE, TILE
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.enemies.components import (
    ALLOWED,
    KEEP_DISTANCE,
    STOPPED,
    UNHEARD,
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
from rogueboard.systems.enemies.knockback import cancel_warning
from rogueboard.systems.enemies.pursuit import way_back
from rogueboard.systems.enemies.scans import gap, is_prey, landing_for, lunges, scan_attack_zone, scan_sight, this_round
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


@inline
def blow_at(w: World, enemy: int, tile: int) -> int:
    verb = SHOOTS if manner(w, enemy) == BY_RANGED else STRIKES
    return caused_by(action_of(verb, Position(w, enemy).tile, tile, 0), manner(w, enemy))


@kernel
def strike_tiles(w: World, enemy: int) -> None:
    """A duel holds it up, and then it goes on from the next tile."""
    progress = Round(w)
    if progress.blows == 0:
        announce(w, STRIKE, enemy)
        mark(w, Telegraph, enemy, False)
        Enemy(w, enemy).struck_on = this_round(w)
    for row in range(progress.blows, scan_attack_zone(w, enemy)):
        victim = Tile(w, Mark(w, row).tile).unit
        if is_prey(w, victim) and not has(w, Invulnerable, victim) and has(w, Enemy, enemy) and not Flow(w).over:
            assail(w, enemy, victim, blow_at(w, enemy, Mark(w, row).tile))
            if Match(w).gamble:
                progress.blows = row + 1
                return
    progress.blows, landing = 0, Telegraph(w, enemy).landing
    if landing != NOWHERE and landing != Position(w, enemy).tile and has(w, Enemy, enemy) and not Flow(w).over:
        propose_move(w, enemy, landing, MOVE, BY_STRIKE)


@kernel
def is_fair_strike(w: World, enemy: int) -> bool:
    begin_luckless_trial(w)
    strike_tiles(w, enemy)
    return ends_fairly(w)


@inline
def may_strike(w: World, enemy: int) -> bool:
    """While a side is asked whether to stop the strike, it counts as STOPPED. Only `go_ahead` changes that."""
    hearing, Round(w).hearing = Round(w).hearing, UNHEARD
    if hearing == STOPPED:
        Enemy(w, enemy).struck_on = this_round(w)
        cancel_warning(w, enemy, BY_STRIKE)
    if hearing != UNHEARD:
        return hearing == ALLOWED
    if not has(w, Telegraph, enemy) or is_held(w, enemy) or (Match(w).interlude and not is_fair_strike(w, enemy)):
        return False
    if manner(w, enemy) == BY_MELEE and declare(w, blow_at(w, enemy, Telegraph(w, enemy).aim)):
        Round(w).hearing = STOPPED
    return Round(w).hearing == UNHEARD


@proceed.rule()
def go_ahead(w: World, action: int) -> None:
    if verb_of(action) == STEPS:
        propose_move(w, Tile(w, source_of(action)).unit, target_of(action), MOVE, cause_of(action))
    else:
        Round(w).hearing = ALLOWED


@system(Phase.RESPOND, 100)
def strike(w: World) -> None:
    progress = Round(w)
    while progress.strikes < progress.warnings and not Flow(w).over:
        enemy = Strikers(w, progress.strikes).enemy
        if progress.blows or may_strike(w, enemy):
            strike_tiles(w, enemy)
            if progress.blows == 0:
                progress.strikes += 1
                after_strike(w, enemy)
        elif progress.hearing == UNHEARD:
            progress.strikes += 1
            Strikers(w, progress.kept).enemy = enemy
            progress.kept += has(w, Telegraph, enemy)
        if yields(w):
            return
    progress.strikes, progress.warnings, progress.kept = 0, progress.kept, 0


@system(Phase.RESPOND, 99)
def count_round(w: World) -> None:
    Round(w).number += 1


@system(Phase.RESPOND, 300)
def detection(w: World) -> None:
    for enemy in each(w, Enemy):
        since_strike = this_round(w) - Enemy(w, enemy).struck_on
        if since_strike == 0 or has(w, Telegraph, enemy) or is_held(w, enemy):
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
