"""Finds mods and loads them. Only the user can name a file; a scenario can name only what is installed or loaded."""

import hashlib
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module, metadata, util
from pathlib import Path
from types import ModuleType
from typing import Any

from rogueboard.scenarios.errors import ClusterError, ModError
from rogueboard.scenarios.mods.mod import LOADED, NAME_PATTERN, Mod
from rogueboard.scenarios.mods.runtime_errors import describe_error
from rogueboard.scenarios.persist.files import StrPath, expand_user
from rogueboard.systems.board.settings import did_you_mean

ENTRY_POINT_GROUP = "rogueboard.mods"
BUILT_IN = "atomic", "crazyhouse", "king-of-the-hill", "three-check"  # The variants in `rogueboard.variants`
COMMAND_LINE_MODS: list[str] = []  # The mods that --mod named. They are on in every scenario that the user opens.

_lock = threading.RLock()
_sources: dict[Mod, str] = {}  # The source text of each mod that was loaded from a file


@cache
def installed() -> dict[str, metadata.EntryPoint]:
    """Return the entry points of the installed mods, by name, without importing them."""
    return {
        point.name: point
        for point in sorted(metadata.entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)
    }


def names() -> list[str]:
    """Return the sorted names of the mods that are installed or loaded, apart from the built-in ones."""
    return sorted({*installed(), *(name for name, mod in LOADED.items() if not is_built_in(mod))})


def is_built_in(mod: Mod) -> bool:
    """Return whether the mod comes with Rogueboard."""
    return mod.module_.startswith("rogueboard.variants.")


def find(name: str) -> Mod:
    """Return the mod of that name, importing it if necessary. Raises ModError."""
    with _lock:
        if name not in LOADED and (point := installed().get(name)):
            with _loading(f"the mod {name}"):
                point.load()
            if name not in LOADED:
                raise ModError(f'the mod {name} cannot be loaded: {point.value} makes no Mod("{name}")')
        if name not in LOADED and name in BUILT_IN:
            LOADED[name] = built_in_mods()[name]
        if name not in LOADED:
            others = f" ({did_you_mean(name, names())})" if names() else ""
            raise ModError(f"it needs the mod {name}, which is not here{others}; install it, or give --mod its file")
        return LOADED[name]


def built_in_mods() -> dict[str, Mod]:
    """Import the built-in mods, as an entry point would. They take the place of none that a user has loaded."""
    before = dict(LOADED)
    mods: list[Mod] = import_module("rogueboard.variants").MODS
    for name in LOADED.keys() - before.keys():
        del LOADED[name]
    LOADED.update(before)
    return {mod.name: mod for mod in mods}


def all_mods() -> Iterator[tuple[str, Mod | ModError]]:
    """Yield each mod's name with the mod, or with the error that stops it from loading."""
    for name in names():
        try:
            yield name, find(name)
        except ModError as error:
            yield name, error


def load(file: StrPath) -> list[Mod]:
    """Run a Python file or package, and return the mods that it makes. Raises ModError."""
    path = expand_user(file)
    path = path / "__init__.py" if os.path.isdir(path) else path  # noqa: PTH112
    try:
        source = util.decode_source(path.read_bytes())
    except OSError as error:
        raise ModError(f"{path}: {error.strerror}") from None
    except (SyntaxError, ValueError):
        raise ModError(f"{path}: this is not Python text; save it again as UTF-8") from None
    return _exec_source(source, path.absolute())


def enable(given: str) -> None:
    """Load the file or installed mod that `--mod` names, and switch it on in every scenario. Raises ModError."""
    is_name = re.fullmatch(NAME_PATTERN, given) and (given in names() or not os.path.exists(given))  # noqa: PTH110
    if is_name and given not in (*names(), *BUILT_IN):
        advice = did_you_mean(given, names()) if names() else "none is installed"
        raise ModError(f"--mod: {given} is neither a file nor an installed mod; {advice}")
    mods = [find(given)] if is_name else load(given)
    COMMAND_LINE_MODS.extend(mod.name for mod in mods)


