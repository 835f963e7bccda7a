"""Files that are replaced in one step, and files that show whether they are still whole."""

import hashlib
import os
import secrets
from pathlib import Path

import safer

_SEAL = hashlib.sha256().digest_size


def replace(path: Path, content: bytes) -> None:
    """After a kill or a full disk, the file is the old one or the new one. Raises OSError."""
    # safer's own choice of temporary file would leave the result readable by its owner alone.
    scratch = Path(os.path.realpath(path)).parent / f".rogueboard-{secrets.token_hex(8)}"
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
