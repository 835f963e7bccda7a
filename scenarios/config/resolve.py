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

from rogueboard.scenarios.art.scenario_pictures import PictureReader
from rogueboard.scenarios.config.chosen_defaults import CHOSEN_DEFAULTS
from rogueboard.scenarios.config.rule_sets import replaced_keys
from rogueboard.scenarios.config.scenario_file import LIBRARY, ScenarioFile
from rogueboard.scenarios.config.stock import add_stock, inherit_stock
from rogueboard.scenarios.config.toml_io import KEY_TOO_LONG, MAX_KEY_PARTS, read_toml, to_toml_types
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.scenarios.persist.files import StrPath, expand_user
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS
from rogueboard.systems.spells.settings import CHARACTER_KEYS

DATA = Path(__file__).parents[1] / "data"
CHARACTERS_FILE = DATA / "characters.toml"
BASE_DATA_FILES = {  # With the top-level keys that make a scenario load each. Earlier files take precedence.
    CHARACTERS_FILE: CHARACTER_KEYS | {"rogue"},
    DATA / "relics.toml": {"rogue"},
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
    *("mix/everything", "campaign", "rogue"),
)


@cache
def built_in_names() -> tuple[str, ...]:
    """Return the names of the built-in scenarios, with the levels first and in order."""
    names = [path.relative_to(LIBRARY).with_suffix("").as_posix() for path in LIBRARY.rglob("*.toml")]
    return tuple(sorted(names, key=_library_sort_key))


@cache
def built_in_roster() -> dict[str, frozenset[str]]:
    """Return the keys of the built-in characters and of their abilities, by group."""
    return {
        group: frozenset(tables)
        for group, tables in read_toml(CHARACTERS_FILE.stem, CHARACTERS_FILE, built_in=True).items()
    }


def scenarios_of(mod: Mod) -> dict[str, Path]:
    """Return the paths of a mod's scenario files, by their names ("mod/file")."""
    paths = sorted(mod.folder_.glob("*.toml")) if mod.folder_ else []
    return {f"{mod.name}/{path.stem.lower()}": path for path in paths}


def all_scenario_names() -> list[str]:
    """Return the built-in scenarios' names, followed by those of mods. Broken mods and files are skipped."""
    names = list(built_in_names())
    mods = [mod for _, mod in discovery.all_mods() if isinstance(mod, Mod)]
    for mod in mods:
        for name in scenarios_of(mod):
            if name not in names:
                with suppress(ScenarioError):
                    ScenarioSource.read(name)
                    names.append(name)
    return names


def _library_sort_key(name: str) -> tuple[int, int, str]:
    """Return a key that sorts levels by number, then other unlisted names, then `_LIBRARY_ORDER`."""
    level = re.search(r"level-(\d+)", name)
    position = _LIBRARY_ORDER.index(name) if name in _LIBRARY_ORDER else -1
    level_number = int(level[1]) if level else 999
    return position, level_number, name


def locate(name: StrPath, beside: Path = Path()) -> tuple[str, Path]:
    """Return a scenario's display name and its file.

    The name may be a built-in scenario's, a path relative to the folder `beside`, or a mod's scenario, in that order.
    Raises ScenarioError if it is none of them.
    """
    text = os.fspath(name)
    if (known := text.strip().lower().replace("\\", "/")) in built_in_names():
        return known, LIBRARY / f"{known}.toml"
    if "\0" in text:
        raise ScenarioError(f"{text}: that cannot be the name of a file")
    path = beside / expand_user(text)
    if not os.path.exists(path):  # noqa: PTH110
        path = beside / expand_user(text.replace("\\", "/"))  # As a file from Windows may name it
    if not os.path.exists(path):  # noqa: PTH110
        mod = known.rpartition("/")[0]
        modded = scenarios_of(discovery.find(mod)) if mod in discovery.names() else {}
        if known in modded:
            return known, modded[known]
        if re.search("[\b\t\n\f\r]", text):  # TOML read the \b of "..\base.toml" as an escape.
            raise ScenarioError(f"{text!r}: there is no such file; write a path with / in place of each backslash")
        if text.endswith((".toml", ".rogueboard")):
            raise ScenarioError(f"{path}: there is no such file")
        names = {known if "/" in text else known.rpartition("/")[2]: known for known in (*built_in_names(), *modded)}
        close = difflib.get_close_matches(text[:100].lower(), names, 1)
        advice = f"did you mean {names[close[0]]}?" if close else "`rogueboard list` names the built-in ones"
        raise ScenarioError(f"{text}: there is no such scenario or file; {advice}")
    return str(path), path


