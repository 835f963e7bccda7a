"""Finds scenario files, follows `extends` and merges them, remembering where each value came from."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.mods import shelf
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.scenarios.rulebook import replaced_by
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS
from rogueboard.systems.spells.settings import SPELL_KEYS

LIBRARY = Path(__file__).with_name("library")
ROSTER = Path(__file__).with_name("roster.toml")
UNDERLAYS = {  # And the keys that bring each in. Each goes under those before it.
    ROSTER: SPELL_KEYS,
    ROSTER.with_stem("arena_bosses"): SOULS_KEYS | {"champions"},
    ROSTER.with_stem("fighters"): DUEL_KEYS | SOULS_KEYS | {"champions"},
}
MAX_BYTES = 4_000_000
MAX_EXTENDS = 32
MAX_KEY_PARTS = 32
OVERRIDE = "--set"

Key = tuple[str, ...]  # A list's entries count from 1

# tomllib's time and memory grow with the square of a key's length. A rank like P.P.P. looks like a key, but is shorter
# than 256 parts, and has no = or ] after it.
_PART = r"""(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)"""
_LONG_KEY = rf"(?m)(?:^|[\[{{,])(?:{_PART}\.){{{MAX_KEY_PARTS}}}(?:(?:{_PART}\.){{256}}|(?:{_PART}\.)*+{_PART}[=\]])"

_AFTER_ENEMIES: tuple[str, ...] = ("bosses/kings-son", "bosses/queen", "bosses/jester", "bosses/king", "chess")
_AFTER_ENEMIES += ("gensou/standard", "gensou/chaos", "gensou/summoning", "gensou/four-player")
_AFTER_ENEMIES += ("bloody/board", "bloody/duel", "bloody/training", "souls/run")
_AFTER_ENEMIES += tuple(
    f"souls/{boss}" for boss in ("ash-knight", "watcher", "fractured", "judge", "entity", "ash-sister")
)
_AFTER_ENEMIES += ("mix/everything", "campaign")
_OURS = (
    *("theme", "enemies.*", "champions.*", "allow_enemies_with_boss", "mods.*"),
    "title",
    "description",
    "max_turns",
    "expect*",
    "rules.*",
    "enemy.*.look",
    "bots.*",
    "chess.*",
    "boss.taunts.*",
    "boss.bad_move_costs",
    "spells.*",
    *(f"duel.{key}" for key in ("training", "stand_in", "resolve", "persistent_wounds", "attacker_bonus", "seconds")),
    *(f"duel.{key}" for key in ("width", "height", "apart", "buffer", "defense_scale", "blockstun", "parry_rearm")),
    *(f"duel.{key}" for key in ("overdraft", "air_attack_speed", "combo", "protection")),
    *(f"fighter.*.{key}" for key in ("speed", "size", "jump_*", "on_*")),
    *(
        f"move.*.{key}"
        for key in ("look", "active", "reach", "bottom", "top", "travel", "hitstun", "knockback", "*speed")
    ),
    *(f"move.{key}.*" for key in ("dodge", "flask", "short-sword", "lance", "hammer", "rapier", "*-cut", "dart")),
    *(
        f"move.{key}.{part}"
        for key in ("sacred-flame", "diagonal-warp", "kings-sword")
        for part in ("startup", "recovery")
    ),
    "move.royal-decree.*",
    "duelist.*",
    *(f"{key}.*" for key in SOULS_KEYS),
    "ability.*.cost",
    "ability.*.look",
    "ability.chaineater.effects.1.limit",
    "ability.four-of-a-kind.effects.1.limit",
    *(f"ability.{key}.*" for key in ("blooming-chaos", "eternal-night", "hourai-elixir", "wheel-of-misfortune")),
    *(f"ability.{key}.*" for key in ("zombie-fairy", "missing-power")),
)


@cache
def built_in() -> tuple[str, ...]:
    """The built-in scenarios' names, levels first and in order."""
    names = [path.relative_to(LIBRARY).with_suffix("").as_posix() for path in LIBRARY.rglob("*.toml")]
    return tuple(sorted(names, key=_place_in_library))


def scenarios_of(mod: Mod) -> dict[str, Path]:
    """By their names, which begin with the mod's."""
    paths = sorted(mod.folder_.glob("*.toml")) if mod.folder_ else []
    return {f"{mod.name}/{path.stem.lower()}": path for path in paths}


def every_scenario() -> list[str]:
    """The built-in names, and then those of mods' scenarios. One mod's fault does not spoil the list."""
    names = list(built_in())
    for name in [name for _, mod in shelf.every_mod() if isinstance(mod, Mod) for name in scenarios_of(mod)]:
        with suppress(ScenarioError):
            if name not in names and Source.read(name):
                names.append(name)
    return names


