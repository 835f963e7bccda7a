"""Opens a scenario, a save or a replay, whichever kind of game it is for."""

from collections.abc import Mapping
from typing import Any

from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import files, saves
from rogueboard.scenarios.arena import stored
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.playable import Name
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.souls import saves as run_saves
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course, Practice
from rogueboard.scenarios.sources import Source


def load(name: Name, settings: Mapping[str, Any] | None = None, interpreted: bool = False) -> Scenario | Arena:
    return checked(Source.read(name, settings), interpreted)


def checked(source: Source, interpreted: bool = False) -> Scenario | Arena:
    if (souls := source.values.get("souls")) is not None:
        return (Course if isinstance(souls, dict) and souls.get("run") is True else Practice)(source, interpreted)
    return (Arena if source.is_a_fight else Scenario)(source, interpreted)


def start(scenario: Scenario | Arena, seed: int | None = None, index: int = 0) -> Game | Duel | Run:
    """Bosses are given the memory as it is now."""
    if isinstance(scenario, Course):
        return Run(scenario, seed, index, scenario.recall()[0])
    if isinstance(scenario, Practice):
        return Duel(scenario, seed, index, encounter=scenario.meeting(scenario.recall()[0]))
    return Duel(scenario, seed, index) if isinstance(scenario, Arena) else Game(scenario, seed, index)


def restore(path: Name, progress: Progress | None = None) -> Game | Duel | Run:
    """Open a saved game. Raises FileError."""
    data = files.read_save(path)
    with files.reading(path, "save"):
        if "journey" in data:
            return run_saves.from_data(data, progress)
        return stored.from_data(data, progress) if "buttons" in data else saves.from_data(data, progress)


def read_replay(path: Name) -> Replay | DuelReplay:
    """Raises FileError."""
    content = files.read(path, "replay")
    with files.reading(path, "replay"):
        return DuelReplay.model_validate(content) if "film" in content else Replay.model_validate(content)
