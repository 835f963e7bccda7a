"""TOML as people write it: in a file, on a command line, or as a script's values."""

import pickle
import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import tomlkit

from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist.encoding import NOT_TEXT, decode

MAX_BYTES = 4_000_000
MAX_TABLES, MAX_VALUES = 40_000, 250_000  # Room for a table for each unit that a board can hold
MAX_KEY_PARTS = 32
KEY_TOO_LONG = f"a dotted key is over the limit of {MAX_KEY_PARTS} parts"

# tomllib's time and memory grow with the square of a key's length. A rank like P.P.P. looks like a key, but is shorter
# than 256 parts, and has no = or ] after it.
_PART = r"""(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)"""
_LONG_KEY = rf"(?m)(?:^|[\[{{,])(?:{_PART}\.){{{MAX_KEY_PARTS}}}(?:(?:{_PART}\.){{256}}|(?:{_PART}\.)*+{_PART}[=\]])"
_HEADING = rf"(?m)^[ \t]*+\[\[?{_PART}[.\]]"
_DOTTED_KEY = rf"(?m)(?:^|[\[{{,])(?:{_PART}\.)++{_PART}[=\]]"


def parse_value(text: str) -> Any:
    """A value typed on a command line: TOML, or else plain text."""
    if re.search(_LONG_KEY, text):
        raise ScenarioError(f"{text[:40]}…: {KEY_TOO_LONG}")
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return {"true": True, "false": False}.get(text.strip().lower(), text.strip())


def format_value(value: Any) -> str:
    """The value on one line, as a file or `--set` would take it."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{name} = {format_value(inner)}' for name, inner in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(format_value, value))}]"
    return str(tomlkit.item(value).as_string())


def to_toml_types(value: Any) -> Any:
    """A copy of a script's value, with tuples, paths and numpy's numbers as plain lists, text and numbers."""
    if isinstance(value, Mapping):
        return {str(name): to_toml_types(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [to_toml_types(inner) for inner in value]
    if isinstance(value, Path):
        return str(value)
    return value.tolist() if hasattr(value, "tolist") else value


def read_toml(label: str, path: Path, *, built_in: bool = False) -> dict[str, Any]:
    """Return the file's values. Raises ScenarioError.

    A `built_in` file is known to be UTF-8, so a built-in game starts without importing the decoder.
    """
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ScenarioError(f"{label}: the file is over the limit of {MAX_BYTES // 1_000_000} MB")
        text = content.decode("utf-8-sig") if built_in else decode(content)
        if "\0" in text:
            raise ScenarioError(f"{label}: {NOT_TEXT}")
        return cast(dict[str, Any], pickle.loads(_parsed(label, text)))
    except OSError as error:
        raise ScenarioError(f"{label}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ScenarioError(f"{label}: a built-in scenario must be saved as UTF-8") from None
    except RecursionError:
        raise ScenarioError(f"{label}: its lists or tables are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(f"{label}: not valid TOML: {error}{_quote_line(text, str(error))}") from None
    except ValueError:
        raise ScenarioError(f"{label}: a number in it has too many digits") from None


@lru_cache(32)
def _parsed(label: str, text: str) -> bytes:
    """A study reads the same files for every variant. Pickling is the quickest way to give each reader a copy."""
    if excess := _exceeded_limit(text):
        raise ScenarioError(f"{label}: {excess}")
    return pickle.dumps(tomllib.loads(text))


def _exceeded_limit(text: str) -> str | None:
    """Counted by the punctuation, since parsing and checking so much would take many seconds."""
    if re.search(_LONG_KEY, text):
        return KEY_TOO_LONG
    dots = re.sub(_PART, "", "".join(re.findall(_DOTTED_KEY, text))).count(".")  # Each opens a table.
    if len(re.findall(_HEADING, text)) + dots + text.count("{") > MAX_TABLES:
        return f"the file is over the limit of {MAX_TABLES:,} tables"
    if sum(map(text.count, "=,[")) > MAX_VALUES:
        return f"the file is over the limit of {MAX_VALUES:,} keys and list entries"
    return None


def _quote_line(text: str, complaint: str) -> str:
    lines = text.split("\n")
    number = re.search(r"at line (\d+)", complaint)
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
    elif re.search(r"=\s*[^\W\d]", line) and "Invalid value" in complaint:
        advice = " (text needs quotes; true and false are in lower case)"
    return f": {line.strip()[:100]}{advice}" if line.strip() else ""
