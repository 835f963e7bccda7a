"""What the menus say of the files in the player's saves folder. Nothing here makes a game or compiles."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, Field

from rogueboard.scenarios import files, home
from rogueboard.scenarios.campaign.saves import Save
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.sources import built_in
from rogueboard.systems.board.settings import Text


@dataclass(frozen=True)
class Summary:
    """`caption` is like "The Jester, unfinished, 12 moves". `scenario` is None if the file cannot be read."""

    caption: str
    scenario: str | None = None
    taken_over: bool = False


class _Settings(BaseModel):
    title: Text = Field("", max_length=80)


class _Fields(BaseModel):
    """The part of any save that a summary is made from."""

    scenario: str
    settings: _Settings
    progress: Text = Field("", max_length=80)
    taken_over: bool = False


def autosaves(title: str | None = None) -> list[Path]:
    """Return the autosaves, or those of scenarios with that title, newest first."""
    return [path for path, _ in home.stored(home.SAVES) if home.is_autosave(path, title)]


def unfinished(name: str, title: str) -> list[Path]:
    """Return a scenario's autosaves, newest first, whatever players or settings each game was given."""
    return [path for path in autosaves(title) if _may_be_same(summary(path).scenario, name)]


def summary(path: Path) -> Summary:
    """Return what a list shows of a save. The file is read again only when it has changed."""
    try:
        return _read_summary(path, path.stat().st_mtime_ns)
    except OSError:
        return Summary(home.caption(path))


def written(when: float) -> str:
    """Return a file's time as the lists show it."""
    return f"{datetime.fromtimestamp(when):%d %b %Y, %H:%M}"


def _may_be_same(saved: str | None, name: str) -> bool:
    """A built-in scenario is known by its name. A file's path has many spellings, so its title must do."""
    return saved in (None, name) or {saved, name}.isdisjoint(built_in())


@lru_cache(maxsize=1024)
def _read_summary(path: Path, mtime: int) -> Summary:
    try:
        data = files.read(path, "save")
        with files.reading(path, "save"):
            outcome = Save.model_validate(data).ledger.outcome if "ledger" in data else None
            fields = _Fields.model_validate(data)
    except FileError:
        return Summary(home.caption(path))
    caption = home.caption(path, fields.settings.title)
    if home.is_autosave(path) and outcome and outcome.winner == "white":
        caption = f"{caption.removesuffix(', unfinished')}, won"
    elif home.is_autosave(path) and fields.progress:
        caption = f"{caption}, {fields.progress}"
    return Summary(caption, fields.scenario, fields.taken_over)
