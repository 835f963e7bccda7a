"""Lists the values of a scenario that came from the command line or the caller, and from no file."""

from collections.abc import Iterator
from typing import Any

from rogueboard.scenarios.sources import OVERRIDE, Key, Source


def overridden(source: Source) -> dict[Key, Any]:
    """Return those values by key. A list that was given whole stays whole."""
    return dict(_within(source, (), source.values))


def _within(source: Source, key: Key, value: Any) -> Iterator[tuple[Key, Any]]:
    if source.origin(key) == OVERRIDE:
        yield key, value
    elif isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _within(source, (*key, str(name)), inner)
