"""Stores the tables whose order matters as lists of pairs, since a JSON formatter may reorder an object's keys.

Order matters because a state numbers enemy types, characters and moves by their places in the settings.
"""

from collections.abc import Callable
from typing import Any

_PAIRS = "(ordered)"  # {"b": 1, "a": 2} is stored as {"(ordered)": [["b", 1], ["a", 2]]}.
# Every table within one of these fields of a save or a replay keeps its order.
_ORDERED_FIELDS = {"settings", "library", "seats", "tags", "stage", "points", "ring", "journey", "ledger"}


def encode(content: dict[str, Any]) -> dict[str, Any]:
    """Return a save's or a replay's content as it is stored."""
    return dict(_convert_fields(content, _to_pairs))


def decode(stored: dict[str, Any]) -> dict[str, Any]:
    """Return the content that `encode` was given. Raises ValueError."""
    return dict(_convert_fields(stored, _from_pairs))


def _convert_fields(value: Any, convert: Callable[[Any], Any]) -> Any:
    """Return the value with `convert` applied to each of `_ORDERED_FIELDS`, at any depth."""
    if isinstance(value, dict):
        return {
            key: convert(inner) if key in _ORDERED_FIELDS else _convert_fields(inner, convert)
            for key, inner in value.items()
        }
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_convert_fields(inner, convert) for inner in value]
    return value


def _to_pairs(value: Any) -> Any:
    """Return the value with every dict in it turned into a list of pairs."""
    if isinstance(value, dict) and value:
        return {_PAIRS: [[str(key), _to_pairs(inner)] for key, inner in value.items()]}
    if isinstance(value, list | tuple):
        return [_to_pairs(inner) for inner in value]
    return value


def _from_pairs(value: Any) -> Any:
    """Return the value that `_to_pairs` was given. Raises ValueError."""
    if isinstance(value, list):
        return [_from_pairs(inner) for inner in value]
    if not (isinstance(value, dict) and _PAIRS in value):
        return value
    pairs = value[_PAIRS]
    if len(value) > 1 or not (isinstance(pairs, list) and all(map(_is_pair, pairs))):
        raise ValueError("one of its tables is not a list of keys and values")
    return {key: _from_pairs(inner) for key, inner in pairs}


def _is_pair(value: Any) -> bool:
    """Return whether the value is a [name, value] list."""
    return isinstance(value, list) and len(value) == 2 and isinstance(value[0], str)
