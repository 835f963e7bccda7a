"""The rule sets that a scenario can draw on, and the one settings model that their keys make together."""

import typing
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from pydantic.fields import FieldInfo

from rogueboard.scenarios.config.campaign_settings import CampaignSettings
from rogueboard.scenarios.config.rogue_settings import RogueSettings
from rogueboard.scenarios.config.run_settings import RunSettings
from rogueboard.scenarios.mods.content import MOD_ENEMIES
from rogueboard.scenarios.mods.install import MODS
from rogueboard.scenarios.mods.mod import LOADED
from rogueboard.systems.ai.install import AI
from rogueboard.systems.board.builder import RuleSet
from rogueboard.systems.board.settings import BoardSettings, SettingsTable
from rogueboard.systems.cheats.install import CHEATS
from rogueboard.systems.cheats.own import OwnCheatTable
from rogueboard.systems.cheats.settings import CheatsTable
from rogueboard.systems.chess.install import CHESS
from rogueboard.systems.chess.shuffle import SHUFFLE
from rogueboard.systems.contest.install import CHAMPIONS, CONTEST
from rogueboard.systems.enemies.install import ENEMIES
from rogueboard.systems.goals.install import GOAL_RULES
from rogueboard.systems.spells.install import SPELLS
from rogueboard.systems.spells.owners.install import ABILITIES, ABILITY_TABLES
from rogueboard.systems.terrain.install import TERRAIN

RULE_SETS: list[RuleSet] = [
    SHUFFLE,
    TERRAIN,
    CONTEST,
    CHAMPIONS,
    SPELLS,
    ABILITIES,
    MOD_ENEMIES,
    ENEMIES,
    CHEATS,
    MODS,
    GOAL_RULES,
    ABILITY_TABLES,
    CHESS,
    AI,
]


def settings_model() -> type[BoardSettings]:
    """Return the pydantic model of a whole scenario, which has the keys of every rule set."""
    models = [*(rule_set.settings for rule_set in RULE_SETS), RunSettings, CampaignSettings, RogueSettings]
    return _combine_models(tuple(dict.fromkeys(models)))


@cache
def _combine_models(models: tuple[type[BoardSettings], ...]) -> type[BoardSettings]:
    """Return a model that inherits from all of them."""
    return type("Settings", models[::-1], {"__module__": __name__})


def walk_key(key: tuple[str, ...]) -> Iterator[tuple[int, type[SettingsTable], FieldInfo | None]]:
    """Yield (index, table model, field or None) for each part of the key that is looked up in a settings table."""
    annotation: Any = settings_model()
    for index, part in enumerate(key):
        if typing.get_origin(annotation) is typing.Annotated:
            annotation = typing.get_args(annotation)[0]
        if type(None) in typing.get_args(annotation):  # A table that may be left out
            annotation = typing.get_args(annotation)[0]
        if key[:index] == ("mods",) and part in LOADED:
            annotation = LOADED[part].table_
        elif annotation is CheatsTable and part not in CheatsTable.known_keys():
            annotation = OwnCheatTable
        elif typing.get_origin(annotation) in (list, dict):
            annotation = typing.get_args(annotation)[-1]
        elif isinstance(annotation, type) and issubclass(annotation, SettingsTable):
            found = annotation.known_keys().get(part)
            yield index, annotation, found
            annotation = found.annotation if found else None


@lru_cache(4096)
def replaced_keys(above: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Return, for each key of the table at `above`, the inherited keys that setting it removes."""
    return next((table.replaces for index, table, _ in walk_key((*above, "")) if index == len(above)), {})


def describe_key(key: tuple[str, ...]) -> str:
    """Return the description of what the key may hold, or an empty string."""
    return next((found.description or "" for _, _, found in reversed(list(walk_key(key))) if found), "")
