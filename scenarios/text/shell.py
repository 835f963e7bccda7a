"""Quoting for the commands that Rogueboard suggests."""

import os
import re
import shlex
import sys


def quote(argument: object) -> str:
    """Return an argument, such as a path, as it must be typed in the user's shell."""
    text = str(argument)
    if sys.platform == "win32":
        return _quote_for_windows(text)
    return shlex.quote(text)


def _quote_for_windows(text: str) -> str:
    """Quote an argument for cmd or PowerShell, if it needs quoting."""
    if re.fullmatch(r"[\w\\/:.+=-]+", text):
        return text
    # Double quotes suit both cmd and PowerShell, except that PowerShell expands these two. Only cmd sets PROMPT.
    if re.search("[$`]", text) and "PROMPT" not in os.environ:
        return "'" + text.replace("'", "''") + "'"
    # Backslashes are doubled only before a quote, which includes the closing one.
    escaped = re.sub(r'(\\*)("|\Z)', r"\1\1\2", text).replace('"', '\\"')
    return f'"{escaped}"'
