"""Pursuit: an enemy with nothing to aim at steps towards the nearest piece, unless it holds its ground."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rogueboard.ecs.columns import I16, I32, Flag, Static
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.scheduler import Phase, should_yield, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_BITS, TILE_MASK
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Board, MoveVector, Position, TileInfo, Unit, UnitKind
from rogueboard.systems.board.pieces.kinds import MOVEMENT
from rogueboard.systems.board.settings import CaseInsensitive, SettingError, SettingsTable
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.behaviour import (
    NEW,
    OFFSET_LIST,
    Behaviour,
    OffsetList,
    Topic,
    TypeSpec,
    TypeValues,
    set_type_rows,
)
from rogueboard.systems.enemies.collision import BARRED, CLEAR, step_obstacle, take_step
from rogueboard.systems.enemies.components import UNREACHED, Enemy, EnemyRound, Telegraph
from rogueboard.systems.enemies.hooks import take_planned_step
from rogueboard.systems.enemies.pathfinding import (
    DISTANCE_BITS,
    ONE_MOVE,
    Frontier,
    PathMap,
    PathMapVersion,
    clear_path_map,
    search_path_map,
    seed_path_map,
    squared_distance,
)
from rogueboard.systems.enemies.targeting import (
    DISTANCE_SHIFT,
    footprint_distance,
    gap_to,
    nearest_piece,
    scan_sight,
    this_round,
)
from rogueboard.systems.terrain.components import HAZARD
from rogueboard.systems.terrain.install import tiles_with

BY_PURSUIT = NEW.cause("pursuit")

_PATH_MAP_TILE_COST = 6  # Mapping a tile costs about as much as comparing this many pairs of enemy and piece.
_NAMED_MOVES = {**MOVEMENT, "none": ((), False), "pawn": (((0, -1),), False)}

MovementName = Annotated[Literal["king", "queen", "rook", "bishop", "knight", "pawn", "none"], CaseInsensitive]


class PursuitKeys(SettingsTable):
    """The key that pursuit adds to an enemy type."""

    move: MovementName | OffsetList = Field(
        "king", description=f"king, queen, rook, bishop, knight, pawn, none, or {OFFSET_LIST}"
    )


class PursuitType(Static, slot=NEW.slot()):
    """How each kind pursues."""

    moves: Flag
    beeline: Flag  # Nothing is in its way, and looking at every piece is cheaper than mapping paths.
    standoff: I16  # It steps no nearer than this to a piece.
    path_map: I32  # Where its rows of PathMap begin


@inline
def step_tie_break(w: World, enemy: int, kind: int, tile: int, goal: int) -> int:
    """Return a key that orders equally good steps: nearest the straight line, then nearest the goal, then lowest."""
    here = Position(w, enemy)
    dx = 2 * (TileInfo(w, goal).x - here.x) - UnitKind(w, kind).width + 1
    dy = 2 * (TileInfo(w, goal).y - here.y) - UnitKind(w, kind).height + 1
    off_line = abs((TileInfo(w, tile).x - here.x) * dy - (TileInfo(w, tile).y - here.y) * dx)
    return (off_line << DISTANCE_BITS | squared_distance(w, kind, tile, goal)) << TILE_BITS | tile


@inline
def best_step(w: World, enemy: int, kind: int, path_map: int, limit: int, goal: int) -> int:
    """Return the best step that scores under `limit`, or NOWHERE.

    A step's score is its distance from the tile `goal`, or if that is NOWHERE, its score on the map that begins
    at the row `path_map`.
    """
    body, pursuer = UnitKind(w, kind), PursuitType(w, kind)
    best_score, best_key = limit, NOWHERE
    for row in range(body.first_vector, body.end_vector):
        vector, tile, blocker = MoveVector(w, row), Position(w, enemy).tile, CLEAR
        while blocker == CLEAR:
            tile += vector.step
            if goal == NOWHERE:
                score = PathMap(w, path_map + tile).score
            else:
                at, aim = TileInfo(w, tile), TileInfo(w, goal)
                score = footprint_distance(at.x, at.y, body.width, body.height, aim.x, aim.y) << DISTANCE_SHIFT | goal
            if score > best_score and not vector.slides:
                break
            blocker = step_obstacle(w, enemy, tile)
            if 0 <= score <= best_score and blocker != BARRED:
                too_near = pursuer.standoff > 0 and scan_sight(w, enemy, tile, False) < pursuer.standoff * ONE_MOVE
                key = step_tie_break(w, enemy, kind, tile, score & TILE_MASK)
                if not too_near and (score < best_score or key < best_key):
                    best_score, best_key = score, key
            if not vector.slides:
                break
    return NOWHERE if best_key == NOWHERE else best_key & TILE_MASK


@inline
def best_king_step(w: World, enemy: int, kind: int, goal: int) -> int:
    """Return `best_step` towards the goal for an enemy that moves like a king. Only three steps can bring it nearer."""
    here, body, aim, best = Position(w, enemy), UnitKind(w, kind), TileInfo(w, goal), UNREACHED
    gap_x, gap_y = gap_to(here.x, body.width, aim.x), gap_to(here.y, body.height, aim.y)
    distance, is_sideways = max(abs(gap_x), abs(gap_y)), abs(gap_x) > abs(gap_y)
    for aside in range(-1, 2):
        dx, dy = sign(gap_x) if is_sideways else aside, aside if is_sideways else sign(gap_y)
        tile = here.tile + dy * Board(w).stride + dx
        is_nearer = footprint_distance(here.x + dx, here.y + dy, body.width, body.height, aim.x, aim.y) < distance
        is_open = step_obstacle(w, enemy, tile) != BARRED
        key = step_tie_break(w, enemy, kind, tile, goal)
        best = min(best, key if is_nearer & is_open else UNREACHED)
    return NOWHERE if best == UNREACHED else best & TILE_MASK


@kernel
def step_straight(w: World, enemy: int) -> int:
    """Return the best step towards the nearest piece, as if there were no walls, or NOWHERE."""
    here, kind = Position(w, enemy), Unit(w, enemy).kind
    nearest = nearest_piece(w, here.x, here.y, UnitKind(w, kind).width, UnitKind(w, kind).height)
    if nearest == UNREACHED:
        return NOWHERE
    if PursuitType(w, kind).beeline and PursuitType(w, kind).standoff == 0:
        return best_king_step(w, enemy, kind, nearest & TILE_MASK)
    return best_step(w, enemy, kind, 0, nearest & -ONE_MOVE, nearest & TILE_MASK)


@kernel
def step_by_map(w: World, enemy: int) -> int:
    """Return the best step along a shortest path, or NOWHERE. With no path, the enemy heads straight for a piece."""
    kind = Unit(w, enemy).kind
    start = PursuitType(w, kind).path_map
    if PathMapVersion(w, kind).version != PathMapVersion(w).version:
        PathMapVersion(w, kind).version = PathMapVersion(w).version
        clear_path_map(w, kind, start)
        seed_path_map(w, kind, start, kind)
    score = search_path_map(w, kind, start, kind, Position(w, enemy).tile)
    if not 0 <= score < UNREACHED:
        return step_straight(w, enemy)
    return best_step(w, enemy, kind, start, (score & -ONE_MOVE) + ONE_MOVE, NOWHERE)


@system(Phase.RESPOND, 500)
def pursuit(w: World) -> None:
    """Move each enemy that has neither struck nor warned in this round."""
    PathMapVersion(w).version += 1  # Maps are not state, so none is trusted across a pause.
    for enemy in each(w, Enemy):
        pursuer = PursuitType(w, Unit(w, enemy).kind)
        busy = has(w, Telegraph, enemy) or Enemy(w, enemy).struck_on == this_round(w) or is_immobile(w, enemy)
        if busy or not pursuer.moves or enemy < EnemyRound(w).pursuers:
            continue
        if not take_planned_step(w, enemy):
            tile = step_straight(w, enemy) if pursuer.beeline else step_by_map(w, enemy)
            if tile != NOWHERE:
                take_step(w, enemy, tile, BY_PURSUIT)
        if should_yield(w):
            EnemyRound(w).pursuers = enemy + 1
            return
    EnemyRound(w).pursuers = 0


def holds_ground(values: TypeValues) -> bool:
    """Return whether an enemy type never pursues, because it cannot move or its AI is "hold"."""
    return bool(values["move"] == "none" or values["ai"] == "hold")


def configure(spec: TypeSpec) -> None:
    """Turn the `move` key into steps."""
    move = spec.table.move
    if isinstance(move, str):
        spec.steps, spec.slides = _NAMED_MOVES[move]
    elif [0, 0] in move:
        problem = '[0, 0] is no move; for an enemy that stands still, write move = "none"'
        raise SettingError(f"enemy.{spec.name}.move", problem)
    else:
        spec.steps = sorted({(dx, dy) for dx, dy in move})


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Choose how each type finds its way, and make room for a path map for each one that needs it."""
    tiles, rows, maps = builder.geometry.size, {}, 0
    open_board = not (builder.walls | tiles_with(builder, HAZARD)).any()
    for spec in users:
        moves = not holds_ground(dict(spec.table))
        few = spec.count * builder.pieces <= _PATH_MAP_TILE_COST * builder.walls.size
        beeline = spec.table.move == "king" and open_board and few
        rows[spec.kind] = moves, beeline, spec.standoff, maps * tiles
        if spec.count and moves and not beeline:
            maps += 1
    set_type_rows(builder, PursuitType, rows)
    builder.sizes |= {PathMap: maps * tiles, Frontier: maps * tiles, PathMapVersion: len(builder.kinds)}


def describe_movement(values: TypeValues) -> str:
    """Return the clause of an enemy's card that says how it moves."""
    move = values["move"]
    if holds_ground(values):
        return "Holds its ground"
    return f"Moves like a {move}" if isinstance(move, str) else f"Moves in {len(move)} directions"


MECHANIC = Behaviour(
    key="pursuit",
    title="Pursuit",
    rule_text=describe_movement,
    topic=Topic.MOVEMENT,
    settings=PursuitKeys,
    choices={"ai": ["chase", "hold"]},
    configure=configure,
    install=install,
    rules=[pursuit],  # Even a level in which nobody moves has it, since saves hold a place in the list of systems.
    sentences={"move pursuit": "{name} advances to {target}"},
    crowd_verbs={"move pursuit": "advance", "bounce pursuit": "block each other"},
    step_causes=["pursuit"],
)
