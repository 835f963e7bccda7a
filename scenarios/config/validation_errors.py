"""Puts pydantic's findings in a designer's words."""

import difflib
import json
import re
from typing import Any

from pydantic import ValidationError

from rogueboard.scenarios.config import rule_sets
from rogueboard.scenarios.config.resolve import KeyPath, ScenarioSource
from rogueboard.scenarios.errors import ValidationIssue
from rogueboard.systems.board.settings import did_you_mean

_MAX_ISSUES = 8


def explain_errors(error: ValidationError, source: ScenarioSource) -> list[ValidationIssue]:
    """One for each faulty key."""
    problems: dict[KeyPath, str] = {}
    for finding in error.errors(include_url=False):
        place = tuple(str(part + 1) if isinstance(part, int) else part for part in finding["loc"])
        index, table, found = list(rule_sets.walk_key(place))[-1]
        key = place[: index + 1]
        if found is None:
            problem = f"unknown key; {_unknown_key_hint(key, list(table.known_keys()))}"
        elif finding["type"] == "missing":
            problem = f"missing; give {found.description}{_misspelt_table_hint(key, source)}"
        elif finding["type"] == "value_error":
            problem = str(finding["ctx"]["error"])
        elif key == ("characters",) and len(place) == 2:
            key, problem = place, f"expected a character's key in quotes, not {_format_value(finding['input'])}"
            problem += f"; a new one is defined in [character.{place[1]}]" * isinstance(finding["input"], dict)
        elif finding["type"] == "model_type" and len(place) > len(key):
            key, problem = place, f"expected a table of keys, not {_format_value(finding['input'])}"
        else:
            problem = f"expected {found.description}, not {_format_value(_value_at(source.values, key))}"
            if finding["type"] == "int_type" and re.fullmatch(r"\s*[0-9.]+\s*", str(finding["input"])):
                problem += " (write a whole number, with no quotes or point)"
            elif finding["type"] == "too_long" and place == key:
                problem += f" (it has {len(finding['input']):,}, and the limit is {finding['ctx']['max_length']:,})"
            elif finding["type"] == "string_type" and isinstance(finding["input"], int | float):
                problem += " (text needs quotes)"
        problems.setdefault(key, problem)
        if len(problems) == _MAX_ISSUES:
            break
    return [ValidationIssue(source.origin_to_blame(key), _one_line(key), problem) for key, problem in problems.items()]


def _misspelt_table_hint(key: KeyPath, source: ScenarioSource) -> str:
    """A misspelt key makes a new ability or character, which then lacks its other keys."""
    others = (
        [name for name in source.values[key[0]] if name != key[1]]
        if key[0] in ("ability", "character", "move", "arena_boss")
        else []
    )
    close = difflib.get_close_matches(key[1][:100], others, 1, 0.8) if others and len(key) == 3 else []
    return f" (or did you mean {key[0]}.{close[0]}?)" if close else ""


def _one_line(key: KeyPath) -> str:
    return " ".join(".".join(key).splitlines())


def _unknown_key_hint(key: KeyPath, choices: list[str]) -> str:
    top = ["extends", *rule_sets.settings_model().model_fields]
    if len(key) > 1 and key[-1] in top:
        return f"{key[-1]} belongs at the top of the file, above the first [table]"
    if key == ("extends",):
        return "only a file can extend another"
    return did_you_mean(key[-1], choices if len(key) > 1 else top)


def _value_at(values: Any, key: KeyPath) -> Any:
    for part in key:
        if isinstance(values, list):
            values = values[int(part) - 1]
        elif isinstance(values, dict) and (part in values or part != "1"):  # One item may stand for a list of one.
            values = values[part]
    return values


def _format_value(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, TypeError, RecursionError):
        return "a value so large or so strange"
    return text if len(text) <= 60 else f"{text[:60]}…"
