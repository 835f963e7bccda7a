"""Gives each action on a board a number of its own.

With T tiles, the numbers are: T×T moves, by source and target; T×9 promotions to a lesser piece; one pass; and, among
characters, T×T for each of a piece's abilities, T×T teleports, and T summonses for each character.
"""

from rogueboard.ecs.driver import Offer, list_actions
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.world import World
from rogueboard.systems.agents.components import Allowed, Lobby
from rogueboard.systems.board.actions import (
    CASTS,
    PASSES,
    SUMMONS,
    TELEPORTS,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import KNIGHT, QUEEN, Board, Side, Square, Tile, Unit
from rogueboard.systems.spells.characters import ability_in

WAYS = 3  # By which a pawn reaches a tile
LESSER_PROMOTIONS = WAYS * (QUEEN - KNIGHT)


def count_actions(tiles: int, places: int, characters: int) -> int:
    layers = 1 + (places + 1 if characters else 0)
    return tiles * (layers * tiles + LESSER_PROMOTIONS + characters) + 1


@inline
def place_of(w: World, tile: int) -> int:
    """The tile's number, rank by rank from a1."""
    return Square(w, tile).y * Board(w).width + Square(w, tile).x


@kernel
def rare_number(w: World, action: int) -> int:
    """Counted from the end of the moves."""
    tiles, verb, source = Board(w).width * Board(w).height, verb_of(action), source_of(action)
    passing, target = tiles * LESSER_PROMOTIONS, target_of(action)
    if verb == PASSES:
        return passing
    if verb == SUMMONS:
        return passing + 1 + ((Lobby(w).places + 1) * tiles + detail_of(action)) * tiles + place_of(w, target)
    piece = Tile(w, source).unit
    if verb < CASTS:
        here, there = Square(w, source), Square(w, target)
        way = 1 + (here.x - there.x if Side(w, Unit(w, piece).side).dy else here.y - there.y)
        return place_of(w, target) * LESSER_PROMOTIONS + way * (QUEEN - KNIGHT) + promotion_of(action) - KNIGHT
    layer = Lobby(w).places if verb == TELEPORTS else 0
    while verb != TELEPORTS and ability_in(w, piece, layer) != detail_of(action):
        layer += 1
    return passing + 1 + (layer * tiles + place_of(w, source)) * tiles + place_of(w, target if target else source)


@inline
def number_of(w: World, action: int) -> int:
    tiles, verb = Board(w).width * Board(w).height, verb_of(action)
    if verb == PASSES or verb >= CASTS or 0 < promotion_of(action) < QUEEN:
        return tiles * tiles + rare_number(w, action)
    return place_of(w, source_of(action)) * tiles + place_of(w, target_of(action))


@kernel
def allow_actions(w: World, start: int) -> None:
    for row in range(list_actions(w, 0)):
        Allowed(w, start + number_of(w, Offer(w, row).action)).value = 1


@kernel
def find_action(w: World, number: int) -> int:
    """The legal action with that number, or 0."""
    for row in range(list_actions(w, 0)):
        if number_of(w, Offer(w, row).action) == number:
            return Offer(w, row).action
    return 0


@kernel
def number_action(w: World, action: int) -> int:
    """`number_of`, for Python to call."""
    return number_of(w, action)
