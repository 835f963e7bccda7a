"""Finds scenario files, follows `extends` and merges them, remembering where each value came from."""

import difflib
import os
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from rogueboard.scenarios.config.chosen_defaults import CHOSEN_DEFAULTS
from rogueboard.scenarios.config.rule_sets import replaced_keys
from rogueboard.scenarios.config.toml_io import KEY_TOO_LONG, MAX_KEY_PARTS, read_toml, to_toml_types
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.scenarios.persist.files import StrPath, expand_user
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS
from rogueboard.systems.spells.settings import SPELL_KEYS

LIBRARY = Path(__file__).parents[1] / "library"
DATA = Path(__file__).parents[1] / "data"
CHARACTERS_FILE = DATA / "characters.toml"
BASE_DATA_FILES = {  # And the keys that bring each in. Each goes under those before it.
    CHARACTERS_FILE: SPELL_KEYS,
    DATA / "arena_bosses.toml": SOULS_KEYS | {"champions"},
    DATA / "fighters.toml": DUEL_KEYS | SOULS_KEYS | {"champions"},
}
MAX_EXTENDS = 32
OVERRIDE = "--set"

KeyPath = tuple[str, ...]  # A list's entries count from 1

_LIBRARY_ORDER = (
    *("bosses/kings-son", "bosses/queen", "bosses/jester", "bosses/king", "chess"),
    *("gensou/standard", "gensou/chaos", "gensou/summoning", "gensou/four-player"),
    *("bloody/board", "bloody/duel", "bloody/training", "souls/run"),
    *(f"souls/{boss}" for boss in ("ash-knight", "watcher", "fractured", "judge", "entity", "ash-sister")),
    *("mix/everything", "campaign"),
)


@cache
def built_in_names() -> tuple[str, ...]:
    """The built-in scenarios' names, levels first and in order."""
    names = [path.relative_to(LIBRARY).with_suffix("").as_posix() for path in LIBRARY.rglob("*.toml")]
    return tuple(sorted(names, key=_library_sort_key))


def scenarios_of(mod: Mod) -> dict[str, Path]:
    """By their names, which begin with the mod's."""
    paths = sorted(mod.folder_.glob("*.toml")) if mod.folder_ else []
    return {f"{mod.name}/{path.stem.lower()}": path for path in paths}


def all_scenario_names() -> list[str]:
    """The built-in names, and then those of mods' scenarios. One mod's fault does not spoil the list."""
    names = list(built_in_names())
    for name in [name for _, mod in discovery.all_mods() if isinstance(mod, Mod) for name in scenarios_of(mod)]:
        with suppress(ScenarioError):
            if name not in names and ScenarioSource.read(name):
                names.append(name)
    return names


def _library_sort_key(name: str) -> tuple[int, int, str]:
    level = re.search(r"level-(\d+)", name)
    return _LIBRARY_ORDER.index(name) if name in _LIBRARY_ORDER else -1, int(level[1]) if level else 999, name


def locate(name: StrPath, beside: Path = Path()) -> tuple[str, Path]:
    """The name to show for a scenario, and its file."""
    text = os.fspath(name)
    if (known := text.strip().lower().replace("\\", "/")) in built_in_names():
        return known, LIBRARY / f"{known}.toml"
    if "\0" in text:
        raise ScenarioError(f"{text}: that cannot be the name of a file")
    path = beside / expand_user(text)
    if not os.path.exists(path):  # noqa: PTH110
        path = beside / expand_user(text.replace("\\", "/"))  # As a file from Windows may name it
    if not os.path.exists(path):  # noqa: PTH110
        modded = scenarios_of(discovery.find(mod)) if (mod := known.rpartition("/")[0]) in discovery.names() else {}
        if known in modded:
            return known, modded[known]
        if re.search("[\b\t\n\f\r]", text):  # TOML read the \b of "..\base.toml" as an escape.
            raise ScenarioError(f"{text!r}: there is no such file; write a path with / in place of each backslash")
        if text.endswith(".toml"):
            raise ScenarioError(f"{path}: there is no such file")
        names = {known if "/" in text else known.rpartition("/")[2]: known for known in (*built_in_names(), *modded)}
        close = difflib.get_close_matches(text[:100].lower(), names, 1)
        advice = f"did you mean {names[close[0]]}?" if close else "`rogueboard list` names the built-in ones"
        raise ScenarioError(f"{text}: there is no such scenario or file; {advice}")
    return str(path), path


