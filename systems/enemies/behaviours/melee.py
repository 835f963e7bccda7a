"""The melee attack: the enemy lunges onto its target, and strikes every tile that its body comes to cover."""

from typing import Any

from rogueboard.ecs.columns import I16, Static
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Position, TileInfo, Unit, UnitKind
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.enemies.behaviour import (
    NEW,
    Behaviour,
    Topic,
    TypeSpec,
    TypeValues,
    describe_targets,
    set_type_rows,
)
from rogueboard.systems.enemies.components import BLOCKED, UNREACHED, AttackTile, BlankPathMap, EnemyType, Telegraph
from rogueboard.systems.enemies.hooks import choose_landing, list_body_tiles, rejects_target
from rogueboard.systems.enemies.targeting import footprint_covers


class MeleeType(Static, slot=NEW.slot()):
    """For each kind, the greatest distance from which it lunges, or 0 if it never does."""

    reach: I16


@kernel
def landing_tile(w: World, enemy: int, target: int) -> int:
    """Return the corner of the nearest footprint that covers the target and no wall, or NOWHERE."""
    here, aim, kind = Position(w, enemy), TileInfo(w, target), Unit(w, enemy).kind
    best, least = NOWHERE, UNREACHED
    for y in range(max(0, aim.y - UnitKind(w, kind).height + 1), aim.y + 1):
        for x in range(max(0, aim.x - UnitKind(w, kind).width + 1), aim.x + 1):
            tile, dx, dy = tile_at(w, x, y), x - here.x, y - here.y
            length = max(abs(dx), abs(dy)) << 32 | dx * dx + dy * dy  # King steps, then the straight line
            if length < least and BlankPathMap(w, EnemyType(w, kind).blank_map + tile).score != BLOCKED:
                best, least = tile, length
    return best


@rejects_target.rule()
def has_no_room_to_land(w: World, enemy: int, tile: int, distance: int) -> bool:
    """Overlook a piece that a large enemy would lunge at, if walls leave no room for its body there."""
    return distance <= MeleeType(w, Unit(w, enemy).kind).reach and landing_tile(w, enemy, tile) == NOWHERE


@choose_landing.rule()
def aim_lunge(w: World, enemy: int, distance: int) -> bool:
    """Make the attack a lunge, if the target is near enough."""
    if distance > MeleeType(w, Unit(w, enemy).kind).reach:
        return False
    Telegraph(w, enemy).landing = landing_tile(w, enemy, Telegraph(w, enemy).aim)
    return True


@list_body_tiles.rule(100)
def list_crushed_tiles(w: World, enemy: int) -> int:
    """List the tiles of the footprint that it lands on, except those that it covered when it warned."""
    kind, telegraph = Unit(w, enemy).kind, Telegraph(w, enemy)
    corner, count = TileInfo(w, telegraph.landing), 0
    for y in range(corner.y, corner.y + UnitKind(w, kind).height):
        for x in range(corner.x, corner.x + UnitKind(w, kind).width):
            if not footprint_covers(w, telegraph.origin, kind, x, y):
                AttackTile(w, count).tile = tile_at(w, x, y)
                count += 1
    return count


def lunges(values: TypeValues) -> bool:
    """Return whether an enemy type has a melee attack."""
    return values["attack"] in ("melee", "both")


def configure(spec: TypeSpec) -> None:
    """Make a large enemy that lunges overlook the pieces that it has no room to land on."""
    if lunges(dict(spec.table)) and spec.table.size != [1, 1]:
        spec.filters_targets = True


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Fill `MeleeType`. A type that shoots too lunges only at an adjacent piece."""
    reaches = {spec.kind: (1 if spec.table.attack == "both" else spec.reach,) for spec in users}
    set_type_rows(builder, MeleeType, reaches)


def describe_lunge(values: TypeValues) -> str:
    """Return the card's clause. That of a type which shoots too comes from the ranged attack."""
    if values["attack"] == "both":
        return ""
    return f"Lunges at {describe_targets(values['reach'])}"


def describe_crush(values: TypeValues) -> dict[Topic, str]:
    """Return the card's line about a large body, if the type has one."""
    files, ranks = values["size"]
    if files * ranks == 1 or values.get("push"):
        return {}
    return {Topic.BODY: f"Its lunge crushes every piece under its {files}×{ranks} body"}


MECHANIC = Behaviour(
    key="melee",
    title="Melee attack",
    rule_text=describe_lunge,
    topic=Topic.ATTACK,
    other_clauses=describe_crush,
    choices={"attack": ["melee"]},
    uses=lunges,
    configure=configure,
    install=install,
    rules=[has_no_room_to_land, aim_lunge, list_crushed_tiles],
    sentences={"strike melee": "{name} strikes {tiles}", "move strike": "{name} lunges to {target}"},
    recaps={"capture melee": "{whom} struck {source} and killed {who}"},
    crowd_verbs={
        "highlight melee": "raise their weapons",
        "strike melee": "strike",
        "move strike": "lunge",
        "bounce strike": "bounce off each other",
    },
    attack_causes=["melee"],
)
