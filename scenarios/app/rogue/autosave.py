"""Saves a roguelike run at every change, and moves it from the saves to the records when it ends."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import cast

from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.app.autosave import Autosave, Job, SaveSlot
from rogueboard.scenarios.app.rogue import daily
from rogueboard.scenarios.app.rogue.records import RelicRecord, RunRecord, changing_records, read_records
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.errors import FileError, IllegalAction
from rogueboard.scenarios.modes import AnySession
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.saves import RogueSave
from rogueboard.scenarios.rogue.state import KING
from rogueboard.systems.board.wording import with_article

ROGUE = "rogue"  # The name of the built-in scenario

_LONGEST_PAUSE = 120  # Seconds. A player who takes longer over one decision has probably walked away.
_PREVIEW = "preview"  # Stands for the id of a changed run, which has none
_NOT_UPDATED = "Your records could not be updated."


def start_run(run: RogueRun) -> None:
    """Mark a new run as today's daily if it has that seed, and as one for the records if nothing has been changed."""
    if (run.seed, run.index) == (daily.daily_seed(), 0):
        run.notes.daily = daily.today().isoformat()
    if run.has_human and run.scenario.is_built_in:
        run.notes.id = secrets.token_hex(8)


def note_preview(run: RogueRun) -> list[str]:
    """Spend the first attempt at a daily seed that a changed run or a bot's shows, and return any warnings."""
    warnings: list[str] = []
    if daily.is_daily_seed(run.seed) and not run.index and not (run.has_human and run.scenario.is_built_in):
        try:
            with changing_records(warnings) as records:
                records.note_attempt(_PREVIEW, run.seed, run.index)
        except FileError as error:
            warnings.append(f"{_NOT_UPDATED} {error}")
    return warnings


def end_if_recorded(run: RogueRun) -> None:
    """End a restored run that the records say is over, since its save is a copy or was never deleted."""
    with suppress(FileError):
        if run.notes.id and not run.outcome and read_records().find(run.notes.id):
            run.resign()


def is_repeat(run: RogueRun) -> bool:
    """Return whether a run for the records has a seed that another was begun with before it."""
    with suppress(FileError):
        return bool(run.notes.id) and read_records().is_repeat(run.notes.id, run.seed, run.index)
    return False


def latest_run() -> Path | None:
    """Return the newest save of the built-in run, or None."""
    return next(iter(save_list.unfinished(ROGUE, _built_in_title())), None) if save_list.autosaves() else None


@cache
def _built_in_title() -> str:
    return str(ScenarioSource.read(ROGUE).values["title"])


def run_in_progress(run: RogueRun) -> Path | None:
    """Return the save to offer in place of a new run: that of the same daily run, or else the newest of any."""
    saves = save_list.unfinished(run.scenario.name, run.scenario.settings.title)
    if run.notes.daily:
        saves = [path for path in saves if _day_of(path) == run.notes.daily]
    return next(iter(saves), None)


def _day_of(path: Path) -> str:
    """Return the date of a daily run's save, or "" for any other file."""
    with suppress(FileError), files.reading(path, "save"):
        return RogueSave.model_validate(files.read_save(path)).notes.daily
    return ""


def day_of(run: RogueRun) -> date | None:
    """Return the date of a daily run, or None."""
    with suppress(ValueError):
        return date.fromisoformat(run.notes.daily)
    return None


def _describe_killer(run: RogueRun) -> str:
    """Return a sentence on what killed the king in a level, or "". The ending itself names a boss."""
    board = run.last_board
    if not (board and board.outcome and board.history) or board.scenario.stage.is_chess:
        return ""
    again = board.copy()  # A game keeps no events, so its last move is played again.
    again.return_to(len(board.history) - 1)
    for event in again.step(board.history[-1].action):
        if (event.kind, event.name) == ("capture", KING):
            if killer := event.other_label or event.other_name:
                return f"The blow on {event.source} came from {with_article(killer)}."
            return f"The cause was the {event.title} on {event.source}." if event.title else f"{event}."
    return ""


def summarize(run: RogueRun) -> RunRecord:
    """Return the record of a run that is over."""
    view = run.view()
    assert view.outcome
    reached = min(view.steps, view.step + (view.outcome.reason == "resignation"))
    world = next(node.world for node in view.nodes.values() if node.step == reached - 1)
    return RunRecord(
        id=run.notes.id,
        ended_on=daily.today(),
        seed=run.seed,
        game=run.index,
        daily=day_of(run),
        is_won=view.outcome.winner == "white",
        reached=reached,
        battles=view.steps,
        battles_won=view.won,
        world=next(each.title for each in view.worlds if each.key == world),
        ending=f"{view.ending} {_describe_killer(run)}".strip(),
        moves=view.moves,
        seconds=run.notes.seconds,
        slain=view.slain,
        army=list(view.army),
        fallen=list(view.fallen),
        relics=[RelicRecord(title=each.title, description=each.description, look=each.look) for each in view.relics],
    )


class RogueAutosave(Autosave):
    """The only save that a run has. It also times the run.

    The record of a finished run is written before its save is deleted, so a crash between the two loses nothing, and
    `end_if_recorded` keeps that save from being played on.
    """

    def __init__(self, run: RogueRun, slot: SaveSlot | None = None) -> None:
        super().__init__(run, slot)
        self.run = run
        self._stored = None  # A resumed run is written again at once, since a process's first save is the slowest.
        self.record: RunRecord | None = None  # As the records have it, once a job has stored the run's end
        self._is_attempt_noted = False
        self._warnings: list[str] = []
        self._timed_until = time.perf_counter()

    def prepare(self) -> Job:
        """Take the result of a board that has ended, add the time played, and return the job that saves the run."""
        run = self.run
        if not run.outcome:
            seconds = int(time.perf_counter() - self._timed_until)
            self._timed_until += seconds
            run.notes.seconds += min(seconds, _LONGEST_PAUSE)
        if run.current and run.current.outcome:
            run.finish()
        return super().prepare()

    def prepare_manual_save(self, name: str = "") -> Callable[[], Path]:
        """Raise IllegalAction, since a second save would be a second life."""
        raise IllegalAction("A run has only one save, which is written after every move.")

    def _guarded(self, work: Callable[[], None]) -> list[str]:
        warnings = super()._guarded(work) + self._warnings
        self._warnings = []
        return warnings

    def _store(self, session: AnySession) -> None:
        """Bring the records up to date, and then write or delete the save. Raises FileError."""
        run = cast(RogueRun, session)
        is_first_save = run.has_begun(bool(self.slot.path)) and not self._is_attempt_noted
        if run.notes.id and (run.outcome or is_first_save):
            self._is_attempt_noted = True
            try:
                self._write_records(run)
            except FileError as error:
                self._warnings.append(f"{_NOT_UPDATED} {error}")
        super()._store(run)

    def _write_records(self, run: RogueRun) -> None:
        """Note that the run's seed has been played, and add the run if it is over. Raises FileError."""
        with changing_records(self._warnings) as records:
            records.note_attempt(run.notes.id, run.seed, run.index)
            record = records.add(summarize(run)) if run.outcome else None
        self.record = record
