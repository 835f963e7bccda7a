"""Enemies among terrain: one that is knocked onto a hazard may die there, and so may the level's last enemy."""

from typing import Any

from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import target_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Position, Tile
from rogueboard.systems.board.hooks import action_gain, move_order_score
from rogueboard.systems.enemies.behaviour import Behaviour, TypeSpec
from rogueboard.systems.enemies.behaviours.knockback import further_damage_value, knockback_step, would_knock_back
from rogueboard.systems.enemies.collision import CLEAR, obstacle
from rogueboard.systems.enemies.components import Health
from rogueboard.systems.enemies.win_conditions import adjudicate_level
from rogueboard.systems.terrain.hooks import leads_to_hazard

_EVENTS_PER_ENEMY = 3  # A slide, a death and a cancelled warning


@system(Phase.CLOSE, 200)
def judge_after_terrain(w: World) -> None:
    """Judge the level again, since units can die as enemies pursue and arrive."""
    adjudicate_level(w)


@kernel
def hazard_value(w: World, action: int) -> int:
    """Return what the action gains by knocking an enemy onto a hazard."""
    if not would_knock_back(w, action):
        return 0
    enemy = Tile(w, target_of(action)).unit
    tile = Position(w, enemy).tile + knockback_step(w, action)
    if obstacle(w, enemy, tile) != CLEAR or not leads_to_hazard(w, enemy, tile):
        return 0
    return further_damage_value(w, enemy, Health(w, enemy).hp)


@move_order_score.rule()
def order_knockback_kills(w: World, action: int) -> int:
    """Try first the hits that knock an enemy onto a hazard."""
    return hazard_value(w, action)


@action_gain.rule()
def expect_knockback_kills(w: World, action: int) -> int:
    """Have a rated bot see that a hit would knock an enemy onto a hazard."""
    return hazard_value(w, action)


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Make room in the log, and add the judge unless chess has its own."""
    builder.events += _EVENTS_PER_ENEMY * builder.enemies
    if not builder.has_opponent:
        builder.rules.append(judge_after_terrain)


MECHANIC = Behaviour(
    key="hazards",
    title="Hazards",
    rule_text="Keeps off terrain that would hurt it",
    topic=None,
    applies=lambda settings: any(table.acts for table in settings.terrain.values()),
    install=install,
    rules=[order_knockback_kills, expect_knockback_kills],
)
