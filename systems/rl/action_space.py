"""Maps each action on a board to its index in a fixed action space.

With T tiles, the indices are: T×T moves, by source and target; T×9 underpromotions, with T×3 more for each
kind of the scenario's own that a pawn may become; one pass; and, where there are
spells to cast, T×T for each of a piece's abilities, T×T teleports, and T summonses for each character.
The actions that mods add come last.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.scheduler import ActionList, list_actions
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_MOD,
    VERB_PASS,
    VERB_SUMMON,
    VERB_TELEPORT,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import KNIGHT, QUEEN, Board, OwnPromotion, SideInfo, Tile, TileInfo, Unit
from rogueboard.systems.mods.actions import mod_action_index
from rogueboard.systems.mods.components import ModRules
from rogueboard.systems.rl.components import ActionMask, EnvConfig
from rogueboard.systems.spells.characters import ability_in_slot

PAWN_DIRECTIONS = 3  # By which a pawn reaches a tile
USUAL_UNDERPROMOTIONS = QUEEN - KNIGHT


def action_space_size(tiles: int, spell_layers: int, characters: int, own_promotions: int = 0) -> int:
    """Return the number of action indices. `spell_layers` counts a piece's abilities and teleports, if any is cast."""
    layers = 1 + spell_layers
    underpromotions = PAWN_DIRECTIONS * (USUAL_UNDERPROMOTIONS + own_promotions)
    return tiles * (layers * tiles + underpromotions + characters) + 1


@inline
def tile_index(w: World, tile: int) -> int:
    """Return the tile's index, counted rank by rank from a1."""
    return TileInfo(w, tile).y * Board(w).width + TileInfo(w, tile).x


@inline
def underpromotion_index(w: World, kind: int) -> int:
    """Return the kind's place among those other than a queen that a pawn may become."""
    for row in range(rows(w, OwnPromotion)):
        if OwnPromotion(w, row).kind == kind:
            return USUAL_UNDERPROMOTIONS + row
    return kind - KNIGHT


@kernel
def special_action_index(w: World, action: int) -> int:
    """Return the index of an underpromotion, a pass or a spell, counted from the end of the ordinary moves."""
    tiles, verb, source = Board(w).width * Board(w).height, verb_of(action), source_of(action)
    choices = USUAL_UNDERPROMOTIONS + rows(w, OwnPromotion)
    pass_index, target = tiles * PAWN_DIRECTIONS * choices, target_of(action)
    if verb == VERB_PASS:
        return pass_index
    if verb == VERB_SUMMON:
        return pass_index + 1 + ((EnvConfig(w).places + 1) * tiles + detail_of(action)) * tiles + tile_index(w, target)
    piece = Tile(w, source).unit
    if verb < VERB_CAST:
        here, there = TileInfo(w, source), TileInfo(w, target)
        direction = 1 + (here.x - there.x if SideInfo(w, Unit(w, piece).side).dy else here.y - there.y)
        arrival = tile_index(w, target) * PAWN_DIRECTIONS + direction
        return arrival * choices + underpromotion_index(w, promotion_of(action))
    layer = EnvConfig(w).places if verb == VERB_TELEPORT else 0
    while verb != VERB_TELEPORT and ability_in_slot(w, piece, layer) != detail_of(action):
        layer += 1
    return (
        pass_index + 1 + (layer * tiles + tile_index(w, source)) * tiles + tile_index(w, target if target else source)
    )


@inline
def action_index(w: World, action: int) -> int:
    """Return the action's index in the action space."""
    tiles, verb = Board(w).width * Board(w).height, verb_of(action)
    if rows(w, ModRules) and verb == VERB_MOD:
        return EnvConfig(w).actions - ModRules(w).action_indices + mod_action_index(w, action)
    if verb == VERB_PASS or verb >= VERB_CAST or (promotion_of(action) and promotion_of(action) != QUEEN):
        return tiles * tiles + special_action_index(w, action)
    return tile_index(w, source_of(action)) * tiles + tile_index(w, target_of(action))


@kernel
def write_action_mask(w: World, start: int) -> None:
    """Set the flag of each legal action, in the mask that begins at row `start`."""
    for row in range(list_actions(w, 0)):
        ActionMask(w, start + action_index(w, ActionList(w, row).action)).value = 1


@kernel
def action_from_index(w: World, index: int) -> int:
    """Return the legal action with that index, or 0."""
    for row in range(list_actions(w, 0)):
        if action_index(w, ActionList(w, row).action) == index:
            return ActionList(w, row).action
    return 0


@kernel
def action_index_kernel(w: World, action: int) -> int:
    """Return the action's index. Python calls this in place of the inlined `action_index`."""
    return action_index(w, action)
