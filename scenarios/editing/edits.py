"""Applies an edit to a scenario's text. An edit has the keys that `--set` takes, and None removes a key."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from rogueboard.scenarios.config.resolve import KeyPath, ScenarioSource
from rogueboard.scenarios.config.rule_sets import replaced_keys
from rogueboard.scenarios.config.toml_io import parse_toml, to_toml_types
from rogueboard.scenarios.editing.toml_text import rewrite
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.mods import discovery
from rogueboard.systems.looks import picture_path

Changes = Mapping[str, Any] | Mapping[KeyPath, Any]  # By dotted key, or by its parts
Table = dict[str, Any]

_STOCKED_GROUPS = "enemy", "ability"


def source_of(text: str, path: Path) -> ScenarioSource:
    """Return the scenario that a file at the path would hold if it had this text. Raises ScenarioError."""
    return ScenarioSource.read(path, mods=discovery.COMMAND_LINE_MODS, text=text)


def edited_text(text: str, changes: Changes, path: Path) -> str:
    """Return the text of a file at the path after an edit, with every other line as it was. Raises ScenarioError.

    An inherited value becomes an override, and an inherited list is copied first. Removing an override brings back
    the inherited value. The numbers of a list's entries are those before the edit.
    """
    own, before = parse_toml(str(path), text), _merged_values(text, path)
    leaves = dict(leaf for key, value in changes.items() for leaf in _leaves(_parts(key), to_toml_types(value)))
    for key, value in leaves.items():
        if value is not None:
            _assign(own, before, key, value, leaves)
    for key in sorted((key for key in leaves if leaves[key] is None), key=_list_order, reverse=True):
        _assign(own, before, key, None, leaves)
        if len(key) == 2 and own.get(key[0]) == {}:
            del own[key[0]]
    edited = rewrite(text, own)
    tables = [key[:2] for key in leaves if key[0] in _STOCKED_GROUPS and key[2:]]
    return _with_whole_tables(edited, path, tables, leaves, before) if tables else edited


def value_at(values: Any, key: KeyPath) -> Any:
    """Return the value of a key, or None if there is none. A list's entries count from 1."""
    for part in key:
        if isinstance(values, list) and part.isdecimal() and 0 < int(part) <= len(values):
            values = values[int(part) - 1]
        elif isinstance(values, dict):
            values = values.get(part)
        else:
            return None
    return values


def as_written(value: Any) -> Any:
    """Return a copy of a merged value as a file gives it, without its pictures' digests."""
    if isinstance(value, dict):
        return {name: as_written(inner) for name, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [as_written(inner) for inner in value]
    return picture_path(value) if isinstance(value, str) else value


def effect_tables(effects: Any) -> list[Any]:
    """Return an ability's effects as a list of tables, whichever short form it uses."""
    listed = effects if isinstance(effects, list) else [effects] if effects else []
    return [{"do": effect} if isinstance(effect, str) else effect for effect in listed]


def _merged_values(text: str, path: Path) -> Table:
    """Return the values with those that are inherited, or nothing if the file's `extends` or art is broken."""
    with suppress(ScenarioError):
        return source_of(text, path).values
    return {}


def _parts(key: str | KeyPath) -> KeyPath:
    return tuple(part.strip().strip('"') for part in key.split(".")) if isinstance(key, str) else key


def _list_order(key: KeyPath) -> list[str]:
    """Return a sort key that puts entry 10 after entry 9."""
    return [part.zfill(9) for part in key]


def _leaves(key: KeyPath, value: Any) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the keys that a value sets. A table merges with the one that is there, unless it is an entry of a list."""
    if isinstance(value, dict) and value and not key[-1].isdecimal():
        for name, inner in value.items():
            yield from _leaves((*key, name), inner)
    else:
        yield key, as_written(value)


def _assign(own: Table, merged: Table, key: KeyPath, value: Any, edit: Mapping[KeyPath, Any]) -> None:
    """Set or remove one of the file's own values. Raises ScenarioError."""
    container: Any = own
    for depth, part in enumerate(key[:-1], 1):
        place, inherited = _subscript(container, part, key), value_at(merged, key[:depth])
        inner = container[place] if isinstance(container, list) else container.get(place)
        if key[0] == "ability" and (depth, part) == (3, "effects"):
            inner = effect_tables(as_written(inherited) if inner is None else inner)
        elif inner is None and isinstance(inherited, list):
            inner = as_written(inherited)
        elif not isinstance(inner, dict | list):
            if value is None:
                return
            inner = [] if key[depth] == "1" else {}
        container[place] = container = inner
    place = _subscript(container, key[-1], key)
    if value is None:
        with suppress(KeyError):
            del container[place]
    elif isinstance(container, list):
        container[place] = value
    elif value != {} or place not in container:
        for replaced in replaced_keys(key[:-1]).get(key[-1], ()) if value != value_at(merged, key) else ():
            if edit.get((*key[:-1], replaced)) is None:
                container.pop(replaced, None)
        container[place] = value


def _subscript(container: Any, part: str, key: KeyPath) -> Any:
    """Return the dict key or list index for one part of a key. Naming one past a list's end extends it."""
    if isinstance(container, dict):
        return part
    if not part.isdecimal() or not 1 <= int(part) <= len(container) + 1:
        raise ScenarioError(f"{'.'.join(key)}: that is a list of {len(container)}, counted from 1")
    if int(part) > len(container):
        container.append({})
    return int(part) - 1


def _with_whole_tables(text: str, path: Path, tables: list[KeyPath], edit: Mapping[KeyPath, Any], before: Table) -> str:
    """Return the text with the rest of each built-in enemy or ability that it changes.

    A table of a file's own takes nothing from the built-in one of its name. A table that the edit has emptied is
    dropped, if that changes nothing.
    """
    own, after = parse_toml(str(path), text), _merged_values(text, path)
    for group, name in dict.fromkeys((key[0], key[1]) for key in tables) if after else ():
        table, old = value_at(own, (group, name)), value_at(before, (group, name))
        if isinstance(table, dict) and isinstance(old, dict):
            lost = [key for key in old if key not in after[group][name] and (group, name, key) not in edit]
            table |= {key: as_written(old[key]) for key in lost}
        if table == {}:
            others = {key: value for key, value in own[group].items() if key != name}
            without = as_written(own | {group: others or None})
            if value_at(_merged_values(rewrite(text, without), path), (group, name)) == after[group][name]:
                own = without
    return rewrite(text, own)
