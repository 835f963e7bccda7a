"""Knockback: an enemy that survives a piece's hit is pushed one tile, and the piece follows it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rogueboard.ecs.columns import I64, Component, Flag, Static
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, cause_of, source_of, target_of, verb_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import EMPTY, Position, Tile, TileInfo
from rogueboard.systems.board.events import MOVE
from rogueboard.systems.board.hooks import finish_triggers, on_move, resist_capture
from rogueboard.systems.board.settings import CaseInsensitive, SettingsTable
from rogueboard.systems.board.tile_math import direction_to, heading_to
from rogueboard.systems.board.turn import complete_move
from rogueboard.systems.board.units import move_unit
from rogueboard.systems.enemies.attack import cancel_telegraph
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, TypeSpec
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.enemies.components import Health, Telegraph
from rogueboard.systems.enemies.evaluation import HP_VALUE, KILL_BONUS, PREVENT_STRIKE_BONUS
from rogueboard.systems.enemies.health import survives_hit
from rogueboard.systems.enemies.hooks import on_knockback_blocked

KNOCKBACK = NEW.event("knockback")
BY_KNOCKBACK = NEW.cause("knockback")

MAX_COLLISION_DAMAGE = 99
MAX_VALUED_DAMAGE = 8  # So that no kill seems to a bot to be worth its king


class RulesTable(SettingsTable):
    """The [rules] table: the switches that hold for every enemy of the level."""

    knight_knockback: Annotated[Literal["long-leg", "diagonal"], CaseInsensitive] = Field(
        "long-leg", description="long-leg or diagonal"
    )
    knockback_interrupts: bool = Field(False, description="true if a push cancels a warning, or false")
    collision_damage: int = Field(
        0,
        ge=0,
        le=MAX_COLLISION_DAMAGE,
        description=f"the further HP that an enemy loses if its knockback is blocked, up to {MAX_COLLISION_DAMAGE}",
    )
    friendly_fire: bool = Field(False, description="true if enemies' strikes hurt other enemies, or false")

    def plus(self, other: "RulesTable") -> "RulesTable":
        """Return both tables in force together: the damage adds up, and a switch is on if either has it on."""
        return RulesTable(
            knight_knockback="diagonal"
            if "diagonal" in (self.knight_knockback, other.knight_knockback)
            else "long-leg",
            knockback_interrupts=self.knockback_interrupts or other.knockback_interrupts,
            collision_damage=min(MAX_COLLISION_DAMAGE, self.collision_damage + other.collision_damage),
            friendly_fire=self.friendly_fire or other.friendly_fire,
        )


class PendingKnockback(Component, slot=NEW.slot()):
    """An enemy that has survived the hit `action`, and is about to be pushed."""

    action: I64


class KnockbackRules(Static, slot=NEW.slot()):
    """The [rules] table, for compiled code."""

    diagonal_knight: Flag
    interrupts: Flag


@resist_capture.rule()
def hit(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    """Turn the capture of an enemy into a hit, unless that takes its last hit point."""
    if not has(w, Health, victim):
        return False
    if not survives_hit(w, victim, attacker, cause_of(action), source_of(action), target_of(action)):
        return False
    PendingKnockback(w, victim).action = action
    mark(w, PendingKnockback, victim, True)
    return True


@inline
def is_leap(w: World, action: int) -> bool:
    """Return whether the move follows no rank, file or diagonal."""
    source, target = TileInfo(w, source_of(action)), TileInfo(w, target_of(action))
    dx, dy = target.x - source.x, target.y - source.y
    return dx != 0 and dy != 0 and abs(dx) != abs(dy)


@inline
def knockback_step(w: World, action: int) -> int:
    """Return the step by which the move pushes the enemy that it hits."""
    source, target = source_of(action), target_of(action)
    return direction_to(w, source, target) if KnockbackRules(w).diagonal_knight else heading_to(w, source, target)


@inline
def would_knock_back(w: World, action: int) -> bool:
    """Return whether the action is a move that hits an enemy which has more than one hit point."""
    victim = Tile(w, target_of(action)).unit if verb_of(action) == VERB_MOVE else EMPTY
    return has(w, Health, victim) and Health(w, victim).hp > 1


@inline
def further_damage_value(w: World, enemy: int, damage: int) -> int:
    """Return what it is worth to a bot that the enemy loses so many hit points after a hit has taken one."""
    left = Health(w, enemy).hp - 1
    kill = KILL_BONUS + PREVENT_STRIKE_BONUS * has(w, Telegraph, enemy)
    return HP_VALUE * min(left, damage, MAX_VALUED_DAMAGE) + kill * (damage >= left)


@inline
def apply_knockback(w: World) -> None:
    """Push each enemy that was hit. Its attacker takes the tile if that is free, or else slides up to it."""
    for enemy in each(w, PendingKnockback):
        mark(w, PendingKnockback, enemy, False)
        action = PendingKnockback(w, enemy).action
        source, target = source_of(action), target_of(action)
        attacker, push = Tile(w, source).unit, knockback_step(w, action)

        if not propose_move(w, enemy, Position(w, enemy).tile + push, KNOCKBACK, BY_KNOCKBACK):
            on_knockback_blocked(w, enemy)
        elif KnockbackRules(w).interrupts:
            cancel_telegraph(w, enemy, BY_KNOCKBACK)

        if Tile(w, source).unit != attacker:  # The enemy came down on terrain, which set an ability off.
            continue
        if Tile(w, target).unit == EMPTY:
            complete_move(w, attacker, action)
        elif not is_leap(w, action) and Tile(w, target - push).unit == EMPTY:
            move_unit(w, attacker, target - push, MOVE, cause_of(action))
            on_move(w, attacker, source)


@system(Phase.RESOLVE)
def knockback(w: World) -> None:
    """Push the enemy that the move has hit."""
    apply_knockback(w)


@finish_triggers.rule()
def resolve_knockback_now(w: World) -> None:
    """Push at once, for a rule that must see the position before the schedule goes on."""
    apply_knockback(w)


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Fill `KnockbackRules`. Only chess, spells and duels need a push before its turn in the schedule."""
    rules: RulesTable = settings.rules_in_force()
    builder.tables[KnockbackRules] = [(rules.knight_knockback == "diagonal", rules.knockback_interrupts)]
    if builder.has_opponent or builder.spells or builder.duels:
        builder.rules.append(resolve_knockback_now)


MECHANIC = Behaviour(
    key="knockback",
    title="Knockback",
    rule_text="Is pushed back one tile by a hit",
    topic=None,
    install=install,
    columns=[PendingKnockback],
    rules=[hit, knockback],
    sentences={
        "knockback": "{name} is knocked back to {target}",
        "bounce knockback": "{name} has nowhere to be pushed",
    },
    recaps={"knockback": "{who} was knocked back from {source} to {target}"},
)
