"""The only way into the player's memory file. Renderers call it; the library and batches never do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakSet

from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.loadout import Build
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.memory import FightUpdate, MemoryUpdate, forget
from rogueboard.scenarios.souls.memory_text import describe_memory
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import BossScenario, RunScenario
from rogueboard.systems.souls.components import Loadout

_RECORDED_DUELS: WeakSet[Duel] = WeakSet()
_PENDING_UPDATES: dict[
    Path, list[MemoryUpdate]
] = {}  # What could not be written, as on a full disk, goes with the next try.


def write(played: Run | Duel) -> list[str]:
    """Write what the Entity has learnt of a person, and return any warnings. It never raises.

    `Autosave` does this for a run. Call it for any other duel as soon as the person stops fighting: at its end, when
    they quit, or just before a bot takes over. A duel counts once, however often it is passed.
    """
    return prepare_write(played)()


def prepare_write(played: Run | Duel) -> Callable[[], list[str]]:
    """`write` in two halves. The game is read now; the writing, which may wait for a lock, is safe on any thread."""
    scenario = played.scenario
    path = scenario.memory_path if isinstance(scenario, BossScenario) else memory_file.locate()
    if isinstance(played, Duel):
        return partial(_write_updates, path, _updates_from(played))
    if played.is_bot_only:
        return list
    if played.is_fighting and played.duel:
        played.journey.watch(played.duel.habits())
    lessons, played.journey.unwritten = played.journey.unwritten, []
    return partial(_write_updates, path, lessons)


def skip_duel(duel: Duel) -> None:
    """Learn nothing from this duel."""
    _RECORDED_DUELS.add(duel)


def describe(named: str | None = None) -> tuple[str, ...]:
    """The sentences of the screen that `memory_text.TITLE` heads and `memory_text.RESET_CHOICE` ends."""
    memory, warnings = memory_file.read_or_blank(memory_file.locate(named))
    return (*warnings, *describe_memory(memory))


def reset(named: str | None = None) -> list[str]:
    return _write_updates(memory_file.locate(named), [forget])


def _updates_from(duel: Duel) -> list[MemoryUpdate]:
    if duel in _RECORDED_DUELS or isinstance(duel.scenario, RunScenario):  # A run tells of its own fights.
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
