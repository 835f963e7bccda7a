"""Where other rule sets meet the arena."""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(285, adds=True)
def damage_bonus(w: World, attacker: int, victim: int, move: int) -> int:
    """A percentage to add to the blow's damage."""
    return 0


@hook(286)
def on_hit(w: World, attacker: int, victim: int, move: int) -> None:
    """The blow has landed, and was not blocked."""


@hook(287)
def on_heal(w: World, fighter: int, amount: int, by_flask: bool) -> None:
    """The fighter has got so much health back."""


@hook(288)
def override_bot_buttons(w: World, side: int, temper: int, key: int) -> int:
    """A bot's buttons while the fight waits for something else, or 0 if it does not. `both(0, 0)` presses none."""
    return 0
