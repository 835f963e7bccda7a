"""Finds the pictures among the values of one scenario file, and reads them."""

from pathlib import Path
from typing import Any

from rogueboard.scenarios.art.picture_files import keep_picture, picture_content, picture_file
from rogueboard.systems.board.settings import SettingError, as_setting_error
from rogueboard.systems.looks import is_picture, picture_digest, picture_path

MAX_PICTURES = 200
MAX_TOTAL_BYTES = 40_000_000

_PICTURE_KEYS = {"look", "emblem", "portrait", "portrait_gloating", "portrait_beaten", "theme", "map"}
_OTHER_LOOKS = {"move", "arena_boss", "mods"}  # In these groups' tables such a key names no picture.


class PictureReader:
    """Reads the pictures that a file's values name, from that file's folder. `files` are those read so far."""

    def __init__(self, folder: Path, keeps_digests: bool = False) -> None:
        """With `keeps_digests`, a look that has a digest stays as it is, so a game's settings can be used again."""
        self.folder, self._keeps_digests = folder, keeps_digests
        self.files: list[Path] = []
        self.contents: dict[str, bytes] = {}  # By the path that names each
        self._looks: dict[str, str] = {}

    def with_pictures(self, value: Any, key: tuple[str, ...] = ()) -> Any:
        """Return the value of that key, with a digest after each picture's path. Raises SettingError."""
        if isinstance(value, dict):  # A campaign's stage has tables of dotted keys.
            return {name: self.with_pictures(inner, (*key, *name.split("."))) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.with_pictures(inner, (*key, str(number))) for number, inner in enumerate(value, 1)]
        if not (isinstance(value, str) and _takes_picture(key) and is_picture(name := value.strip())):
            return value
        if self._keeps_digests and picture_digest(name):
            return name
        return self._read(picture_path(name), ".".join(key))

    def _read(self, name: str, key: str) -> str:
        """Return the look for a picture's path, reading the file once. Raises SettingError."""
        if name not in self._looks:
            with as_setting_error(key):
                self.contents[name] = self._content_of(name)
                self._looks[name] = keep_picture(name, self.contents[name])
            if len(self.contents) > MAX_PICTURES or sum(map(len, self.contents.values())) > MAX_TOTAL_BYTES:
                limit = f"{MAX_PICTURES} pictures, and {MAX_TOTAL_BYTES // 1_000_000} MB of them"
                raise SettingError(key, f"the file is over the limit of {limit}")
        return self._looks[name]

    def _content_of(self, name: str) -> bytes:
        """Return the bytes of the picture with that path. Raises ValueError."""
        self.files.append(picture_file(self.folder, name))
        return picture_content(self.files[-1], name)


def _takes_picture(key: tuple[str, ...]) -> bool:
    """Return whether the key's value may be a picture."""
    return (key[-1] in _PICTURE_KEYS or key[-2:-1] == ("scenery",)) and _OTHER_LOOKS.isdisjoint(key[-3:-2])
