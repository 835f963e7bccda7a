"""Lists and describes the files in the player's saves folder, without building a game or compiling."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path

from pydantic import BaseModel, Field

from rogueboard.scenarios import modes
from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.systems.board.settings import PrintableStr


@dataclass(frozen=True)
class SaveSummary:
    """What the list of saves shows of one file.

    `caption` is like "The Jester, unfinished, 12 moves". `scenario` is None if the file cannot be read.
    """

    caption: str
    scenario: str | None = None
    taken_over: bool = False
    progress: str = ""


class _Settings(BaseModel, defer_build=True):
    """The part of a save's settings that a summary needs."""

    title: PrintableStr = Field("", max_length=80)


class _SummaryFields(BaseModel, defer_build=True):
    """The part of any save that a summary is made from."""

    scenario: str
    settings: _Settings
    progress: PrintableStr = Field("", max_length=80)
    taken_over: bool = False


def autosaves(title: str | None = None) -> list[Path]:
    """Return the autosaves, or those of scenarios with that title, newest first."""
    return [path for path, _ in user_data.list_files(user_data.SAVES) if user_data.is_autosave(path, title)]


def unfinished(name: str, title: str) -> list[Path]:
    """Return a scenario's autosaves, newest first, whatever players or settings each game was given."""
    return [path for path in autosaves(title) if _may_be_same(summary(path).scenario, name)]


def summary(path: Path) -> SaveSummary:
    """Return what a list shows of a save. The file is read again only when it has changed."""
    try:
        return _read_summary(path, path.stat().st_mtime_ns)
    except OSError:
        return SaveSummary(user_data.caption(path))


def prepare() -> None:
    """Do the work that would slow the first list of saves down. It is safe on any thread."""
    _SummaryFields.model_rebuild()
    built_in_titles()


def caption(kind: str, path: Path) -> str:
    """Return what a list calls a save or a replay. A file's name has lost its title's capitals and punctuation."""
    if kind == user_data.SAVES:
        return summary(path).caption
    title = next((title for title in built_in_titles() if path.stem.startswith(f"{user_data.slug(title)}-")), "")
    return user_data.caption(path, title)


@cache
def built_in_titles() -> list[str]:
    """Return the titles of the built-in scenarios, longest first."""
    return sorted((str(ScenarioSource.read(name).values["title"]) for name in built_in_names()), key=len, reverse=True)


def format_time(when: float) -> str:
    """Return a file's time as the lists show it."""
    return f"{datetime.fromtimestamp(when):%d %b %Y, %H:%M}"


def _may_be_same(saved: str | None, name: str) -> bool:
    """Return whether a save of the scenario `saved` may be one of the scenario `name`.

    A built-in scenario is known by its name. A file's path has many spellings, so any two files may be the same.
    """
    return saved in (None, name) or {saved, name}.isdisjoint(built_in_names())


@lru_cache(maxsize=1024)
def _read_summary(path: Path, mtime: int) -> SaveSummary:
    """Read a save's summary. `mtime` is only part of the cache's key."""
    try:
        data = files.read(path, "save")
        with files.reading(path, "save"):
            is_won = modes.mode_of_data(data).is_won(data)
            fields = _SummaryFields.model_validate(data)
    except FileError:
        return SaveSummary(user_data.caption(path))
    caption = user_data.caption(path, fields.settings.title)
    if user_data.is_autosave(path) and is_won:
        caption = f"{caption.removesuffix(', unfinished')}, won"
    elif user_data.is_autosave(path) and fields.progress:
        caption = f"{caption}, {fields.progress}"
    return SaveSummary(caption, fields.scenario, fields.taken_over, fields.progress)
