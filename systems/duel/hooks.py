"""The hooks through which other rule sets change a duel."""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(285, adds=True)
def damage_bonus(w: World, attacker: int, victim: int, move: int) -> int:
    """Return a percentage to add to the hit's damage. The rules' results are summed."""
    return 0


@hook(286)
def on_hit(w: World, attacker: int, victim: int, move: int) -> None:
    """React to a hit that has landed without being blocked."""


@hook(634)
def on_blocked(w: World, fighter: int) -> None:
    """React to the fighter having blocked an attack."""


@hook(633)
def on_defended(w: World, fighter: int) -> None:
    """React to the fighter having dodged through an attack, or parried it."""


@hook(287)
def on_heal(w: World, fighter: int, amount: int, by_flask: bool) -> None:
    """React to the fighter regaining that much health."""


@hook(288)
def override_bot_buttons(w: World, side: int, profile: int, key: int) -> int:
    """Return the buttons to use in place of the bot's own, or 0 to leave them. `pack_buttons(0, 0)` presses none."""
    return 0
