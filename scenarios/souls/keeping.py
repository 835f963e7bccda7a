"""The only way into the player's memory file. Renderers call it; the library and batches never do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakSet

from rogueboard.scenarios.arena.build import Build
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.insight import insights
from rogueboard.scenarios.souls.memory import Fought, Lesson, forget
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course, Practice
from rogueboard.systems.souls.components import Loadout

_KEPT: WeakSet[Duel] = WeakSet()
_OWED: dict[Path, list[Lesson]] = {}  # What could not be written, as on a full disk, goes with the next try.


def keep(played: Run | Duel) -> list[str]:
    """Write what the Entity has learnt of a person, and return any warnings. It never raises.

    `Autosave` does this for a run. Call it for any other duel as soon as the person stops fighting: at its end, when
    they quit, or just before a bot takes over. A duel counts once, however often it is passed.
    """
    return errand(played)()


def errand(played: Run | Duel) -> Callable[[], list[str]]:
    """`keep` in two halves. The game is read now; the writing, which may wait for a lock, is safe on any thread."""
    scenario = played.scenario
    path = scenario.memory_path if isinstance(scenario, Practice) else memory_file.locate()
    if isinstance(played, Duel):
        return partial(_teach, path, _lessons_of(played))
    if played.is_a_bots:
        return list
    if played.is_fighting and played.duel:
        played.journey.watch(played.duel.habits())
    lessons, played.journey.unwritten = played.journey.unwritten, []
    return partial(_teach, path, lessons)


def forgo(duel: Duel) -> None:
    """Learn nothing from this duel."""
    _KEPT.add(duel)


def learnt(named: str | None = None) -> tuple[str, ...]:
    """The sentences of the screen that `insight.TITLE` heads and `insight.RESET` ends."""
    memory, warnings = memory_file.recall(memory_file.locate(named))
    return (*warnings, *insights(memory))


def reset(named: str | None = None) -> list[str]:
    return _teach(memory_file.locate(named), [forget])


def _lessons_of(duel: Duel) -> list[Lesson]:
    if duel in _KEPT or isinstance(duel.scenario, Course):  # A run tells of its own fights.
        return []
    _KEPT.add(duel)
    ring = duel.ring
    people = [side for side, player in duel.seats.items() if player == HUMAN and duel.pressed and not ring.training]
    if not (people and ring.boss):
        return [Fought(Build(duel.fighter(side).kind), duel.habits(side)) for side in people]
    build = Build(duel.fighter("white").kind, list(duel.scenario.settings.weapon)[Loadout(duel.world).weapon])
    return [Fought(build, duel.habits(), ring.boss.key, died=bool(duel.outcome and duel.outcome.winner == "black"))]


def _teach(path: Path, lessons: list[Lesson]) -> list[str]:
    lessons = _OWED.pop(path, []) + lessons
    try:
        return memory_file.teach(path, lessons) if lessons else []
    except FileError as error:
        _OWED.setdefault(path, []).extend(lessons)
        return [str(error)]
