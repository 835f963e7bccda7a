"""Collision damage: an enemy whose knockback is blocked is hurt again."""

from typing import Any

from rogueboard.ecs.columns import I16, Static
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import target_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Position, Tile
from rogueboard.systems.board.hooks import absorb_hit, action_gain, move_order_score
from rogueboard.systems.board.units import remove_unit
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, TypeSpec
from rogueboard.systems.enemies.behaviours.knockback import further_damage_value, knockback_step, would_knock_back
from rogueboard.systems.enemies.collision import CLEAR, obstacle
from rogueboard.systems.enemies.health import absorb_enemy_hit
from rogueboard.systems.enemies.hooks import on_knockback_blocked

BY_COLLISION = NEW.cause("collision")


class CollisionRules(Static, slot=NEW.slot()):
    """The setting, for compiled code."""

    damage: I16


@on_knockback_blocked.rule()
def collide(w: World, enemy: int) -> None:
    """Hit the enemy once for each point of the damage."""
    for _ in range(CollisionRules(w).damage):
        if not absorb_hit(w, enemy, NOBODY, BY_COLLISION):
            remove_unit(w, enemy, NOBODY, BY_COLLISION)
            return


@kernel
def collision_value(w: World, action: int) -> int:
    """Return what the action gains by knocking an enemy against something."""
    if not would_knock_back(w, action):
        return 0
    enemy = Tile(w, target_of(action)).unit
    if obstacle(w, enemy, Position(w, enemy).tile + knockback_step(w, action)) == CLEAR:
        return 0
    return further_damage_value(w, enemy, CollisionRules(w).damage)


@move_order_score.rule()
def order_collisions(w: World, action: int) -> int:
    """Try first the hits that cause a collision."""
    return collision_value(w, action)


@action_gain.rule()
def expect_collisions(w: World, action: int) -> int:
    """Have a rated bot see a collision coming."""
    return collision_value(w, action)


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Fill `CollisionRules`, and make room in the log for the hits."""
    damage = settings.rules_in_force().collision_damage
    builder.events += 2 * damage * (builder.enemies if builder.spells else 1)  # An ability can knock back them all.
    builder.tables[CollisionRules] = [(damage,)]


MECHANIC = Behaviour(
    key="collision",
    title="Collision damage",
    rule_text="Loses {collision_damage} more HP if its knockback is blocked",
    rule_key="collision_damage",
    install=install,
    rules=[collide, order_collisions, expect_collisions, absorb_enemy_hit],
    sentences={"hit collision": "{name} on {target} is hurt by the collision: {hp} HP left"},
    recaps={
        "hit collision": "{who} was knocked against something on {target}, leaving {hp} HP",
        "capture collision": "{who} had nowhere to be pushed, and was crushed on {source}",
    },
)
