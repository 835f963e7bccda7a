"""Migrates the content of a file from an earlier release to the present format.

Only this module knows old names and layouts. A released format never changes: add a version and a step instead.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

Content = dict[str, Any]
KeyOrder = list[tuple[str, tuple[str, ...]]]  # Places in a file of format 1, each with the keys of a table there

_VERSIONS = {"save": 2, "replay": 2}
_STATE_KEYS = "start", "state", "fight"
_NESTED_KEYS = "duel", "current"  # A board's open duel, and a campaign's stage
_MODE_KEYS = {"ledger": "campaign", "journey": "run", "buttons": "duel", "film": "duel"}
_PAST = "past "


def format_version(kind: str) -> int:
    """Return the format in which files of this kind are written."""
    return _VERSIONS.get(kind, 1)


def migrate(kind: str, content: Content) -> Content:
    """Return a file's content in the present format. Raises ValueError if it is not laid out as its format says."""
    if content["version"] == format_version(kind):
        return content
    try:
        return _upgrade_1_to_2(_restore_key_order(content)) | {"version": 2}
    except (TypeError, AttributeError):
        raise ValueError("its state is not a table of columns") from None


def checksummed_part(content: Content) -> Content:
    """Return a stored save without the fields that its format adds after the checksum is taken."""
    return _without(content, "key_order") if content["version"] == 1 else content


def _upgrade_1_to_2(content: Content) -> Content:
    """Return a save or a replay with format 2's names and its `mode`, and likewise any save nested in it."""
    states = {key: rename_state(content[key]) for key in _STATE_KEYS if content.get(key)}
    nested = {key: _upgrade_1_to_2(content[key]) for key in _NESTED_KEYS if content.get(key)}
    mode = {"mode": _infer_mode(content)} if "scenario" in content else {}  # A board's open duel has no header.
    # A campaign listed its difficulties, whose order the settings themselves keep.
    return _without(content, "difficulties") | states | nested | mode


def _without(content: Content, key: str) -> Content:
    """Return a copy of the dict without the key."""
    return {name: value for name, value in content.items() if name != key}


def _restore_key_order(content: Content) -> Content:
    """Reorder the tables of format 1 in place, as its `key_order` says, and return the content without that key."""
    if not content.get("key_order") and list(content)[:2] != ["format", "version"]:
        raise ValueError("its keys have been reordered, and it has no key_order by which to put them back")
    noted = TypeAdapter(KeyOrder).validate_python(content.get("key_order", []))
    orders = {(place, frozenset(keys)): keys for place, keys in noted}
    for place, table in _tables(content, ""):
        for key in orders.get((place, frozenset(table)), ()):
            table[key] = table.pop(key)
    return _without(content, "key_order")


def _tables(value: Any, place: str) -> Iterator[tuple[str, Content]]:
    """Yield every table within the value, with its place as `key_order` spells it."""
    if isinstance(value, dict):
        yield place, value
        for key, inner in value.items():
            yield from _tables(inner, f"{place}/{key}")
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for inner in value:
            yield from _tables(inner, place)


def _infer_mode(content: Content) -> str:
    """Return the kind of game of a save or a replay, which format 1 shows only by its keys."""
    return next((mode for key, mode in _MODE_KEYS.items() if key in content), "board")


def rename_state(state: Content) -> Content:
    """Return a state of format 1 with the names that format 2 gives its columns, fields, hooks and systems."""
    renames, renamed = _renames(), {}
    named_by = {("Frame", "task"): "hooks", ("Frame", "menu"): "hooks", ("Flow", "system"): "systems"}
    for title, fields in state.items():
        column = title.removeprefix(_PAST)
        new_fields = {}
        for field, values in fields.items():
            if table := named_by.get((column, field)):
                values = [renames[table].get(name, name) for name in values]
            new_fields[renames["fields"].get(column, {}).get(field, field)] = values
        renamed[title.removesuffix(column) + renames["columns"].get(column, column)] = new_fields
    return renamed


@cache
def _renames() -> Content:
    """Return the tables of old and new names in renames_2.toml."""
    return tomllib.loads(Path(__file__).with_name("renames_2.toml").read_text(encoding="utf-8"))
