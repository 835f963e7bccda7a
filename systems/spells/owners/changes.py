"""Turns an enemy into another enemy type, for the effect `become`."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Position, Unit, UnitKind
from rogueboard.systems.board.events import PROMOTION
from rogueboard.systems.board.hooks import on_new_kind
from rogueboard.systems.board.units import lift_unit, place_unit
from rogueboard.systems.enemies.attack import cancel_telegraph
from rogueboard.systems.enemies.components import Enemy, EnemyType, Health, Telegraph
from rogueboard.systems.enemies.evaluation import HP_VALUE
from rogueboard.systems.enemies.targeting import this_round
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import AbilityRound, EffectContext
from rogueboard.systems.spells.effects.common import SMALL_VALUE, value_to_owner
from rogueboard.systems.spells.effects.pieces.become import BY_BECOMING, become_enemy
from rogueboard.systems.spells.owners.warnings import cancel_warnings


@inline
def change_type(w: World, enemy: int, kind: int) -> None:
    """Change the enemy's type where it stands. It loses its warnings, which were those of its old type."""
    if has(w, Telegraph, enemy) and AbilityRound(w).enemies_act:  # Its place in the queue of strikes lasts the round.
        Enemy(w, enemy).struck_on = this_round(w)
    cancel_telegraph(w, enemy, BY_BECOMING)
    cancel_warnings(w, enemy, BY_BECOMING)
    tile = Position(w, enemy).tile
    emit(w, PROMOTION, BY_BECOMING, enemy, NOBODY, tile, tile, kind)
    lift_unit(w, enemy)
    Unit(w, enemy).kind, Unit(w, enemy).worth = kind, UnitKind(w, kind).worth
    place_unit(w, enemy, tile)
    on_new_kind(w, enemy)
    update_movement(w, enemy)


@become_enemy.rule()
def change_enemy(w: World, unit: int, kind: int, commit: int) -> int:
    """Change an enemy of another type and the same size. It keeps its wounds, but at least 1 hit point."""
    old = Unit(w, unit).kind
    fits = UnitKind(w, old).width == UnitKind(w, kind).width and UnitKind(w, old).height == UnitKind(w, kind).height
    if not has(w, Enemy, unit) or old == kind or not fits:
        return 0
    hp = max(1, Health(w, unit).hp + EnemyType(w, kind).hp - EnemyType(w, old).hp)
    gain = HP_VALUE * (hp - Health(w, unit).hp)
    if commit:
        Health(w, unit).hp = hp
        change_type(w, unit, kind)
    if unit == EffectContext(w).owner or gain == 0:  # An enemy casts only what gains it something.
        return SMALL_VALUE + max(0, gain)
    return value_to_owner(w, unit, gain)
