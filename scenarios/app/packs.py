"""Makes packs, and keeps the packs that stand in the player's menu."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from rogueboard.scenarios import modes
from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.art.picture_files import keep_picture
from rogueboard.scenarios.config import packer, scaffold
from rogueboard.scenarios.config.resolve import ScenarioSource, find_file
from rogueboard.scenarios.config.scenario_file import ScenarioFile
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.persist import files, pack_file, signature
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.persist.pack_file import SUFFIX, Pack
from rogueboard.systems.looks import is_picture

_KIND = SUFFIX.removeprefix(".")


def write_pack(
    scenario: StrPath,
    out: StrPath | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    picture: StrPath | None = None,
    force: bool = False,
) -> Path:
    """Write one file with a scenario or a campaign, all that it extends, and its art. Return the file's path.

    The arguments are those of `rogueboard.pack`. It compiles nothing. Raises ScenarioError or FileError.
    """
    file = find_file(scenario)
    source = ScenarioSource.of(file, settings, discovery.COMMAND_LINE_MODS)
    path = files.expand_user(out) if out else _default_path(file)
    if path.suffix.lower() != SUFFIX:
        raise FileError(f"{path}: the name of a pack must end in {SUFFIX}")
    built = modes.build_scenario(source, interpreted=True)
    for need in _outside_needs((), built.resolved):
        raise ScenarioError(f"{source.name}: {need}")
    files.check_output(path, _KIND, force=force, inputs=source.files)
    top = scaffold.changes_as_file(source, file) if settings or discovery.COMMAND_LINE_MODS else file
    content = pack_file.to_bytes(packer.gather(top, _read_cover(picture) if picture else _cover_of(file.pack)))
    if len(signature.sign(_KIND, content)) > pack_file.MAX_BYTES:
        raise ScenarioError(f"{path}: the pack would be over the limit of {pack_file.MAX_BYTES // 1_000_000} MB")
    pack = pack_file.from_bytes(str(path), content)
    if _load(ScenarioFile(str(path), path, pack, pack.scenario)).resolved != built.resolved:
        raise ScenarioError(f"{source.name}: it would not play the same as a pack; put its files in one folder")
    files.export(path, _KIND, content, force=force)
    return path


def _default_path(file: ScenarioFile) -> Path:
    """Return where a scenario's pack goes: beside its file, or for a built-in one or a mod's, in the current folder."""
    return (file.folder if os.path.exists(file.label) else Path()) / f"{file.path.stem}{SUFFIX}"  # noqa: PTH110


def _outside_needs(key: tuple[str, ...], value: Any) -> Iterator[str]:
    """Yield a complaint for each setting that needs what no pack can hold: a mod, or a memory file."""
    mod = None
    if key[-2:-1] == ("mods",) and isinstance(value, dict):
        mod = key[-1] if value.get("enabled") is not False else None
    elif key[-3:-2] == ("mods",):  # A stage's dotted key
        mod = key[-2] if (key[-1], value) != ("enabled", False) else None
    elif isinstance(value, str) and "/" in value and (key[-2:-1] == ("players",) or key[-1] == "bot"):
        mod = value.partition("/")[0].strip().lower()
    elif key[-2:] == ("souls", "memory") and value:
        yield "souls.memory names a file on this computer; to pack a memory, put its keys in souls.remembered"
    if mod in discovery.names():
        yield f"it needs the mod {mod}, and a pack holds no code; send the scenario's folder with the mod instead"
    if isinstance(value, dict) and not (key[-2:-1] == ("mods",) and mod is None):
        for name, inner in value.items():
            yield from _outside_needs((*key, *name.split(".")), inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _outside_needs(key, inner)


def _read_cover(picture: StrPath) -> tuple[str, bytes]:
    """Return the name and the content of a picture for the menu. Raises FileError."""
    path = files.expand_user(picture)
    if not is_picture(path.name):
        raise FileError(f"{path}: a picture must be a .png or .svg file")
    content = files.read_bytes(path, pack_file.MAX_BYTES)
    try:
        keep_picture(str(path), content)
    except ValueError as error:
        raise FileError(str(error)) from None
    return path.name, content


def _cover_of(pack: Pack | None) -> tuple[str, bytes] | None:
    """Return the name and the content of a pack's picture, if it has one."""
    return (pack.picture, pack.members[pack.picture]) if pack and pack.picture else None


def cover_look(file: ScenarioFile) -> str:
    """Return the look of the picture of the file's pack, or "" if it has none. Raises ScenarioError."""
    try:
        return keep_picture(*cover) if (cover := _cover_of(file.pack)) else ""
    except ValueError as error:
        raise ScenarioError(f"{file.label}: {error}") from None


def _load(file: ScenarioFile) -> modes.AnyScenario:
    """Check a pack's scenario and its picture, and return the scenario. Raises ScenarioError."""
    cover_look(file)
    return modes.build_scenario(ScenarioSource.of(file), interpreted=True)


def add_to_menu(name: StrPath) -> tuple[Path, str]:
    """Check a pack, and copy it into the player's folder. Return the copy's path, and the title.

    The copy is named after what it holds, so a pack is never there twice, and never replaces another.
    Raises ScenarioError for a bad pack, or FileError if it cannot be copied.
    """
    file = find_file(name)
    if not file.pack:
        raise ScenarioError(f"{file.label}: this is not a pack; `rogueboard pack` makes one")
    title = _load(file).settings.title
    if files.is_same_file(file.path.parent, pack_file.players_folder()):
        return pack_file.players_folder() / file.path.name, title
    held = file.pack.scenario, file.pack.picture, sorted(file.pack.members.items())
    mark = hashlib.sha256(repr(held).encode()).hexdigest()[:12]
    path = pack_file.players_folder() / f"{user_data.slug(title)}-{mark}{SUFFIX}"
    files.export(path, _KIND, pack_file.to_bytes(file.pack), force=True)
    return path, title


def in_menu() -> list[tuple[Path, float]]:
    """Return the packs in the player's menu, each with the time when it was added, newest first."""
    return user_data.list_files(pack_file.players_folder().name, _KIND)


def sources_in_menu() -> Iterator[ScenarioSource]:
    """Yield the scenario of each pack in the player's menu, newest first. Those that cannot be read are skipped."""
    for path, _ in in_menu():
        with suppress(ScenarioError):
            yield ScenarioSource.read(path)
