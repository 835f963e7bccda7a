"""Gives a TOML text new values, and changes no line that holds none of them.

tomlkit edits the lines under one [header] at a time. Given a whole file, it would gather [[tables]] that lie apart, and
take the comment above a header for the end of the table before.
"""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Item

from rogueboard.scenarios.errors import ScenarioError

Key = tuple[str | int, ...]  # A number is an index into a list

_INLINE_DEPTH = 3  # A new table with a key of so many parts is written on one line.


def rewrite(text: str, values: dict[str, Any]) -> str:
    """Return valid TOML text with exactly these values, in its own style. Raises ScenarioError."""
    if is_same(tomllib.loads(text), values):
        return text
    is_unended = bool(text) and not text.endswith("\n")
    edited = text.replace("\r\n", "\n") + ("\n" if is_unended else "")
    with suppress(tomllib.TOMLDecodeError, TOMLKitError):
        for _ in range(2):  # A list or a dotted table vanishes with its last entry, and the second pass restores it.
            sections = _Sections(edited)
            sections.update((), tomllib.loads(edited), values)
            edited = sections.text
            if is_same(tomllib.loads(edited), values):
                return _with_line_endings(edited.removesuffix("\n") if is_unended else edited, text)
    raise ScenarioError("this edit does not fit the way that the file is written; make it in the file's text")


def is_same(one: Any, other: Any) -> bool:
    """Return whether two values are equal in TOML, where 1 is neither true nor 1.0."""
    return _canonical(one) == _canonical(other)


def inline(value: Any) -> str:
    """Return a value as TOML on one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_dotted((name,))} = {inline(inner)}" for name, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def split_lines(text: str) -> list[str]:
    """Return the lines with their endings. Unlike `str.splitlines`, it breaks only where TOML does."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


@dataclass
class _Section:
    """A [header], the lines of its keys, and the blank lines and comments after them. The first has no header."""

    key: Key
    header: str
    body: str = ""
    tail: str = ""


class _Sections:
    """A text that is being edited, as a list of sections."""

    def __init__(self, text: str) -> None:
        self._sections = _split(text)

    @property
    def text(self) -> str:
        return "".join(section.header + section.body + section.tail for section in self._sections)

    def update(self, key: Key, old: Any, new: Any) -> None:
        """Turn the value of a key from `old` into `new`. None means that the key is absent."""
        if is_same(old, new):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for name in new | old:
                self.update((*key, name), old.get(name), new.get(name))
        elif _are_tables(old) and _are_tables(new):
            self._update_list(key, old, new)
        elif new is None:
            self._remove(key)
        else:
            if any(section.key[: len(key)] == key for section in self._sections):
                self._remove(key)
            self._put(key, new)

    def _update_list(self, key: Key, old: list[Any], new: list[Any]) -> None:
        """Remove the entries that have gone, change those that remain, and append the new ones."""
        kept = list(old)
        matcher = SequenceMatcher(None, list(map(_canonical, old)), list(map(_canonical, new)))
        for _, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
            for index in reversed(range(start + new_end - new_start, end)):
                self._remove((*key, index))
                del kept[index]
        for index, entry in enumerate(new):
            if index < len(kept):
                self.update((*key, index), kept[index], entry)
            elif any(section.key == (*key, 0) for section in self._sections):
                self._add_section((*key, index), entry)
            else:
                self._put((*key, index), entry)

    def _section_of(self, key: Key) -> _Section:
        """Return the innermost section that a key lies in."""
        around = (section for section in self._sections if key[:-1][: len(section.key)] == section.key)
        return max(around, key=lambda section: len(section.key))

    def _put(self, key: Key, value: Any) -> None:
        """Set a key that has no section of its own."""
        section = self._section_of(key)
        rest = key[len(section.key) :]
        if _edit_body(section, rest, value):
            return
        is_dotted = rest[0] in tomllib.loads(section.body) or any(isinstance(part, int) for part in key)
        if not is_dotted and isinstance(value, dict) and len(key) < _INLINE_DEPTH:
            if not value or not all(isinstance(inner, dict) for inner in value.values()):
                self._add_section(key, {})
            self.update(key, {}, value)
        elif not is_dotted and len(rest) > 1:
            self._add_section(key[:-1], {str(key[-1]): value})
        else:
            if not (section.header or section.body):  # The comments that open a file stay first.
                section.body, section.tail = _opening_comments(section.tail, len(self._sections) > 1)
            section.body += f"{_indent(section.body or section.header)}{_dotted(rest)} = {_formatted(value)}\n"

    def _add_section(self, key: Key, values: dict[str, Any]) -> None:
        """Add a section after the last one of its group, or else at the end."""
        group = key[:-1] if isinstance(key[-1], int) else key[:1]
        akin = [index for index, section in enumerate(self._sections) if section.key[: len(group)] == group]
        place = (akin or [len(self._sections) - 1])[-1]
        before, name = self._sections[place], _dotted(tuple(part for part in key if isinstance(part, str)))
        header = f"[[{name}]]\n" if isinstance(key[-1], int) else f"[{name}]\n"
        added = _Section(key, header, "".join(f"{_dotted((k,))} = {_formatted(v)}\n" for k, v in values.items()))
        if before is not self._sections[-1]:
            added.tail, before.tail = before.tail, ""
        if self.text and not f"\n{before.tail}".endswith("\n\n"):
            before.tail += "\n"
        self._sections.insert(place + 1, added)

    def _remove(self, key: Key) -> None:
        """Remove a key with all that is in it. The comments around a section stay."""
        section = self._section_of(key)
        _edit_body(section, key[len(section.key) :], None)
        kept: list[_Section] = []
        for section in self._sections:
            if section.key[: len(key)] != key:
                kept.append(section)
                continue
            has_gap = f"\n{kept[-1].tail}".endswith("\n\n") and section.tail[:1] in ("", "\n")
            kept[-1].tail = (kept[-1].tail[:-1] if has_gap else kept[-1].tail) + section.tail
        self._sections = kept
        self._sections = _split(self.text)  # Later entries of a list have new numbers.


