"""The player's records of the roguelike run, which are kept in runs.json in the player's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.rogue.state import Soldier
from rogueboard.systems.board.settings import PrintableStr

_KIND = "history"


class RelicRecord(BaseModel, defer_build=True):
    """A relic that a finished run held."""

    title: PrintableStr
    description: PrintableStr = ""
    look: PrintableStr = ""


class RunRecord(BaseModel, defer_build=True):
    """One finished run. It holds its own words, so that it can be shown whatever becomes of the content.

    A run with no `id` is not kept in the records. One that `is_repeat` of an earlier seed is kept, but sets no record.
    """

    model_config = ConfigDict(extra="allow")  # Another version's keys are kept.

    id: str
    ended_on: date
    seed: NonNegativeInt
    game: NonNegativeInt = 0
    daily: date | None = None
    is_repeat: bool = False
    is_won: bool
    reached: NonNegativeInt  # The number of its last battle
    battles: NonNegativeInt  # Those of a whole run
    battles_won: NonNegativeInt
    world: PrintableStr = ""  # The title of the one in which it ended
    ending: PrintableStr = ""
    moves: NonNegativeInt = 0
    seconds: NonNegativeInt = 0
    slain: NonNegativeInt = 0
    army: list[Soldier] = Field(default_factory=list)
    fallen: list[Soldier] = Field(default_factory=list)
    relics: list[RelicRecord] = Field(default_factory=list)
    beaten: list[PrintableStr] = Field(default_factory=list)  # A phrase for each record that it beat


class Records(BaseModel, defer_build=True):
    """Every finished run, oldest first, and for each seed the id of the first run that was begun with it."""

    model_config = ConfigDict(extra="allow")

    runs: list[RunRecord] = Field(default_factory=list)
    first_attempts: dict[str, str] = Field(default_factory=dict)

    def find(self, run_id: str) -> RunRecord | None:
        """Return the finished run that has this id, or None."""
        return next((run for run in self.runs if run.id == run_id), None)

    def is_repeat(self, run_id: str, seed: int, game: int) -> bool:
        """Return whether another run was begun with this one's seed before it."""
        return self.first_attempts.get(_attempt_key(seed, game), run_id) != run_id

    def note_attempt(self, run_id: str, seed: int, game: int) -> None:
        """Note that a run has begun with this seed."""
        self.first_attempts.setdefault(_attempt_key(seed, game), run_id)

    @property
    def counted(self) -> list[RunRecord]:
        """The runs that can set a record: those that were the first of their seed."""
        return [run for run in self.runs if not run.is_repeat]

    @property
    def best(self) -> list[RunRecord]:
        """The counted runs, with the furthest first, and among those the one of the fewest moves."""
        return sorted(self.counted, key=lambda run: (not run.is_won, -run.reached, -run.battles_won, run.moves))

    @property
    def dailies(self) -> list[RunRecord]:
        """The daily runs, with the latest day first, and each day's first attempt before its repeats."""
        runs = [(-run.daily.toordinal(), run.is_repeat, run) for run in self.runs if run.daily]
        return [run for *_, run in sorted(runs, key=lambda entry: entry[:2])]

    def daily_streak(self, today: date) -> int:
        """Return the days in a row, up to today or yesterday, on which the daily run has been finished."""
        days = {run.daily for run in self.runs}
        last, streak = today if today in days else today - timedelta(1), 0
        while last - timedelta(streak) in days:
            streak += 1
        return streak

    def add(self, run: RunRecord) -> RunRecord:
        """Add a finished run unless it is there already, and return it as it is kept."""
        if known := self.find(run.id):
            return known
        self.note_attempt(run.id, run.seed, run.game)
        is_repeat = self.is_repeat(run.id, run.seed, run.game)
        beaten = [] if is_repeat else self._beaten_by(run)
        self.runs.append(run.model_copy(update={"is_repeat": is_repeat, "beaten": beaten}))
        return self.runs[-1]

    def _beaten_by(self, run: RunRecord) -> list[str]:
        """Return a phrase for each record that a new run beats."""
        earlier = self.counted
        wins = [other for other in earlier if other.is_won]
        if not run.is_won:
            is_furthest = earlier and run.reached > max(other.reached for other in earlier)
            return ["Your furthest run"] if is_furthest else []
        if not wins:
            return ["Your first win"]
        beaten = {
            "Fewest moves": run.moves < min(win.moves for win in wins),
            "Fastest win": run.seconds < min(win.seconds for win in wins),
            "Fewest losses": len(run.fallen) < min(len(win.fallen) for win in wins),
        }
        return [phrase for phrase, is_beaten in beaten.items() if is_beaten]


def records_path() -> Path:
    """Return the path of the file of records."""
    return files.home_folder() / "runs.json"


def read_records() -> Records:
    """Return the stored records. Raises FileError."""
    if not os.path.exists(path := records_path()):  # noqa: PTH110
        return Records()
    content = files.read(path, _KIND)
    with files.reading(path, _KIND):
        files.check_encodable(content)
        return Records.model_validate({key: content[key] for key in content.keys() - files.HEADER_KEYS})


@contextmanager
def changing_records(warnings: list[str]) -> Iterator[Records]:
    """Return a context that reads the records under the file's lock, and writes them back. Raises FileError.

    A damaged file is set aside, with a sentence added to `warnings`, and the records begin again.
    """
    with files.locked(path := records_path()):
        try:
            records = read_records()
        except FileError as error:
            files.read_bytes(path, files.MAX_BYTES)  # A file that cannot be opened is not damaged, and stays.
            warnings.append(f"{error}. It is now {files.set_aside(path).name}, and your records begin again.")
            records = Records()
        yield records
        files.write(path, _KIND, records.model_dump(mode="json"))


def _attempt_key(seed: int, game: int) -> str:
    return f"{seed}/{game}"
