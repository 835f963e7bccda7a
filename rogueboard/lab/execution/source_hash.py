"""Identifies the exact source of Rogueboard, so that games played by two versions are never mixed."""

import hashlib
from functools import cache
from pathlib import Path

from rogueboard import ecs, scenarios, systems
from rogueboard.scenarios.persist.files import version


@cache
def source_version() -> str:
    """Return the version number with a hash of all the code that plays games."""
    digest = hashlib.sha256()
    for package in ecs, systems, scenarios:
        folder = Path(package.__file__ or "").parent
        # A study records the scenario that it plays, but not the bots' own tables.
        tables = folder.rglob("*.toml") if package is systems else ()
        for path in sorted((*folder.rglob("*.py"), *folder.rglob("*.npy"), *tables), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{version()} ({digest.hexdigest()[:12]})"
