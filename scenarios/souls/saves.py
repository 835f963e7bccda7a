"""A run as a file. It holds the memory as the run knows it, so the memory file may change without changing the save."""

from collections.abc import Container, Iterable
from copy import deepcopy
from typing import Any

from rogueboard.ecs import storage
from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import files
from rogueboard.scenarios.arena.film import is_too_long, pack
from rogueboard.scenarios.arena.stored import opened, resume
from rogueboard.scenarios.sitting import Origin
from rogueboard.scenarios.souls.journey import Journey
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course
from rogueboard.scenarios.souls.settings import STATS
from rogueboard.scenarios.souls.story import STORY


class Save(Origin):
    game: int
    journey: Journey
    fight: storage.Stored | None = None  # One that is under way
    start: storage.Stored | None = None  # Its first state. The memory may since have learnt from this very fight.
    buttons: str = ""


def to_data(run: Run) -> dict[str, Any]:
    save = Save(**run.origin, journey=run.journey)
    if duel := run.duel:
        save.start = storage.dump(duel.rewound().world)
        save.fight, save.buttons = storage.dump(duel.world), pack([] if is_too_long(duel) else duel.pressed)
    return save.model_dump(mode="json")


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Run:
    stored = Save.model_validate(data)
    files.check_text(data["journey"])
    run = Run(Course(stored.source()), stored.seed, stored.game)
    run.journey = stored.journey
    _try_out(run)
    run.scenario.compile(progress)
    if stored.fight and (duel := run.duel):
        resume(opened(duel, stored.start) if stored.start else duel, stored.buttons, stored.fight)
    return run


def _try_out(run: Run) -> None:
    """A place or a key that this version lacks is found now, and not some floors on. Raises ValueError."""
    journey, settings = run.journey, run.scenario.settings
    held = [key for key in (journey.weapon, *journey.weapons) if key is not None]
    named: dict[str, tuple[Iterable[object], Container[object]]] = {
        "class": ([journey.piece], [None, *STORY.piece]),
        "weapon": (held, STORY.weapon),
        "passive": (journey.passives, STORY.passive),
        "keepsake": (journey.keepsakes, STORY.keepsake),
        "journal entry": (journey.lore, STORY.lore),
        "floor": ([journey.floor], range(1, len(STORY.floor) + 1)),
        "stat": (journey.levels, STATS),
        "level of": (STATS, journey.levels),
        "[weapon] table for": (STORY.weapon, settings.weapon),
        "[arena_boss] table for": (STORY.boss, settings.arena_boss),
    }
    for what, (keys, known) in named.items():
        for key in (key for key in keys if key not in known):
            raise ValueError(f"the run has no {what} {key!r}")
    if journey.place not in ("class", "weapon") and not (journey.piece and journey.weapon):
        raise ValueError("the run has passed the gate with no class or no weapon")
    choices = [choice.key for choice in run.page().choices if choice.available]
    if not (choices or run.outcome or run.due()):
        raise ValueError("the run has neither ended nor any way on")
    for key in choices:
        run.journey = deepcopy(journey)
        run.choose(key)
    run.journey = journey
