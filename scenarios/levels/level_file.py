"""Writes a generated level as the text of a scenario file that stands alone."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.systems.board.settings import printable
from rogueboard.systems.looks import picture_digest, picture_path

_NAMED_GROUPS = "terrain", "enemy", "ability", "piece", "mods"
_NOTES = {
    "spawn": "Each enemy appears somewhere in its ranks or zone. Those with a turn arrive after so many of your moves.",
    "board": "Capitals are your pieces, . is floor, # is a wall",
    "expect": "`rogueboard check --expect` tests this again after you have changed the level.",
}


def level_text(values: dict[str, Any], comment: str) -> str:
    """Return the settings as TOML, under a comment."""
    lines = [f"# {line}" for line in printable(comment).splitlines()]
    lines += _assignments({key: value for key, value in values.items() if not isinstance(value, dict | list)})
    lines += ["", f"# {_NOTES['spawn']}", "spawn = [", *(f"    {format_value(row)}," for row in values["spawn"]), "]"]
    for key, value in values.items():
        if key == "board":
            legend = [
                f"{table['symbol']} is {table.get('name', name)}" for name, table in values.get("terrain", {}).items()
            ]
            lines += ["", f"# {', '.join([_NOTES[key], *legend])}.".replace("\n", " ")]
            layout = value["layout"].replace("\\", "\\\\")
            lines += ["[board]", f'layout = """\n{layout}"""']
        elif key in _NAMED_GROUPS:
            for name, table in value.items():
                lines += ["", f"[{key}.{tomlkit.key(name).as_string()}]", *_assignments(table)]
        elif isinstance(value, dict):
            lines += ["", f"[{key}]", *_assignments(value)]
        elif key == "expect":
            lines += ["", f"# {_NOTES[key]}", "[[expect]]", *_assignments(value[0])]
    return "\n".join(lines) + "\n"


def _assignments(table: dict[str, Any]) -> Iterator[str]:
    """Yield a line for each key of the table."""
    for key, value in table.items():
        if value is not None:
            yield f"{tomlkit.key(key).as_string()} = {format_value(value)}"


def relocate_pictures(table: dict[str, Any], pictures: Sequence[Path], folder: Path) -> list[str]:
    """Rename the table's pictures for a file in that folder, given the files that they were read from.

    A scenario may show only pictures that are in its own folder, so any other is taken out. Returns those.
    """
    lost = []
    for key, value in list(table.items()):
        if isinstance(value, dict):
            lost += relocate_pictures(value, pictures, folder)
        elif isinstance(value, str) and picture_digest(value):
            name = Path(os.path.normpath(picture_path(value).replace("\\", "/")))
            found = (path.resolve() for path in pictures if path.parts[-len(name.parts) :] == name.parts)
            if (path := next(found, None)) and path.is_relative_to(folder.resolve()):
                table[key] = path.relative_to(folder.resolve()).as_posix()
            else:
                del table[key]
                lost.append(name.as_posix())
    return lost