@dataclass
class ScenarioSource:
    """A scenario's unchecked values."""

    name: str
    values: dict[str, Any] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    invented: list[KeyPath] = field(default_factory=list)  # Overrides inside a named table that no file has
    _origins: dict[KeyPath, str] = field(default_factory=dict)
    _ours: list[str] = field(default_factory=lambda: list(CHOSEN_DEFAULTS))
    _built_in: set[str] = field(default_factory=set)

    @classmethod
    def read(
        cls, name: StrPath, settings: Mapping[str, Any] | None = None, mods: Iterable[str] = ()
    ) -> "ScenarioSource":
        """The `mods` are switched on after the file is read, and before the settings apply."""
        label, path = locate(name)
        source = cls(label)
        source._add_file(label, path, [])
        if label not in source._built_in and source.origin(("title",)) != label:
            source._put(source.values, ("title",), path.stem[:80], label)
        source._add_base_data(source.values.keys())
        source.override({f"mods.{mod}.enabled": True for mod in mods if discovery.find(mod).rules_})
        source.override(settings or {})
        return source

    @property
    def is_duel(self) -> bool:
        if "champions" in self.values:  # A board, although the bosses' tables lie under it
            return False
        duel = self.values.get("duel")
        return "souls" in self.values or (isinstance(duel, dict) and bool({"white", "black"} & duel.keys()))

    @property
    def is_run(self) -> bool:
        return self.is_duel and isinstance(souls := self.values.get("souls"), dict) and souls.get("run") is True

    def part(self, values: dict[str, Any]) -> "ScenarioSource":
        """Other values, whose faults are still blamed on this source's files."""
        return replace(self, values=values)

    def origin(self, key: KeyPath) -> str | None:
        """The file, or OVERRIDE, that last set the key or a list or table around it."""
        return next((self._origins[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self._origins), None)

    def origin_to_blame(self, key: KeyPath) -> str:
        """Where to look for a fault in the key."""
        inside = [origin for known, origin in self._origins.items() if known[: len(key)] == key]
        origin = inside[-1] if inside else self.origin(key)
        return self.name if origin is None or origin in self._built_in else origin

    def provenance(self, key: KeyPath) -> str:
        """Whether the value is the game design's, one that we chose, or overridden by the user."""
        if (origin := self.origin(key)) and origin not in self._built_in:
            return "overridden"
        return "ours" if any(fnmatchcase(".".join(key), pattern) for pattern in self._ours) else "design"

    def is_overridden_within(self, *start: str) -> bool:
        return any(key[: len(start)] == start and origin not in self._built_in for key, origin in self._origins.items())

    def override(self, settings: Mapping[str, Any]) -> None:
        for dotted, value in settings.items():
            key = tuple(part.strip().strip('"') for part in str(dotted).split(".", MAX_KEY_PARTS))
            if len(key) > MAX_KEY_PARTS:
                raise ScenarioError(ValidationIssue(OVERRIDE, f"{dotted[:40]}…", KEY_TOO_LONG))
            self._add_base_data({key[0]})
            if key[2:] and isinstance(group := self.values.get(key[0], {}), dict) and key[1] not in group:
                self.invented.append(key)
            holder: Any = self.values
            for depth, part in enumerate(key):
                place = self._place(holder, part, key[:depth], str(dotted))
                if key[0] == "ability" and (depth, part) == (2, "effects") and key[3:] and part in holder:
                    holder[part] = _as_tables(holder[part])
                if depth < len(key) - 1:
                    holder = holder[place] if isinstance(holder, list) else holder.setdefault(place, {})
                elif isinstance(holder, dict):
                    self._merge(holder, {part: to_toml_types(value)}, key[:-1], OVERRIDE)
                else:
                    holder[place] = to_toml_types(value)
                    self._origins[key] = OVERRIDE

    def _add_base_data(self, keys: Set[str]) -> None:
        """Built-in tables come first, so that changing one character leaves every seed's draft alone."""
        for path, openers in BASE_DATA_FILES.items():
            if openers & keys and path.stem not in self._built_in:
                self._built_in.add(path.stem)
                for group, tables in read_toml(path.stem, path, built_in=True).items():
                    self.values[group] = _deep_merge(tables, self.values.get(group, {}))

    @staticmethod
    def _place(holder: Any, part: str, above: KeyPath, dotted: str) -> Any:
        if isinstance(holder, dict):
            return part
        if not isinstance(holder, list):
            raise ScenarioError(
                ValidationIssue(OVERRIDE, dotted, f"{'.'.join(above)} is one value, with no keys inside it")
            )
        if not re.fullmatch("[0-9]{1,6}", part) or not 1 <= int(part) <= len(holder) + 1:
            problem = f"{'.'.join(above)} is a list of {len(holder)}, counted from 1"
            raise ScenarioError(ValidationIssue(OVERRIDE, dotted, problem))
        if int(part) > len(holder):
            holder.append({})
        return int(part) - 1

    def _add_file(self, label: str, path: Path, chain: list[tuple[str, Path]]) -> None:
        path = path.resolve()
        if path in [known for _, known in chain]:
            loop = " → ".join([*(name for name, _ in chain), label])
            raise ScenarioError(f"{chain[-1][0]}: extends: the files extend each other in a loop: {loop}")
        if len(chain) == MAX_EXTENDS:
            raise ScenarioError(f"{chain[0][0]}: extends: the limit is a chain of {MAX_EXTENDS} files")
        is_built_in = path.is_relative_to(LIBRARY.resolve())
        values = read_toml(label, path, built_in=is_built_in)
        self.files.append(path)
        if (parent := values.pop("extends", None)) is not None:
            if not isinstance(parent, str):
                raise ScenarioError(f"{label}: extends: expected one scenario's name or path, in quotes")
            try:
                found = locate(parent, (Path(label) if os.path.exists(label) else path).parent)  # noqa: PTH110
            except ScenarioError as error:
                raise ScenarioError(f"{label}: extends: {error}") from None
            self._add_file(*found, [*chain, (label, path)])
        ours = values.pop("ours", [])
        if is_built_in:
            self._built_in.add(label)
            self._ours += ours
        self._merge(self.values, values, (), label)

    def _merge(self, table: dict[str, Any], layer: dict[str, Any], above: KeyPath, origin: str) -> None:
        rivals = replaced_keys(above) if table else {}
        for name, value in layer.items():
            if table.get(name) != value:
                for rival in rivals.get(name, ()):
                    if rival not in layer and self._origins.get((*above, rival)) != origin:
                        table.pop(rival, None)
                        self._origins.pop((*above, rival), None)
            if isinstance(value, dict) and len(above) < MAX_KEY_PARTS:
                if not isinstance(table.get(name), dict):
                    table[name] = {}
                self._merge(table[name], value, (*above, name), origin)
            else:
                self._put(table, (*above, name), value, origin)

    def _put(self, table: dict[str, Any], key: KeyPath, value: Any, origin: str) -> None:
        table[key[-1]] = value
        self._origins.pop(key, None)
        self._origins[key] = origin


def _deep_merge(under: Any, own: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(own, dict)):
        return own
    return under | {key: _deep_merge(under.get(key), value) for key, value in own.items()}


def _as_tables(effects: Any) -> list[Any]:
    """An ability's effects in the long form that `show` prints, so that their keys can be set one by one."""
    return [{"do": e} if isinstance(e, str) else e for e in (effects if isinstance(effects, list) else [effects])]
