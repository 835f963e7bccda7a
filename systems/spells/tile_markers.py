"""The markers and gaps that lie on the tiles, and what happens when a piece arrives on one."""

from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, hash_mix, popcount
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import PAWN, QUEEN, Board, Position, TileInfo, Unit
from rogueboard.systems.board.units import promote
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import Character, CharacterDef, SideSpellState, TileMarkers
from rogueboard.systems.spells.events import BY_SPELL


@inline
def marker_row(w: World, side: int, y: int) -> int:
    """Return the row of `TileMarkers` for a side and a rank."""
    return side * Board(w).height + y


@inline
def has_gap(w: World, side: int, tile: int) -> bool:
    """Return whether the side has a gap open on the tile."""
    return TileMarkers(w, marker_row(w, side, TileInfo(w, tile).y)).gaps >> TileInfo(w, tile).x & 1 == 1


@hook(202)
def on_landing(w: World, piece: int) -> None:
    """Act on a piece that has just come to its tile, by whatever means."""


@kernel
def on_arrival(w: World, piece: int) -> None:
    """Run `on_landing`, leave the piece's marker, and promote a pawn. Call it whenever a spell places a piece."""
    here, side = Position(w, piece), Unit(w, piece).side
    on_landing(w, piece)
    if has(w, Character, piece) and CharacterDef(w, Character(w, piece).number).leaves_markers:
        rank = TileMarkers(w, marker_row(w, side, here.y))
        if not rank.markers >> here.x & 1:
            rank.markers |= 1 << here.x
            SideSpellState(w, side).marker_hash ^= hash_mix(2 * side + 1, here.tile)
    if Unit(w, piece).kind == PAWN and TileInfo(w, here.tile).promotes >> side & 1:
        promote(w, piece, QUEEN, BY_SPELL)
        update_movement(w, piece)


@inline
def shared_files(w: World, side: int, y: int, other_y: int) -> int:
    """Return, as bits, the files on which the side's markers on two ranks are corners of a rectangle."""
    files = TileMarkers(w, marker_row(w, side, y)).markers & TileMarkers(w, marker_row(w, side, other_y)).markers
    return files if y != other_y and popcount(files) > 1 else 0
