"""A stored state numbers enemy types, characters and moves by their tables' order, which a JSON formatter may sort."""

from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter

KeyOrder = list[tuple[str, tuple[str, ...]]]  # A place in the file, and the keys of a table there


def record(content: dict[str, Any]) -> KeyOrder:
    return list(dict.fromkeys((place, tuple(table)) for place, table in _tables(content, "")))


def restore(content: dict[str, Any], noted: Any) -> None:
    """Raises ValidationError."""
    orders = {(place, frozenset(keys)): keys for place, keys in TypeAdapter(KeyOrder).validate_python(noted)}
    for place, table in _tables(content, ""):
        for key in orders.get((place, frozenset(table)), ()):
            table[key] = table.pop(key)


def _tables(value: Any, place: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Only those whose values are all of one type, since the others are records, in which order means nothing."""
    if isinstance(value, dict):
        if len(value) > 1 and len(set(map(type, value.values()))) == 1:
            yield place, value
        for key, inner in value.items():
            if isinstance(inner, dict | list):
                yield from _tables(inner, f"{place}/{key}")
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for inner in value:
            yield from _tables(inner, place)
