"""The undo history of a file. It is kept in the player's folder, so it outlasts the editor."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files

_FOLDER, _KIND = "editor", "history"
_MAX_STORED_CHARACTERS, _MIN_STORED_STEPS = 300_000, 3
_MAX_STEPS_COMPARED = 100


@dataclass
class History:
    """Each text that a file has had in the editor, the `index` of the present one, and the text that was `saved`."""

    texts: list[str]
    index: int
    saved: str | None

    @classmethod
    def read(cls, file: Path) -> "History | None":
        """Return a file's stored history, or None if it has none that can be read."""
        with suppress(FileError, ValueError):
            history = TypeAdapter(cls).validate_python(files.read(_stored_at(file), _KIND))
            return history if 0 <= history.index < len(history.texts) else None
        return None

    def write(self, file: Path) -> None:
        """Store the steps around the present one. The file itself is safe without them, so a failure is ignored."""
        reach = max(_MIN_STORED_STEPS, _MAX_STORED_CHARACTERS // max(1, len(self.text)))
        first = max(0, self.index - reach)
        steps = {"texts": self.texts[first : self.index + reach], "index": self.index - first, "saved": self.saved}
        with suppress(FileError):
            files.write(_stored_at(file), _KIND, {"file": str(file), **steps}, force=True)

    @property
    def text(self) -> str:
        return self.texts[self.index]

    @property
    def can_undo(self) -> bool:
        return self.index > 0

    @property
    def can_redo(self) -> bool:
        return self.index < len(self.texts) - 1

    def add(self, text: str) -> None:
        """Add a step after the present one, in place of those that were undone."""
        if text != self.text:
            self.texts[self.index + 1 :] = [text]
            self.index += 1

    def nearest(self, text: str) -> str:
        """Return the step, up to the present one, that has the most lines in common with a text."""
        lines, recent = set(text.splitlines()), self.texts[self.index :: -1][:_MAX_STEPS_COMPARED]
        return min(recent, key=lambda step: len(lines.symmetric_difference(step.splitlines())))


def recent_files(limit: int) -> list[Path]:
    """Return the files that were edited last and are still there, newest first."""
    found = []
    for stored, _ in user_data.list_files(_FOLDER)[:limit]:
        with suppress(FileError):
            found.append(Path(str(files.read(stored, _KIND).get("file"))))
    return list(filter(os.path.isfile, found))


def _stored_at(file: Path) -> Path:
    """Return where a file's history is stored."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(file))).hexdigest()[:16]
    return files.home_folder() / _FOLDER / f"{name}.json"
