"""The three systems of an attack: `detection` finds a piece, `highlight` warns, and `strike` follows a round later."""

from rogueboard.ecs.events import LOG_RECORD, NOBODY, NOWHERE, EventLog, emit
from rogueboard.ecs.kernels import inline, kernel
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
    UNREACHED,
    AttackTile,
    Enemy,
    EnemyRound,
    EnemyType,
    StrikeQueue,
    Target,
    Telegraph,
)
from rogueboard.systems.enemies.events import BY_MELEE, BY_RANGED, BY_STRIKE, CANCEL, HIGHLIGHT, STRIKE
from rogueboard.systems.enemies.hooks import after_strike, choose_landing, on_tiles_struck, replace_attack
from rogueboard.systems.enemies.targeting import (
    footprint_distance,
    is_targetable,
    scan_attack_zone,
    scan_sight,
    this_round,
)


@kernel
def cancel_telegraph(w: World, enemy: int, cause: int) -> None:
    """Withdraw the enemy's warning, if it has one."""
    if has(w, Telegraph, enemy):
        mark(w, Telegraph, enemy, False)
        emit(w, CANCEL, cause, enemy, NOBODY, NOWHERE, NOWHERE, 0)


@inline
def attack_cause(w: World, enemy: int) -> int:
    """Return the cause of the strike that the enemy has warned of."""
    return BY_RANGED if Telegraph(w, enemy).landing == NOWHERE else BY_MELEE


@kernel
def emit_attack(w: World, event: int, enemy: int) -> None:
    """Emit a warning or a strike. In a recorded game, an event for each tile that it covers follows."""
    emit(w, event, attack_cause(w, enemy), enemy, NOBODY, Position(w, enemy).tile, Telegraph(w, enemy).aim, 0)
    if EventLog(w).mode == LOG_RECORD:
        for row in range(scan_attack_zone(w, enemy)):
            emit(w, TILE, 0, enemy, NOBODY, NOWHERE, AttackTile(w, row).tile, 0)


@inline
def strike_action(w: World, enemy: int, tile: int) -> int:
    """Return the enemy's strike on one tile as an action, which is the form that the board's hooks take."""
    verb = VERB_SHOOT if attack_cause(w, enemy) == BY_RANGED else VERB_STRIKE
    return with_cause(encode_action(verb, Position(w, enemy).tile, tile, 0), attack_cause(w, enemy))


@kernel
def strike_tiles(w: World, enemy: int) -> None:
    """Strike each marked tile, and then lunge. A duel pauses this, and the next call goes on from the next tile."""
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
    progress.tiles_struck = 0
    on_tiles_struck(w, enemy)
    landing = Telegraph(w, enemy).landing
    if (
        landing != NOWHERE
        and landing != Position(w, enemy).tile
        and has(w, Enemy, enemy)
        and not SchedulerState(w).over
    ):
        propose_move(w, enemy, landing, MOVE, BY_STRIKE)


@kernel
def is_fair_strike(w: World, enemy: int) -> bool:
    """Return whether the strike would leave a fair position, by trying it and taking it back."""
    begin_legality_test(w)
    strike_tiles(w, enemy)
    return end_fairness_test(w)


@inline
def may_strike(w: World, enemy: int) -> bool:
    """Return whether the enemy strikes now. A lunge is declared first, so that a side may stop it.

    While that side decides, the strike counts as stopped. Only `resume_enemy_action` changes that.
    """
    answer = EnemyRound(w).interrupt
    EnemyRound(w).interrupt = INTERRUPT_NONE
    if answer == INTERRUPT_STOPPED:
        Enemy(w, enemy).struck_on = this_round(w)
        cancel_telegraph(w, enemy, BY_STRIKE)
    if answer != INTERRUPT_NONE:
        return answer == INTERRUPT_DECLINED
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
    """Go on with a step or a lunge that nobody has stopped."""
    if verb_of(action) == VERB_STEP:
        propose_move(w, Tile(w, source_of(action)).unit, target_of(action), MOVE, cause_of(action))
    else:
        EnemyRound(w).interrupt = INTERRUPT_DECLINED


@system(Phase.RESPOND, 100)
def strike(w: World) -> None:
    """Carry out the warnings of the last round, oldest first."""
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
            if has(w, Telegraph, enemy):  # It could not strike, so its warning stands.
                progress.kept += 1
        if should_yield(w):
            return
    progress.warnings = progress.kept
    progress.strikes = progress.kept = 0


@system(Phase.RESPOND, 99)
def count_round(w: World) -> None:
    """Count the round, on a board where a turn is one side's move and not a whole round."""
    EnemyRound(w).number += 1


@system(Phase.RESPOND, 300)
def detection(w: World) -> None:
    """Give a `Target` to each idle enemy that has a piece within its reach."""
    for enemy in each(w, Enemy):
        if Enemy(w, enemy).struck_on == this_round(w) or has(w, Telegraph, enemy) or is_immobile(w, enemy):
            continue
        target = scan_sight(w, enemy, Position(w, enemy).tile, EnemyType(w, Unit(w, enemy).kind).filters_targets)
        if target == UNREACHED or replace_attack(w, enemy, target):
            continue
        Target(w, enemy).tile = target & TILE_MASK
        mark(w, Target, enemy, True)


@system(Phase.RESPOND, 400)
def highlight(w: World) -> None:
    """Turn each `Target` into a warning, and queue its strike for the next round."""
    for enemy in each(w, Target):
        here, body = Position(w, enemy), UnitKind(w, Unit(w, enemy).kind)
        telegraph, aim = Telegraph(w, enemy), Target(w, enemy).tile
        telegraph.aim, telegraph.origin, telegraph.landing = aim, here.tile, NOWHERE
        distance = footprint_distance(here.x, here.y, body.width, body.height, TileInfo(w, aim).x, TileInfo(w, aim).y)
        choose_landing(w, enemy, distance)
        mark(w, Target, enemy, False)
        mark(w, Telegraph, enemy, True)
        StrikeQueue(w, EnemyRound(w).warnings).enemy = enemy
        EnemyRound(w).warnings += 1
        emit_attack(w, HIGHLIGHT, enemy)
