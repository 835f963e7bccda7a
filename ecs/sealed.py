"""Files that are replaced in one step, and files that show whether they are still whole."""

import hashlib
import os
import secrets
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import safer

_SEAL = hashlib.sha256().digest_size
_SCRATCH, _DIGITS = ".rogueboard-", 16
_STALE = 24 * 3600  # In seconds. A younger scratch file may be a living writer's.


def replace(path: Path, content: bytes) -> None:
    """After a kill or a full disk, the file is the old one or the new one. Raises OSError."""
    _sweep(folder := Path(os.path.realpath(path)).parent)
    # safer's own choice of temporary file would leave the result readable by its owner alone.
    scratch = folder / f"{_SCRATCH}{secrets.token_hex(_DIGITS // 2)}"
    with safer.open(path, "wb", temp_file=str(scratch), make_parents=True) as file:
        file.write(content)


def write(path: Path, content: bytes) -> None:
    """Raises OSError."""
    replace(path, hashlib.sha256(content).digest() + content)


def read(path: Path) -> bytes | None:
    """What `write` was given, or None if the file is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    return stored[_SEAL:] if hashlib.sha256(stored[_SEAL:]).digest() == stored[:_SEAL] else None


@lru_cache(64)
def _sweep(folder: Path) -> None:
    """Remove what killed writers have left. Once is enough, and listing a large folder is slow."""
    with suppress(OSError):
        for scratch in folder.glob(_SCRATCH + "[0-9a-f]" * _DIGITS):
            with suppress(OSError):
                if time.time() - scratch.stat().st_mtime > _STALE:
                    scratch.unlink()
