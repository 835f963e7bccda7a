"""The hooks through which other rule sets extend terrain, and ask about it."""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(108)
def on_terrain(w: World, unit: int, kind: int, tile: int) -> None:
    """React to the unit having come to rest on terrain, by any means, and having survived it.

    It is called once for each kind under the unit, with a tile of that kind. `finish_triggers` follows.
    """


@hook(109)
def leads_to_hazard(w: World, unit: int, target: int) -> bool:
    """Return whether the unit would end on a hazard if it moved to the tile, after any slide."""
    return False
