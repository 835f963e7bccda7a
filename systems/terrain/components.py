"""The columns, events and planes of terrain. A board has them only if some of its terrain acts on units."""

from rogueboard.ecs.columns import I8, I32, Component, Flag, State, Static
from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS
from rogueboard.systems.board.planes import PLANES

NO_TERRAIN = -1

# The traits of a tile, as bits. A hazard is deadly or has an ability that hurts, so enemies and bots keep off it.
ACTS, DEADLY, SLIPPERY, HAZARD = 1, 2, 4, 8

SLIDE = EVENT_KINDS.declare(126, "slide")
BY_TERRAIN = EVENT_CAUSES.declare(79, "terrain")

KIND_PLANE = PLANES.declare(125, "terrain")
HAZARD_PLANE = PLANES.declare(126, "hazard")
SLIPPERY_PLANE = PLANES.declare(127, "slippery")


class TerrainTile(Static, slot=105):
    """For each tile, its terrain's place among the [terrain.NAME] tables or NO_TERRAIN, and its traits."""

    kind: I8
    traits: I8


class Entered(Component, slot=106):
    """A unit that has entered terrain which has yet to act on it."""

    source: I32  # The tile that it came from, or NOWHERE


class Settling(State, slot=107):
    """Whether any unit has `Entered`, and whether the terrain is acting on those now."""

    pending: Flag
    running: Flag
