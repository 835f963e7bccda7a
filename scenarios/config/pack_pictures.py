"""Reads the pictures inside packs."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from rogueboard.scenarios.art.picture_files import keep_picture, relative_path
from rogueboard.scenarios.art.picture_store import find_picture
from rogueboard.scenarios.art.scenario_pictures import PictureReader
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist import pack_file
from rogueboard.scenarios.persist.pack_file import Pack
from rogueboard.systems.looks import is_picture, picture_digest


class PackPictureReader(PictureReader):
    """Reads the pictures that one member of a pack names, from that member's folder in the pack."""

    def __init__(self, pack: Pack, member: str) -> None:
        super().__init__(Path())
        self._pack, self._member = pack, member

    def _content_of(self, name: str) -> bytes:
        if not (found := self._pack.find(relative_path(name).as_posix(), self._member)):
            raise ValueError(f"{name[:200]}: the pack has no such file")
        return self._pack.members[found]


def recover_pictures(settings: Any) -> None:
    """Look in the player's packs for any pictures that stored settings name, and that the cache has lost."""
    paths = list(pack_file.players_folder().glob(f"*{pack_file.SUFFIX}"))
    looks = set(_looks_in(settings)) if paths else set()
    for path in paths:
        if all(map(find_picture, looks)):
            return
        with suppress(ScenarioError):
            for name, content in pack_file.read(str(path), path).members.items():
                if is_picture(name):
                    with suppress(ValueError):
                        keep_picture(name, content)


def _looks_in(value: Any) -> Iterator[str]:
    """Yield each string within the value that names a picture by its digest."""
    if isinstance(value, str) and picture_digest(value):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _looks_in(inner)
