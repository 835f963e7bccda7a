"""Picks out the named tables that one board needs, since a board pays for every table that it is given."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

GROUPS = "enemy", "terrain", "character", "relic", "ability"

Table = dict[str, Any]
TableKey = tuple[str, str]  # A group, and a name in it

_TEXT_KEYS = {"title", "name", "description", "look", "do", "trigger", "shape", "family", "tags"}


class TableIndex:
    """A run's enemies, terrain, characters, relics and abilities, with the others that each one names."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._tables = {(group, name): table for group in GROUPS for name, table in values.get(group, {}).items()}
        self._by_word: dict[str, list[TableKey]] = {}
        for group, name in self._tables:
            if group not in ("terrain", "relic"):  # No table can name one of those.
                self._by_word.setdefault(name.lower(), []).append((group, name))
        for name, table in values.get("character", {}).items():
            for tag in table.get("tags", ()):  # A filter may name a tag only if somebody has it.
                self._by_word.setdefault(tag, [("character", name)])
        self._named = {key: self.named_in(table) for key, table in self._tables.items()}

    def named_in(self, value: Any) -> list[TableKey]:
        """Return the tables that any word within the value names."""
        return [key for word in _words(value) for key in self._by_word.get(word.strip().lower(), ())]

    def select(self, wanted: Iterable[TableKey]) -> dict[str, Table]:
        """Return those tables, and all that they need, by group. The tables are shared, so do not modify them."""
        found: dict[str, Table] = {}
        queue = list(wanted)
        for group, name in queue:
            if name not in found.setdefault(group, {}):
                found[group][name] = self._tables[group, name]
                queue += self._named[group, name]
        return found


def _words(value: Any) -> Iterator[str]:
    """Yield each string within the value that could be the name of a table."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for inner in value:
            yield from _words(inner)
    elif isinstance(value, dict):
        yield from _words([inner for key, inner in value.items() if key not in _TEXT_KEYS])
