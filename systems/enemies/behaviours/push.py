"""Push: the enemy's strike moves the pieces that it hits away from it, instead of killing them."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from rogueboard.ecs.columns import I8, Component, Static
from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Position, Unit
from rogueboard.systems.board.hooks import finish_triggers, resist_capture
from rogueboard.systems.board.settings import SettingsTable
from rogueboard.systems.board.units import displace_unit
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.enemies.behaviour import MAX_OFFSET, NEW, Behaviour, Topic, TypeSpec, TypeValues, set_type_rows
from rogueboard.systems.enemies.behaviours.knockback import KNOCKBACK
from rogueboard.systems.enemies.collision import push_destination
from rogueboard.systems.enemies.events import BOUNCE
from rogueboard.systems.enemies.hooks import on_tiles_struck
from rogueboard.systems.enemies.targeting import attack_heading

BY_PUSH = NEW.cause("push")


class PushKeys(SettingsTable):
    """The key that pushing adds to an enemy type."""

    push: int | None = Field(
        None, ge=0, le=MAX_OFFSET, description=f"how many tiles its strike pushes a piece, up to {MAX_OFFSET}; 0 kills"
    )


class PushType(Static, slot=NEW.slot()):
    """For each kind, how far its strike pushes, or 0 if it kills."""

    tiles: I8


class PendingPush(Component, slot=NEW.slot()):
    """A unit that the current strike has hit, and will push once it has dealt with every tile."""


@inline
def push_distance(w: World, unit: int) -> int:
    """Return how far the unit's strike pushes, on a board with or without such enemies."""
    return PushType(w, Unit(w, unit).kind).tiles if rows(w, PushType) else 0


@resist_capture.rule(100)
def push_instead(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    """Spare a piece that a pusher has struck. Pushing it now could move it onto a tile that is yet to be struck."""
    if not push_distance(w, attacker):
        return False
    mark(w, PendingPush, victim, True)
    return True


@inline
def farthest_pending(w: World, step: int) -> int:
    """Return the unit that waits to be pushed and is farthest along the step, or NOBODY."""
    found = NOBODY
    for unit in each(w, PendingPush):
        if found == NOBODY or (Position(w, unit).tile - Position(w, found).tile) * step > 0:
            found = unit
    return found


@kernel
def push_unit(w: World, unit: int, step: int, distance: int) -> None:
    """Push the unit until something is in its way, or it comes to a hazard."""
    source, tile = Position(w, unit).tile, push_destination(w, unit, step, distance)
    if tile == source:
        emit(w, BOUNCE, BY_PUSH, unit, NOBODY, source, source + step, 0)
    else:
        displace_unit(w, unit, tile, KNOCKBACK, BY_PUSH)
        finish_triggers(w)


@on_tiles_struck.rule(100)
def push_struck_units(w: World, enemy: int) -> None:
    """Push the units that the strike has hit. The farthest goes first, to make room for the others."""
    step = attack_heading(w, enemy)
    unit = farthest_pending(w, step)
    while unit != NOBODY:
        mark(w, PendingPush, unit, False)
        if has(w, Unit, unit):
            push_unit(w, unit, step, push_distance(w, enemy))
        unit = farthest_pending(w, step)


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Fill `PushType`, and make room in the log for each push, with a slide, a promotion and a death."""
    set_type_rows(builder, PushType, {spec.kind: (spec.table.push,) for spec in users})
    builder.events += 4 * sum(spec.count * min(spec.strike_tiles, builder.units) for spec in users)


def push_warnings(values: TypeValues, written: set[str]) -> Iterator[tuple[str, str]]:
    """Yield a doubt about a `push` that has no effect."""
    if "push" in written and values["push"] and values["attack"] == "none":
        yield "push", 'only a strike pushes, and it has attack = "none"'


MECHANIC = Behaviour(
    key="push",
    title="Push",
    rule_text=lambda values: f"pushes it {pluralize(values['push'], 'tile')} instead of killing it",
    topic=Topic.ATTACK,
    settings=PushKeys,
    uses=lambda values: bool(values.get("push")) and values["attack"] != "none",
    off={"push": 0},
    warnings=push_warnings,
    install=install,
    columns=[PendingPush],
    rules=[push_instead, push_struck_units],
    sentences={
        "knockback push": "{who} is pushed from {source} to {target}",
        "bounce push": "{who} on {source} has nowhere to be pushed",
    },
    recaps={"knockback push": "{who} was pushed from {source} to {target}"},
)
