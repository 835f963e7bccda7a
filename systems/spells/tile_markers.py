"""Markers and gaps: what lies on the tiles, under the pieces."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, lsb, popcount
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import PAWN, QUEEN, Board, Position, TileInfo, Unit
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.units import promote
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import NONE, Character, CharacterDef, SideSpellState, TileMarkers
from rogueboard.systems.spells.events import BY_SPELL, GAP, GAP_CLOSED


@inline
def marker_row(w: World, side: int, y: int) -> int:
    return side * Board(w).height + y


@inline
def has_gap(w: World, side: int, tile: int) -> bool:
    return TileMarkers(w, marker_row(w, side, TileInfo(w, tile).y)).gaps >> TileInfo(w, tile).x & 1 == 1


@kernel
def toggle_gap(w: World, side: int, tile: int, by: int) -> None:
    """Open one, or close the one that is there."""
    emit(w, GAP_CLOSED if has_gap(w, side, tile) else GAP, BY_SPELL, by, NOBODY, NOWHERE, tile, side)
    TileMarkers(w, marker_row(w, side, TileInfo(w, tile).y)).gaps ^= 1 << TileInfo(w, tile).x
    SideSpellState(w, side).marker_hash ^= hash_mix(2 * side, tile)


@inline
def opens_gaps(w: World, piece: int) -> bool:
    return has(w, Character, piece) and CharacterDef(w, Character(w, piece).number).gap != NONE


@kernel
def close_gaps(w: World, side: int) -> None:
    """Unless the side still has a piece that could use them."""
    for piece in each(w, Character):
        if Unit(w, piece).side == side and opens_gaps(w, piece):
            return
    for y in range(Board(w).height):
        while TileMarkers(w, marker_row(w, side, y)).gaps:
            toggle_gap(w, side, tile_at(w, lsb(TileMarkers(w, marker_row(w, side, y)).gaps), y), NOBODY)


@kernel
def on_arrival(w: World, piece: int) -> None:
    """The piece has come to its tile, by whatever means."""
    here, side = Position(w, piece), Unit(w, piece).side
    for owner in range(Board(w).sides):
        if has_gap(w, owner, here.tile):
            toggle_gap(w, owner, here.tile, piece)
    if has(w, Character, piece) and CharacterDef(w, Character(w, piece).number).marks:
        ground = TileMarkers(w, marker_row(w, side, here.y))
        if not ground.markers >> here.x & 1:
            ground.markers |= 1 << here.x
            SideSpellState(w, side).marker_hash ^= hash_mix(2 * side + 1, here.tile)
    if Unit(w, piece).kind == PAWN and TileInfo(w, here.tile).promotes >> side & 1:
        promote(w, piece, QUEEN, BY_SPELL)
        update_movement(w, piece)


@inline
def shared_files(w: World, side: int, y: int, other_y: int) -> int:
    """The files on which the side's markers of two ranks are corners of some rectangle, as bits."""
    files = TileMarkers(w, marker_row(w, side, y)).markers & TileMarkers(w, marker_row(w, side, other_y)).markers
    return files if y != other_y and popcount(files) > 1 else 0
