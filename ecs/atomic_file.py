"""Atomic writes of files, optionally with a checksum that shows whether they are still whole."""

import hashlib
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import safer

T = TypeVar("T")

OPEN_FILES_ARE_LOCKED = os.name == "nt"

_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.4, 0.8  # Two seconds in all
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_TEMP_PREFIX, _DIGITS = ".rogueboard-", 16
_STALE_SECONDS = 24 * 3600  # A younger temporary file may belong to a running process.


def replace(path: Path, content: bytes) -> None:
    """Write a file in one step: after a kill or a full disk it is the old one or the new one. Raises OSError."""
    retry_while_locked(lambda: _replace(path, content))


def retry_while_locked(action: Callable[[], T]) -> T:
    """Run a file operation, and repeat it for a while if Windows refuses it because the file is open elsewhere.

    Virus scanners, indexers and our own readers all hold a file for a moment. Raises OSError.
    """
    for pause in _PAUSES if OPEN_FILES_ARE_LOCKED else ():
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def _replace(path: Path, content: bytes) -> None:
    """Write the content to a temporary file, and rename it over the path."""
    _remove_stale_once(folder := Path(os.path.realpath(path)).parent)
    # safer's own choice of temporary file would leave the result readable by its owner alone.
    temporary = folder / f"{_TEMP_PREFIX}{secrets.token_hex(_DIGITS // 2)}"
    with safer.open(path, "wb", temp_file=str(temporary), make_parents=True) as file:
        file.write(content)


def write_checksummed(path: Path, content: bytes) -> None:
    """Write a file that begins with the checksum of its content. Raises OSError."""
    replace(path, hashlib.sha256(content).digest() + content)


def read_checksummed(path: Path) -> bytes | None:
    """Return the content that `write_checksummed` wrote, or None if the file is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return content if hashlib.sha256(content).digest() == checksum else None


@lru_cache(64)  # Listing a large folder is slow.
def _remove_stale_once(folder: Path) -> None:
    """Remove the folder's stale temporary files, unless this process has recently done so."""
    remove_stale_temp_files(folder, _STALE_SECONDS)


def remove_stale_temp_files(folder: Path, older_than: float) -> None:
    """Remove the temporary files that killed writers left, if they are at least `older_than` seconds old."""
    with suppress(OSError):
        for temporary in folder.glob(_TEMP_PREFIX + "[0-9a-f]" * _DIGITS):
            with suppress(OSError):
                if time.time() - temporary.stat().st_mtime >= older_than:
                    temporary.unlink()