def find_file(name: StrPath, named_by: ScenarioFile | None = None) -> ScenarioFile:
    """Return the file of the scenario that the user or another file names. Raises ScenarioError.

    A file in a pack can name only the pack's other files, and built-in scenarios.
    """
    if not (named_by and named_by.pack):
        return ScenarioFile.at(*locate(name, named_by.folder if named_by else Path()))
    try:
        return named_by.packed_neighbour(os.fspath(name))
    except ScenarioError:
        if os.fspath(name).strip().lower() not in built_in_names():
            raise
        return find_file(name)


@dataclass
class ScenarioSource:
    """A scenario's merged values before validation, with a record of where each came from."""

    name: str
    values: dict[str, Any] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    invented: list[KeyPath] = field(default_factory=list)  # Overrides inside a named table that no file has
    folder: Path | None = None  # Where the pictures that overrides name are read from. Stored settings have none.
    _origins: dict[KeyPath, str] = field(default_factory=dict)
    _ours: list[str] = field(default_factory=lambda: list(CHOSEN_DEFAULTS))
    _built_in: set[str] = field(default_factory=set)
    _layers: dict[str, ScenarioFile] = field(default_factory=dict)  # The files that were merged, by their labels

    @classmethod
    def read(
        cls, name: StrPath, settings: Mapping[str, Any] | None = None, mods: Iterable[str] = (), text: str | None = None
    ) -> "ScenarioSource":
        """Read a scenario and the files that it extends, switch on `mods`, and then apply `settings`.

        With `text`, the name is the path of a file that need not exist, and the text stands for its content.
        """
        file = find_file(name) if text is None else ScenarioFile(os.fspath(name), Path(name).resolve(), text=text)
        return cls.of(file, settings, mods)

    @classmethod
    def of(
        cls, file: ScenarioFile, settings: Mapping[str, Any] | None = None, mods: Iterable[str] = ()
    ) -> "ScenarioSource":
        """Do what `read` does, for a file that has been found."""
        label = file.label
        source = cls(label, folder=Path() if label in built_in_names() else file.folder.absolute())
        source._add_file(file, [])
        if label not in source._built_in and source.origin(("title",)) != label:
            source._put(source.values, ("title",), file.name.stem[:80], label)
        source._add_base_data(source.values.keys())
        source._add_roster_for(source.values.get("ability"))
        source.override({f"mods.{mod}.enabled": True for mod in mods if discovery.find(mod).rules_})
        source.override(settings or {})
        return source

    @property
    def is_duel(self) -> bool:
        """Whether the scenario is played in the duel arena rather than on a board."""
        if "champions" in self.values:  # A board scenario, although it loads the arena bosses' tables
            return False
        duel = self.values.get("duel")
        return "souls" in self.values or (isinstance(duel, dict) and bool({"white", "black"} & duel.keys()))

    @property
    def is_run(self) -> bool:
        """Whether the scenario is a whole Souls run rather than one fight."""
        return self.is_duel and isinstance(souls := self.values.get("souls"), dict) and souls.get("run") is True

    def part(self, values: dict[str, Any]) -> "ScenarioSource":
        """Return a copy that holds other values, but still attributes errors to this source's files."""
        return replace(self, values=values)

    def origin(self, key: KeyPath) -> str | None:
        """Return the file, or OVERRIDE, that last set the key or a list or table around it. None means a default."""
        return next((self._origins[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self._origins), None)

    def file_of(self, key: KeyPath) -> ScenarioFile | None:
        """Return the file that last set the key, or None if no file did."""
        return self._layers.get(self.origin(key) or "")

    def origin_to_blame(self, key: KeyPath) -> str:
        """Return the origin that an error about the key should name. For a built-in value it is the scenario itself."""
        inside = [origin for known, origin in self._origins.items() if known[: len(key)] == key]
        origin = inside[-1] if inside else self.origin(key)
        return self.name if origin is None or origin in self._built_in else origin

    def provenance(self, key: KeyPath) -> str:
        """Return who chose the value: "design" (the game's design), "ours" (this engine) or "overridden" (the user)."""
        if (origin := self.origin(key)) and origin not in self._built_in:
            return "overridden"
        return "ours" if any(fnmatchcase(".".join(key), pattern) for pattern in self._ours) else "design"

    def is_overridden_within(self, *start: str) -> bool:
        """Return whether the user has set any key that begins with these parts."""
        return any(key[: len(start)] == start and origin not in self._built_in for key, origin in self._origins.items())

    def override(self, settings: Mapping[str, Any]) -> None:
        """Apply settings that are given by dotted key, as `--set` does. Raises ScenarioError for an impossible key."""
        pictures = self.folder and PictureReader(self.folder, keeps_digests=True)
        for dotted, value in settings.items():
            key = tuple(part.strip().strip('"') for part in str(dotted).split(".", MAX_KEY_PARTS))
            if len(key) > MAX_KEY_PARTS:
                raise ScenarioError(ValidationIssue(OVERRIDE, f"{dotted[:40]}…", KEY_TOO_LONG))
            if pictures:
                value = self._with_pictures(pictures, to_toml_types(value), key, OVERRIDE)
            self._add_base_data({key[0]})
            if key[0] == "ability":
                self._add_roster_for({key[1]: value} if key[1:] else value)
            if key[2:] and isinstance(group := self.values.get(key[0], {}), dict) and key[1] not in group:
                self.invented.append(key)
            container: Any = self.values
            for depth, part in enumerate(key):
                place = self._subscript(container, part, key[:depth], str(dotted))
                if key[0] == "ability" and (depth, part) == (2, "effects") and key[3:] and part in container:
                    container[part] = _as_tables(container[part])
                if depth < len(key) - 1:
                    container = container[place] if isinstance(container, list) else container.setdefault(place, {})
                elif isinstance(container, dict):
                    self._merge(container, {part: to_toml_types(value)}, key[:-1], OVERRIDE)
                else:
                    container[place] = to_toml_types(value)
                    self._origins[key] = OVERRIDE
        self._ours += [f"{group}.{name}.*" for group, name in add_stock(self.values)]

    def _with_pictures(self, reader: PictureReader, value: Any, key: KeyPath, origin: str) -> Any:
        """Read the pictures that the value names, and return it with their digests. Raises ScenarioError."""
        try:
            value = reader.with_pictures(value, key)
        except SettingError as error:
            raise ScenarioError(ValidationIssue(origin, error.key, error.problem)) from None
        self.files += [file for file in reader.files if file not in self.files]
        return value

    def _add_roster_for(self, abilities: Any) -> None:
        """Merge in the built-in characters if the [ability] tables change one of theirs."""
        if isinstance(abilities, dict) and not abilities.keys().isdisjoint(built_in_roster()["ability"]):
            self._add_base_data(CHARACTER_KEYS)

    def _add_base_data(self, keys: Set[str]) -> None:
        """Merge in the built-in data files that these top-level keys need, beneath the values so far.

        Built-in tables come first in order, so that changing one character leaves every seed's draft alone.
        """
        for path, trigger_keys in BASE_DATA_FILES.items():
            if trigger_keys & keys and path.stem not in self._built_in:
                self._built_in.add(path.stem)
                for group, tables in read_toml(path.stem, path, built_in=True).items():
                    self.values[group] = _deep_merge(tables, self.values.get(group, {}))

    @staticmethod
    def _subscript(container: Any, part: str, above: KeyPath, dotted: str) -> Any:
        """Return the dict key or list index for one part of a dotted key. Naming one past a list's end extends it."""
        if isinstance(container, dict):
            return part
        if not isinstance(container, list):
            raise ScenarioError(
                ValidationIssue(OVERRIDE, dotted, f"{'.'.join(above)} is one value, with no keys inside it")
            )
        if not re.fullmatch("[0-9]{1,6}", part) or not 1 <= int(part) <= len(container) + 1:
            problem = f"{'.'.join(above)} is a list of {len(container)}, counted from 1"
            raise ScenarioError(ValidationIssue(OVERRIDE, dotted, problem))
        if int(part) > len(container):
            container.append({})
        return int(part) - 1

    def _add_file(self, file: ScenarioFile, chain: list[ScenarioFile]) -> None:
        """Merge in the files that a file extends, and then the file itself. `chain` holds the files that extend it."""
        label = file.label
        if file.identity in [known.identity for known in chain]:
            loop = " → ".join([*(known.label for known in chain), label])
            raise ScenarioError(f"{chain[-1].label}: extends: the files extend each other in a loop: {loop}")
        if len(chain) == MAX_EXTENDS:
            raise ScenarioError(f"{chain[0].label}: extends: the limit is a chain of {MAX_EXTENDS} files")
        values, self._layers[label] = file.values(), file
        self.files.append(file.path)
        if file.pack or not file.built_in_name:
            values = self._with_pictures(file.picture_reader(), values, (), label)
        if (parent := values.pop("extends", None)) is not None:
            if not isinstance(parent, str):
                raise ScenarioError(f"{label}: extends: expected one scenario's name or path, in quotes")
            try:
                found = find_file(parent, file)
            except ScenarioError as error:
                raise ScenarioError(f"{label}: extends: {error}") from None
            self._add_file(found, [*chain, file])
        ours = values.pop("ours", [])
        if file.built_in_name:
            self._built_in.add(label)
            self._ours += map(str, ours) if isinstance(ours, list) else ()
        self._ours += [f"{group}.{name}.*" for group, name in inherit_stock(self.values, values)]
        self._merge(self.values, values, (), label)

    def _merge(self, table: dict[str, Any], layer: dict[str, Any], above: KeyPath, origin: str) -> None:
        """Merge `layer` into `table`, whose key is `above`.

        A changed key removes the inherited keys that it replaces.
        """
        replaces = replaced_keys(above) if table else {}
        for name, value in layer.items():
            if table.get(name) != value:
                for replaced in replaces.get(name, ()):
                    if replaced not in layer and self._origins.get((*above, replaced)) != origin:
                        table.pop(replaced, None)
                        self._origins.pop((*above, replaced), None)
            if isinstance(value, dict) and len(above) < MAX_KEY_PARTS:
                if not isinstance(table.get(name), dict):
                    table[name] = {}
                self._merge(table[name], value, (*above, name), origin)
            else:
                self._put(table, (*above, name), value, origin)

    def _put(self, table: dict[str, Any], key: KeyPath, value: Any, origin: str) -> None:
        """Set a value, and record its origin as the most recent one."""
        table[key[-1]] = value
        self._origins.pop(key, None)
        self._origins[key] = origin


def _deep_merge(under: Any, own: Any) -> Any:
    """Return `own` merged over `under`, table by table."""
    if not (isinstance(under, dict) and isinstance(own, dict)):
        return own
    return under | {key: _deep_merge(under.get(key), value) for key, value in own.items()}


def _as_tables(effects: Any) -> list[Any]:
    """Return an ability's effects in the long form that `show` prints, so that their keys can be set one by one."""
    return [{"do": e} if isinstance(e, str) else e for e in (effects if isinstance(effects, list) else [effects])]