def _edit_body(section: _Section, key: Key, value: Any) -> bool:
    """Set or remove a key within the section's lines. Return False if it would need a line of its own."""
    document = tomlkit.parse(section.body)
    path: list[Any] = [document]
    while len(path) <= len(key) and _has(path[-1], key[len(path) - 1]):
        path.append(path[-1].item(key[len(path) - 1]) if len(path) == 1 else path[-1][key[len(path) - 1]])
    exists = len(path) > len(key)
    depth = len(path) - 1 - exists
    container, rest = path[depth], key[depth:]
    if exists and value is not None:
        container[key[-1]] = _item(value, path[-1])
    elif isinstance(container, InlineTable) or (isinstance(container, Array) and "\n" not in container.as_string()):
        whole = _changed(container.unwrap(), rest, value)  # tomlkit would space the line unevenly.
        path[depth - 1][key[depth - 1]] = tomlkit.value(_formatted(whole) if depth == 1 else inline(whole))
    elif exists:
        del container[key[-1]]
    elif isinstance(container, Array):
        container.append(tomlkit.value(inline(value)))
    else:
        return False
    section.body = document.as_string()
    return True


def _has(container: Any, part: str | int) -> bool:
    """Return whether a table has that key, or a list that index."""
    if isinstance(part, int):
        return isinstance(container, list) and part < len(container)
    return isinstance(container, dict) and part in container


def _changed(container: Any, key: Key, value: Any) -> Any:
    """Return a plain table or list with a key added, or removed if the value is None."""
    for part in reversed(key[1:]):
        value = {part: value}
    if value is None:
        del container[key[0]]
        return container
    return [*container, value] if isinstance(container, list) else container | {key[0]: value}


def _item(value: Any, old: Any) -> Item:
    """Return the item that takes the place of an old one. Text keeps its kind of quotes if it can."""
    written = old.as_string() if isinstance(old, Item) else ""
    if isinstance(value, str) and (quotes := re.match("'''\n?|'|\"\"\"\n?", written)):
        candidate = quotes[0] + value + quotes[0].strip()
        if _parsed(f"value = {candidate}") == {"value": value}:
            return tomlkit.value(candidate)
    return tomlkit.value(_formatted(value))


def _formatted(value: Any) -> str:
    """Return a value as TOML, with a line for each line of a text or each table of a list."""
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(inline(line)[1:-1] for line in value.split("\n")) + '"""'
    if value and _are_tables(value):
        return "[\n" + "".join(f"    {inline(entry)},\n" for entry in value) + "]"
    return inline(value)


def _split(text: str) -> list[_Section]:
    """Return the sections of a valid text."""
    sections, counts = [_Section((), "")], dict[Key, int]()
    for line in split_lines(text):
        last = sections[-1]
        # After an unfinished list or text, a line that looks like a header is part of the value.
        if line.lstrip().startswith("[") and (header := _parsed(line)) and _parsed(last.body) is not None:
            sections.append(_Section(_header_key(header, counts), line))
        else:
            last.body += line
    for section in sections:
        lines = split_lines(section.body)
        end = max((number for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")), default=0)
        while end < len(lines) and _parsed("".join(lines[:end])) is None:  # A layout's walls look like a comment.
            end += 1
        section.body, section.tail = "".join(lines[:end]), "".join(lines[end:])
    return sections


def _header_key(header: Any, counts: dict[Key, int]) -> Key:
    """Return the key of a parsed header, and count it if it is an entry of a list."""
    key: Key = ()
    while header:
        ((name, header),) = header.items()
        key = (*key, name)
        if isinstance(header, list):
            counts[key], header = counts.get(key, 0) + 1, {}
        if key in counts:
            key = (*key, counts[key] - 1)
    return key


def _opening_comments(tail: str, has_sections: bool) -> tuple[str, str]:
    """Split what precedes the first header after its first paragraph. The rest begins with a blank line."""
    opening, _, rest = tail.partition("\n\n")
    opening = opening.strip("\n")
    return opening and f"{opening}\n", f"\n{rest}" if rest or has_sections else ""


def _with_line_endings(text: str, original: str) -> str:
    """Return a text with the endings of the original. A new line gets the commoner ending."""
    if "\r\n" not in original:
        return text
    old, usual = split_lines(original), "\r\n" if 2 * original.count("\r\n") >= original.count("\n") else "\n"
    new = [line.replace("\n", usual) for line in split_lines(text)]
    matcher = SequenceMatcher(None, split_lines(original.replace("\r\n", "\n")), split_lines(text), autojunk=False)
    for start, new_start, length in matcher.get_matching_blocks():
        new[new_start : new_start + length] = old[start : start + length]
    return "".join(new)


def _parsed(text: str) -> dict[str, Any] | None:
    """Return the text's values, or None if it is not valid by itself."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _indent(lines: str) -> str:
    """Return the white space that the first line begins with."""
    return lines[: len(lines) - len(lines.lstrip(" \t"))]


def _dotted(key: Key) -> str:
    return ".".join(tomlkit.key(str(part)).as_string() for part in key)


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, default=repr)
