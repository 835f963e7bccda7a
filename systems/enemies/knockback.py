"""The player's hit, and the push that follows it."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import cause_of, source_of, target_of
from rogueboard.systems.board.components import EMPTY, Board, GameState, HasCaptureEffect, Position, Tile, TileInfo
from rogueboard.systems.board.events import MOVE
from rogueboard.systems.board.hooks import absorb_hit, finish_triggers, on_move, on_remove, resist_capture
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.board.turn import complete_move
from rogueboard.systems.board.units import move_unit
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.enemies.components import Enemy, EnemyRules, Health, PendingKnockback, Telegraph
from rogueboard.systems.enemies.events import BY_DEATH, BY_KNOCKBACK, CANCEL, HIT, KNOCKBACK


@inline
def survives_hit(w: World, enemy: int, by: int, cause: int, source: int, target: int) -> bool:
    health = Health(w, enemy)
    health.hp -= 1
    GameState(w).halfmove_clock = 0
    emit(w, HIT, cause, enemy, by, source, target, health.hp)
    return health.hp > 0


@resist_capture.rule()
def hit(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    if not has(w, Health, victim):
        return False
    if not survives_hit(w, victim, attacker, cause_of(action), source_of(action), target_of(action)):
        return False
    PendingKnockback(w, victim).action = action
    mark(w, PendingKnockback, victim, True)
    return True


@absorb_hit.rule()
def absorb_enemy_hit(w: World, unit: int, by: int, cause: int) -> bool:
    return has(w, Health, unit) and survives_hit(w, unit, by, cause, NOWHERE, Position(w, unit).tile)


@kernel
def cancel_telegraph(w: World, enemy: int, cause: int) -> None:
    if has(w, Telegraph, enemy):
        mark(w, Telegraph, enemy, False)
        emit(w, CANCEL, cause, enemy, NOBODY, NOWHERE, NOWHERE, 0)


@on_remove.rule(40)
def clear_enemy_components(w: World, unit: int, by: int, cause: int) -> None:
    cancel_telegraph(w, unit, BY_DEATH)
    mark(w, Enemy, unit, False)
    mark(w, Health, unit, False)
    if has(w, HasCaptureEffect, unit):
        mark(w, HasCaptureEffect, unit, False)


@inline
def apply_knockback(w: World) -> None:
    for enemy in each(w, PendingKnockback):
        mark(w, PendingKnockback, enemy, False)
        action = PendingKnockback(w, enemy).action
        source, target = source_of(action), target_of(action)
        dx, dy = TileInfo(w, target).x - TileInfo(w, source).x, TileInfo(w, target).y - TileInfo(w, source).y
        leaps = dx != 0 and dy != 0 and abs(dx) != abs(dy)
        push = sign(dy) * Board(w).stride + sign(dx)
        if leaps and not EnemyRules(w).diagonal_knight:
            push = sign(dx) if abs(dx) > abs(dy) else sign(dy) * Board(w).stride

        pushed = propose_move(w, enemy, Position(w, enemy).tile + push, KNOCKBACK, BY_KNOCKBACK)
        if pushed and EnemyRules(w).knockback_interrupts:
            cancel_telegraph(w, enemy, BY_KNOCKBACK)

        attacker = Tile(w, source).unit
        if Tile(w, target).unit == EMPTY:
            complete_move(w, attacker, action)
        elif not leaps and target - push != source:
            move_unit(w, attacker, target - push, MOVE, cause_of(action))
            on_move(w, attacker, source)


@system(Phase.RESOLVE)
def knockback(w: World) -> None:
    apply_knockback(w)


@finish_triggers.rule()
def resolve_knockback_now(w: World) -> None:
    apply_knockback(w)
