"""`Document`: a scenario file that is being edited. Every edit is written at once, so a kill loses nothing."""

import os
import re
from contextlib import suppress
from pathlib import Path

from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.config.resolve import locate
from rogueboard.scenarios.config.scenario_file import LIBRARY
from rogueboard.scenarios.config.toml_io import MAX_BYTES, parse_toml
from rogueboard.scenarios.editing.edits import Changes, edited_text
from rogueboard.scenarios.editing.history import History
from rogueboard.scenarios.editing.merge import merge
from rogueboard.scenarios.editing.toml_text import inline, rewrite
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.encoding import NOT_TEXT, decode, encode_like
from rogueboard.scenarios.persist.files import StrPath

_NEW_LEVEL = 'title = {}\n\n[board]\nlayout = """\n' + ". . . . . . . .\n" * 7 + '. . . . K . . .\n"""\n'


class Document:
    """A scenario's text, its file and its history.

    A change that another program makes to the file becomes one more step of the history.
    """

    def __init__(self, path: Path, first_text: str, copy_of: str = "") -> None:
        """Open the file, or begin with `first_text` if there is none. Raises FileError."""
        self.path, self.copy_of = path, copy_of
        self.write_error = ""  # Why the text is not in the file
        self.both_versions: str | None = None  # An outside change together with the edits that it has overwritten
        self._content: bytes | None = None  # The file as it was last read or written
        self._content = self._read()
        on_disk = None if self._content is None else decode(self._content)
        history = History.read(path)
        if not history or (on_disk is None and history.saved is not None):
            history = History([first_text if on_disk is None else on_disk], 0, on_disk)
        self.history = history
        if on_disk is not None and on_disk != history.saved:
            self._take_outside_change(on_disk)
            self.both_versions = None  # Between two sittings, a change is deliberate.

    @classmethod
    def open(cls, name: StrPath) -> "Document":
        """Open a file, or start a new one. A built-in scenario is copied into the player's folder.

        Nothing is written until the first edit. Raises ScenarioError or FileError.
        """
        path = files.expand_user(name)
        if path.suffix.lower() == ".rogueboard":
            raise FileError(f"{path}: a pack cannot be edited; it is a ZIP file, so unzip it and edit what is inside")
        try:
            label, found = locate(name)
        except ScenarioError as error:
            if path.suffix.lower() != ".toml" or "\0" in str(path):
                raise ScenarioError(f"{error} To start a new level, end its name in .toml.") from None
            title = re.sub(r"[-_\s]+", " ", path.stem[:80]).strip()
            return cls(path.absolute(), _NEW_LEVEL.format(inline(title[:1].upper() + title[1:])))
        if found.resolve().is_relative_to(LIBRARY.resolve()):
            return cls(user_data.scenario_path(found.stem), found.read_text(encoding="utf-8-sig"), label)
        if label != str(found):  # A mod's scenario, which may need the files beside it
            return cls(user_data.scenario_path(found.stem), f"extends = {inline(label)}\n", label)
        if found.suffix.lower() != ".toml":
            raise FileError(f"{found}: the editor opens only scenario files, whose names end in .toml")
        return cls(found.absolute(), "")

    @classmethod
    def create(cls, title: str) -> "Document":
        """Write a new level of that title into the player's folder."""
        document = cls(user_data.scenario_path(title), _NEW_LEVEL.format(inline(title)))
        document.save()
        return document

    @property
    def text(self) -> str:
        return self.history.text

    @property
    def is_saved(self) -> bool:
        """Whether the file holds the text."""
        return self._content is not None and self.history.saved == self.text

    def apply(self, changes: Changes) -> None:
        """Make an edit, as one step. Raises ScenarioError, and then nothing has changed."""
        self.replace(edited_text(self.text, changes, self.path))

    def replace(self, text: str) -> None:
        """Replace the whole text, as one step."""
        if text != self.text:
            self.history.add(text)
            self.save()

    def undo(self) -> None:
        """Go back a step, unless the file has just been changed outside."""
        if not self.refresh() and self.history.can_undo:
            self.history.index -= 1
            self.save()

    def redo(self) -> None:
        """Go forward a step, unless the file has just been changed outside."""
        if not self.refresh() and self.history.can_redo:
            self.history.index += 1
            self.save()

    def save(self) -> None:
        """Write the text, merged with any change from outside. If that fails, `write_error` says why."""
        self.both_versions, self.write_error = None, ""
        try:
            self._notice_change()
            if not self.is_saved:
                content = encode_like(self.text, self._content or b"")
                files.write_bytes(self.path, content)
                self._content, self.history.saved = content, self.text
        except FileError as error:
            self.write_error = str(error)
        self.history.write(self.path)

    def save_copy(self) -> Path:
        """Write the text to a new file that has the same undo history, and return its path. Raises FileError.

        It lies beside this one, where its art and `extends` are found, or else in the player's folder.
        """
        is_writable = os.access(self.path.parent, os.W_OK)
        path = files.unique_path(self.path) if is_writable else user_data.scenario_path(self.path.stem)
        files.write_bytes(path, encode_like(self.text, self._content or b""))
        History(self.history.texts, self.history.index, self.text).write(path)
        return path

    def refresh(self) -> bool:
        """Take in any change that another program has made to the file, and return whether there was one."""
        with suppress(FileError):
            if self._notice_change():
                self.history.write(self.path)
                return True
        return False

    def _read(self) -> bytes | None:
        """Return the file's content, or None if there is no file. Raises FileError."""
        if not self.path.exists():
            return None
        if not self.path.is_file():
            raise FileError(f"{self.path}: that is not an ordinary file")
        content = files.read_bytes(self.path, MAX_BYTES)
        if content != self._content and "\0" in decode(content):
            raise FileError(f"{self.path}: {NOT_TEXT}")
        return content

    def _notice_change(self) -> bool:
        """Read the file, and return whether its text has changed. Raises FileError."""
        content = self._read()
        if content == self._content:
            return False
        self._content = content
        if not content:  # Some programs remove or empty a file on their way to saving it.
            self._content = None
            return False
        if (theirs := decode(content)) == self.history.saved:
            return False
        self._take_outside_change(theirs)
        return True

    def _take_outside_change(self, theirs: str) -> None:
        """Add the file's new text to the history, followed by its merge with any edits that were not written."""
        ours, base, nearest = self.text, self.history.saved, self.history.nearest(theirs)
        overwritten = self.both_versions  # By an earlier save of theirs
        self.history.add(theirs)
        self.history.saved = theirs
        if ours != base:
            self.history.add(self._merged(base or "", ours, theirs))
        else:  # A text editor that had not reloaded the file saves it without the latest edits.
            both = self._merged(nearest, overwritten or ours, theirs)
            self.both_versions = None if both == theirs else both

    def _merged(self, base: str, ours: str, theirs: str) -> str:
        """Return their text with our changes, or as it is if any of the three is not valid TOML."""
        with suppress(ScenarioError):
            return rewrite(theirs, merge(*(parse_toml(str(self.path), text) for text in (base, ours, theirs))))
        return theirs
