"""Parses the values that a study tries for a setting."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rogueboard.scenarios.config.toml_io import parse_value, to_toml_types
from rogueboard.scenarios.errors import ScenarioError

MAX_VALUES = 1000

Vary = Mapping[str, str | Iterable[Any]]

_RANGE = re.compile(r"\s*(-?\d{1,9})\s*(?:\.\.\.?|[-–…]|to)\s*(-?\d{1,9})\s*(?::\s*(\d{1,9})\s*)?")


def parse_values(key: str, values: str | Iterable[Any]) -> Sequence[Any]:
    """Return the values to try for one key. Text is A,B,C or LOW..HIGH or LOW..HIGH:STEP. Raises ScenarioError."""
    found: Any
    if isinstance(values, range):
        found = values
    elif not isinstance(values, str):
        found = to_toml_types([*values] if isinstance(values, Iterable) else [values])
    elif span := _RANGE.fullmatch(values):
        low, high = sorted(map(int, span.groups()[:2]))
        if not (step := int(span[3] or 1)):
            raise ScenarioError(f"--vary: {key}: the step of {values} cannot be 0")
        found = range(low, high + 1, step)
    elif ".." in values and "," not in values and "/" not in values:
        raise ScenarioError(f"--vary: {key}: a range has whole numbers, like 2..6 or 100..500:50, not {values}")
    elif not isinstance(found := parse_value(f"[{values}]"), list):
        found = [parse_value(value) for value in _split_entries(values) if value.strip()]
    if not found:
        raise ScenarioError(f"--vary: {key}: expected values, like 2,3,4 or 2..6")
    return found  # type: ignore[no-any-return]


def _split_entries(text: str) -> list[str]:
    """Split the text at its commas, except those within brackets, as in king,[[1,0],[0,1]]."""
    entries: list[str] = []
    for part in text.split(","):
        if entries and entries[-1].count("[") > entries[-1].count("]"):
            entries[-1] += f",{part}"
        else:
            entries.append(part)
    return entries


def parse_vary(vary: Vary | None) -> dict[str, Sequence[Any]]:
    """Return the values to try, by key. Raises ScenarioError."""
    if not vary:
        raise ScenarioError("--vary: say which setting to try, like --vary enemy.grunt.hp=1..4")
    if not isinstance(vary, Mapping):
        raise ScenarioError(f'vary: expected values by key, like {{"enemy.grunt.hp": "1..4"}}, not {vary!r}')
    return {key: parse_values(key, values) for key, values in vary.items()}
