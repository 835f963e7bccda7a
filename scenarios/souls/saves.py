"""The save game of a run. It holds the memory as the run knows it, so a change to the memory file leaves it alone."""

from collections.abc import Container, Iterable

from rogueboard.ecs import serialize
from rogueboard.scenarios.config.run_settings import STATS, RunSettings
from rogueboard.scenarios.session import SessionHeader
from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.story import STORY


class RunSave(SessionHeader):
    """A run's state, which is stored as `journey`, and any fight that is under way."""

    journey: RunState
    fight: serialize.SerializedState | None = None  # One that is under way
    # The fight's first state is stored, because the memory may since have learnt from this very fight.
    start: serialize.SerializedState | None = None
    buttons: str = ""


def validate_state(state: RunState, settings: RunSettings) -> None:
    """Raise ValueError if the state names something that this version lacks, so that it is not met floors later."""
    held = [key for key in (state.weapon, *state.weapons) if key is not None]
    named: dict[str, tuple[Iterable[object], Container[object]]] = {
        "class": ([state.piece], [None, *STORY.piece]),
        "weapon": (held, STORY.weapon),
        "passive": (state.passives, STORY.passive),
        "keepsake": (state.keepsakes, STORY.keepsake),
        "journal entry": (state.lore, STORY.lore),
        "floor": ([state.floor], range(1, len(STORY.floor) + 1)),
        "stat": (state.levels, STATS),
        "level of": (STATS, state.levels),
        "[weapon] table for": (STORY.weapon, settings.weapon),
        "[arena_boss] table for": (STORY.boss, settings.arena_boss),
    }
    for what, (keys, known) in named.items():
        for key in keys:
            if key not in known:
                raise ValueError(f"the run has no {what} {key!r}")
    if state.place not in ("class", "weapon") and not (state.piece and state.weapon):
        raise ValueError("the run has passed the gate with no class or no weapon")
