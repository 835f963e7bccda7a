"""An enemy's hit points, and what its death clears away."""

from rogueboard.ecs.events import NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import GameState, HasCaptureEffect, Position
from rogueboard.systems.board.hooks import absorb_hit, on_remove
from rogueboard.systems.enemies.attack import cancel_telegraph
from rogueboard.systems.enemies.components import Enemy, Health
from rogueboard.systems.enemies.events import BY_DEATH, HIT


@hook(318)
def on_hurt(w: World, enemy: int, by: int) -> None:
    """Note that the enemy has lost hit points and lives. The hit is not over, so a rule may only queue work."""


@inline
def survives_hit(w: World, enemy: int, by: int, cause: int, source: int, target: int) -> bool:
    """Take one hit point from the enemy, and return whether it has any left."""
    health = Health(w, enemy)
    health.hp -= 1
    GameState(w).halfmove_clock = 0
    emit(w, HIT, cause, enemy, by, source, target, health.hp)
    if health.hp > 0:
        on_hurt(w, enemy, by)
    return health.hp > 0


@absorb_hit.rule()
def absorb_enemy_hit(w: World, unit: int, by: int, cause: int) -> bool:
    """Let a spell, a cheat or a lost duel cost an enemy only one hit point."""
    return has(w, Health, unit) and survives_hit(w, unit, by, cause, NOWHERE, Position(w, unit).tile)


@on_remove.rule(40)
def clear_enemy_components(w: World, unit: int, by: int, cause: int) -> None:
    """Cancel a dead enemy's warning, and detach its components."""
    cancel_telegraph(w, unit, BY_DEATH)
    mark(w, Enemy, unit, False)
    mark(w, Health, unit, False)
    if has(w, HasCaptureEffect, unit):
        mark(w, HasCaptureEffect, unit, False)
