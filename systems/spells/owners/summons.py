"""Brings in the enemies that abilities summon. They take their unit rows in turn from a pool of their own."""

from rogueboard.ecs.columns import I16, State
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Unit, UnitKind
from rogueboard.systems.board.units import new_entity
from rogueboard.systems.enemies.collision import CLEAR, footprint_obstacle
from rogueboard.systems.enemies.components import (
    UNREACHED,
    BlankPathMap,
    Enemy,
    EnemyType,
)
from rogueboard.systems.enemies.evaluation import HP_VALUE, KILL_BONUS
from rogueboard.systems.enemies.spawning import create_enemy
from rogueboard.systems.enemies.targeting import this_round
from rogueboard.systems.spells.components import NONE, EffectContext
from rogueboard.systems.spells.effects.places.summon import summon_enemy
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.owners.row_reuse import clear_row, is_reusable

MAX_VALUED_HP = 10


class SummonPool(State, slot=324):
    """The unit rows that summoned enemies have had."""

    unit: I16  # One more than the row, or 0 if this place has none yet


class SummonTurn(State, slot=325):
    """The place in `SummonPool` to try first. Taking them in turn keeps a new enemy from a row that was just freed."""

    place: I16


@inline
def count_summoned(w: World, kind: int) -> int:
    """Return how many summoned enemies of that kind are alive."""
    count = 0
    for place in range(rows(w, SummonPool)):
        unit = SummonPool(w, place).unit - 1
        count += has(w, Enemy, unit) and Unit(w, unit).kind == kind
    return count


@inline
def free_place(w: World) -> int:
    """Return the next place in `SummonPool` whose row is free, or NONE."""
    for step in range(rows(w, SummonPool)):
        place = (SummonTurn(w).place + step) % rows(w, SummonPool)
        if SummonPool(w, place).unit == 0 or is_reusable(w, SummonPool(w, place).unit - 1):
            return place
    return NONE


@inline
def fits(w: World, kind: int, tile: int) -> bool:
    """Return whether an enemy of that kind, with its lower left corner there, is clear of walls, hazards and units."""
    if BlankPathMap(w, EnemyType(w, kind).blank_map + tile).score != UNREACHED:
        return False
    return footprint_obstacle(w, NOBODY, tile, UnitKind(w, kind).width, UnitKind(w, kind).height) == CLEAR


@summon_enemy.rule()
def summon_from_pool(w: World, tile: int, kind: int, commit: int) -> int:
    """Summon the enemy, unless the effect's limit of its kind are alive. It does nothing until the next round."""
    if not fits(w, kind, tile) or count_summoned(w, kind) >= EffectContext(w).amount:
        return 0
    place = free_place(w)
    if place == NONE:
        return 0
    if commit:
        if SummonPool(w, place).unit == 0:
            SummonPool(w, place).unit = new_entity(w) + 1
        enemy, SummonTurn(w).place = SummonPool(w, place).unit - 1, (place + 1) % rows(w, SummonPool)
        clear_row(w, enemy)
        create_enemy(w, enemy, kind, tile, BY_SPELL)
        Enemy(w, enemy).struck_on = this_round(w)
    return KILL_BONUS + HP_VALUE * min(MAX_VALUED_HP, EnemyType(w, kind).hp)
