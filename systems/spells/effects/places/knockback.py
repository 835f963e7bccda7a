"""Knockback drives an enemy one tile away as a piece's hit does, so the level's [rules] for a knockback apply."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.primitives import count_rules, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Hitbox, Position
from rogueboard.systems.board.tile_math import direction_to
from rogueboard.systems.board.units import move_unit
from rogueboard.systems.enemies.attack import cancel_telegraph
from rogueboard.systems.enemies.behaviours.knockback import BY_KNOCKBACK, KNOCKBACK, KnockbackRules
from rogueboard.systems.enemies.collision import CLEAR, obstacle
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.enemies.events import BOUNCE
from rogueboard.systems.enemies.hooks import on_knockback_blocked
from rogueboard.systems.spells.components import ON_PIECE
from rogueboard.systems.spells.effects.common import SMALL_VALUE, TOO_HEAVY, value_to_owner
from rogueboard.systems.spells.effects.effect import Effect
from rogueboard.systems.spells.effects.places.push import effect_centre
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.tile_markers import on_arrival

BLOCKED_SLOT = on_knockback_blocked.slot


@apply_effect.rule()
def knockback(w: World, enemy: int, row: int, commit: int) -> int:
    """Knock the enemy away from the ability's centre if `commit` is set, and return the effect's value to the bots."""
    if not has(w, Enemy, enemy) or has(w, Hitbox, enemy):
        return 0
    source = Position(w, enemy).tile
    target = source + direction_to(w, effect_centre(w), source)
    is_blocked = obstacle(w, enemy, target) != CLEAR
    if target == source or (is_blocked and not count_rules(w, BLOCKED_SLOT)):
        return 0
    worth = value_to_owner(w, enemy, -SMALL_VALUE)
    if commit and is_blocked:
        emit(w, BOUNCE, BY_KNOCKBACK, enemy, NOBODY, source, target, 0)
        on_knockback_blocked(w, enemy)
    elif commit:
        move_unit(w, enemy, target, KNOCKBACK, BY_KNOCKBACK)
        on_arrival(w, enemy)
        if KnockbackRules(w).interrupts:
            cancel_telegraph(w, enemy, BY_KNOCKBACK)
    return worth


MECHANIC = Effect(
    key="knockback",
    title="Knockback",
    rule=knockback,
    on=ON_PIECE,
    hostile=True,
    spares_pieces=True,
    worth=20,
    rule_text="she knocks {it} back, as a hit would",
    note="Only enemies are knocked back.",
    note_among_enemies=TOO_HEAVY,
)
