"""Turns pydantic's validation errors into messages for a scenario's author."""

import difflib
import json
import re
from typing import Any

from pydantic import ValidationError

from rogueboard.scenarios.config import rule_sets
from rogueboard.scenarios.config.resolve import KeyPath, ScenarioSource
from rogueboard.scenarios.errors import ValidationIssue
from rogueboard.systems.board.settings import did_you_mean
from rogueboard.systems.cheats import CHEATS

_MAX_ISSUES = 8


def explain_errors(error: ValidationError, source: ScenarioSource) -> list[ValidationIssue]:
    """Return one issue for each invalid key, up to `_MAX_ISSUES`."""
    problems: dict[KeyPath, str] = {}
    for detail in error.errors(include_url=False):
        location = tuple(str(part + 1) if isinstance(part, int) else part for part in detail["loc"])
        index, table, field = list(rule_sets.walk_key(location))[-1]
        key = location[: index + 1]
        if field is None:
            problem = f"unknown key; {_unknown_key_hint(key, list(table.known_keys()), detail['input'])}"
        elif detail["type"] == "missing":
            problem = f"missing; give {field.description}{_misspelt_table_hint(key, source)}"
        elif detail["type"] == "value_error":
            problem = str(detail["ctx"]["error"])
        elif key == ("characters",) and len(location) == 2:
            key, problem = location, f"expected a character's key in quotes, not {_format_value(detail['input'])}"
            if isinstance(detail["input"], dict):
                problem += f"; a new one is defined in [character.{location[1]}]"
        elif detail["type"] == "model_type" and len(location) > len(key):
            key, problem = location, f"expected a table of keys, not {_format_value(detail['input'])}"
        else:
            problem = f"expected {field.description}, not {_format_value(_value_at(source.values, key))}"
            if detail["type"] == "int_type" and re.fullmatch(r"\s*[0-9.]+\s*", str(detail["input"])):
                problem += " (write a whole number, with no quotes or point)"
            elif detail["type"] == "too_long" and location == key:
                problem += f" (it has {len(detail['input']):,}, and the limit is {detail['ctx']['max_length']:,})"
            elif detail["type"] == "string_type" and isinstance(detail["input"], int | float):
                problem += " (text needs quotes)"
        problems.setdefault(key, problem)
        if len(problems) == _MAX_ISSUES:
            break
    return [ValidationIssue(source.origin_to_blame(key), _one_line(key), problem) for key, problem in problems.items()]


def _misspelt_table_hint(key: KeyPath, source: ScenarioSource) -> str:
    """Return a "did you mean" hint if the table that lacks a key has a name close to another's.

    A misspelt name makes a new ability, character or cheat, which then lacks its other keys.
    """
    if len(key) != 3 or key[0] not in ("ability", "character", "cheats", "move", "arena_boss"):
        return ""
    others = [name for name in source.values[key[0]] if name != key[1]]
    others += [cheat.key for cheat in CHEATS if key[0] == "cheats"]
    close = difflib.get_close_matches(key[1][:100], others, n=1, cutoff=0.8)
    return f" (or did you mean {key[0]}.{close[0]}?)" if close else ""


def _one_line(key: KeyPath) -> str:
    """Return a key in dotted form, on one line."""
    return " ".join(".".join(key).splitlines())


def _unknown_key_hint(key: KeyPath, choices: list[str], value: Any) -> str:
    """Return advice for an unknown key: where it belongs, or which of `choices` it resembles."""
    top = ["extends", *rule_sets.settings_model().model_fields]
    if key[0] == "cheats" and key[-1] == "ability":
        return "a built-in cheat has no ability; to make a cheat of your own, give its table a new name"
    if len(key) > 1 and key[-1] in top and "effects" not in key and _fits_at_top(key[-1], value):
        return f"{key[-1]} belongs at the top of the file, above the first [table]"
    if key == ("extends",):
        return "only a file can extend another"
    return did_you_mean(key[-1], choices if len(key) > 1 else top)


def _fits_at_top(name: str, value: Any) -> bool:
    """Return whether the value is of the type that the top-level key of that name takes."""
    try:
        rule_sets.settings_model().model_validate({name: value})
    except ValidationError as error:
        return not any(detail["loc"] == (name,) and detail["type"].endswith("_type") for detail in error.errors())
    return True


def _value_at(values: Any, key: KeyPath) -> Any:
    """Return the value that the user wrote at the key."""
    for part in key:
        if isinstance(values, list):
            values = values[int(part) - 1]
        elif isinstance(values, dict) and (part in values or part != "1"):  # One item may stand for a list of one.
            values = values[part]
    return values


def _format_value(value: Any) -> str:
    """Return a value as an error message quotes it, cut to 60 characters."""
    if isinstance(value, dict):
        return "a table"
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, TypeError, RecursionError):
        return "a value so large or so strange"
    return text if len(text) <= 60 else f"{text[:60]}…"
