"""Finds named tables, such as [duelist.NAME], that a misspelt key has created by accident."""

import difflib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from rogueboard.scenarios.config.resolve import OVERRIDE, ScenarioSource
from rogueboard.scenarios.config.scenario_base import flatten
from rogueboard.scenarios.errors import ValidationIssue
from rogueboard.systems.board.settings import did_you_mean

# Such a table does nothing until another setting, or --bot, gives its name.
_GROUPS = "duelist", "move", "weapon", "passive", "arena_boss"
_SIMILARITY_CUTOFF = 0.8


def find(source: ScenarioSource, also_used: Iterable[Any] = ()) -> Iterator[ValidationIssue]:
    """Yield an issue for each new table that no setting names, and that is not in `also_used`.

    A file may keep a table for later, so a file's table is reported only if its name is close to another's.
    """
    used = set(_strings_in([source.values, *also_used]))
    for group in _GROUPS:
        tables = source.values.get(group, {})
        for name in [name for name in tables if name not in used and name not in _built_in_names(group)]:
            keys = [key for key, _ in flatten((group, name), tables[name])]
            if not keys or any(source.provenance(key) != "overridden" for key in keys):
                continue
            others = [other for other in tables if other != name]
            origins = {source.origin(key) for key in keys}
            if origins == {OVERRIDE} or difflib.get_close_matches(name[:100], others, 1, _SIMILARITY_CUTOFF):
                problem = (
                    f"this makes a new {group.replace('_', ' ')}, which nothing uses; {did_you_mean(name, others)}"
                )
                yield ValidationIssue(source.origin_to_blame(keys[0]), f"{group}.{name}", problem)


@cache
def _built_in_names(group: str) -> frozenset[str]:
    """Return the names of the built-in tables of a group, such as "duelist"."""
    source = ScenarioSource("")
    source.override({group: {}})
    return frozenset(source.values[group])


def _strings_in(value: Any) -> Iterator[str]:
    """Yield every string nested in the value, both as written and in lower case."""
    if isinstance(value, str):
        yield from (value, value.strip().lower())
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(inner)
