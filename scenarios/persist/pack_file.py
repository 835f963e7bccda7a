"""Reads and writes a pack: a zip archive of scenario files and pictures. It is read in memory, and never unpacked."""

import io
import json
import os
import posixpath
import re
import stat
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.encoding import decode

SUFFIX = ".rogueboard"
MANIFEST = "rogueboard-pack.json"
MAX_BYTES = 50_000_000  # Both of the archive, and of all that it holds
MAX_FILES = 1000

_FORMAT, _VERSION = "rogueboard-pack", 1
_MAX_ENTRIES = 3 * MAX_FILES  # An archiver may add an entry for each folder, and macOS adds one for each file.
_DATA = re.compile(r".*\.(toml|png|svg|txt|md)", re.IGNORECASE)
_LITTER = re.compile(r"(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_UNIX, _FILE_MODE = 3, stat.S_IFREG | 0o644


@dataclass(frozen=True, eq=False)
class Pack:
    """A pack's files by their paths, and the paths of its `scenario` and of any `picture` for the menu."""

    members: Mapping[str, bytes]
    scenario: str
    picture: str | None = None

    def __deepcopy__(self, memo: object) -> "Pack":
        return self

    def find(self, name: str, beside: str = "") -> str | None:
        """Return the member that a path names from the folder of the member `beside`, or None.

        Capitals matter only if they must, since unzipping on Windows or macOS may merge two spellings of a folder.
        """
        path = member_path(name, beside)
        return path if path in self.members else next((m for m in self.members if m.lower() == path.lower()), None)


def member_path(name: str, beside: str = "") -> str:
    """Return a path as a pack spells it. It is relative to the folder of the member `beside`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), normalize("NFC", name).replace("\\", "/")))


def is_pack(path: files.StrPath) -> bool:
    """Return whether the path is named like a pack. One that has been zipped again ends in .zip."""
    return os.fspath(path).lower().endswith((SUFFIX, ".zip"))


def players_folder() -> Path:
    """Return the folder of the packs that stand in the player's menu."""
    return files.home_folder() / "packs"


def to_bytes(pack: Pack) -> bytes:
    """Return the pack as a zip archive. It holds no time and no owner, so the same files give the same bytes."""
    manifest = {"format": _FORMAT, "version": _VERSION, "scenario": pack.scenario, "picture": pack.picture}
    entries = [(MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode()), *sorted(pack.members.items())]
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for name, content in entries:
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _FILE_MODE << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def read(label: str, path: Path) -> Pack:
    """Read and check the pack in a file, which messages call `label`. Raises ScenarioError."""
    try:
        return from_bytes(label, files.read_bytes(path, MAX_BYTES))
    except FileError as error:
        raise ScenarioError(f"{label}: {str(error).removeprefix(f'{path}: ')}") from None


def from_bytes(label: str, content: bytes) -> Pack:
    """Return the pack in a zip archive. Raises ScenarioError."""
    try:
        return _with_manifest(_unzip(content))
    except ValueError as error:
        raise ScenarioError(f"{label}: {error}") from None


def _unzip(content: bytes) -> dict[str, bytes]:
    """Return an archive's files. Its listing is checked before anything is expanded. Raises ValueError."""
    too_many = f"the pack is over the limit of {MAX_FILES:,} files"
    if content.count(b"PK\x01\x02") > _MAX_ENTRIES:  # zipfile would take seconds just to list a million.
        raise ValueError(too_many)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _data_entries(archive.infolist())
            if len(entries) > MAX_FILES:
                raise ValueError(too_many)
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"unzipped, the pack is over the limit of {MAX_BYTES // 1_000_000} MB")
            # A read of a given size expands no more than that, whatever the entry really holds.
            return {name: archive.open(entry).read(entry.file_size + 1) for name, entry in entries.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, UnicodeError):
        if content.startswith(b"PK"):
            raise ValueError("the pack is damaged or cut short; get it again") from None
        raise ValueError("this is not a pack; `rogueboard pack` makes one") from None


def _data_entries(listing: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Return the entries of scenarios, pictures and notes, by path. Raises ValueError for what no pack may hold."""
    found: dict[str, zipfile.ZipInfo] = {}
    for entry in listing:
        name = _entry_name(entry)
        path, holds = PureWindowsPath(name), f"the pack holds {name[:100]!r}"
        if path.anchor or ".." in path.parts or stat.S_ISLNK(entry.external_attr >> 16):
            raise ValueError(f"{holds}, which leads out of it")
        if name.endswith("/") or _LITTER.search(name):
            continue
        if not (name.isprintable() and (_DATA.fullmatch(name) or path.name == MANIFEST)):
            raise ValueError(f"{holds}, and a pack may hold only scenarios and pictures, never a mod or other code")
        if entry.flag_bits & _ENCRYPTED_FLAG or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{holds} with a password or an unusual compression; zip it again in the ordinary way")
        if entry.header_offset < 0:
            raise zipfile.BadZipFile
        if found.setdefault(member_path(name), entry) is not entry:
            raise ValueError(f"{holds} twice")
    return found


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Return an entry's path with forward slashes. macOS writes UTF-8 without saying so."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _with_manifest(found: dict[str, bytes]) -> Pack:
    """Return the pack that the files' manifest describes. All may lie inside one folder. Raises ValueError."""
    manifests = [name for name in found if posixpath.basename(name) == MANIFEST]
    if len(manifests) != 1:
        problem = "it holds several packs" if manifests else f"it has no {MANIFEST}"
        raise ValueError(f"this is not a pack, since {problem}; `rogueboard pack` makes one")
    try:
        manifest = files.parse_json(decode(found.pop(manifests[0])[:10_000]))
    except ValueError as error:
        raise ValueError(f"{MANIFEST}: {error}") from None
    if not isinstance(manifest, dict) or manifest.get("format") != _FORMAT:
        raise ValueError(f'{MANIFEST}: its "format" must be "{_FORMAT}"')
    if manifest.get("version") != _VERSION:
        raise ValueError(f"the pack is not in format {_VERSION}; a newer Rogueboard may open it")
    root = manifests[0].removesuffix(MANIFEST)
    pack = Pack({name.removeprefix(root): content for name, content in found.items() if name.startswith(root)}, "")

    def named(key: str) -> str:
        if not (isinstance(name := manifest.get(key), str) and (member := pack.find(name))):
            raise ValueError(f'{MANIFEST}: "{key}" names no file of the pack')
        return member

    return Pack(pack.members, named("scenario"), None if manifest.get("picture") is None else named("picture"))
