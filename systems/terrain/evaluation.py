"""Tells the bots what a move onto terrain would cost, in centipawns."""

from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_PASS, VERB_SUMMON, VERB_TELEPORT, source_of, target_of, verb_of
from rogueboard.systems.board.components import EMPTY, GAME_VALUE, PAWN_VALUE, Royal, Tile, Unit
from rogueboard.systems.board.hooks import action_gain, move_order_score
from rogueboard.systems.terrain.components import HAZARD, TerrainTile
from rogueboard.systems.terrain.hooks import leads_to_hazard

PLAIN_LOSS_WEIGHT = 3  # People gamble a pawn, but even beginners do not drop one into lava for nothing.


@kernel
def hazard_cost(w: World, action: int) -> int:
    """Return the worth of the piece that the action would leave on a hazard, or 0."""
    verb, piece = verb_of(action), Tile(w, source_of(action)).unit
    if verb == VERB_SUMMON:
        return PAWN_VALUE if TerrainTile(w, target_of(action)).traits & HAZARD else 0
    if (verb >= VERB_PASS and verb != VERB_TELEPORT) or not TerrainTile(w, target_of(action)).traits:
        return 0
    if not leads_to_hazard(w, piece, target_of(action)):
        return 0
    return GAME_VALUE if has(w, Royal, piece) else PAWN_VALUE * Unit(w, piece).worth


@move_order_score.rule()
def order_away_from_hazards(w: World, action: int) -> int:
    """Score a move that ends on a hazard as the loss of its piece."""
    return -hazard_cost(w, action)


@action_gain.rule()
def expect_hazards(w: World, action: int) -> int:
    """Have a rated bot expect to lose a piece that it leaves on a hazard."""
    takes_nothing = Tile(w, target_of(action)).unit == EMPTY
    return -hazard_cost(w, action) * (PLAIN_LOSS_WEIGHT if takes_nothing else 1)
