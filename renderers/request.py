"""What the user asked to play or watch, whichever renderer ends up showing it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import home, saves
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.scenario import Scenario, checked_seed
from rogueboard.scenarios.sources import locate
from rogueboard.scenarios.watcher import Watcher


@dataclass
class Request:
    """With no name, save or replay, it asks for the menu."""

    name: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    seed: int | None = None
    index: int = 0
    save: Path | None = None
    replay: Replay | None = None
    watcher: Watcher | None = None

    @classmethod
    def of(
        cls, name: str | None, settings: dict[str, Any], seed: int | None, index: int, watch: bool, resume: bool
    ) -> "Request":
        """Refuses bad input now, before a window opens. A watched file's faults are left for the window to show."""
        if resume or (name and name.lower().endswith(".json")):
            if settings or seed is not None or index or watch:
                raise ScenarioError("a save has its own seed and settings; leave out --seed, --game, --set and --watch")
            path = Path(name) if name else next(iter(home.stored(home.SAVES)), None)
            if path is None:
                raise FileError(f"{home.folder() / home.SAVES}: there is no saved game")
            saves.check(path)
            return cls(save=path)
        if not name and (watch or settings):
            raise ScenarioError(f"{'--watch' if watch else '--set'} needs the name of a scenario")
        if seed is not None or watch:
            seed = checked_seed(seed)  # A watched file keeps one seed, so that only the edits show.
        request = cls(name, settings, seed, checked_seed(index, "game"))
        if name and watch:
            locate(name)
            request.watcher = Watcher(name, settings)
        elif name:
            Scenario.load(name, settings)
        return request

    def start(self, progress: Progress | None = None) -> Game:
        """This may compile, and is safe on any thread."""
        if self.save:
            return saves.restore(self.save, progress)
        assert self.name
        scenario = (self.watcher and self.watcher.poll()) or Scenario.load(self.name, self.settings)
        scenario.compile(progress)
        return Game(scenario, self.seed, self.index)
