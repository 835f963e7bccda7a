"""Adds what mods bring to a scenario before its rules are installed: their keys' defaults, and their kinds of unit."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field, create_model

from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.columns import Keys
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.settings import BoardSettings, SettingsTable


class ModSettings(BoardSettings):
    """The top-level key that mods add to a scenario."""

    mods: dict[str, dict[str, Any]] = Field({}, max_length=32, description="[mods.NAME] tables")

    def mods_enemies(self) -> list[str]:
        """Return the enemy types that a mod can bring onto the board."""
        return [name for name, _ in enemies_to_add(self)]

    def summons_enemies(self) -> bool:
        """Return whether a mod, or anything else, can bring an enemy onto the board."""
        return bool(self.mods_enemies()) or super().summons_enemies()


def enabled_mods(settings: Any) -> list[Mod]:
    """Return the mods that the settings switch on, sorted by name. Raises ModError."""
    return [discovery.find(name) for name in discovery.enabled(settings.mods)]


def add_content(settings: Any) -> None:
    """Validate the mods' keys, and add their [enemy.NAME] and [piece.NAME] tables. The scenario's own keys prevail."""
    if not (mods := enabled_mods(settings)):
        return
    _check_keys(settings, mods)
    for mod in mods:
        for (group, name), table in mod.unit_tables_.items():
            tables = dict(getattr(settings, group))
            own = {key: getattr(tables[name], key) for key in tables[name].model_fields_set} if name in tables else {}
            setattr(settings, group, tables | {name: table.model_copy(update=own, deep=True)})


def _check_keys(settings: ModSettings, mods: list[Mod]) -> None:
    """Validate the mods' tables, and fill in their defaults.

    They are validated nested under `mods`, so that an error names the whole key.
    """
    tables: dict[str, Any] = {f"mod{n}": (mod.table_, Field(alias=mod.name)) for n, mod in enumerate(mods)}
    whole = create_model(
        "Whole", __base__=SettingsTable, mods=(create_model("Mods", __base__=SettingsTable, **tables), ...)
    )
    checked = whole.model_validate({"mods": {mod.name: settings.mods[mod.name] for mod in mods}})
    settings.mods = settings.mods | checked.model_dump(by_alias=True)["mods"]


def enemies_to_add(settings: Any) -> Iterator[tuple[str, int]]:
    """Yield each enemy type that is named by a key of a mod that adds units, with how many that mod may add."""
    for mod in enabled_mods(settings):
        for keys in (column for column in mod.columns_ if issubclass(column, Keys) and mod.units_):
            names = (settings.mods[mod.name][key] for key in keys.kinds_)
            yield from ((name, mod.units_) for name in names if name == "grunt" or name in settings.enemy)


def _expect_enemies(builder: BoardBuilder, settings: ModSettings) -> None:
    """Have the enemies' rule set install the types that mods may add."""
    for name, count in enemies_to_add(settings):
        builder.summons[name] = builder.summons.get(name, 0) + count


MOD_ENEMIES = RuleSet(ModSettings, _expect_enemies, lambda start, settings: any(enemies_to_add(settings)))
