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


@hook(368)
def offer_mod_actions(w: World, side: int) -> None:
    """Call `offer` for each of the mod's actions that the side may take."""


@hook(369)
def play_mod_action(w: World, source: int, target: int, kind: int) -> None:
    """Play one kind of action. Only that action's own rule is called."""


@hook(370)
def permits_move(w: World, piece: int, target: int) -> bool:
    """Return whether the piece may move to the tile `target`, though its kind has no such move."""
    return False


@hook(371)
def mod_on_capture(w: World, attacker: int, victim: int) -> None:
    """React to a capture as a part of the move, before the move is judged legal."""


@hook(380)
def lacks_material(w: World) -> bool:
    """Return whether too few pieces are left for anyone to win."""
    return False


@hook(398, adds=True)
def estimate_action(w: World, source: int, target: int, kind: int) -> int:
    """Return what a move or a mod's action seems to gain by the mod's rules, in centipawns."""
    return 0


@hook(306, adds=True)
def mod_evaluate(w: World, side: int) -> int:
    """Return what the mod's rules add to the side's score, in centipawns."""
    return 0
