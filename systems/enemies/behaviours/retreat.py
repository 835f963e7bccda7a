"""Retreat: an enemy that keeps its distance comes no nearer than its reach, and backs off after a strike."""

from typing import Any

from rogueboard.ecs.columns import Flag, Static
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_BITS, TILE_MASK
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import MoveVector, Position, Unit, UnitKind
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, Topic, TypeSpec, TypeValues, set_type_rows
from rogueboard.systems.enemies.collision import CLEAR, step_obstacle, take_step
from rogueboard.systems.enemies.components import Enemy, EnemyType, Retreat
from rogueboard.systems.enemies.hooks import replace_attack, take_planned_step
from rogueboard.systems.enemies.pathfinding import DISTANCE_BITS, squared_distance
from rogueboard.systems.enemies.targeting import DISTANCE_SHIFT, scan_sight, this_round

BY_RETREAT = NEW.cause("retreat")


class RetreatType(Static, slot=NEW.slot()):
    """For each kind, whether it backs off after a strike, or at any time because it has no attack."""

    retreats: Flag
    unarmed: Flag


@kernel
def retreat_step(w: World, enemy: int, target: int) -> int:
    """Return the free step that most widens the gap to the pieces, or NOWHERE.

    `target` is the score of the piece that it sees. Ties go to the tile farthest from that piece, then to the lowest.
    """
    kind = Unit(w, enemy).kind
    best = NOWHERE
    for row in range(UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector):
        tile = Position(w, enemy).tile + MoveVector(w, row).step
        while step_obstacle(w, enemy, tile) == CLEAR:
            gap = min(EnemyType(w, kind).reach, scan_sight(w, enemy, tile, False) >> DISTANCE_SHIFT)
            if gap > target >> DISTANCE_SHIFT:
                score = gap << DISTANCE_BITS | squared_distance(w, kind, tile, target & TILE_MASK)
                best = max(best, score << TILE_BITS | TILE_MASK - tile)
            if not MoveVector(w, row).slides:
                break
            tile += MoveVector(w, row).step
    return NOWHERE if best == NOWHERE else TILE_MASK - (best & TILE_MASK)


@replace_attack.rule()
def plan_retreat(w: World, enemy: int, target: int) -> bool:
    """In the round after a strike, choose a step back instead of another attack, if there is one."""
    habit = RetreatType(w, Unit(w, enemy).kind)
    if not habit.retreats or not (habit.unarmed or this_round(w) - Enemy(w, enemy).struck_on == 1):
        return False
    tile = retreat_step(w, enemy, target)
    if tile == NOWHERE:
        return False
    Retreat(w, enemy).tile = tile
    mark(w, Retreat, enemy, True)
    return True


@take_planned_step.rule()
def retreat(w: World, enemy: int) -> bool:
    """Take the step that `plan_retreat` chose."""
    if not has(w, Retreat, enemy):
        return False
    mark(w, Retreat, enemy, False)
    take_step(w, enemy, Retreat(w, enemy).tile, BY_RETREAT)
    return True


def keeps_distance(values: TypeValues) -> bool:
    """Return whether an enemy type can move and has the "keep-distance" AI."""
    return bool(values["ai"] == "keep-distance" and values["move"] != "none")


def configure(spec: TypeSpec) -> None:
    """Have pursuit stop at the enemy's reach."""
    if keeps_distance(dict(spec.table)):
        spec.standoff = spec.reach


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Flag the enemy types that retreat, in the `RetreatType` table."""
    set_type_rows(builder, RetreatType, {spec.kind: (True, spec.table.attack == "none") for spec in users})


MECHANIC = Behaviour(
    key="retreat",
    title="Retreat",
    rule_text=lambda values: "keeps its distance" if values["attack"] == "none" else "backs off after a strike",
    topic=Topic.MOVEMENT,
    choices={"ai": ["keep-distance"]},
    uses=keeps_distance,
    configure=configure,
    install=install,
    rules=[plan_retreat, retreat],
    sentences={"move retreat": "{name} backs off to {target}"},
    crowd_verbs={"move retreat": "back off"},
    step_causes=["retreat"],
)
