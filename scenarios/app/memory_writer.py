"""The only way into the player's memory file. Renderers call it; the library and batches never do."""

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
from rogueboard.scenarios.souls import memory_file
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
    """Learn nothing from this duel."""
    _RECORDED_DUELS.add(duel)


def describe(named: str | None = None) -> tuple[str, ...]:
    """The sentences of the screen that `memory_text.TITLE` heads and `memory_text.RESET_CHOICE` ends."""
    memory, warnings = memory_file.read_or_blank(memory_file.locate(named))
    return (*warnings, *describe_memory(memory))


def reset(named: str | None = None) -> list[str]:
    return _write_updates(memory_file.locate(named), [forget])


def _prepare_duel(duel: Duel) -> Writer:
    return partial(_write_updates, memory_file.locate(duel.scenario.named_memory), _updates_from(duel))


def _prepare_run(run: Run) -> Writer:
    if not run.has_human:
        return list
    if run.is_fighting and run.duel:
        run.journey.watch(run.duel.habits())
    updates, run.journey.unwritten = run.journey.unwritten, []
    return partial(_write_updates, run.scenario.memory_path, updates)


_PREPARERS: dict[str, Callable[[Any], Writer]] = {
    Game.mode: lambda game: list,  # Its duels are written one by one, as each ends.
    Duel.mode: _prepare_duel,
    Run.mode: _prepare_run,
    Campaign.mode: lambda campaign: prepare_write(campaign.child) if campaign.child else list,
}


def _updates_from(duel: Duel) -> list[MemoryUpdate]:
    if duel in _RECORDED_DUELS or duel.scenario.reports_own_fights:
        return []
    _RECORDED_DUELS.add(duel)
    ring = duel.ring
    people = [side for side, player in duel.seats.items() if player == HUMAN and duel.pressed and not ring.training]
    if not (people and ring.boss):
        return [FightUpdate(Build(duel.fighter(side).kind), duel.habits(side)) for side in people]
    build = Build(duel.fighter("white").kind, list(duel.scenario.settings.weapon)[Loadout(duel.world).weapon])
    return [
        FightUpdate(build, duel.habits(), ring.boss.key, died=bool(duel.outcome and duel.outcome.winner == "black"))
    ]


def _write_updates(path: Path, lessons: list[MemoryUpdate]) -> list[str]:
    lessons = _PENDING_UPDATES.pop(path, []) + lessons
    try:
        return memory_file.update(path, lessons) if lessons else []
    except FileError as error:
        _PENDING_UPDATES.setdefault(path, []).extend(lessons)
        return [str(error)]
