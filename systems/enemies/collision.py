"""Collision: every move of an enemy is proposed here, and made only if there is room for it."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.snapshots import begin_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_STEP, encode_action, with_cause
from rogueboard.systems.board.components import EMPTY, Board, GameState, Hitbox, Position, Tile
from rogueboard.systems.board.events import MOVE
from rogueboard.systems.board.hooks import declare_action, settle
from rogueboard.systems.board.speculation import end_fairness_test
from rogueboard.systems.board.units import move_unit
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.enemies.events import BOUNCE
from rogueboard.systems.terrain.hooks import leads_to_hazard

CLEAR, CROWDED, BARRED = range(3)  # In the way: nothing; only other enemies; a piece, a wall or the edge


@hook(110)
def propose_move(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    """Ask for an enemy to be moved to the tile, and return whether it was. Terrain may move it on, or kill it."""
    return False


@inline
def tile_obstacle(w: World, enemy: int, tile: int) -> int:
    """Return what is in the enemy's way on one tile."""
    occupant = Tile(w, tile).unit
    if occupant == EMPTY or occupant == enemy:  # noqa: SIM109
        return CLEAR
    return CROWDED if has(w, Enemy, occupant) else BARRED


@kernel
def footprint_obstacle(w: World, enemy: int, tile: int, width: int, height: int) -> int:
    """Return the worst obstacle under a footprint whose lower left corner is on the tile."""
    worst = CLEAR
    for y in range(height):
        for x in range(width):
            worst = max(worst, tile_obstacle(w, enemy, tile + y * Board(w).stride + x))
    return worst


@inline
def obstacle(w: World, enemy: int, tile: int) -> int:
    """Return the worst obstacle that the enemy would overlap if it stood on the tile."""
    if has(w, Hitbox, enemy):
        return footprint_obstacle(w, enemy, tile, Hitbox(w, enemy).width, Hitbox(w, enemy).height)
    return tile_obstacle(w, enemy, tile)


@inline
def step_obstacle(w: World, enemy: int, tile: int) -> int:
    """Return the `obstacle` to a step that the enemy chooses itself. It treats a hazard as a wall."""
    blocker = obstacle(w, enemy, tile)
    return BARRED if blocker != BARRED and leads_to_hazard(w, enemy, tile) else blocker


@inline
def push_destination(w: World, unit: int, step: int, distance: int) -> int:
    """Return where a push by a strike or an ability ends: before anything in the way, or on the first hazard."""
    tile = Position(w, unit).tile
    for _ in range(distance):
        if obstacle(w, unit, tile + step) != CLEAR:
            break
        tile += step
        if leads_to_hazard(w, unit, tile):
            break
    return tile


@kernel
def is_fair_step(w: World, enemy: int, tile: int) -> bool:
    """Return whether the step would leave a fair position, by trying it and taking it back."""
    begin_speculation(w)
    move_unit(w, enemy, tile, 0, 0)
    return end_fairness_test(w)


@propose_move.rule()
def collision(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    """Move the enemy if it fits there. Otherwise it bounces, and stays where it is."""
    # Only its own move is tested for fairness. A push is judged as a part of the move that caused it.
    must_be_fair = GameState(w).environment_phase and event == MOVE
    if obstacle(w, enemy, tile) != CLEAR or (must_be_fair and not is_fair_step(w, enemy, tile)):
        emit(w, BOUNCE, cause, enemy, NOBODY, Position(w, enemy).tile, tile, 0)
        return False
    move_unit(w, enemy, tile, event, cause)
    settle(w)
    return True


@inline
def take_step(w: World, enemy: int, tile: int, cause: int) -> None:
    """Declare the enemy's own step, and propose it unless a side has been asked whether to stop it."""
    if not declare_action(w, with_cause(encode_action(VERB_STEP, Position(w, enemy).tile, tile, 0), cause)):
        propose_move(w, enemy, tile, MOVE, cause)
