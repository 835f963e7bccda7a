"""Friendly fire: a strike also hits the other enemies on its tiles."""

from typing import Any

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Tile
from rogueboard.systems.board.hooks import absorb_hit, finish_triggers
from rogueboard.systems.board.units import remove_unit
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, TypeSpec
from rogueboard.systems.enemies.behaviours.push import PendingPush, push_distance
from rogueboard.systems.enemies.components import AttackTile, Enemy
from rogueboard.systems.enemies.health import absorb_enemy_hit
from rogueboard.systems.enemies.hooks import on_tiles_struck
from rogueboard.systems.enemies.targeting import scan_attack_zone

BY_FRIENDLY_FIRE = NEW.cause("friendly-fire")

_EVENTS_PER_HIT = 3  # The hit, a death and a cancelled warning


@inline
def is_first_tile_of(w: World, victim: int, row: int) -> bool:
    """Return whether no earlier row of `AttackTile` is under the victim, so that a large one is hit only once."""
    for earlier in range(row):  # noqa: SIM110
        if Tile(w, AttackTile(w, earlier).tile).unit == victim:
            return False
    return True


@on_tiles_struck.rule()
def strike_other_enemies(w: World, enemy: int) -> None:
    """Take a hit point from each other enemy on a marked tile, or push it if the strike pushes."""
    for row in range(scan_attack_zone(w, enemy)):
        victim = Tile(w, AttackTile(w, row).tile).unit
        if victim == enemy or not has(w, Enemy, victim) or SchedulerState(w).over:
            continue
        if is_first_tile_of(w, victim, row) and not absorb_hit(w, victim, enemy, BY_FRIENDLY_FIRE):
            remove_unit(w, victim, enemy, BY_FRIENDLY_FIRE)
    finish_triggers(w)


@absorb_hit.rule(-5)
def push_other_enemy(w: World, unit: int, by: int, cause: int) -> bool:
    """Turn a pusher's hit into a push, if neither a shield nor armour has stopped it."""
    if cause != BY_FRIENDLY_FIRE or not push_distance(w, by):
        return False
    mark(w, PendingPush, unit, True)
    return True


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Make room in the log for the hits."""
    builder.events += _EVENTS_PER_HIT * sum(spec.count * min(spec.strike_tiles, builder.enemies) for spec in users)


MECHANIC = Behaviour(
    key="friendly-fire",
    title="Friendly fire",
    rule_text="Its strike also hits other enemies",
    uses=lambda values: values["attack"] != "none",
    rule_key="friendly_fire",
    install=install,
    rules=[strike_other_enemies, push_other_enemy, absorb_enemy_hit],
    recaps={
        "hit friendly-fire": "{whom} struck {who} on {target}, leaving {hp} HP",
        "capture friendly-fire": "{whom} struck {source} and killed {who}",
    },
)
