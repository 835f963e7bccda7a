"""An attack in three systems: see a piece, mark the tiles, and strike them a round later."""

from rogueboard.ecs.events import LOG_RECORD, NOBODY, NOWHERE, EventLog, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, SchedulerState, should_yield, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    TILE_MASK,
    VERB_SHOOT,
    VERB_STEP,
    VERB_STRIKE,
    cause_of,
    encode_action,
    source_of,
    target_of,
    verb_of,
    with_cause,
)
from rogueboard.systems.board.components import (
    GameState,
    Hitbox,
    Invulnerable,
    Position,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.events import MOVE, TILE
from rogueboard.systems.board.hooks import declare_action, resume_action
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import begin_capture
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.enemies.components import (
    INTERRUPT_DECLINED,
    INTERRUPT_NONE,
    INTERRUPT_STOPPED,
    KEEP_DISTANCE,
    UNREACHED,
    AttackTile,
    Enemy,
    EnemyRound,
    EnemyType,
    Retreat,
    StrikeQueue,
    Target,
    Telegraph,
)
from rogueboard.systems.enemies.events import BY_MELEE, BY_RANGED, BY_STRIKE, HIGHLIGHT, STRIKE
from rogueboard.systems.enemies.knockback import cancel_telegraph
from rogueboard.systems.enemies.pursuit import retreat_step
from rogueboard.systems.enemies.targeting import (
    attacks_in_melee,
    footprint_distance,
    is_targetable,
    landing_tile,
    scan_attack_zone,
    scan_sight,
    this_round,
)


@hook(111)
def after_strike(w: World, enemy: int) -> None:
    """One enemy's strike is complete. A rule may ask for a decision before the next one's."""


@inline
def attack_cause(w: World, enemy: int) -> int:
    return BY_RANGED if Telegraph(w, enemy).landing == NOWHERE else BY_MELEE


@kernel
def emit_attack(w: World, event: int, enemy: int) -> None:
    emit(w, event, attack_cause(w, enemy), enemy, NOBODY, Position(w, enemy).tile, Telegraph(w, enemy).aim, 0)
    if EventLog(w).mode == LOG_RECORD:
        for row in range(scan_attack_zone(w, enemy)):
            emit(w, TILE, 0, enemy, NOBODY, NOWHERE, AttackTile(w, row).tile, 0)


@inline
def strike_action(w: World, enemy: int, tile: int) -> int:
    verb = VERB_SHOOT if attack_cause(w, enemy) == BY_RANGED else VERB_STRIKE
    return with_cause(encode_action(verb, Position(w, enemy).tile, tile, 0), attack_cause(w, enemy))


@kernel
def strike_tiles(w: World, enemy: int) -> None:
    """A duel holds it up, and then it goes on from the next tile."""
    progress = EnemyRound(w)
    if progress.tiles_struck == 0:
        emit_attack(w, STRIKE, enemy)
        mark(w, Telegraph, enemy, False)
        Enemy(w, enemy).struck_on = this_round(w)
    for row in range(progress.tiles_struck, scan_attack_zone(w, enemy)):
        victim = Tile(w, AttackTile(w, row).tile).unit
        if (
            is_targetable(w, victim)
            and not has(w, Invulnerable, victim)
            and has(w, Enemy, enemy)
            and not SchedulerState(w).over
        ):
            begin_capture(w, enemy, victim, strike_action(w, enemy, AttackTile(w, row).tile))
            if GameState(w).chance_node:
                progress.tiles_struck = row + 1
                return
    progress.tiles_struck, landing = 0, Telegraph(w, enemy).landing
    if (
        landing != NOWHERE
        and landing != Position(w, enemy).tile
        and has(w, Enemy, enemy)
        and not SchedulerState(w).over
    ):
        propose_move(w, enemy, landing, MOVE, BY_STRIKE)


@kernel
def is_fair_strike(w: World, enemy: int) -> bool:
    begin_legality_test(w)
    strike_tiles(w, enemy)
    return end_fairness_test(w)


@inline
def may_strike(w: World, enemy: int) -> bool:
    """While a side is asked whether to stop the strike, it counts as STOPPED. Only resuming it changes that."""
    hearing, EnemyRound(w).interrupt = EnemyRound(w).interrupt, INTERRUPT_NONE
    if hearing == INTERRUPT_STOPPED:
        Enemy(w, enemy).struck_on = this_round(w)
        cancel_telegraph(w, enemy, BY_STRIKE)
    if hearing != INTERRUPT_NONE:
        return hearing == INTERRUPT_DECLINED
    if (
        not has(w, Telegraph, enemy)
        or is_immobile(w, enemy)
        or (GameState(w).environment_phase and not is_fair_strike(w, enemy))
    ):
        return False
    if attack_cause(w, enemy) == BY_MELEE and declare_action(w, strike_action(w, enemy, Telegraph(w, enemy).aim)):
        EnemyRound(w).interrupt = INTERRUPT_STOPPED
    return EnemyRound(w).interrupt == INTERRUPT_NONE


@resume_action.rule()
def resume_enemy_action(w: World, action: int) -> None:
    if verb_of(action) == VERB_STEP:
        propose_move(w, Tile(w, source_of(action)).unit, target_of(action), MOVE, cause_of(action))
    else:
        EnemyRound(w).interrupt = INTERRUPT_DECLINED


@system(Phase.RESPOND, 100)
def strike(w: World) -> None:
    progress = EnemyRound(w)
    while progress.strikes < progress.warnings and not SchedulerState(w).over:
        enemy = StrikeQueue(w, progress.strikes).enemy
        if progress.tiles_struck or may_strike(w, enemy):
            strike_tiles(w, enemy)
            if progress.tiles_struck == 0:
                progress.strikes += 1
                after_strike(w, enemy)
        elif progress.interrupt == INTERRUPT_NONE:
            progress.strikes += 1
            StrikeQueue(w, progress.kept).enemy = enemy
            progress.kept += has(w, Telegraph, enemy)
        if should_yield(w):
            return
    progress.strikes, progress.warnings, progress.kept = 0, progress.kept, 0


@system(Phase.RESPOND, 99)
def count_round(w: World) -> None:
    EnemyRound(w).number += 1


@system(Phase.RESPOND, 300)
def detection(w: World) -> None:
    for enemy in each(w, Enemy):
        since_strike = this_round(w) - Enemy(w, enemy).struck_on
        if since_strike == 0 or has(w, Telegraph, enemy) or is_immobile(w, enemy):
            continue
        seen = scan_sight(w, enemy, Position(w, enemy).tile, has(w, Hitbox, enemy))
        if seen == UNREACHED:
            continue
        if since_strike == 1 and EnemyType(w, Unit(w, enemy).kind).ai == KEEP_DISTANCE:
            refuge = retreat_step(w, enemy, seen)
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
        distance = footprint_distance(
            here.x, here.y, UnitKind(w, kind).width, UnitKind(w, kind).height, TileInfo(w, aim).x, TileInfo(w, aim).y
        )
        warning.aim, warning.origin = aim, here.tile
        warning.landing = (
            landing_tile(w, enemy, aim) if attacks_in_melee(EnemyType(w, kind).attack, distance) else NOWHERE
        )
        mark(w, Target, enemy, False)
        mark(w, Telegraph, enemy, True)
        StrikeQueue(w, EnemyRound(w).warnings).enemy = enemy
        EnemyRound(w).warnings += 1
        emit_attack(w, HIGHLIGHT, enemy)
