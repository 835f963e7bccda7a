"""Gathers a scenario's files and pictures into a `Pack`: all that it extends, and a campaign's stages."""

import os
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from rogueboard.scenarios.config.resolve import find_file
from rogueboard.scenarios.config.scenario_file import PACKED_LIBRARY, ScenarioFile
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist.encoding import decode
from rogueboard.scenarios.persist.pack_file import Pack, member_path
from rogueboard.systems.board.settings import SettingError

Place = tuple[Path, str]  # A folder on disk, or a pack and a folder inside it


def gather(file: ScenarioFile, cover: tuple[str, bytes] | None = None) -> Pack:
    """Return the pack of a scenario that has been checked. `cover` is the name and content of its picture.

    Files are kept byte for byte, unless one names another by a path that would not lead to it in the pack.
    """
    packer = _Packer(file)
    scenario = packer.add(file)
    return Pack(packer.members, scenario, cover and packer.add_cover(*cover))


class _Packer:
    """Lays files out as they lie under the first one's folder. Each other folder becomes parts/1, parts/2 and so on."""

    def __init__(self, first: ScenarioFile) -> None:
        self.members: dict[str, bytes] = {}
        self._root = _place_of(first)
        self._folders: dict[Place, str] = {}
        self._added: dict[tuple[Place, tuple[Path, str]], str] = {}

    def add(self, file: ScenarioFile) -> str:
        """Add a scenario's file with all that it names, and return its path in the pack. Raises ScenarioError."""
        if (key := (_place_of(file), file.identity)) in self._added:
            return self._added[key]
        content, values, pictures = file.content(), file.values(), file.picture_reader()
        try:
            pictures.with_pictures(values)
        except SettingError as error:
            raise ScenarioError(f"{file.label}: {error}") from None
        member = self._added[key] = self._path_for(file)
        self.members[member] = content
        self.members |= {member_path(name, member): picture for name, picture in pictures.contents.items()}
        moved = {}
        for setting, name in _references(values):
            with suppress(ScenarioError):  # The scenario has been checked, so such a stage is never played.
                target = find_file(name, file)
                path = self.add(target)
                if not target.built_in_name and member_path(name, member) != path:
                    moved[setting] = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(member)}")
                elif target.built_in_name not in (None, name.strip().lower().replace("\\", "/")):
                    moved[setting] = str(target.built_in_name)
        if moved:
            self.members[member] = _rewritten(content, moved)
        return member

    def add_cover(self, name: str, content: bytes) -> str:
        """Add the picture for the menu, unless the scenario uses it too, and return its path."""
        known = next((member for member, other in self.members.items() if other == content), None)
        self.members[member := known or self._unused(f"cover{Path(name).suffix.lower()}")] = content
        return member

    def _path_for(self, file: ScenarioFile) -> str:
        """Return the path in the pack for a scenario's file."""
        if file.built_in_name:
            return f"{PACKED_LIBRARY}{file.built_in_name}.toml"
        place = _place_of(file)
        inside = Path(*place).is_relative_to(Path(*self._root))
        folder = Path(*place).relative_to(Path(*self._root)).as_posix() if inside else ""
        if not inside or f"{folder}/".lower().startswith((PACKED_LIBRARY, "parts/")):
            folder = self._folders.setdefault(place, f"parts/{len(self._folders) + 1}")
        return self._unused(member_path(f"{folder}/{file.name.stem}.toml"))

    def _unused(self, path: str) -> str:
        """Return the path, or if the pack has such a file, the first free one of NAME-2, NAME-3 and so on."""
        (stem, suffix), taken = posixpath.splitext(path), {member.lower() for member in self.members}
        names = (f"{stem}-{number}{suffix}" if number > 1 else path for number in count(1))
        return next(name for name in names if name.lower() not in taken)


def _place_of(file: ScenarioFile) -> Place:
    """Return the folder from which the file names others."""
    return (file.path, posixpath.dirname(file.member)) if file.pack else (Path(os.path.realpath(file.folder)), "")


def _references(values: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the key and the value of each setting that names another scenario."""
    if isinstance(parent := values.get("extends"), str):
        yield ("extends",), parent
    for key, table in stages.items() if isinstance(stages := values.get("stage"), dict) else ():
        if isinstance(table, dict) and isinstance(name := table.get("scenario"), str):
            yield ("stage", key, "scenario"), name


def _rewritten(content: bytes, changes: dict[tuple[str, ...], str]) -> bytes:
    """Return a TOML file with those values changed, and its comments and order kept."""
    import tomlkit  # Only what writes TOML pays for importing it.

    document = tomlkit.parse(decode(content))
    for (*tables, last), value in changes.items():
        table: Any = document
        for name in tables:
            table = table[name]
        table[last] = value
    return tomlkit.dumps(document).encode()
