"""Finds the built-in terrain, enemies, relics and abilities that a scenario names without defining them."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from rogueboard.scenarios.config.toml_io import read_toml
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.spells.settings import AbilitySettings
from rogueboard.systems.terrain.settings import RULE_KEYS

_FILES = "data/terrain.toml", "library/enemies/menagerie.toml", "data/relics.toml"
_GROUPS = "terrain", "enemy", "ability", "relic"

Table = dict[str, Any]


@cache
def _stock() -> dict[str, dict[str, Table]]:
    """Return the built-in tables, by group and name."""
    files = [read_toml(name, Path(__file__).parents[1] / name, built_in=True) for name in _FILES]
    return {group: {name: table for file in files for name, table in file.get(group, {}).items()} for group in _GROUPS}


def stock_tables(group: str) -> dict[str, Table]:
    """Return the built-in "terrain", "enemy", "ability" or "relic" tables, by name. Do not modify them."""
    return _stock()[group]


def relic_settings(values: Table, keys: Iterable[str]) -> Table:
    """Return the settings that give White those relics, with their tables from `values`, or else the built-in ones."""
    held = list(keys)
    relics, abilities = (_stock()[group] | values.get(group, {}) for group in ("relic", "ability"))
    tables = {key: relics[key] for key in held}
    owned = [name.strip().lower() for table in tables.values() for name in _as_list(table.get("abilities", []))]
    settings = {"relics": {"white": held}, "relic": tables, "ability": {name: abilities[name] for name in owned}}
    return deepcopy(settings) if held else {}


def check_relic_names(settings: AbilitySettings) -> None:
    """Raise SettingError if [relics] names something that is neither the scenario's own nor built in."""
    own = [*(settings.relic or ()), *settings.ability]
    for side, keys in settings.relics or ():
        for key in keys:
            if key not in own:
                advice = did_you_mean(key, dict.fromkeys([*own, *_stock()["relic"]]))
                raise SettingError(f"relics.{side}", f"there is no relic or ability called {key[:40]!r}; {advice}")


def add_stock(values: Table) -> list[tuple[str, str]]:
    """Add the built-in tables that the values need. The values are not validated yet, so any may be malformed.

    A scenario's own enemy, relic or ability takes nothing from the built-in one of its name. Returns the group and
    the name of each one that was added.
    """
    added: list[tuple[str, str]] = []
    if not all(isinstance(values.get(group, {}), dict) for group in _GROUPS):
        return added
    _add_terrain(values)
    while missing := [
        (group, name)
        for group, name in _references(values)
        if name not in values.get(group, {}) and name in _stock()[group]
    ]:
        for group, name in missing:
            values.setdefault(group, {})[name] = deepcopy(_stock()[group][name])
        added += missing
    return added


def inherit_stock(values: Table, child: Table) -> list[tuple[str, str]]:
    """Add the built-in tables that the values need and that `child`, which extends them, changes.

    Its tables then merge with those, as with any that it inherits. Returns the group and the name of each.
    """
    if not values or child.keys().isdisjoint(("enemy", "ability", "relic")):
        return []
    stocked = values | {group: deepcopy(values[group]) for group in _GROUPS if group in values}
    changed = [(group, name) for group, name in add_stock(stocked) if name in _names(child.get(group))]
    for group, name in changed:
        values.setdefault(group, {})[name] = stocked[group][name]
    return changed


def _add_terrain(values: Table) -> None:
    """Add each built-in terrain that is drawn or named. A table that has rules of its own keeps only those."""
    layout = "".join(_strings([values.get("board")], "layout"))
    for name, built_in in _stock()["terrain"].items():
        own = values.get("terrain", {}).get(name)
        letters = [letter.upper() for letter in _strings(values.get("piece"), "letter")]
        is_free = built_in["symbol"] not in (*_strings(values.get("terrain"), "symbol"), *letters)
        if own is None and is_free and built_in["symbol"] in layout:
            values.setdefault("terrain", {})[name] = deepcopy(built_in)
        elif isinstance(own, dict):
            left_out = [] if own.keys().isdisjoint(RULE_KEYS) else [*RULE_KEYS, "description"]
            left_out += [] if is_free else ["symbol"]
            own.update({key: deepcopy(value) for key, value in built_in.items() if key not in (*own, *left_out)})


def _references(values: Table) -> Iterator[tuple[str, str]]:
    """Yield the group and the name of each enemy that is spawned or summoned, and of all that is owned."""
    known = {name.casefold() for name in _names(values.get("enemy"))}
    effects = [effect for ability in _tables(values.get("ability")) for effect in _as_list(ability.get("effects"))]
    worlds = [world for run in _tables([values.get("rogue")]) for world in _tables(run.get("world"))]
    met = [name for world in worlds for name in _names(world.get("enemies"))]
    for name in (*_strings(values.get("spawn"), "enemy"), *_strings(effects, "enemy"), *met):
        if (folded := name.strip().casefold()) not in known:
            yield "enemy", folded
    groups = "enemy", "terrain", "piece", "relic"
    owned = [owner.get("abilities") for group in groups for owner in _tables(values.get(group))]
    held = [name for table in _tables([values.get("relics")]) for side in table.values() for name in _as_list(side)]
    for name in (name.strip().lower() for name in _names(held)):
        if name not in (*values.get("relic", ()), *values.get("ability", ())):  # What the scenario defines comes first.
            yield "relic" if name in _stock()["relic"] else "ability", name
    owned += _strings(values.get("cheats"), "ability")
    for names in owned:
        yield from (("ability", name.strip().lower()) for name in _names(_as_list(names)))


def _as_list(value: Any) -> list[Any]:
    """Return a list as it is, and any other value as a list of one."""
    return value if isinstance(value, list) else [value]


def _tables(group: Any) -> list[Table]:
    """Return the tables in a list or a table of them, and nothing for any other value."""
    entries = group.values() if isinstance(group, dict) else group if isinstance(group, list) else ()
    return [entry for entry in entries if isinstance(entry, dict)]


def _strings(group: Any, key: str) -> list[str]:
    """Return the text that each of the group's tables has under the key."""
    return _names([table.get(key) for table in _tables(group)])


def _names(entries: Any) -> list[str]:
    """Return the strings in a list, or a table's keys."""
    return [entry for entry in entries if isinstance(entry, str)] if isinstance(entries, list | dict) else []
