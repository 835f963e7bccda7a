"""Saves a board game, a run or a campaign as it is played, for the window and the terminal alike.

Each game has a file of its own, so starting or finishing one never touches another. The library and batches do not
autosave.
"""

import filecmp
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from rogueboard.scenarios.app import memory_writer, save_list, user_data
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.modes import AnySession
from rogueboard.scenarios.persist import files

FIGHT_INTERVAL = 120  # Frames between the saves of a fight: two seconds

Job = Callable[[], list[str]]  # Safe on any thread. It returns warnings, and raises no FileError.


@dataclass(frozen=True)
class _FileVersion:
    """A file's identity, size and time, as this program last saw them."""

    path: Path
    stat: tuple[int, int, int] | None

    @classmethod
    def of(cls, path: Path) -> "_FileVersion":
        """Return the file's present version. `stat` is None if it cannot be read."""
        try:
            stat = path.stat()
        except OSError:
            return cls(path, None)
        return cls(path, (stat.st_ino, stat.st_size, stat.st_mtime_ns))

    @property
    def is_current(self) -> bool:
        """Whether the file still exists, unchanged."""
        return self.stat is not None and self == self.of(self.path)


class SaveSlot:
    """The file that holds one game's autosave.

    The slot moves to a new file when its own cannot be replaced, or when another program that resumed the same save has
    written to it since.
    """

    def __init__(self, resumed: Path | None = None) -> None:
        """Make an empty slot, or that of a save. Call this before the save is read, as it may change at any time."""
        autosave = _autosave_of(resumed) if resumed else None
        self._file = _FileVersion.of(autosave) if autosave else None
        self._outdated: list[_FileVersion] = []  # Earlier files, until they can be deleted

    @property
    def path(self) -> Path | None:
        """The file that holds the autosave, or None if there is none yet."""
        return self._file.path if self._file else None

    def write(self, title: str, data: dict[str, Any]) -> None:
        """Store the save. Raises FileError, leaving the last one as it was."""
        if not self._overwrite(data):
            path = user_data.autosave_path(title, secrets.token_hex(4))
            files.write_save(path, data)
            self._move_to(_FileVersion.of(path))
        with suppress(FileError):  # A file that is held is not waited for, as the next save tries again.
            self._delete_outdated(Path.unlink)

    def clear(self) -> None:
        """Delete the save. Raises FileError."""
        self._move_to(None)
        self._delete_outdated(files.remove)

    def _overwrite(self, data: dict[str, Any]) -> bool:
        """Replace the slot's file unless another program has changed it, and return whether that was done."""
        if not self._file:
            return False
        with suppress(FileError), files.locked(self._file.path.parent):
            if self._file.is_current:
                files.write_save(self._file.path, data)
                self._file = _FileVersion.of(self._file.path)
                return True
        return False

    def _move_to(self, file: _FileVersion | None) -> None:
        """Make `file` the slot's file, and list the previous one for deletion."""
        if self._file:
            self._outdated.append(self._file)
        self._file = file

    def _delete_outdated(self, delete: Callable[[Path], None]) -> None:
        """Delete the earlier files that no other game has taken. Raises FileError."""
        for old in self._outdated[::-1]:
            with files.locked(old.path.parent), files.writing(old.path):
                if old.is_current:
                    delete(old.path)
            self._outdated.remove(old)


class Autosave:
    """Keeps one session in a slot, from the player's first move until it is over. A campaign stays when it is won.

    Call `save` or `prepare` whenever the session may have changed. Nothing is written if it has not.
    """

    def __init__(self, session: AnySession, slot: SaveSlot | None = None, taken_over: bool = False) -> None:
        """Watch a session. One that was `taken_over` from a replay sets no best result, even after it is resumed."""
        self.session, self.slot, self.taken_over = session, slot or SaveSlot(), taken_over
        self._stored = session.fingerprint() if session.is_resumable else None
        self._latest: tuple[object, AnySession] | None = None
        self._writing = threading.Lock()

    def save(self) -> list[str]:
        """Save the session, write a run's changes to the memory file, and return any warnings."""
        return self.prepare()()

    def prepare(self) -> Job:
        """Copy the session, and return the job that does the rest of `save`."""
        write_memory = memory_writer.prepare_write(self.session)
        write = self._snapshot()
        return lambda: write() + write_memory()

    def prepare_in_fight(self, duel: Duel) -> Job | None:
        """Return a job that saves the session, if one is due. Call this after each frame of the session's fight."""
        return None if duel.outcome or len(duel.pressed) % FIGHT_INTERVAL else self._snapshot()

    def prepare_discard(self) -> Job:
        """Return a job that deletes the autosave, for a game that the player has agreed to give up."""
        fingerprint = self.session.fingerprint()

        def discard() -> None:
            self._stored, self._latest = fingerprint, None
            self.slot.clear()

        return partial(self._guarded, discard)

    def prepare_manual_save(self, name: str = "") -> Callable[[], Path]:
        """Copy the session, and return a job that saves it under that name or a dated one. It raises FileError."""
        session = self.session.copy()

        def write() -> Path:
            data = self._to_data(session)
            if name:
                return user_data.save_as(data, name)
            path = user_data.dated_path(user_data.SAVES, [session.scenario.settings.title, data["progress"]])
            files.write_save(path, data)
            return path

        return write

    def _snapshot(self) -> Job:
        """Copy the session, and return the job that writes it. A game between bots is not saved."""
        if not self.session.has_human:
            return memory_writer.do_nothing
        self._latest = self.session.fingerprint(), self.session.copy()
        return partial(self._guarded, self._write_latest)

    def _guarded(self, work: Callable[[], None]) -> list[str]:
        """Do the work under the write lock, and return any FileError as a warning."""
        try:
            with self._writing:
                work()
        except FileError as error:
            return [str(error)]
        return []

    def _write_latest(self) -> None:
        """Store the newest snapshot, unless it has been stored.

        Every job writes the newest, so that jobs neither pile up nor overtake each other.
        """
        latest = self._latest
        if latest is None or latest[0] == self._stored:
            return
        fingerprint, session = latest
        self._store(session)
        self._stored = fingerprint

    def _store(self, session: AnySession) -> None:
        """Write a snapshot, or clear the slot if its game has not begun or cannot be resumed. Raises FileError."""
        if not (session.is_resumable and session.has_begun(is_saved=bool(self.slot.path))):
            self.slot.clear()
        else:
            self.slot.write(session.scenario.settings.title, self._to_data(session))

    def _to_data(self, session: AnySession) -> dict[str, Any]:
        """Return the session's save, with the fields that the list of saves shows."""
        return session.to_data() | {"progress": session.progress, "taken_over": self.taken_over}


def _autosave_of(save: Path) -> Path | None:
    """Return the autosave that holds the same game: the file itself, or the one that a manual save is a copy of."""
    autosaves = save_list.autosaves()
    for path in autosaves:
        if files.is_same_file(path, save):
            return path
    for path in autosaves:
        with suppress(OSError):
            if filecmp.cmp(path, save, shallow=False):
                return path
    return None
