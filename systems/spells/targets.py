"""Finds the tiles that an ability's shape covers, and the pieces there that its filter accepts.

Each target is a *spot*: one number that packs a tile and the accepted piece on it, if there is one. Spots are pushed
onto `ActionList`, which serves as a stack.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import push_action
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TILE_BITS, TILE_MASK
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    WALL,
    Board,
    Hitbox,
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
from rogueboard.systems.spells.characters import is_boosted, is_enemy, is_named, labels_of
from rogueboard.systems.spells.components import (
    ANYONE,
    ITS_DOLL,
    LINE,
    OTHER,
    OWN,
    PATTERN,
    RECTANGLE,
    SELF,
    AbilityDef,
    AbilityRound,
    Puppeteer,
    ShapeOffset,
)


@inline
def passes_filter(w: World, owner: int, ability: int, piece: int) -> bool:
    """Return whether the ability's `side`, `only` and `spares` accept the piece."""
    definition, same_side = AbilityDef(w, ability), Unit(w, piece).side == Unit(w, owner).side
    if definition.side != ANYONE and same_side != (definition.side == OWN):
        return False
    if not has(w, Piece, piece) and same_side and is_named(w, owner):
        return False  # Black's characters leave the enemies on their side alone.
    if definition.side == OWN and is_enemy(w, owner) and (piece == owner or has(w, Piece, piece)):
        return False  # To an enemy, its own are the other enemies.
    labels = labels_of(w, piece) if definition.only | definition.spares else 0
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


@inline
def beam_origin(w: World, tile: int, step: int) -> int:
    """Return the tile that a beam leaves from: that one, or the edge of the large enemy which covers it."""
    unit = Tile(w, tile).unit
    while has(w, Hitbox, unit) and Tile(w, tile + step).unit == unit:
        tile += step
    return tile


@kernel
def push_beam(w: World, owner: int, ability: int, tile: int, step: int) -> None:
    """Push the spots along one line, until its hits are used up or a royal or invulnerable piece absorbs it.

    A large enemy is one hit, on however many tiles.
    """
    hits, piece = AbilityDef(w, ability).hits + is_boosted(w, owner), EMPTY
    tile = beam_origin(w, tile, step)
    for _ in range(AbilityDef(w, ability).range):
        tile += step
        previous, piece = piece, Tile(w, tile).unit
        push_spot(w, owner, ability, tile)
        if piece != EMPTY and piece != previous:
            hits -= 1
        if hits == 0 or piece == WALL or has(w, Royal, piece) or has(w, Invulnerable, piece):
            break


@inline
def stretch(offset: int, size: int) -> int:
    """Return an offset from a body's lower left tile, given one from its edge."""
    return offset + size - 1 if offset > 0 else offset


@kernel
def push_offset_from_body(w: World, owner: int, ability: int, centre: int, dx: int, dy: int) -> None:
    """Push the spots at that offset from the edge of a large owner. Along an axis, they are as many as it is wide."""
    here, body = TileInfo(w, centre), UnitKind(w, Unit(w, owner).kind)
    left, bottom = here.x + stretch(dx, body.width), here.y + stretch(dy, body.height)
    for y in range(bottom, bottom + (1 if dy else body.height)):
        for x in range(left, left + (1 if dx else body.width)):
            if 0 <= x < Board(w).width and 0 <= y < Board(w).height:
                push_spot(w, owner, ability, tile_at(w, x, y))


@inline
def push_offsets(w: World, owner: int, ability: int, centre: int, first: int, end: int, from_body: bool) -> None:
    """Push the spots at those rows of `ShapeOffset`, turned the way that the owner's side faces."""
    here, facing = TileInfo(w, centre), SideInfo(w, Unit(w, owner).side)
    for row in range(first, end):
        right, ahead = ShapeOffset(w, row).right, ShapeOffset(w, row).ahead
        dx, dy = right * facing.dy + ahead * facing.dx, ahead * facing.dy - right * facing.dx
        if from_body:
            push_offset_from_body(w, owner, ability, centre, dx, dy)
        elif 0 <= here.x + dx < Board(w).width and 0 <= here.y + dy < Board(w).height:
            push_spot(w, owner, ability, tile_at(w, here.x + dx, here.y + dy))


@kernel
def push_area(w: World, owner: int, ability: int, centre: int) -> None:
    """Push the spots of the ability's `area` at that tile."""
    push_offsets(w, owner, ability, centre, AbilityDef(w, ability).end_offset, AbilityDef(w, ability).end_area, False)


@inline
def surrounds_body(w: World, owner: int, ability: int) -> bool:
    """Return whether the ability's shape is drawn around an owner that covers several tiles."""
    if rows(w, AbilityRound) == 0 or AbilityDef(w, ability).centre != SELF:
        return False
    return UnitKind(w, Unit(w, owner).kind).width * UnitKind(w, Unit(w, owner).kind).height > 1


@inline
def has_area(w: World, ability: int) -> bool:
    """Return whether the ability covers an area at each tile that it picks."""
    return AbilityDef(w, ability).end_area > AbilityDef(w, ability).end_offset


@kernel
def push_shape(w: World, owner: int, ability: int, centre: int, aim: int) -> None:
    """Push the spots of the shape. A line with no aim goes all eight ways, and a rectangle spans centre and aim."""
    definition, here, board = AbilityDef(w, ability), TileInfo(w, centre), Board(w)
    if definition.shape == PATTERN and surrounds_body(w, owner, ability):
        push_offsets(w, owner, ability, centre, definition.first_offset, definition.end_offset, True)
    elif definition.shape == PATTERN:
        push_offsets(w, owner, ability, centre, definition.first_offset, definition.end_offset, False)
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
