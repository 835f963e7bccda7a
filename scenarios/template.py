"""The commented file that `rogueboard new` writes."""

import re
from collections.abc import Iterator
from typing import Any

import tomlkit

from rogueboard.scenarios import rulebook
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.sources import Key

_PREAMBLE = """\
# The settings below are inherited. To change one, remove its #.
# Tables merge with the inherited ones, but a list replaces its own: one [[spawn]] here means that you list them all.
# Try it with `rogueboard check`, `rogueboard play --watch` and `rogueboard simulate`.
"""
_LONGEST_LIST = 24


def toml_value(value: Any) -> str:
    """The value on one line, as a file or `--set` would take it."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{name} = {toml_value(inner)}' for name, inner in value.items())} }}"
    return str(tomlkit.item(value).as_string())


def template(scenario: Scenario, extends: str, title: str) -> str:
    head = f"extends = {toml_value(extends)}\ntitle = {toml_value(title)}\n\n{_PREAMBLE}\n"
    values = {name: value for name, value in scenario.resolved.items() if name != "title"}
    return head + "\n".join(_table((), values)) + "\n"


def _table(key: Key, values: dict[str, Any]) -> Iterator[str]:
    nested = {name: value for name, value in values.items() if _is_section((*key, name), value)}
    for name, value in values.items():
        if name in nested or value == []:
            continue
        note = f"  # {rulebook.explain((*key, name))}"
        if name == "layout" and value:
            yield from (f"# {line}" for line in ('layout = """', *value.strip("\n").splitlines(), f'"""{note}'))
        else:
            yield f"# {name} = {toml_value(value)}{note}"
    for name, value in nested.items():
        path = ".".join(part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else toml_value(part) for part in (*key, name))
        if isinstance(value, list):
            for number, entry in enumerate(value[:_LONGEST_LIST], 1):
                yield from ("", f"# [[{path}]]", *_table((*key, name, str(number)), entry))
            if len(value) > _LONGEST_LIST:
                yield from ("", f"# ({len(value) - _LONGEST_LIST:,} more are inherited, but not shown.)")
        elif name == "enemy" and not key:
            yield from _table((name,), value)
        else:
            yield from ("", f"[{path}]", *_table((*key, name), value))


def _is_section(key: Key, value: Any) -> bool:
    tables = isinstance(value, list) and bool(value) and isinstance(value[0], dict)
    return tables or (isinstance(value, dict) and len(key) < 3)