def enabled(tables: dict[str, dict[str, Any]]) -> list[str]:
    """Return the sorted names of the mods that these [mods.NAME] tables switch on."""
    return sorted(name for name, table in tables.items() if table.get("enabled") is not False)


def files() -> list[Path]:
    """Return the files from which `load` has read mods."""
    return [mod.file_ for mod in list(LOADED.values()) if mod in _sources and mod.file_]


def pack_for_worker(settings: dict[str, Any], bots: Iterable[str]) -> dict[str, dict[str, Any]]:
    """Return what a worker needs to play with the same mods: each one's source hash, and its text if it is a file."""
    bot_mods = {bot.partition("/")[0] for bot in bots if "/" in bot}
    mods = [find(name) for name in sorted({*enabled(settings.get("mods", {})), *bot_mods})]
    return {mod.name: {"hash": _source_hash(mod), "file": str(mod.file_), "source": _sources.get(mod)} for mod in mods}


def options_to_load(settings: dict[str, Any], bots: Iterable[str]) -> list[str]:
    """Return the `--mod` options that another command needs for those of the mods that were loaded from files."""
    paths = dict.fromkeys(packed["file"] for packed in pack_for_worker(settings, bots).values() if packed["source"])
    return [word for path in paths for word in ("--mod", path)]


def unpack_on_worker(packed_mods: dict[str, dict[str, Any]]) -> None:
    """Load the mods that `pack_for_worker` packed. Raises ClusterError if one is missing or its source differs."""
    for name, packed in packed_mods.items():
        with _lock:
            try:
                if packed["source"] and not (name in LOADED and _source_hash(LOADED[name]) == packed["hash"]):
                    _exec_source(packed["source"], Path(packed["file"]))
                source_hash = _source_hash(find(name))
            except ModError as error:
                raise ClusterError(f"--cluster: a worker cannot play this: {error}") from None
        if source_hash != packed["hash"]:
            raise ClusterError(f"a worker has another version of the mod {name}; install the same on every machine")


@cache
def _source_hash(mod: Mod) -> str:
    """Return a hash of the mod's source, including every Python file of its package."""
    texts = [_sources[mod].encode()] if mod in _sources else []
    top = sys.modules.get(mod.module_.partition(".")[0])
    if folders := getattr(top, "__path__", None):
        paths = sorted((path for folder in folders for path in Path(folder).rglob("*.py")), key=Path.as_posix)
    else:
        paths = [mod.file_] if mod.file_ and not texts and mod.file_.is_file() else []
    texts += [path.read_bytes().replace(b"\r\n", b"\n") for path in paths]
    return hashlib.sha256(b"\0".join(texts)).hexdigest()[:16]


def _exec_source(source: str, path: Path) -> list[Mod]:
    """Run source text as a new module, and return the mods that it makes. Raises ModError."""
    is_package = path.name == "__init__.py"
    stem = re.sub(r"\W", "_", path.parent.name if is_package else path.stem, flags=re.ASCII)
    module = ModuleType(f"rogueboard_mod_{stem}")  # Its own name might be one that Python needs, like random.
    module.__file__ = str(path)
    if is_package:
        module.__path__ = [str(path.parent)]
    with _lock:
        before = set(LOADED.values())
        for part in [name for name in sys.modules if name.startswith(f"{module.__name__}.")]:
            del sys.modules[part]
        with _loading(str(path)):
            sys.modules[module.__name__] = module
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        made = [mod for mod in LOADED.values() if mod not in before and mod.module_.startswith(module.__name__)]
        if not made:
            raise ModError(f'{path}: it makes no mod; it needs a line like `my_mod = Mod("{stem.lower()}")`')
        _sources.update(dict.fromkeys(made, source))
    return made


@contextmanager
def _loading(what: str) -> Iterator[None]:
    """Turn an error in loading a mod into a ModError, and unload whatever it had registered."""
    before = dict(LOADED)
    try:
        yield
    except (Exception, SystemExit) as error:
        LOADED.update(before)
        for name in LOADED.keys() - before.keys():
            del LOADED[name]
        raise ModError(f"{what} cannot be loaded: {describe_error(error)}") from error
