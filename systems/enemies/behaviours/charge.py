"""The charge: the enemy runs along a rank, a file or a diagonal, through its target and on past it."""

from typing import Any

from rogueboard.ecs.columns import Flag, Static
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_MASK
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    EMPTY,
    Board,
    MoveVector,
    Piece,
    Position,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.tile_math import direction_to, king_distance, sign, tile_at
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, Topic, TypeSpec, TypeValues, set_type_rows
from rogueboard.systems.enemies.behaviours.pursuit import BY_PURSUIT
from rogueboard.systems.enemies.collision import CLEAR, obstacle, step_obstacle, take_step
from rogueboard.systems.enemies.components import BLOCKED, UNREACHED, AttackTile, BlankPathMap, EnemyType, Telegraph
from rogueboard.systems.enemies.hooks import choose_landing, list_body_tiles, rejects_target, take_planned_step
from rogueboard.systems.enemies.targeting import footprint_covers, gap_to, is_targetable, target_score


class ChargeType(Static, slot=NEW.slot()):
    """For each kind, whether it charges, and whether it runs on past its target."""

    charges: Flag
    overshoots: Flag


@inline
def ground_at(w: World, kind: int, tile: int) -> int:
    """Return UNREACHED if a body of that kind stands safely on the tile, BLOCKED for a wall, and else HAZARDOUS."""
    return BlankPathMap(w, EnemyType(w, kind).blank_map + tile).score


@kernel
def impact_tile(w: World, enemy: int, origin: int, goal: int) -> int:
    """Return where a charge from the origin first covers the goal, or NOWHERE if no clear line within reach does."""
    kind, start, aim = Unit(w, enemy).kind, TileInfo(w, origin), TileInfo(w, goal)
    dx, dy = gap_to(start.x, UnitKind(w, kind).width, aim.x), gap_to(start.y, UnitKind(w, kind).height, aim.y)
    if max(abs(dx), abs(dy)) > EnemyType(w, kind).reach:
        return NOWHERE
    tile = origin
    for _ in range(max(abs(dx), abs(dy))):
        tile += sign(dy) * Board(w).stride + sign(dx)
        if ground_at(w, kind, tile) != BLOCKED and footprint_covers(w, tile, kind, aim.x, aim.y):
            return tile
        if ground_at(w, kind, tile) != UNREACHED or obstacle(w, enemy, tile) != CLEAR:
            break
    return NOWHERE


@rejects_target.rule(10)
def is_out_of_line(w: World, enemy: int, tile: int, distance: int) -> bool:
    """Overlook a piece to which the enemy has no clear line."""
    if not ChargeType(w, Unit(w, enemy).kind).charges:
        return False
    return impact_tile(w, enemy, Position(w, enemy).tile, tile) == NOWHERE


@choose_landing.rule(10)
def aim_charge(w: World, enemy: int, distance: int) -> bool:
    """Land at the end of the run: at the enemy's reach, before a wall or another unit, or on the first hazard."""
    kind, telegraph = Unit(w, enemy).kind, Telegraph(w, enemy)
    if not ChargeType(w, kind).charges:
        return False
    tile = impact_tile(w, enemy, telegraph.origin, telegraph.aim)
    if tile == NOWHERE:
        return False
    step, victim = direction_to(w, telegraph.origin, tile), Tile(w, telegraph.aim).unit
    Tile(w, telegraph.aim).unit = EMPTY  # A large body takes more than one step to pass over it.
    if ChargeType(w, kind).overshoots:
        for _ in range(EnemyType(w, kind).reach - distance):
            if ground_at(w, kind, tile) != UNREACHED or obstacle(w, enemy, tile + step) != CLEAR:
                break
            tile += step
    Tile(w, telegraph.aim).unit = victim
    telegraph.landing = tile
    return True


@list_body_tiles.rule(10)
def list_trampled_tiles(w: World, enemy: int) -> int:
    """List the tiles that each step of the charge newly covers, nearest first."""
    kind, telegraph = Unit(w, enemy).kind, Telegraph(w, enemy)
    if not ChargeType(w, kind).charges:
        return 0
    tile, step, count = telegraph.origin, direction_to(w, telegraph.origin, telegraph.landing), 0
    for _ in range(king_distance(w, telegraph.origin, telegraph.landing)):
        tile += step
        corner = TileInfo(w, tile)
        for y in range(corner.y, corner.y + UnitKind(w, kind).height):
            for x in range(corner.x, corner.x + UnitKind(w, kind).width):
                if not footprint_covers(w, tile - step, kind, x, y):
                    AttackTile(w, count).tile = tile_at(w, x, y)
                    count += 1
    return count


@inline
def best_line(w: World, enemy: int, origin: int) -> int:
    """Return a score, least for the best, of charging from the origin, or UNREACHED if no piece is in line there."""
    best = UNREACHED
    for piece in each(w, Piece):
        if is_targetable(w, piece) and impact_tile(w, enemy, origin, Position(w, piece).tile) != NOWHERE:
            best = min(best, target_score(0, Unit(w, piece).worth, origin))
    return best


@take_planned_step.rule(200)
def line_up(w: World, enemy: int) -> bool:
    """Step to a free place from which a piece can be charged, if there is one: the most valuable, then the lowest."""
    kind, best = Unit(w, enemy).kind, UNREACHED
    if not ChargeType(w, kind).charges:
        return False
    for row in range(UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector):
        tile = Position(w, enemy).tile + MoveVector(w, row).step
        while step_obstacle(w, enemy, tile) == CLEAR:
            best = min(best, best_line(w, enemy, tile))
            if not MoveVector(w, row).slides:
                break
            tile += MoveVector(w, row).step
    if best != UNREACHED:
        take_step(w, enemy, best & TILE_MASK, BY_PURSUIT)
    return best != UNREACHED


def charges(values: TypeValues) -> bool:
    """Return whether an enemy type charges."""
    return bool(values["attack"] == "charge")


def configure(spec: TypeSpec) -> None:
    """Have a charger test its line to each piece, and make room for all the tiles of its run."""
    if charges(dict(spec.table)):
        spec.filters_targets, spec.body_tiles = True, spec.reach * (sum(spec.table.size) - 1)


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Fill `ChargeType`. One that pushes stops where its target stood, since the piece goes on ahead of it."""
    set_type_rows(builder, ChargeType, {spec.kind: (True, not spec.table.push) for spec in users})


def describe_charge(values: TypeValues) -> str:
    """Return the card's clause."""
    charge = f"Charges a piece up to {values['reach']} tiles away in a straight line"
    return charge if values.get("push") else f"{charge}, and runs on past it"


MECHANIC = Behaviour(
    key="charge",
    title="Charge",
    rule_text=describe_charge,
    topic=Topic.ATTACK,
    choices={"attack": ["charge"]},
    uses=charges,
    configure=configure,
    install=install,
    rules=[is_out_of_line, aim_charge, list_trampled_tiles, line_up],
)
