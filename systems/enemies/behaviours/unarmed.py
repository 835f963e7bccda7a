"""No attack: the enemy never warns or strikes. It comes until it sees a piece, and waits there."""

from typing import Any

from rogueboard.ecs.columns import Flag, Static
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Position, Unit
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, Topic, TypeSpec, set_type_rows
from rogueboard.systems.enemies.components import UNREACHED
from rogueboard.systems.enemies.hooks import replace_attack, take_planned_step
from rogueboard.systems.enemies.targeting import scan_sight


class UnarmedType(Static, slot=NEW.slot()):
    """For each kind, whether it has no attack."""

    unarmed: Flag


@replace_attack.rule(900)
def hold_fire(w: World, enemy: int, target: int) -> bool:
    """Give no warning."""
    return UnarmedType(w, Unit(w, enemy).kind).unarmed


@take_planned_step.rule(100)
def wait_in_sight(w: World, enemy: int) -> bool:
    """Stand still while a piece is within sight."""
    if not UnarmedType(w, Unit(w, enemy).kind).unarmed:
        return False
    return scan_sight(w, enemy, Position(w, enemy).tile, False) != UNREACHED


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Flag the types that have no attack, in `UnarmedType`."""
    set_type_rows(builder, UnarmedType, {spec.kind: (True,) for spec in users})


MECHANIC = Behaviour(
    key="unarmed",
    title="No attack",
    rule_text="Never strikes",
    topic=Topic.ATTACK,
    choices={"attack": ["none"]},
    uses=lambda values: values["attack"] == "none",
    install=install,
    rules=[hold_fire, wait_in_sight],
)
