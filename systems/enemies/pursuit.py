"""Where an enemy steps when it has nothing to aim at."""

from rogueboard.ecs.driver import Phase, system, yields
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import STEPS, TILE_BITS, TILE_MASK, action_of, caused_by
from rogueboard.systems.board.components import Gait, Kind, Position, Square, Unit
from rogueboard.systems.board.hooks import declare
from rogueboard.systems.board.units import is_held
from rogueboard.systems.board.vocabulary import MOVE
from rogueboard.systems.enemies.collision import BARRED, CLEAR, obstacle, propose_move
from rogueboard.systems.enemies.components import (
    HOLD,
    KEEP_DISTANCE,
    UNREACHED,
    Breed,
    Enemy,
    Mapped,
    Path,
    Retreat,
    Round,
    Telegraph,
)
from rogueboard.systems.enemies.paths import ONE_MOVE, map_paths, nearest_piece
from rogueboard.systems.enemies.scans import DISTANCE_SHIFT, gap, scan_sight, this_round
from rogueboard.systems.enemies.vocabulary import BY_PURSUIT, BY_RETREAT

_SPAN_BITS = 21  # Enough for the square of twice the longest diagonal


@inline
def span(w: World, kind: int, tile: int, quarry: int) -> int:
    """The square of twice the straight line from a footprint's centre to a tile. Doubling keeps it whole."""
    dx = 2 * (Square(w, quarry).x - Square(w, tile).x) - Kind(w, kind).width + 1
    dy = 2 * (Square(w, quarry).y - Square(w, tile).y) - Kind(w, kind).height + 1
    return dx * dx + dy * dy


@inline
def crookedness(w: World, enemy: int, kind: int, tile: int, quarry: int) -> int:
    """Ranks steps that are equally near: off the straight line, then far from the quarry, then high."""
    here = Position(w, enemy)
    dx = 2 * (Square(w, quarry).x - here.x) - Kind(w, kind).width + 1
    dy = 2 * (Square(w, quarry).y - here.y) - Kind(w, kind).height + 1
    swerve = abs((Square(w, tile).x - here.x) * dy - (Square(w, tile).y - here.y) * dx)
    return (swerve << _SPAN_BITS | span(w, kind, tile, quarry)) << TILE_BITS | tile


@inline
def best_step(w: World, enemy: int, kind: int, worst: int, quarry: int) -> int:
    """The best choice that scores under `worst`, or NOWHERE. Scores come from the map unless a quarry is given."""
    body, breed = Kind(w, kind), Breed(w, kind)
    best, straightest = worst, NOWHERE
    for row in range(body.first_gait, body.end_gait):
        gait, tile, blocker = Gait(w, row), Position(w, enemy).tile, CLEAR
        while blocker == CLEAR:
            tile += gait.step
            if quarry == NOWHERE:
                score = Path(w, breed.paths + tile).score
            else:
                at, aim = Square(w, tile), Square(w, quarry)
                score = gap(at.x, at.y, body.width, body.height, aim.x, aim.y) << DISTANCE_SHIFT | quarry
            if score > best and not gait.slides:
                break
            blocker = obstacle(w, enemy, tile)
            if score <= best and blocker != BARRED:
                too_near = breed.ai == KEEP_DISTANCE and scan_sight(w, enemy, tile, False) < breed.reach * ONE_MOVE
                rank = crookedness(w, enemy, kind, tile, score & TILE_MASK)
                if not too_near and (score < best or rank < straightest):
                    best, straightest = score, rank
            if not gait.slides:
                break
    return NOWHERE if straightest == NOWHERE else straightest & TILE_MASK


@kernel
def step_straight(w: World, enemy: int) -> int:
    here, kind = Position(w, enemy), Unit(w, enemy).kind
    nearest = nearest_piece(w, here.x, here.y, Kind(w, kind).width, Kind(w, kind).height)
    if nearest == UNREACHED:
        return NOWHERE
    return best_step(w, enemy, kind, nearest & -ONE_MOVE, nearest & TILE_MASK)


@kernel
def step_by_map(w: World, enemy: int) -> int:
    kind = Unit(w, enemy).kind
    if Mapped(w, kind).pursuit != Mapped(w).pursuit:
        Mapped(w, kind).pursuit = Mapped(w).pursuit
        map_paths(w, kind)
    score = Path(w, Breed(w, kind).paths + Position(w, enemy).tile).score
    if score == UNREACHED:
        return step_straight(w, enemy)
    return best_step(w, enemy, kind, (score & -ONE_MOVE) + ONE_MOVE, NOWHERE)


@kernel
def way_back(w: World, enemy: int, target: int) -> int:
    """The free step that best widens the gap to the pieces, or NOWHERE. `target` is the score of the one it sees."""
    kind = Unit(w, enemy).kind
    best = NOWHERE
    for row in range(Kind(w, kind).first_gait, Kind(w, kind).end_gait):
        tile = Position(w, enemy).tile + Gait(w, row).step
        while obstacle(w, enemy, tile) == CLEAR:
            room = min(Breed(w, kind).reach, scan_sight(w, enemy, tile, False) >> DISTANCE_SHIFT)
            if room > target >> DISTANCE_SHIFT:
                far = room << _SPAN_BITS | span(w, kind, tile, target & TILE_MASK)
                best = max(best, far << TILE_BITS | TILE_MASK - tile)
            if not Gait(w, row).slides:
                break
            tile += Gait(w, row).step
    return NOWHERE if best == NOWHERE else TILE_MASK - (best & TILE_MASK)


@inline
def take_step(w: World, enemy: int, tile: int, cause: int) -> None:
    if not declare(w, caused_by(action_of(STEPS, Position(w, enemy).tile, tile, 0), cause)):
        propose_move(w, enemy, tile, MOVE, cause)


@system(Phase.RESPOND, 500)
def pursuit(w: World) -> None:
    Mapped(w).pursuit += 1  # Maps are not state, so none is trusted across a pause.
    for enemy in each(w, Enemy):
        breed = Breed(w, Unit(w, enemy).kind)
        busy = has(w, Telegraph, enemy) or Enemy(w, enemy).struck_on == this_round(w) or is_held(w, enemy)
        if busy or breed.ai == HOLD or enemy < Round(w).pursuers:
            continue
        if has(w, Retreat, enemy):
            mark(w, Retreat, enemy, False)
            take_step(w, enemy, Retreat(w, enemy).tile, BY_RETREAT)
        else:
            tile = step_straight(w, enemy) if breed.beeline else step_by_map(w, enemy)
            if tile != NOWHERE:
                take_step(w, enemy, tile, BY_PURSUIT)
        if yields(w):
            Round(w).pursuers = enemy + 1
            return
    Round(w).pursuers = 0
