"""The only way into the player's memory file. Renderers call it; the library and batches never do."""

from weakref import WeakSet

from rogueboard.scenarios.arena.build import Build
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.insight import insights
from rogueboard.scenarios.souls.memory import Fought, Lesson, forget
from rogueboard.scenarios.souls.run import Run

_KEPT: WeakSet[Duel] = WeakSet()


def keep(played: Run | Duel) -> list[str]:
    """Write what the Entity has learnt. Answers with warnings to show; it never raises.

    Call it for a run after each choice and each fight. Call it for any other duel as soon as the person stops fighting:
    at its end, when they quit, or just before a bot takes over. A duel counts once, however often it is passed.
    """
    if isinstance(played, Duel):
        return _teach(None, _lessons_of(played))
    lessons, played.journey.unwritten = played.journey.unwritten, []
    return _teach(None, lessons)


def _lessons_of(duel: Duel) -> list[Lesson]:
    if duel in _KEPT:
        return []
    _KEPT.add(duel)
    fought = duel.pressed and not duel.ring.training
    people = [side for side, player in duel.seats.items() if player == HUMAN and fought]
    return [Fought(Build(duel.fighter(side).kind), duel.habits(side)) for side in people]


def learnt(named: str | None = None) -> tuple[str, ...]:
    """The sentences of the screen that `insight.TITLE` heads and `insight.RESET` ends."""
    memory, warnings = memory_file.recall(memory_file.locate(named))
    return (*warnings, *insights(memory))


def reset(named: str | None = None) -> list[str]:
    return _teach(named, [forget])


def _teach(named: str | None, lessons: list[Lesson]) -> list[str]:
    try:
        return memory_file.teach(memory_file.locate(named), lessons) if lessons else []
    except FileError as error:
        return [str(error)]
