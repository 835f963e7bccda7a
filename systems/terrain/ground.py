"""Reads the terrain under a unit, and works out where a move onto it would end. Nothing here changes a game."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, Board, Capturable, Position, Royal, Tile, Unit, UnitKind
from rogueboard.systems.board.tile_math import heading_to
from rogueboard.systems.terrain.components import HAZARD, SLIPPERY, TerrainTile
from rogueboard.systems.terrain.hooks import leads_to_hazard


@inline
def has_terrain(w: World) -> bool:
    """Return whether the board has terrain that acts on units."""
    return rows(w, TerrainTile) > 0


@inline
def traits_at(w: World, tile: int) -> int:
    """Return the traits of one tile, on a board with or without terrain."""
    return TerrainTile(w, tile).traits if has_terrain(w) else 0


@kernel
def traits_under(w: World, unit: int, tile: int) -> int:
    """Return the traits of any tile that the unit would cover from there. It is slippery only if they all are."""
    body, of_any, of_all = UnitKind(w, Unit(w, unit).kind), 0, SLIPPERY
    for y in range(body.height):
        for x in range(body.width):
            traits = TerrainTile(w, tile + y * Board(w).stride + x).traits
            of_any, of_all = of_any | traits, of_all & traits
    return of_any & ~SLIPPERY | of_all


@inline
def has_room(w: World, unit: int, tile: int) -> bool:
    """Return whether the unit would overlap no wall and no other unit if it stood on the tile."""
    body = UnitKind(w, Unit(w, unit).kind)
    for y in range(body.height):
        for x in range(body.width):
            occupant = Tile(w, tile + y * Board(w).stride + x).unit
            if occupant != EMPTY and occupant != unit:
                return False
    return True


@kernel
def resting_tile(w: World, unit: int, source: int, target: int) -> int:
    """Return where a unit that moves from the source to the target comes to rest. The source may be NOWHERE."""
    step = 0 if source == NOWHERE else heading_to(w, source, target)
    while step and traits_under(w, unit, target) & SLIPPERY and has_room(w, unit, target + step):
        target += step
    return target


@leads_to_hazard.rule()
def rests_on_hazard(w: World, unit: int, target: int) -> bool:
    """Follow the move through any slide, and test the tiles where it ends."""
    return traits_under(w, unit, resting_tile(w, unit, Position(w, unit).tile, target)) & HAZARD != 0


@inline
def is_spared(w: World, unit: int) -> bool:
    """Return whether the unit is a king that can only be mated, which terrain never kills."""
    return has(w, Royal, unit) and Board(w).has_opponent and not has(w, Capturable, unit)
