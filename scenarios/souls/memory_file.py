"""entity.json: read by anyone, and changed only under a lock."""

import os
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock, Timeout

from rogueboard.scenarios import files
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.souls.memory import Lesson, Memory

_KIND = "memory"
_MAX_BYTES = 1_000_000
_LOCK_SECONDS = 10


class Damaged(FileError):
    """The file can be opened, but it is not a memory."""


def locate(named: str | None = None) -> Path:
    """The file that `souls.memory` names, or else the player's own."""
    return files.typed_path(named) if named else files.home_folder() / "entity.json"


def read(path: Path) -> Memory:
    """A missing file is a blank memory. People write these by hand, so it needs no stamp. Raises FileError."""
    try:
        with path.open("rb") as file:
            text = file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        return Memory()
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None
    try:
        with files.reading(path, _KIND):
            if len(text) > _MAX_BYTES:
                raise ValueError(f"it is over the limit of {_MAX_BYTES // 1_000_000} MB")
            if not isinstance(content := files.parse(text), dict):
                raise ValueError("expected keys and values inside { }")
            files.check_text(content)
            stamp = content.get("format", f"rogueboard-{_KIND}"), content.get("version", files.FORMAT)
            if stamp == (f"rogueboard-{_KIND}", files.FORMAT):
                return Memory.model_validate({key: value for key, value in content.items() if key not in files.STAMP})
    except FileError as error:
        raise Damaged(str(error)) from None
    raise FileError(f"{path}: this is not a memory in format {files.FORMAT}, and it has been left alone")


def recall(path: Path) -> tuple[Memory, list[str]]:
    """For a player, whom a bad file must not stop: the memory or a blank one, and any warning. Nothing is written."""
    try:
        memory = read(path)
    except FileError as error:
        return Memory(), [f"{error}. The Entity starts blank."]
    return memory, [f"{path}: {doubt}." for doubt in memory.doubts()]


def teach(path: Path, lessons: Iterable[Lesson]) -> list[str]:
    """Add to whatever the file holds now. Answers with a warning if it had to be set aside. Raises FileError."""
    path, warnings = Path(os.path.realpath(path)), []
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(path.with_name(f".{path.name}.lock"), _LOCK_SECONDS):
                try:
                    memory = read(path)
                except Damaged as error:
                    memory = Memory()
                    warnings.append(f"{error}. It is now {files.set_aside(path).name}.")
                for lesson in lessons:
                    lesson(memory)
                files.write(path, _KIND, memory.model_dump(), indent=2)
        except Timeout:
            raise FileError(f"{path}: another game has held it for {_LOCK_SECONDS} seconds") from None
    return warnings
