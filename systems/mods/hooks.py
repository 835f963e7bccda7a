"""Hooks that only mods answer. Their signatures are public, so they hide the engine's codes for actions and causes."""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(390)
def mod_on_removal(w: World, unit: int, by: int) -> None:
    pass


@hook(393)
def mod_on_move(w: World, piece: int, source: int) -> None:
    pass


@hook(391)
def blocks_capture(w: World, attacker: int, victim: int) -> bool:
    return False


@hook(392)
def forbids_move(w: World, piece: int, target: int) -> bool:
    return False


@hook(396)
def on_mod_placed(w: World, piece: int) -> None:
    """Not for mods: one of them has put the piece on its tile."""
