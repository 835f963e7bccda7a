"""Hooks that only mods implement. Their signatures are public, so they hide the engine's action and cause codes."""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(390)
def mod_on_removal(w: World, unit: int, by: int) -> None:
    """React to a unit having left the board. `by` is the unit that removed it, or NOBODY."""


@hook(393)
def mod_on_move(w: World, piece: int, source: int) -> None:
    """React to a piece having moved from the tile `source`."""


@hook(391)
def blocks_capture(w: World, attacker: int, victim: int) -> bool:
    """Return whether the capture is blocked."""
    return False


@hook(392)
def forbids_move(w: World, piece: int, target: int) -> bool:
    """Return whether the piece is forbidden to move to the tile `target`."""
    return False


@hook(396)
def on_mod_placed(w: World, piece: int) -> None:
    """React to a mod having put the piece on its tile. The engine implements this hook; mods do not."""
