"""Gives each action on a board a number of its own.

With T tiles, the numbers are: T×T moves, by source and target; T×9 promotions to a lesser piece; one pass; and, among
characters, T×T for each of a piece's abilities, T×T teleports, and T summonses for each character.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.scheduler import ActionList, list_actions
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_PASS,
    VERB_SUMMON,
    VERB_TELEPORT,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import KNIGHT, QUEEN, Board, SideInfo, Tile, TileInfo, Unit
from rogueboard.systems.rl.components import ActionMask, EnvConfig
from rogueboard.systems.spells.characters import ability_in_slot

PAWN_DIRECTIONS = 3  # By which a pawn reaches a tile
UNDERPROMOTIONS = PAWN_DIRECTIONS * (QUEEN - KNIGHT)


def action_space_size(tiles: int, places: int, characters: int) -> int:
    layers = 1 + (places + 1 if characters else 0)
    return tiles * (layers * tiles + UNDERPROMOTIONS + characters) + 1


@inline
def tile_index(w: World, tile: int) -> int:
    """The tile's number, rank by rank from a1."""
    return TileInfo(w, tile).y * Board(w).width + TileInfo(w, tile).x


@kernel
def special_action_index(w: World, action: int) -> int:
    """Counted from the end of the moves."""
    tiles, verb, source = Board(w).width * Board(w).height, verb_of(action), source_of(action)
    passing, target = tiles * UNDERPROMOTIONS, target_of(action)
    if verb == VERB_PASS:
        return passing
    if verb == VERB_SUMMON:
        return passing + 1 + ((EnvConfig(w).places + 1) * tiles + detail_of(action)) * tiles + tile_index(w, target)
    piece = Tile(w, source).unit
    if verb < VERB_CAST:
        here, there = TileInfo(w, source), TileInfo(w, target)
        way = 1 + (here.x - there.x if SideInfo(w, Unit(w, piece).side).dy else here.y - there.y)
        return tile_index(w, target) * UNDERPROMOTIONS + way * (QUEEN - KNIGHT) + promotion_of(action) - KNIGHT
    layer = EnvConfig(w).places if verb == VERB_TELEPORT else 0
    while verb != VERB_TELEPORT and ability_in_slot(w, piece, layer) != detail_of(action):
        layer += 1
    return passing + 1 + (layer * tiles + tile_index(w, source)) * tiles + tile_index(w, target if target else source)


@inline
def action_index(w: World, action: int) -> int:
    tiles, verb = Board(w).width * Board(w).height, verb_of(action)
    if verb == VERB_PASS or verb >= VERB_CAST or 0 < promotion_of(action) < QUEEN:
        return tiles * tiles + special_action_index(w, action)
    return tile_index(w, source_of(action)) * tiles + tile_index(w, target_of(action))


@kernel
def write_action_mask(w: World, start: int) -> None:
    for row in range(list_actions(w, 0)):
        ActionMask(w, start + action_index(w, ActionList(w, row).action)).value = 1


@kernel
def action_from_index(w: World, number: int) -> int:
    """The legal action with that number, or 0."""
    for row in range(list_actions(w, 0)):
        if action_index(w, ActionList(w, row).action) == number:
            return ActionList(w, row).action
    return 0


@kernel
def action_index_kernel(w: World, action: int) -> int:
    """`action_index`, for Python to call."""
    return action_index(w, action)
