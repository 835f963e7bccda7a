"""Reads versioned JSON files, and writes everything that Rogueboard stores or exports.

Every writer follows one rule, `check_output`: it replaces its own earlier output of the same kind, never one of its
inputs, and anything else only when forced.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import ValidationError

from rogueboard.ecs import atomic_file
from rogueboard.scenarios.errors import FileError, ModError, RogueboardError
from rogueboard.scenarios.persist import ordered_tables, signature
from rogueboard.scenarios.persist.migrations import checksummed_part, format_version, migrate

HEADER_KEYS = {"format", "version", "rogueboard"}
MAX_BYTES = 256_000_000
LOCK_SECONDS = 10

_ORDERED_KINDS = "save", "replay"

StrPath = str | os.PathLike[str]


@cache
def version() -> str:
    """Return the installed version of Rogueboard."""
    return metadata.version("rogueboard")


@contextmanager
def writing(path: StrPath) -> Iterator[None]:
    """Return a context that turns an OSError into a FileError that names the path."""
    try:
        yield
    except OSError as error:
        advice = ""
        if isinstance(error, PermissionError) and atomic_file.OPEN_FILES_ARE_LOCKED:
            advice = ". If another program has it open, close it there"
        raise FileError(f"{path}: cannot be written: {error.strerror or error}{advice}") from None


@contextmanager
def reading(path: StrPath, kind: str) -> Iterator[None]:
    """Return a context that turns any error in interpreting a file's content into a FileError that calls it damaged."""
    try:
        yield
    except ValidationError as error:
        issue = error.errors()[0]
        raise FileError(f"{path}: the {kind} is damaged: {'.'.join(map(str, issue['loc']))}: {issue['msg']}") from None
    except FileError:
        raise
    except ModError as error:
        raise FileError(f"{path}: {error}") from error.__cause__
    except KeyError as error:
        raise FileError(f"{path}: the {kind} is damaged: {error} is missing") from None
    except (RogueboardError, ValueError, LookupError, ArithmeticError, RecursionError) as error:
        raise FileError(f"{path}: the {kind} is damaged: {error}") from None


def write(path: StrPath, kind: str, content: dict[str, Any], indent: int | None = None, *, force: bool = False) -> None:
    """Write a JSON file, stamped with its kind and its format's version. Raises FileError."""
    _write_as_stored(path, kind, ordered_tables.encode(content) if kind in _ORDERED_KINDS else content, indent, force)


def _write_as_stored(path: StrPath, kind: str, content: dict[str, Any], indent: int | None, force: bool) -> None:
    """Add the header to content whose tables are already encoded, and write it. Raises FileError."""
    check_output(path, kind, force=force)
    stamped = {"format": f"rogueboard-{kind}", "version": format_version(kind), "rogueboard": version(), **content}
    text = json.dumps(stamped, indent=indent, separators=None if indent else (",", ":"))
    if len(text) >= MAX_BYTES:
        raise FileError(f"{path}: the {kind} would pass the limit of {MAX_BYTES // 1_000_000} MB")
    write_bytes(path, f"{text}\n".encode())


def export(path: StrPath, kind: str, content: bytes, *, force: bool = False) -> None:
    """Write a file of a kind in `signature.FORMATS`, signed so that a later export may replace it.

    Raises FileError.
    """
    check_output(path, kind, force=force)
    write_bytes(path, signature.sign(kind, content))


def check_output(path: StrPath, kind: str, *, force: bool = False, inputs: Iterable[StrPath] = ()) -> None:
    """Raise FileError unless a file of this kind may be written at the path."""
    _check_name(path)
    if not os.path.lexists(path):
        return
    if any(is_same_file(path, source) for source in inputs):
        raise FileError(f"{path}: that file is an input, and has been left alone; choose another name")
    if not os.path.isfile(path):  # noqa: PTH113
        raise FileError(f"{path}: that is not an ordinary file, and it has been left alone; choose another name")
    if not (force or is_own_output(path, kind)):
        what = f"an unedited .{kind} file" if kind in signature.FORMATS else f"a {kind}"
        raise FileError(
            f"{path}: that is not {what} that Rogueboard wrote, so it has been left alone; "
            "choose another name, or replace it with --force"
        )


def is_own_output(path: StrPath, kind: str) -> bool:
    """Return whether the file is Rogueboard's own output of this kind. A newer format's is not."""
    try:
        if kind in signature.FORMATS:
            return signature.is_signed(kind, read_bytes(path, MAX_BYTES))
        with Path(path).open("rb") as file:  # An autosave may be large, and its first bytes usually tell.
            head = b"".join(file.read(100).split())
        if not head.startswith(f'{{"format":"rogueboard-{kind}","version":{format_version(kind)},'.encode()):
            read(path, kind)
    except (OSError, FileError):
        return False
    return True


