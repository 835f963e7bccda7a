"""The bosses' cheats, a module each. Any of them can be given to any boss."""

from rogueboard.systems.board.mechanic import load_mechanics
from rogueboard.systems.cheats.cheat import Cheat

CHEATS: list[Cheat] = load_mechanics(
    __name__,
    [
        "horses",
        "shake",
        "slack",
        "enchant",
        "slam",
        "mind_control",
        "on_top",
        "back_off",
        # Add a new cheat last, since the order gives out the numbers that saves hold.
    ],
)
