"""Finds the tiles that an ability's shape covers, and the pieces there that its filter accepts.

Each target is a *spot*: one number that packs a tile and the accepted piece on it, if there is one. Spots are pushed
onto `ActionList`, which serves as a stack.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import push_action
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_BITS, TILE_MASK
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    WALL,
    Board,
    Invulnerable,
    MoveVector,
    Piece,
    Position,
    Royal,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.tile_math import direction_to, tile_at
from rogueboard.systems.spells.characters import is_boosted, labels_of
from rogueboard.systems.spells.components import (
    ANYONE,
    ITS_DOLL,
    LINE,
    OTHER,
    OWN,
    PATTERN,
    RECTANGLE,
    AbilityDef,
    Puppeteer,
    ShapeOffset,
)


@inline
def passes_filter(w: World, owner: int, ability: int, piece: int) -> bool:
    """Return whether the ability's `side`, `only` and `spares` accept the piece."""
    definition, labels = AbilityDef(w, ability), labels_of(w, piece)
    if not has(w, Piece, piece) and Unit(w, piece).side == Unit(w, owner).side:
        return False  # Black's spells do not affect the enemies on its side.
    if definition.side != ANYONE and (Unit(w, piece).side == Unit(w, owner).side) != (definition.side == OWN):
        return False
    return (definition.only == 0 or labels & definition.only != 0) and labels & definition.spares == 0


@inline
def centre_of(w: World, owner: int, ability: int, other: int) -> int:
    """Return the tile that the shape is drawn around, or 0 if the piece that should be there is gone."""
    if AbilityDef(w, ability).centre == ITS_DOLL:
        other = Puppeteer(w, owner).doll if has(w, Puppeteer, owner) else NOBODY
    elif AbilityDef(w, ability).centre != OTHER:
        return Position(w, owner).tile
    return Position(w, other).tile if has(w, Unit, other) else 0


@inline
def spot_tile(spot: int) -> int:
    """Return a spot's tile."""
    return spot & TILE_MASK


@inline
def spot_piece(spot: int) -> int:
    """Return a spot's piece, or NOBODY."""
    return (spot >> TILE_BITS) - 1


@inline
def push_spot(w: World, owner: int, ability: int, tile: int) -> None:
    """Push the spot for a tile, unless it is a wall."""
    piece = Tile(w, tile).unit
    if piece != WALL:
        is_target = piece != EMPTY and passes_filter(w, owner, ability, piece)
        push_action(w, tile | ((piece + 1) << TILE_BITS) if is_target else tile)


@kernel
def push_beam(w: World, owner: int, ability: int, tile: int, step: int) -> None:
    """Push the spots along one line, until its hits are used up or a royal or invulnerable piece absorbs it.

    A large enemy is one hit, on however many tiles.
    """
    hits, piece = AbilityDef(w, ability).hits + is_boosted(w, owner), EMPTY
    for _ in range(AbilityDef(w, ability).range):
        tile += step
        previous, piece = piece, Tile(w, tile).unit
        push_spot(w, owner, ability, tile)
        if piece != EMPTY and piece != previous:
            hits -= 1
        if hits == 0 or piece == WALL or has(w, Royal, piece) or has(w, Invulnerable, piece):
            break


@kernel
def push_shape(w: World, owner: int, ability: int, centre: int, aim: int) -> None:
    """Push the spots of the shape. A line with no aim goes all eight ways, and a rectangle spans centre and aim."""
    definition, here, board = AbilityDef(w, ability), TileInfo(w, centre), Board(w)
    if definition.shape == PATTERN:
        facing = SideInfo(w, Unit(w, owner).side)
        for row in range(definition.first_offset, definition.end_offset):
            right, ahead = ShapeOffset(w, row).right, ShapeOffset(w, row).ahead
            x, y = here.x + right * facing.dy + ahead * facing.dx, here.y + ahead * facing.dy - right * facing.dx
            if 0 <= x < board.width and 0 <= y < board.height:
                push_spot(w, owner, ability, tile_at(w, x, y))
    elif definition.shape == LINE:
        for row in range(UnitKind(w, KING).first_vector, UnitKind(w, KING).end_vector):
            if aim == 0 or MoveVector(w, row).step == direction_to(w, centre, aim):
                push_beam(w, owner, ability, centre, MoveVector(w, row).step)
    else:
        x, y, far_x, far_y = 0, 0, board.width - 1, board.height - 1
        if definition.shape == RECTANGLE:
            x, y, far_x, far_y = here.x, here.y, TileInfo(w, aim).x, TileInfo(w, aim).y
        for rank in range(min(y, far_y), max(y, far_y) + 1):
            for file in range(min(x, far_x), max(x, far_x) + 1):
                push_spot(w, owner, ability, tile_at(w, file, rank))
