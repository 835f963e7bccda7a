"""A run as a file. It holds the memory as the run knows it, so the memory file may change without changing the save."""

from typing import Any

from rogueboard.ecs import storage
from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import files
from rogueboard.scenarios.arena.film import is_too_long, pack
from rogueboard.scenarios.arena.stored import resume
from rogueboard.scenarios.souls.journey import Journey
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course


class Save(files.Origin):
    game: int
    journey: Journey
    fight: storage.Stored | None = None  # One that is under way
    buttons: str = ""


def to_data(run: Run) -> dict[str, Any]:
    origin: dict[str, Any] = {"scenario": run.scenario.name, "settings": run.scenario.resolved, "seed": run.seed}
    save = Save(**origin, game=run.index, journey=run.journey)
    if duel := run.duel:
        save.fight, save.buttons = storage.dump(duel.world), pack([] if is_too_long(duel) else duel.pressed)
    return save.model_dump(mode="json")


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Run:
    stored = Save.model_validate(data)
    run = Run(Course(stored.source()), stored.seed, stored.game)
    run.journey = stored.journey
    run.page()  # A place or a key that this version lacks is found now.
    run.scenario.compile(progress)
    if stored.fight and (duel := run.duel):
        resume(duel, stored.buttons, stored.fight)
    return run
