"""Writes what the bosses learn to the player's memory file. Renderers call it; the library and batches never do."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.loadout import Build
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.modes import AnySession
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.souls import endings, memory_file
from rogueboard.scenarios.souls.memory import FightUpdate, MemoryUpdate, forget
from rogueboard.scenarios.souls.memory_text import describe_memory
from rogueboard.scenarios.souls.run import Run
from rogueboard.systems.souls.components import Loadout

Writer = Callable[[], list[str]]  # It returns warnings.

_RECORDED_DUELS: WeakSet[Duel] = WeakSet()
# What could not be written, as on a full disk, goes with the next try.
_PENDING_UPDATES: dict[Path, list[MemoryUpdate]] = {}


def write(session: AnySession) -> list[str]:
    """Write what the Entity has learnt of a human, and return any warnings. It never raises.

    `Autosave` does this for a run. Call it for any other duel as soon as the human stops fighting: at its end, when
    they quit, or just before a bot takes over. A duel counts once, however often it is passed.
    """
    return prepare_write(session)()


def prepare_write(session: AnySession) -> Writer:
    """Read the session, and return a job that does the rest of `write`. It may wait for a lock, on any thread."""
    return _PREPARERS[session.mode](session)


def skip_duel(duel: Duel) -> None:
    """Keep this duel from being written to the memory."""
    _RECORDED_DUELS.add(duel)


def describe(named: str | None = None) -> tuple[str, ...]:
    """Return any warnings about the memory file, and then sentences that say what it holds."""
    memory, warnings = memory_file.read_or_blank(memory_file.locate(named))
    return (*warnings, *describe_memory(memory))


def reset(named: str | None = None) -> list[str]:
    """Erase the habits and deaths in the memory file, and return any warnings."""
    return _write_updates(memory_file.locate(named), [forget])


def do_nothing() -> list[str]:
    """Return no warnings. This is the job for a session that has nothing to write."""
    return []


def _prepare_duel(duel: Duel) -> Writer:
    """Return the job that writes a single duel to the memory."""
    return partial(_write_updates, memory_file.locate(duel.scenario.named_memory), _updates_from(duel))


def _prepare_run(run: Run) -> Writer:
    """Return the job that writes a run's unwritten updates, with an unfinished fight's habits, and its endings."""
    if not run.has_human:
        return do_nothing
    if run.is_fighting and run.duel:
        run.journey.watch(run.duel.habits())
    updates, run.journey.unwritten = run.journey.unwritten, []
    write_memory = partial(_write_updates, run.scenario.memory_path, updates)
    if not (updates and endings.UNLOCK in run.journey.memory.unlocks):
        return write_memory
    page = endings.endings_markdown(run.journey.memory)
    return lambda: write_memory() + _write_endings(page)


def _write_endings(page: str) -> list[str]:
    """Write the page of endings into the player's folder, unless they have edited it. Return any warning."""
    path = files.home_folder() / endings.FILE
    try:
        if not os.path.lexists(path) or files.is_own_output(path, "md"):
            files.export(path, "md", page.encode())
    except FileError as error:
        return [str(error)]
    return []


_PREPARERS: dict[str, Callable[[Any], Writer]] = {
    Game.mode: lambda game: do_nothing,  # Its duels are written one by one, as each ends.
    Duel.mode: _prepare_duel,
    Run.mode: _prepare_run,
    RogueRun.mode: lambda run: do_nothing,  # It has no duels.
    Campaign.mode: lambda campaign: prepare_write(campaign.child) if campaign.child else do_nothing,
}


def _updates_from(duel: Duel) -> list[MemoryUpdate]:
    """Return what the memory learns from the humans in a duel, and mark the duel as recorded."""
    if duel in _RECORDED_DUELS or duel.scenario.reports_own_fights:
        return []
    _RECORDED_DUELS.add(duel)
    info = duel.ring
    humans = [side for side, player in duel.seats.items() if player == HUMAN and duel.pressed and not info.training]
    if not (humans and info.boss):
        return [FightUpdate(Build(_class_of(duel, side)), duel.habits(side)) for side in humans]
    weapon = list(duel.scenario.settings.weapon)[Loadout(duel.world).weapon]
    died = duel.outcome is not None and duel.outcome.winner == "black"
    return [FightUpdate(Build(_class_of(duel, "white"), weapon), duel.habits(), info.boss.key, died=died)]


def _class_of(duel: Duel, side: str) -> str:
    """Return the class by which the bosses remember the side's fighter: the usual one that it is, or starts from."""
    return duel.ring.kits[duel.fighter(side).kind].like or duel.fighter(side).kind


def _write_updates(path: Path, updates: list[MemoryUpdate]) -> list[str]:
    """Apply the updates to the file, and return any warnings. If that fails, they are kept for the next call."""
    updates = _PENDING_UPDATES.pop(path, []) + updates
    try:
        return memory_file.update(path, updates) if updates else []
    except FileError as error:
        _PENDING_UPDATES.setdefault(path, []).extend(updates)
        return [str(error)]
