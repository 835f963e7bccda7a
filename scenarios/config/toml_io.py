"""Reads and writes TOML: in a file, on a command line, or as a script's values."""

import pickle
import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist.encoding import NOT_TEXT, decode
from rogueboard.systems.looks import picture_path

MAX_BYTES = 4_000_000
MAX_TABLES, MAX_VALUES = 40_000, 250_000  # Room for a table for each unit that a board can hold
MAX_KEY_PARTS = 32
KEY_TOO_LONG = f"a dotted key is over the limit of {MAX_KEY_PARTS} parts"

_MAX_KEY_STEPS = 10_000_000  # Under a second of parsing


def parse_value(text: str) -> Any:
    """Return a value typed on a command line: as TOML if it is valid, or else as plain text."""
    _check_size(f"{text[:40]}…", text)
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return {"true": True, "false": False}.get(text.strip().lower(), text.strip())


def format_value(value: Any) -> str:
    """Return the value on one line, as a file or `--set` would take it."""
    import tomlkit  # Only what writes TOML pays for importing it.

    if isinstance(value, dict):
        return f"{{ {', '.join(f'{name} = {format_value(inner)}' for name, inner in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(format_value, value))}]"
    return str(tomlkit.item(picture_path(value) if isinstance(value, str) else value).as_string())


def to_toml_types(value: Any) -> Any:
    """Return a copy of a script's value, with tuples, paths and numpy's numbers as plain lists, text and numbers."""
    if isinstance(value, Mapping):
        return {str(name): to_toml_types(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [to_toml_types(inner) for inner in value]
    if isinstance(value, Path):
        return str(value)
    return value.tolist() if hasattr(value, "tolist") else value


def read_toml(label: str, path: Path, *, built_in: bool = False) -> dict[str, Any]:
    """Return the file's values. Raises ScenarioError."""
    return parse_content(label, read_content(label, path), built_in=built_in)


def read_content(label: str, path: Path) -> bytes:
    """Return as much of the file as `parse_content` needs. Raises ScenarioError."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ScenarioError(f"{label}: {error.strerror}") from None


def parse_content(label: str, content: bytes, *, built_in: bool = False) -> dict[str, Any]:
    """Return the values of a file's bytes. Raises ScenarioError.

    A `built_in` file is known to be UTF-8, so a built-in game starts without importing the decoder.
    """
    if len(content) > MAX_BYTES:
        raise ScenarioError(f"{label}: the file is over the limit of {MAX_BYTES // 1_000_000} MB")
    try:
        text = content.decode("utf-8-sig") if built_in else decode(content)
    except UnicodeDecodeError:
        raise ScenarioError(f"{label}: a built-in scenario must be saved as UTF-8") from None
    return parse_toml(label, text)


def parse_toml(label: str, text: str) -> dict[str, Any]:
    """Return the values of a file's text. Raises ScenarioError."""
    if "\0" in text:
        raise ScenarioError(f"{label}: {NOT_TEXT}")
    try:
        return cast(dict[str, Any], pickle.loads(_parsed(label, text)))
    except RecursionError:
        raise ScenarioError(f"{label}: its lists or tables are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(f"{label}: not valid TOML: {error}{_quote_line(text, str(error))}") from None
    except ValueError:
        raise ScenarioError(f"{label}: a number in it has too many digits") from None


@lru_cache(32)
def _parsed(label: str, text: str) -> bytes:
    """Return the text's values, pickled. A study reads a file for every variant, and unpickling is the fastest copy."""
    _check_size(label, text)
    document = tomllib.loads(text)
    _check_tables(label, document)
    return pickle.dumps(document)


def _check_size(label: str, text: str) -> None:
    """Raise ScenarioError if the text has so much punctuation that parsing it could take many seconds."""
    # No key has two dots in a row, so this leaves out most of the empty tiles of a board.
    dots = [line.count(".") for line in text.replace("..", "").split("\n")]
    marks, most_dots = sum(dots) + sum(map(text.count, "=,[")), max(dots)
    # tomllib walks a key's whole path again for each of its parts, and a key lies on one line.
    if most_dots > MAX_KEY_PARTS and most_dots * marks > _MAX_KEY_STEPS:
        line = dots.index(most_dots) + 1
        raise ScenarioError(f"{label}: line {line} has too many dots; a key has a limit of {MAX_KEY_PARTS} parts")
    if marks > MAX_VALUES:
        raise ScenarioError(f"{label}: the file is over the limit of {MAX_VALUES:,} keys and list entries")


def _check_tables(label: str, document: dict[str, Any]) -> None:
    """Raise ScenarioError if the parsed file has too many tables to validate quickly, or nests them too deeply."""
    tables = 0
    pending: list[tuple[Any, int]] = [(value, 1) for value in document.values()]
    while pending:
        value, key_parts = pending.pop()
        if key_parts > MAX_KEY_PARTS:
            raise ScenarioError(f"{label}: {KEY_TOO_LONG}")
        if isinstance(value, dict):
            tables += 1
            pending += [(inner, key_parts + 1) for inner in value.values()]
        elif isinstance(value, list):
            pending += [(inner, key_parts) for inner in value]
    if tables > MAX_TABLES:
        raise ScenarioError(f"{label}: the file is over the limit of {MAX_TABLES:,} tables")


def _quote_line(text: str, message: str) -> str:
    """Return the line that tomllib's error message names, with advice if it shows a common mistake."""
    lines = text.split("\n")
    number = re.search(r"at line (\d+)", message)
    line = lines[int(number[1]) - 1] if number else lines[-1]
    advice = ""
    if re.search("[“”‘’]", line):  # noqa: RUF001
        advice = ' (use straight quotes: ")'
    elif "\xa0" in line:
        advice = " (it has a no-break space; type an ordinary one)"
    elif "\r" in line.rstrip("\r"):
        advice = " (its lines end in CR alone; save it with LF or CRLF)"
    elif re.search(r'"[^"]*\\', line):
        advice = " (inside double quotes, write a path with / in place of each backslash)"
    elif re.search(r"=\s*[^\W\d]", line) and "Invalid value" in message:
        advice = " (text needs quotes; true and false are in lower case)"
    return f": {line.strip()[:100]}{advice}" if line.strip() else ""
