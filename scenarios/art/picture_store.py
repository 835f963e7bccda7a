"""Keeps the pictures that have been read, by the digest of their content.

They are also copied to the cache, so that a save or a replay finds its art without opening any path that it holds.
"""

import hashlib
from pathlib import Path

from rogueboard.ecs.jit import cache
from rogueboard.systems.looks import DIGEST_DIGITS, picture_digest

_pictures: dict[str, bytes] = {}


def store_picture(content: bytes) -> str:
    """Keep a picture that has been checked, and return its digest."""
    digest = hashlib.sha256(content).hexdigest()[:DIGEST_DIGITS]
    if digest not in _pictures and cache.read(_cache_path(digest)) is None:
        cache.write(_cache_path(digest), content)
    _pictures[digest] = content
    return digest


def find_picture(look: str) -> bytes | None:
    """Return the PNG or SVG that a look names, or None if no scenario on this computer has had that picture."""
    if not (digest := picture_digest(look)):
        return None
    if digest not in _pictures and (content := cache.read(_cache_path(digest))):
        _pictures[digest] = content
    return _pictures.get(digest)


def _cache_path(digest: str) -> Path:
    """Return where the cache keeps a picture. The name has the form of the entries that it prunes."""
    return cache.folder() / f"picture-{digest}.bin"
