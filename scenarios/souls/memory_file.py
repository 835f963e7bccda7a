"""Reads and writes entity.json, and the other memory files that `souls.memory` may name.

A scenario or a save may come from a stranger, so a file that one of them names is only read. What the bosses learn
then goes to a copy in the player's folder. Only a path that the player has typed is written, after `allow_writes`.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.encoding import decode
from rogueboard.scenarios.persist.migrations import format_version
from rogueboard.scenarios.souls.memory import LastBuild, Memory, MemoryUpdate

_KIND = "memory"
_VERSION = format_version(_KIND)
_FOLDER = "memories"
_MAX_BYTES = 1_000_000


class DamagedMemoryError(FileError):
    """The file can be opened, but it is not a memory."""


def locate(named: str | None = None) -> Path:
    """Return the file that `souls.memory` names, or else the player's own."""
    return files.expand_user(named) if named else files.home_folder() / "entity.json"


def allow_writes(path: Path) -> None:
    """Let games write to a path that the player has typed. Raises FileError unless it is new or a memory.

    The permission is kept in the player's folder, so that a run which is saved and resumed goes on with the same file.
    """
    if not _is_players_own(path):
        read(path)
        files.write(_permit_path(path), "permit", {"memory": os.path.realpath(path)})


def read(path: Path) -> Memory:
    """Return all that the file holds. A missing file is a blank memory. Raises FileError.

    Players write these by hand, so the keys `format` and `version` are optional.
    """
    text = _content(path)
    if text is None:
        return Memory()
    try:
        with files.reading(path, _KIND):
            if len(text) > _MAX_BYTES:
                raise ValueError(f"it is over the limit of {_MAX_BYTES // 1_000_000} MB")
            if not isinstance(content := files.parse_json(decode(text)), dict):
                raise ValueError("expected keys and values inside { }")
            files.check_encodable(content)
            stamp = content.get("format", f"rogueboard-{_KIND}"), content.get("version", _VERSION)
            is_foreign = content and not content.keys() & {"format", *Memory.model_fields}
            if stamp == (f"rogueboard-{_KIND}", _VERSION) and (not is_foreign or _is_players_own(path)):
                return Memory.model_validate(
                    {key: value for key, value in content.items() if key not in files.HEADER_KEYS}
                )
    except FileError as error:
        raise DamagedMemoryError(str(error)) from None
    if is_foreign:
        raise FileError(f"{path}: this has none of a memory's keys, and it has been left alone")
    raise FileError(f"{path}: this is not a memory in format {_VERSION}, and it has been left alone")


def read_or_blank(path: Path, *, with_updates: bool = True) -> tuple[Memory, list[str]]:
    """Return the memory for a game, and any warnings. A bad file gives a blank memory. Nothing is written.

    `with_updates` includes what a human's earlier games have added to the copy of a file that is only read.
    """
    try:
        if with_updates and (destination := _destination(path)).exists():
            path = destination
        memory = read(path)
    except FileError as error:
        return Memory(), [f"{error}. The Entity starts blank."]
    return without_unknown_keys(memory), [f"{path}: {warning}." for warning in memory.warnings()]


def without_unknown_keys(memory: Memory) -> Memory:
    """Return only a memory's own keys. The rest of a file is private, and saves and results get shared."""
    known = dict.fromkeys(Memory.model_fields, True) | {"last_build": set(LastBuild.model_fields)}
    return Memory.model_validate(memory.model_dump(include=known))


def update(path: Path, updates: Iterable[MemoryUpdate]) -> list[str]:
    """Apply the updates to the stored memory. Return a warning if a damaged file was set aside. Raises FileError."""
    destination, warnings = _destination(path), []
    with files.locked(destination):
        try:
            is_new_copy = destination != path and not destination.exists()
            memory = read_or_blank(path)[0] if is_new_copy else read(destination)
        except DamagedMemoryError as error:
            if destination == path and not _is_players_own(path):
                raise FileError(f"{error}. It has been left alone") from None
            memory = Memory()
            aside = files.set_aside(Path(os.path.realpath(destination)))
            warnings.append(f"{error}. It is now {aside.name}.")
        for apply in updates:
            apply(memory)
        files.write(destination, _KIND, memory.model_dump(), indent=2, force=True)  # A handwritten one has no stamp.
    return warnings


def _destination(path: Path) -> Path:
    """Return where updates are written. A copy is named after the content too, so editing the file starts afresh."""
    if _is_players_own(path) or _permit_path(path).exists():
        return path
    content = b""
    with suppress(FileError):
        content = _content(path) or b""
    return files.home_folder() / _FOLDER / f"{_digest(path, content)}.json"


def _is_players_own(path: Path) -> bool:
    """Return whether the path leads to entity.json in the player's folder."""
    return os.path.realpath(path) == os.path.realpath(locate())


def _permit_path(path: Path) -> Path:
    """Return the path of the file whose existence allows writing to `path`."""
    return files.home_folder() / _FOLDER / f"{_digest(path)}-allowed.json"


def _digest(path: Path, content: bytes = b"") -> str:
    """Return a hash of the real path and the content, to name a file by."""
    return hashlib.sha256(os.fsencode(os.path.realpath(path)) + content).hexdigest()[:32]


def _content(path: Path) -> bytes | None:
    """Return the file's bytes, up to one past the limit, or None if there is no file. Raises FileError."""
    try:
        if path.is_fifo():  # Opening one would wait for ever.
            raise FileError(f"{path}: that is not an ordinary file")
        with path.open("rb") as file:
            return file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None
