"""Keeps up the statuses that an `always` ability gives its owner while its condition is met.

Such a status has no turns left, so one that an effect gives for some turns replaces it, and outlasts the condition.
"""

from rogueboard.ecs.columns import I8, Component
from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Invulnerable, Royal, Unit
from rogueboard.systems.board.hooks import on_remove
from rogueboard.systems.enemies.attack import cancel_telegraph
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    emit_ability,
    fails_condition,
    has_trigger,
    is_barred,
    update_movement,
)
from rogueboard.systems.spells.components import ALWAYS, IS_BANNED, IS_ROOTED, IS_SHIELDED, Condition, Frozen
from rogueboard.systems.spells.effects.pieces.ban import Banned
from rogueboard.systems.spells.effects.pieces.root import ROOT
from rogueboard.systems.spells.effects.pieces.thaw import unfreeze
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.owners.warnings import cancel_warnings


class Sustained(Component, slot=476):
    """A unit that has some statuses for as long as a condition is met."""

    statuses: I8


@inline
def keep_rooted(w: World, enemy: int, is_wanted: bool) -> None:
    """Root the enemy or free it. It loses its warnings, which could otherwise land as soon as a move frees it."""
    if has(w, Frozen, enemy) and Frozen(w, enemy).turns > 0:
        return
    if is_wanted:
        Frozen(w, enemy).turns, Frozen(w, enemy).by = 0, ROOT
        mark(w, Frozen, enemy, True)
        update_movement(w, enemy)
        cancel_telegraph(w, enemy, BY_SPELL)
        cancel_warnings(w, enemy, BY_SPELL)
    elif has(w, Frozen, enemy):
        unfreeze(w, enemy)


@inline
def keep_shielded(w: World, unit: int, is_wanted: bool) -> None:
    """Shield the unit or end that. A king is left alone, since he could be in check when it ends."""
    if not (has(w, Royal, unit) or (has(w, Invulnerable, unit) and Invulnerable(w, unit).turns > 0)):
        Invulnerable(w, unit).turns = 0
        mark(w, Invulnerable, unit, is_wanted)


@inline
def keep_banned(w: World, unit: int, is_wanted: bool) -> None:
    """Ban the unit from moving or end that."""
    if not (has(w, Banned, unit) and Banned(w, unit).turns > 0):
        Banned(w, unit).turns = 0
        mark(w, Banned, unit, is_wanted)


@inline
def update_unit(w: World, unit: int) -> None:
    """Give the unit the statuses whose conditions are met, and end the others. An ability that begins is announced."""
    had, wanted = Sustained(w, unit).statuses if has(w, Sustained, unit) else 0, 0
    for slot in range(ability_count(w, unit) if has_trigger(w, unit, ALWAYS) else 0):
        ability = ability_in_slot(w, unit, slot)
        statuses = Condition(w, ability).statuses
        if statuses and not is_barred(w, unit, ability) and not fails_condition(w, unit, ability):
            if statuses & ~had:
                emit_ability(w, unit, ability, NOBODY, NOWHERE)
            wanted |= statuses
    if (had | wanted) & IS_ROOTED:
        keep_rooted(w, unit, wanted & IS_ROOTED != 0)
    if (had | wanted) & IS_SHIELDED:
        keep_shielded(w, unit, wanted & IS_SHIELDED != 0)
    if (had | wanted) & IS_BANNED:
        keep_banned(w, unit, wanted & IS_BANNED != 0)
    Sustained(w, unit).statuses = wanted
    mark(w, Sustained, unit, wanted != 0)


@kernel
def update_statuses(w: World) -> None:
    """Bring every unit's statuses up to date."""
    for unit in each(w, Unit):
        if has_trigger(w, unit, ALWAYS) or has(w, Sustained, unit):
            update_unit(w, unit)


@system(Phase.DECIDE, 455)
def statuses_before_turn(w: World) -> None:
    """Update the statuses before a side's turn, once its shields have run down."""
    update_statuses(w)


@system(Phase.RESOLVE, 506)
def statuses_after_turn(w: World) -> None:
    """Update the statuses after a side's turn."""
    update_statuses(w)


@system(Phase.RESPOND, 56)
def statuses_before_enemies(w: World) -> None:
    """Update the statuses before the enemies' round, once their shields have run down."""
    update_statuses(w)


@on_remove.rule(62)
def drop_statuses(w: World, unit: int, by: int, cause: int) -> None:
    """Forget the statuses of a unit that has left the board."""
    mark(w, Sustained, unit, False)
