"""What the user asked to play or watch, whichever renderer ends up showing it."""

from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import files, home, loading, save_list
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.autosave import Autosave, Session, Slot
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.loading import AnyScenario, Played
from rogueboard.scenarios.playable import checked_seed
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.sources import locate
from rogueboard.scenarios.watcher import Watcher


@dataclass
class Request:
    """One of a name, a loaded scenario, a save or a replay. With none, it asks for the menu."""

    name: str | None = None
    seed: int | None = None
    index: int = 0
    save: Path | None = None
    replay: Replay | DuelReplay | Path | None = None
    scenario: AnyScenario | None = None
    watcher: Watcher | None = None
    settings: dict[str, Any] | None = None  # For a name, or changes to a loaded scenario
    drafted: bool = False  # Whether the player has already seen this draft
    picks: bool = False  # Whether the player chooses the fighters first
    _slot: Slot = field(default_factory=Slot, init=False, repr=False, compare=False)

    @classmethod
    def of(
        cls, name: str | None, settings: dict[str, Any], seed: int | None, index: int, watch: bool, resume: bool
    ) -> "Request":
        """Refuses bad input now, before a window opens. A watched file's faults are left for the window to show."""
        if resume or (name and name.lower().endswith(".json")):
            if settings or seed is not None or index or watch:
                raise ScenarioError("a save has its own seed and settings; leave out --seed, --game, --set and --watch")
            path = Path(name) if name else next((path for path, _ in home.stored(home.SAVES)), None)
            if path is None:
                raise FileError(f"{files.home_folder() / home.SAVES}: there is no saved game")
            files.read_save(path)
            return cls(save=path)
        if not name and (watch or settings):
            raise ScenarioError(f"{'--watch' if watch else '--set'} needs the name of a scenario")
        if seed is not None or watch:
            seed = checked_seed(seed)  # A watched file keeps one seed, so that only the edits show.
        request = cls(name, seed, checked_seed(index, "game"))
        if name and watch:
            locate(name)
            request.watcher = Watcher(name, settings)
        elif name:
            request.scenario = loading.load(name, settings)
        return request

    @property
    def wants_menu(self) -> bool:
        return not (self.name or self.scenario or self.save or self.replay)

    def read_replay(self) -> Replay | DuelReplay:
        assert self.replay
        return loading.read_replay(self.replay) if isinstance(self.replay, Path) else self.replay

    def reload(self, progress: Progress | None = None) -> Played | None:
        """A new game if the watched file has been saved. Raises each new ScenarioError once."""
        scenario = self.watcher and self.watcher.poll()
        return self._deal(scenario, progress) if scenario else None

    def start(self, progress: Progress | None = None) -> Played:
        """This may compile, and is safe on any thread."""
        self._slot = Slot(self.save)
        if self.save:
            return loading.restore(self.save, progress)
        return self.reload(progress) or self._deal(self._load(), progress)

    def autosave(self, session: Session) -> Autosave:
        """Return the autosave for what `start` or `reload` gave. Each reload of a watched file takes the same slot."""
        return Autosave(session, self._slot, taken_over=bool(self.save and save_list.summary(self.save).taken_over))

    def _load(self) -> AnyScenario:
        if self.scenario and self.settings:
            source = deepcopy(self.scenario.source)
            source.override(self.settings)
            return loading.checked_any(source)
        return self.scenario or loading.load(self.name or "", self.settings)

    def _deal(self, scenario: AnyScenario, progress: Progress | None) -> Played:
        scenario.compile(progress)
        return loading.start(scenario, self.seed, self.index)
