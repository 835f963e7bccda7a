"""A run as a file. It holds the memory as the run knows it, so the memory file may change without changing the save."""

from collections.abc import Container, Iterable
from copy import deepcopy
from typing import Any

from rogueboard.ecs import serialize
from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena.recording import delta_encode, is_too_long
from rogueboard.scenarios.arena.saves import resume, set_initial_state
from rogueboard.scenarios.config.run_settings import STATS
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.session import SessionHeader
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.story import STORY


class RunSave(SessionHeader):
    journey: RunState
    fight: serialize.SerializedState | None = None  # One that is under way
    start: serialize.SerializedState | None = (
        None  # Its first state. The memory may since have learnt from this very fight.
    )
    buttons: str = ""


def to_data(run: Run) -> dict[str, Any]:
    save = RunSave(**run.origin, journey=run.journey)
    if duel := run.duel:
        save.start = serialize.dump(duel.rewound().world)
        save.fight, save.buttons = serialize.dump(duel.world), delta_encode([] if is_too_long(duel) else duel.pressed)
    return save.model_dump(mode="json")


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Run:
    stored = RunSave.model_validate(data)
    files.check_encodable(data["journey"])
    run = Run(RunScenario(stored.source()), stored.seed, stored.game)
    run.journey = stored.journey
    _validate(run)
    run.scenario.compile(progress)
    if stored.fight and (duel := run.duel):
        resume(set_initial_state(duel, stored.start) if stored.start else duel, stored.buttons, stored.fight)
    return run


def _validate(run: Run) -> None:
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
