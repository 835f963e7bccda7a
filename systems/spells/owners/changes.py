"""Turns an enemy into another enemy type, for the effect `become`."""

from rogueboard.ecs.columns import I8, Component
from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Position, Unit, UnitKind
from rogueboard.systems.board.events import PROMOTION
from rogueboard.systems.board.hooks import on_new_kind
from rogueboard.systems.board.units import lift_unit, place_unit
from rogueboard.systems.enemies.attack import cancel_telegraph
from rogueboard.systems.enemies.components import Enemy, EnemyRound, EnemyType, Health, StrikeQueue, Telegraph
from rogueboard.systems.enemies.evaluation import HP_VALUE
from rogueboard.systems.enemies.hooks import after_strike
from rogueboard.systems.enemies.targeting import this_round
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import AbilityRound, EffectContext
from rogueboard.systems.spells.effects.common import SMALL_VALUE, value_to_owner
from rogueboard.systems.spells.effects.pieces.become import BY_BECOMING, become_enemy
from rogueboard.systems.spells.owners.warnings import cancel_warnings


class Changing(Component, slot=470):
    """An enemy that changes its type once its strike is over, since the strike's tiles depend on the type."""

    kind: I8


@inline
def is_striking(w: World, enemy: int) -> bool:
    """Return whether the enemy may be in the middle of its strike."""
    progress = EnemyRound(w)
    is_next = progress.strikes < progress.warnings and StrikeQueue(w, progress.strikes).enemy == enemy
    has_begun = Enemy(w, enemy).struck_on == this_round(w) and not has(w, Telegraph, enemy)
    return AbilityRound(w).enemies_act and is_next and has_begun


@inline
def hp_as(w: World, enemy: int, kind: int) -> int:
    """Return the enemy's hit points as that type. It keeps its wounds, but at least 1 hit point."""
    return max(1, Health(w, enemy).hp + EnemyType(w, kind).hp - EnemyType(w, Unit(w, enemy).kind).hp)


@kernel
def change_type(w: World, enemy: int, kind: int) -> None:
    """Change the enemy's type where it stands. It loses its warnings, which were those of its old type."""
    if has(w, Telegraph, enemy) and AbilityRound(w).enemies_act:  # Its place in the queue of strikes lasts the round.
        Enemy(w, enemy).struck_on = this_round(w)
    cancel_telegraph(w, enemy, BY_BECOMING)
    cancel_warnings(w, enemy, BY_BECOMING)
    tile, Health(w, enemy).hp = Position(w, enemy).tile, hp_as(w, enemy, kind)
    emit(w, PROMOTION, BY_BECOMING, enemy, NOBODY, tile, tile, kind)
    lift_unit(w, enemy)
    Unit(w, enemy).kind, Unit(w, enemy).worth = kind, UnitKind(w, kind).worth
    place_unit(w, enemy, tile)
    on_new_kind(w, enemy)
    update_movement(w, enemy)


@become_enemy.rule()
def change_enemy(w: World, unit: int, kind: int, commit: int) -> int:
    """Change an enemy of another type and the same size."""
    old = Unit(w, unit).kind
    fits = UnitKind(w, old).width == UnitKind(w, kind).width and UnitKind(w, old).height == UnitKind(w, kind).height
    if not has(w, Enemy, unit) or old == kind or not fits:
        return 0
    gain = HP_VALUE * (hp_as(w, unit, kind) - Health(w, unit).hp)
    if commit and is_striking(w, unit):
        Changing(w, unit).kind = kind
        mark(w, Changing, unit, True)
    elif commit:
        change_type(w, unit, kind)
    if unit == EffectContext(w).owner or gain == 0:  # An enemy casts only what gains it something.
        return SMALL_VALUE + max(0, gain)
    return value_to_owner(w, unit, gain)


@system(Phase.CLOSE, 505)
def finish_changes(w: World) -> None:
    """Make the changes that are still waiting."""
    for enemy in each(w, Changing):
        mark(w, Changing, enemy, False)
        if has(w, Enemy, enemy):
            change_type(w, enemy, Changing(w, enemy).kind)


@after_strike.rule(900)
def change_after_strike(w: World, enemy: int) -> None:
    """Make the change that has waited for this strike."""
    finish_changes(w)