def _place_in_library(name: str) -> tuple[int, int, str]:
    level = re.search(r"level-(\d+)", name)
    return _AFTER_ENEMIES.index(name) if name in _AFTER_ENEMIES else -1, int(level[1]) if level else 999, name


def locate(name: str | os.PathLike[str], beside: Path = Path()) -> tuple[str, Path]:
    """The name to show for a scenario, and its file."""
    text = os.fspath(name)
    if (known := text.strip().lower().replace("\\", "/")) in built_in():
        return known, LIBRARY / f"{known}.toml"
    if "\0" in text:
        raise ScenarioError(f"{text}: that cannot be the name of a file")
    path = beside / os.path.expanduser(text)  # noqa: PTH111
    if not os.path.exists(path):  # noqa: PTH110
        modded = scenarios_of(shelf.find(mod)) if (mod := known.rpartition("/")[0]) in shelf.names() else {}
        if known in modded:
            return known, modded[known]
        if text.endswith(".toml"):
            raise ScenarioError(f"{path}: there is no such file")
        names = {known if "/" in text else known.rpartition("/")[2]: known for known in (*built_in(), *modded)}
        close = difflib.get_close_matches(text[:100].lower(), names, 1)
        advice = f"did you mean {names[close[0]]}?" if close else "`rogueboard list` names the built-in ones"
        raise ScenarioError(f"{text}: there is no such scenario or file; {advice}")
    return str(path), path


