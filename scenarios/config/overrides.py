"""Lists the values of a scenario that came from the command line or the caller, and from no file."""

from collections.abc import Iterator
from typing import Any

from rogueboard.scenarios.config.resolve import OVERRIDE, KeyPath, ScenarioSource


def overridden(source: ScenarioSource) -> dict[KeyPath, Any]:
    """Return the values that `--set` or the caller gave, by key. A list that was given whole stays whole."""
    return dict(_overrides_within(source, (), source.values))


def _overrides_within(source: ScenarioSource, key: KeyPath, value: Any) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the key and value of each override at or below `key`."""
    if source.origin(key) == OVERRIDE:
        yield key, value
    elif isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _overrides_within(source, (*key, str(name)), inner)
