"""The player's hit, and the push that follows it."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import cause_of, source_of, target_of
from rogueboard.systems.board.components import EMPTY, Board, Match, Position, Square, Tile, Volatile
from rogueboard.systems.board.hooks import aftermath, moved, removed, resist_capture, withstands
from rogueboard.systems.board.tiles import sign
from rogueboard.systems.board.turn import land
from rogueboard.systems.board.units import shift
from rogueboard.systems.board.vocabulary import MOVE
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.enemies.components import Enemy, EnemyRules, Health, Shoved, Telegraph
from rogueboard.systems.enemies.vocabulary import BY_DEATH, BY_KNOCKBACK, CANCEL, HIT, KNOCKBACK


@inline
def survives_hit(w: World, enemy: int, by: int, cause: int, source: int, target: int) -> bool:
    health = Health(w, enemy)
    health.hp -= 1
    Match(w).quiet = 0
    emit(w, HIT, cause, enemy, by, source, target, health.hp)
    return health.hp > 0


@resist_capture.rule()
def hit(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    if not has(w, Health, victim):
        return False
    if not survives_hit(w, victim, attacker, cause_of(action), source_of(action), target_of(action)):
        return False
    Shoved(w, victim).action = action
    mark(w, Shoved, victim, True)
    return True


@withstands.rule()
def stand_firm(w: World, unit: int, by: int, cause: int) -> bool:
    return has(w, Health, unit) and survives_hit(w, unit, by, cause, NOWHERE, Position(w, unit).tile)


@kernel
def cancel_warning(w: World, enemy: int, cause: int) -> None:
    if has(w, Telegraph, enemy):
        mark(w, Telegraph, enemy, False)
        emit(w, CANCEL, cause, enemy, NOBODY, NOWHERE, NOWHERE, 0)


@removed.rule(40)
def bury(w: World, unit: int, by: int, cause: int) -> None:
    cancel_warning(w, unit, BY_DEATH)
    mark(w, Enemy, unit, False)
    mark(w, Health, unit, False)
    if has(w, Volatile, unit):
        mark(w, Volatile, unit, False)


@inline
def knock_back(w: World) -> None:
    for enemy in each(w, Shoved):
        mark(w, Shoved, enemy, False)
        action = Shoved(w, enemy).action
        source, target = source_of(action), target_of(action)
        dx, dy = Square(w, target).x - Square(w, source).x, Square(w, target).y - Square(w, source).y
        leaps = dx != 0 and dy != 0 and abs(dx) != abs(dy)
        push = sign(dy) * Board(w).stride + sign(dx)
        if leaps and not EnemyRules(w).diagonal_knight:
            push = sign(dx) if abs(dx) > abs(dy) else sign(dy) * Board(w).stride

        pushed = propose_move(w, enemy, Position(w, enemy).tile + push, KNOCKBACK, BY_KNOCKBACK)
        if pushed and EnemyRules(w).knockback_interrupts:
            cancel_warning(w, enemy, BY_KNOCKBACK)

        attacker = Tile(w, source).unit
        if Tile(w, target).unit == EMPTY:
            land(w, attacker, action)
        elif not leaps and target - push != source:
            shift(w, attacker, target - push, MOVE, cause_of(action))
            moved(w, attacker, source)


@system(Phase.RESOLVE)
def knockback(w: World) -> None:
    knock_back(w)


@aftermath.rule()
def knock_back_at_once(w: World) -> None:
    knock_back(w)