def is_same_file(one: StrPath, other: StrPath) -> bool:
    """Return whether both names lead to one existing file, by links or by another spelling."""
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from changing the file while this one reads and rewrites it. Raises FileError."""
    from filelock import FileLock, Timeout  # Importing it takes longer than most commands' other work.

    path = Path(os.path.realpath(path))
    with ExitStack() as stack:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(path.with_name(f".{path.name}.lock"), LOCK_SECONDS))
            except Timeout:
                raise FileError(f"{path}: another game has held it for {LOCK_SECONDS} seconds") from None
        yield


def write_bytes(path: StrPath, content: bytes) -> None:
    """Write a file whatever is there. Only for a path that has been checked, or a folder that we have just made."""
    _check_name(path)
    with writing(path):
        atomic_file.replace(Path(path), content)


def write_save(path: StrPath, data: dict[str, Any], *, force: bool = False) -> None:
    """Write a save, with a checksum of its content. Raises FileError."""
    stored = ordered_tables.encode(data)
    _write_as_stored(path, "save", stored | {"checksum": checksum(stored)}, indent=None, force=force)


def read_save(path: StrPath) -> dict[str, Any]:
    """Return a save's content, if it is whole. This compiles nothing, so a damaged one is refused at once."""
    content = _read_as_stored(path, "save")
    with reading(path, "save"):
        if content.get("checksum") != checksum(_without_header(checksummed_part(content))):
            raise ValueError("its content does not match its checksum")
        return _without_header(_decode("save", content))


def _without_header(content: dict[str, Any]) -> dict[str, Any]:
    """Return the content without its format, its versions and its checksum."""
    return {name: value for name, value in content.items() if name not in HEADER_KEYS and name != "checksum"}


def checksum(data: dict[str, Any]) -> str:
    """Return a hash of the data that does not depend on the order of keys."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def remove(path: Path) -> None:
    """Delete the file if it exists. Raises FileError."""
    with writing(path):
        atomic_file.retry_while_locked(lambda: path.unlink(missing_ok=True))


def read_bytes(path: StrPath, max_bytes: int) -> bytes:
    """Return the file's content. Raises FileError if it cannot be read or is over `max_bytes`."""
    _check_name(path)
    try:
        with atomic_file.retry_while_locked(lambda: Path(path).open("rb")) as file:
            if os.fstat(file.fileno()).st_size <= max_bytes and len(content := file.read(max_bytes + 1)) <= max_bytes:
                return content
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None
    raise FileError(f"{path}: the file is over the limit of {max_bytes // 1_000_000} MB")


def parse_json(text: bytes | str) -> Any:
    """Return the value of JSON text. Raises ValueError, with a message for the user."""
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("its lists or tables are nested too deeply") from None
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text; save it again as UTF-8") from None
    except json.JSONDecodeError as error:
        raise ValueError(_describe_json_error(error)) from None
    except ValueError:
        raise ValueError("a number in it has too many digits") from None


def _describe_json_error(error: json.JSONDecodeError) -> str:
    """Return where the JSON is invalid, with advice for a trailing comma or a comment."""
    if not error.doc.strip():
        return "it is empty"
    before, found = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 1]
    advice = ""
    if before == "," and found in ("}", "]"):
        advice = " (remove the comma before it)"
    elif found in ("/", "#"):
        advice = " (JSON has no comments)"
    return f"it is not valid JSON: {error.msg}: line {error.lineno}, column {error.colno}{advice}"


def check_encodable(content: Any) -> None:
    """Raise ValueError if the content has a lone surrogate, which JSON can spell but nothing can print or hash."""
    json.dumps(content, ensure_ascii=False).encode()


def _check_name(path: StrPath) -> None:
    """Raise FileError if the path has a null character."""
    if "\0" in os.fspath(path):
        raise FileError(f"{path}: that cannot be the name of a file")


def read(path: StrPath, kind: str) -> dict[str, Any]:
    """Return the content of a file of this kind, in the present format. Raises FileError."""
    content = _read_as_stored(path, kind)
    with reading(path, kind):
        return _decode(kind, content)


def _decode(kind: str, stored: dict[str, Any]) -> dict[str, Any]:
    """Return stored content in the present format, with its ordered tables as dicts."""
    content = migrate(kind, stored)
    return ordered_tables.decode(content) if kind in _ORDERED_KINDS else content


def _read_as_stored(path: StrPath, kind: str) -> dict[str, Any]:
    """Return a file's JSON as it is stored. Raises FileError unless it is of this kind, in a known format."""
    text = read_bytes(path, MAX_BYTES)
    with reading(path, kind):
        content = parse_json(text)
    found = content.get("format") if isinstance(content, dict) else None
    if found != f"rogueboard-{kind}":
        other = str(found).removeprefix("rogueboard-")
        raise FileError(f"{path}: this is not a Rogueboard {kind}" + (f" but a {other}" if other != str(found) else ""))
    if not isinstance(content.get("version"), int):
        raise FileError(f"{path}: the {kind} is damaged: its version is not a whole number")
    if not 1 <= content["version"] <= format_version(kind):
        newest = format_version(kind)
        problem = f"the {kind} has format {content['version']}, and this Rogueboard reads up to format {newest}"
        raise FileError(f"{path}: {problem}; a newer Rogueboard may open it")
    return dict(content)


def expand_user(name: StrPath) -> Path:
    """Return the path with ~ expanded. Unlike `Path.expanduser`, it accepts a name like ~draft.toml."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def home_folder() -> Path:
    """Return the player's folder: `ROGUEBOARD_HOME`, or else the platform's folder for user data."""
    return Path(os.environ.get("ROGUEBOARD_HOME") or platformdirs.user_data_dir("rogueboard"))


def set_aside(damaged: Path) -> Path:
    """Rename a damaged file to NAME-damaged, and return its new path. Raises FileError."""
    aside = unique_path(damaged.with_stem(f"{damaged.stem}-damaged"))
    with writing(aside):
        return atomic_file.retry_while_locked(lambda: damaged.rename(aside))


def unique_path(path: Path) -> Path:
    """Return the path if nothing is there, or else the first free one of NAME-2, NAME-3 and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in range(1, 10**6))
    return next(name for name in names if not os.path.exists(name))  # noqa: PTH110
