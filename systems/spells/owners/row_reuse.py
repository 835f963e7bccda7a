"""Lets a new unit take the row of a dead one. Summoned enemies and mods' units both come in this way."""

from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Unit
from rogueboard.systems.enemies.components import EnemyRound, Retreat, StrikeQueue
from rogueboard.systems.spells.components import Character, Fallen


@hook(282)
def is_remembered(w: World, unit: int) -> bool:
    """Return True if a rule has work waiting for the dead unit."""
    return False


@kernel
def is_reusable(w: World, row: int) -> bool:
    """Return whether the row has no unit, and nothing refers to its last one any more."""
    if has(w, Unit, row) or has(w, Fallen, row):
        return False
    for place in range(EnemyRound(w).warnings if rows(w, EnemyRound) else 0):
        if StrikeQueue(w, place).enemy == row:
            return False
    return not is_remembered(w, row)


@inline
def clear_row(w: World, row: int) -> None:
    """Forget what outlives a unit, so that the next one in its row does not inherit it."""
    if rows(w, Character):
        Character(w, row).home = 0
    if rows(w, Retreat):
        mark(w, Retreat, row, False)
