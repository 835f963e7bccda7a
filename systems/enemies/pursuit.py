"""Where an enemy steps when it has nothing to aim at."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, should_yield, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_BITS, TILE_MASK, VERB_STEP, encode_action, with_cause
from rogueboard.systems.board.components import MoveVector, Position, TileInfo, Unit, UnitKind
from rogueboard.systems.board.events import MOVE
from rogueboard.systems.board.hooks import declare_action
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.collision import BARRED, CLEAR, obstacle, propose_move
from rogueboard.systems.enemies.components import (
    HOLD,
    KEEP_DISTANCE,
    UNREACHED,
    Enemy,
    EnemyRound,
    EnemyType,
    PathMap,
    PathMapVersion,
    Retreat,
    Telegraph,
)
from rogueboard.systems.enemies.events import BY_PURSUIT, BY_RETREAT
from rogueboard.systems.enemies.pathfinding import ONE_MOVE, fill_path_map, nearest_piece
from rogueboard.systems.enemies.targeting import DISTANCE_SHIFT, footprint_distance, scan_sight, this_round

_DISTANCE_BITS = 21  # Enough for the square of twice the longest diagonal


@inline
def squared_distance(w: World, kind: int, tile: int, quarry: int) -> int:
    """The square of twice the straight line from a footprint's centre to a tile. Doubling keeps it whole."""
    dx = 2 * (TileInfo(w, quarry).x - TileInfo(w, tile).x) - UnitKind(w, kind).width + 1
    dy = 2 * (TileInfo(w, quarry).y - TileInfo(w, tile).y) - UnitKind(w, kind).height + 1
    return dx * dx + dy * dy


@inline
def step_tie_break(w: World, enemy: int, kind: int, tile: int, quarry: int) -> int:
    """Ranks steps that are equally near: off the straight line, then far from the quarry, then high."""
    here = Position(w, enemy)
    dx = 2 * (TileInfo(w, quarry).x - here.x) - UnitKind(w, kind).width + 1
    dy = 2 * (TileInfo(w, quarry).y - here.y) - UnitKind(w, kind).height + 1
    swerve = abs((TileInfo(w, tile).x - here.x) * dy - (TileInfo(w, tile).y - here.y) * dx)
    return (swerve << _DISTANCE_BITS | squared_distance(w, kind, tile, quarry)) << TILE_BITS | tile


@inline
def best_step(w: World, enemy: int, kind: int, worst: int, quarry: int) -> int:
    """The best choice that scores under `worst`, or NOWHERE. Scores come from the map unless a quarry is given."""
    body, breed = UnitKind(w, kind), EnemyType(w, kind)
    best, straightest = worst, NOWHERE
    for row in range(body.first_vector, body.end_vector):
        gait, tile, blocker = MoveVector(w, row), Position(w, enemy).tile, CLEAR
        while blocker == CLEAR:
            tile += gait.step
            if quarry == NOWHERE:
                score = PathMap(w, breed.paths + tile).score
            else:
                at, aim = TileInfo(w, tile), TileInfo(w, quarry)
                score = footprint_distance(at.x, at.y, body.width, body.height, aim.x, aim.y) << DISTANCE_SHIFT | quarry
            if score > best and not gait.slides:
                break
            blocker = obstacle(w, enemy, tile)
            if score <= best and blocker != BARRED:
                too_near = breed.ai == KEEP_DISTANCE and scan_sight(w, enemy, tile, False) < breed.reach * ONE_MOVE
                rank = step_tie_break(w, enemy, kind, tile, score & TILE_MASK)
                if not too_near and (score < best or rank < straightest):
                    best, straightest = score, rank
            if not gait.slides:
                break
    return NOWHERE if straightest == NOWHERE else straightest & TILE_MASK


@kernel
def step_straight(w: World, enemy: int) -> int:
    here, kind = Position(w, enemy), Unit(w, enemy).kind
    nearest = nearest_piece(w, here.x, here.y, UnitKind(w, kind).width, UnitKind(w, kind).height)
    if nearest == UNREACHED:
        return NOWHERE
    return best_step(w, enemy, kind, nearest & -ONE_MOVE, nearest & TILE_MASK)


@kernel
def step_by_map(w: World, enemy: int) -> int:
    kind = Unit(w, enemy).kind
    if PathMapVersion(w, kind).pursuit != PathMapVersion(w).pursuit:
        PathMapVersion(w, kind).pursuit = PathMapVersion(w).pursuit
        fill_path_map(w, kind)
    score = PathMap(w, EnemyType(w, kind).paths + Position(w, enemy).tile).score
    if score == UNREACHED:
        return step_straight(w, enemy)
    return best_step(w, enemy, kind, (score & -ONE_MOVE) + ONE_MOVE, NOWHERE)


@kernel
def retreat_step(w: World, enemy: int, target: int) -> int:
    """The free step that best widens the gap to the pieces, or NOWHERE. `target` is the score of the one it sees."""
    kind = Unit(w, enemy).kind
    best = NOWHERE
    for row in range(UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector):
        tile = Position(w, enemy).tile + MoveVector(w, row).step
        while obstacle(w, enemy, tile) == CLEAR:
            room = min(EnemyType(w, kind).reach, scan_sight(w, enemy, tile, False) >> DISTANCE_SHIFT)
            if room > target >> DISTANCE_SHIFT:
                far = room << _DISTANCE_BITS | squared_distance(w, kind, tile, target & TILE_MASK)
                best = max(best, far << TILE_BITS | TILE_MASK - tile)
            if not MoveVector(w, row).slides:
                break
            tile += MoveVector(w, row).step
    return NOWHERE if best == NOWHERE else TILE_MASK - (best & TILE_MASK)


@inline
def take_step(w: World, enemy: int, tile: int, cause: int) -> None:
    if not declare_action(w, with_cause(encode_action(VERB_STEP, Position(w, enemy).tile, tile, 0), cause)):
        propose_move(w, enemy, tile, MOVE, cause)


@system(Phase.RESPOND, 500)
def pursuit(w: World) -> None:
    PathMapVersion(w).pursuit += 1  # Maps are not state, so none is trusted across a pause.
    for enemy in each(w, Enemy):
        breed = EnemyType(w, Unit(w, enemy).kind)
        busy = has(w, Telegraph, enemy) or Enemy(w, enemy).struck_on == this_round(w) or is_immobile(w, enemy)
        if busy or breed.ai == HOLD or enemy < EnemyRound(w).pursuers:
            continue
        if has(w, Retreat, enemy):
            mark(w, Retreat, enemy, False)
            take_step(w, enemy, Retreat(w, enemy).tile, BY_RETREAT)
        else:
            tile = step_straight(w, enemy) if breed.beeline else step_by_map(w, enemy)
            if tile != NOWHERE:
                take_step(w, enemy, tile, BY_PURSUIT)
        if should_yield(w):
            EnemyRound(w).pursuers = enemy + 1
            return
    EnemyRound(w).pursuers = 0
