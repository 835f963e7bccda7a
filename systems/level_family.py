"""Says what all levels have in common, so that one specialized program plays any of them."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from rogueboard.ecs.columns import ColumnMeta
from rogueboard.ecs.kernels import Rule
from rogueboard.ecs.world import Family
from rogueboard.systems.board.builder import BOARD_FAMILY
from rogueboard.systems.board.planes import Reading, ReadingList
from rogueboard.systems.enemies.health import absorb_enemy_hit

# A level may have any of the rules and columns of these packages. Abilities, duels and mods need another program.
_OPTIONAL_PACKAGES = "enemies.behaviours", "goals", "terrain"


@cache
def level_family() -> Family:
    """Return the family of the boards on which Black has no army."""
    packages = [import_module(f"{__package__}.{name}") for name in _OPTIONAL_PACKAGES]
    names = [found.name for each in packages for found in pkgutil.iter_modules(each.__path__, f"{each.__name__}.")]
    values = [(name, value) for name in names for value in vars(import_module(name)).values()]
    rules = [value for name, value in values if isinstance(value, Rule) and value.module == name]
    columns: list[Any] = [value for name, value in values if isinstance(value, ColumnMeta) and value.__module__ == name]
    return BOARD_FAMILY._replace(
        optional_rules=[*rules, absorb_enemy_hit], optional_columns=[*columns, Reading, ReadingList]
    )
