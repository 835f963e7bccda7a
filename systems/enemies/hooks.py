"""The points in an enemy's round at which behaviours act, in the order that they come.

A rule is asked about every enemy, so it must first test whether the enemy's type uses its behaviour. To change what a
strike does to a piece, implement the board's `resist_capture`.
"""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(112)
def rejects_target(w: World, enemy: int, tile: int, distance: int) -> bool:
    """Return True if the enemy cannot attack the piece on that tile. Only types with `filters_targets` ask this."""
    return False


@hook(113)
def replace_attack(w: World, enemy: int, target: int) -> bool:
    """Return True if the enemy does something else instead of warning. `target` is the best `target_score` in sight."""
    return False


@hook(114)
def choose_landing(w: World, enemy: int, distance: int) -> bool:
    """Set `landing` in the enemy's new `Telegraph` and return True, if its attack moves it. Any other is a shot."""
    return False


@hook(115)
def list_body_tiles(w: World, enemy: int) -> int:
    """Write the tiles that an enemy with a landing strikes with its body to `AttackTile`, and return their number."""
    return 0


@hook(118)
def choose_pattern(w: World, enemy: int) -> int:
    """Return which of its type's `patterns` the enemy's warning has."""
    return 0


@hook(116)
def take_planned_step(w: World, enemy: int) -> bool:
    """Return True if the enemy has made another move instead of pursuing."""
    return False


@hook(119)
def on_knockback_blocked(w: World, enemy: int) -> None:
    """React to a hit that could not push the enemy. Its attacker has yet to move."""


@hook(117)
def on_tiles_struck(w: World, enemy: int) -> None:
    """React to a strike having hit every piece on its tiles. The enemy has yet to lunge, and may be dead."""


@hook(111)
def after_strike(w: World, enemy: int) -> None:
    """React to the end of one enemy's strike. A rule may ask for a decision before the next enemy strikes."""