def read_value(text: str) -> Any:
    """A value typed on a command line: TOML, or else plain text."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return {"true": True, "false": False}.get(text.strip().lower(), text.strip())


@dataclass
class Source:
    """A scenario's unchecked values."""

    name: str
    values: dict[str, Any] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    invented: list[Key] = field(default_factory=list)  # Overrides inside a named table that no file has
    _origins: dict[Key, str] = field(default_factory=dict)
    _ours: list[str] = field(default_factory=lambda: list(_OURS))
    _built_in: set[str] = field(default_factory=set)

    @classmethod
    def read(
        cls, name: str | os.PathLike[str], settings: Mapping[str, Any] | None = None, mods: Iterable[str] = ()
    ) -> "Source":
        """The `mods` are switched on after the file is read, and before the settings apply."""
        label, path = locate(name)
        source = cls(label)
        source._add_file(label, path, [])
        if label not in source._built_in and source.origin(("title",)) != label:
            source._put(source.values, ("title",), path.stem[:80], label)
        source._underlay(source.values.keys())
        source.override({f"mods.{mod}.enabled": True for mod in mods if shelf.find(mod).rules_})
        source.override(settings or {})
        return source

    @property
    def is_a_fight(self) -> bool:
        if "champions" in self.values:  # A board, although the bosses' tables lie under it
            return False
        duel = self.values.get("duel")
        return "souls" in self.values or (isinstance(duel, dict) and bool({"white", "black"} & duel.keys()))

    def part(self, values: dict[str, Any]) -> "Source":
        """Other values, whose faults are still blamed on this source's files."""
        return replace(self, values=values)

    def origin(self, key: Key) -> str | None:
        """The file, or OVERRIDE, that last set the key or a list or table around it."""
        return next((self._origins[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self._origins), None)

    def culprit(self, key: Key) -> str:
        """Where to look for a fault in the key."""
        inside = [origin for known, origin in self._origins.items() if known[: len(key)] == key]
        origin = inside[-1] if inside else self.origin(key)
        return self.name if origin is None or origin in self._built_in else origin

    def standing(self, key: Key) -> str:
        """Whether the value is the game design's, one that we chose, or overridden by the user."""
        if (origin := self.origin(key)) and origin not in self._built_in:
            return "overridden"
        return "ours" if any(fnmatchcase(".".join(key), pattern) for pattern in self._ours) else "design"

    def is_overridden_within(self, *start: str) -> bool:
        return any(key[: len(start)] == start and origin not in self._built_in for key, origin in self._origins.items())

    def override(self, settings: Mapping[str, Any]) -> None:
        for dotted, value in settings.items():
            key = tuple(part.strip().strip('"') for part in str(dotted).split("."))
            self._underlay({key[0]})
            if key[2:] and isinstance(group := self.values.get(key[0], {}), dict) and key[1] not in group:
                self.invented.append(key)
            holder: Any = self.values
            for depth, part in enumerate(key):
                place = self._place(holder, part, key[:depth], dotted)
                if key[0] == "ability" and (depth, part) == (2, "effects") and key[3:] and part in holder:
                    holder[part] = _as_tables(holder[part])
                if depth < len(key) - 1:
                    holder = holder[place] if isinstance(holder, list) else holder.setdefault(place, {})
                elif isinstance(holder, dict):
                    self._merge(holder, {part: as_toml_would(value)}, key[:-1], OVERRIDE)
                else:
                    holder[place] = as_toml_would(value)
                    self._origins[key] = OVERRIDE

    def _underlay(self, keys: Set[str]) -> None:
        """Built-in tables come first, so that changing one character leaves every seed's draft alone."""
        for path, openers in UNDERLAYS.items():
            if openers & keys and path.stem not in self._built_in:
                self._built_in.add(path.stem)
                for group, tables in _read_toml(path.stem, path).items():
                    self.values[group] = _laid_over(tables, self.values.get(group, {}))

    @staticmethod
    def _place(holder: Any, part: str, above: Key, dotted: str) -> Any:
        if isinstance(holder, dict):
            return part
        if not isinstance(holder, list):
            raise ScenarioError(f"{OVERRIDE}: {dotted}: {'.'.join(above)} is one value, with no keys inside it")
        if not re.fullmatch("[0-9]{1,6}", part) or not 1 <= int(part) <= len(holder) + 1:
            problem = f"{'.'.join(above)} is a list of {len(holder)}, counted from 1"
            raise ScenarioError(f"{OVERRIDE}: {dotted}: {problem}")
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
        values = _read_toml(label, path)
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
        if path.is_relative_to(LIBRARY.resolve()):
            self._built_in.add(label)
            self._ours += ours
        self._merge(self.values, values, (), label)

    def _merge(self, table: dict[str, Any], layer: dict[str, Any], above: Key, origin: str) -> None:
        for name, value in layer.items():
            if table.get(name) != value:
                for rival in replaced_by((*above, name)):
                    if rival not in layer and self._origins.get((*above, rival)) != origin:
                        table.pop(rival, None)
                        self._origins.pop((*above, rival), None)
            if isinstance(value, dict) and len(above) < MAX_EXTENDS:
                if not isinstance(table.get(name), dict):
                    table[name] = {}
                self._merge(table[name], value, (*above, name), origin)
            else:
                self._put(table, (*above, name), value, origin)

    def _put(self, table: dict[str, Any], key: Key, value: Any, origin: str) -> None:
        table[key[-1]] = value
        self._origins.pop(key, None)
        self._origins[key] = origin


def _laid_over(under: Any, own: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(own, dict)):
        return own
    return under | {key: _laid_over(under.get(key), value) for key, value in own.items()}


def _as_tables(effects: Any) -> list[Any]:
    """An ability's effects in the long form that `show` prints, so that their keys can be set one by one."""
    return [{"do": e} if isinstance(e, str) else e for e in (effects if isinstance(effects, list) else [effects])]


def as_toml_would(value: Any) -> Any:
    """A copy of a script's value, with tuples and numpy's numbers as plain lists and numbers."""
    if isinstance(value, Mapping):
        return {str(name): as_toml_would(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_toml_would(inner) for inner in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _read_toml(label: str, path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ScenarioError(f"{label}: the file is over the limit of {MAX_BYTES // 1_000_000} MB")
        if re.search(_LONG_KEY, text := content.decode("utf-8-sig")):
            raise ScenarioError(f"{label}: a dotted key is over the limit of {MAX_KEY_PARTS} parts")
        return tomllib.loads(text)
    except OSError as error:
        raise ScenarioError(f"{label}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ScenarioError(f"{label}: the file is not UTF-8 text; save it again as UTF-8") from None
    except RecursionError:
        raise ScenarioError(f"{label}: its lists or tables are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(f"{label}: not valid TOML: {error}{_quote_line(content, str(error))}") from None
    except ValueError:
        raise ScenarioError(f"{label}: a number in it has too many digits") from None


def _quote_line(content: bytes, complaint: str) -> str:
    lines = content.decode("utf-8-sig").split("\n")
    number = re.search(r"at line (\d+)", complaint)
    line = lines[int(number[1]) - 1] if number else lines[-1]
    advice = ""
    if re.search("[“”‘’]", line):  # noqa: RUF001
        advice = ' (use straight quotes: ")'
    elif "\xa0" in line:
        advice = " (it has a no-break space; type an ordinary one)"
    elif "\r" in line.rstrip("\r"):
        advice = " (its lines end in CR alone; save it with LF or CRLF)"
    elif re.search(r"=\s*[^\W\d]", line) and "Invalid value" in complaint:
        advice = " (text needs quotes; true and false are in lower case)"
    return f": {line.strip()[:100]}{advice}" if line.strip() else ""
