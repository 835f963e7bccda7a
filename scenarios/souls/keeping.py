"""The only way into the player's memory file. Renderers call it; the library and batches never do."""

from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.insight import insights
from rogueboard.scenarios.souls.memory import Lesson, forget
from rogueboard.scenarios.souls.run import Run


def keep(run: Run) -> list[str]:
    """Write what the Entity has learnt since the last call. Answers with warnings to show; it never raises."""
    lessons, run.journey.unwritten = run.journey.unwritten, []
    return _teach(None, lessons)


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
