"""The one judge of whether an enemy may stand somewhere."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.snapshots import begin_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, Board, GameState, Hitbox, Position, Tile
from rogueboard.systems.board.speculation import end_fairness_test
from rogueboard.systems.board.units import move_unit
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.enemies.events import BOUNCE, KNOCKBACK

CLEAR, CROWDED, BARRED = range(3)  # In the way: nothing; only other enemies; a piece, a wall or the edge


@hook(110)
def propose_move(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    """Ask for an enemy to be moved. Answers whether it was."""
    return False


@inline
def tile_obstacle(w: World, enemy: int, tile: int) -> int:
    occupant = Tile(w, tile).unit
    if occupant == EMPTY or occupant == enemy:  # noqa: SIM109
        return CLEAR
    return CROWDED if has(w, Enemy, occupant) else BARRED


@kernel
def footprint_obstacle(w: World, enemy: int, tile: int, width: int, height: int) -> int:
    worst = CLEAR
    for y in range(height):
        for x in range(width):
            worst = max(worst, tile_obstacle(w, enemy, tile + y * Board(w).stride + x))
    return worst


@inline
def obstacle(w: World, enemy: int, tile: int) -> int:
    """The worst thing that the enemy would overlap there."""
    if has(w, Hitbox, enemy):
        return footprint_obstacle(w, enemy, tile, Hitbox(w, enemy).width, Hitbox(w, enemy).height)
    return tile_obstacle(w, enemy, tile)


@kernel
def is_fair_step(w: World, enemy: int, tile: int) -> bool:
    begin_speculation(w)
    move_unit(w, enemy, tile, 0, 0)
    return end_fairness_test(w)


@propose_move.rule()
def collision(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    unbidden = (
        GameState(w).environment_phase and event != KNOCKBACK
    )  # A push is judged as a part of the move that caused it.
    if obstacle(w, enemy, tile) != CLEAR or (unbidden and not is_fair_step(w, enemy, tile)):
        emit(w, BOUNCE, cause, enemy, NOBODY, Position(w, enemy).tile, tile, 0)
        return False
    move_unit(w, enemy, tile, event, cause)
    return True
