"""`LaunchRequest`: what the user has asked to play or watch, whichever renderer shows it."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import save_list, user_data
from rogueboard.scenarios.app.autosave import Autosave, SaveSlot
from rogueboard.scenarios.app.hot_reload import ScenarioWatcher
from rogueboard.scenarios.app.rogue.autosave import ROGUE
from rogueboard.scenarios.app.rogue.daily import daily_seed
from rogueboard.scenarios.config.resolve import locate
from rogueboard.scenarios.config.scenario_base import checked_seed
from rogueboard.scenarios.errors import FileError, RogueboardError, ScenarioError
from rogueboard.scenarios.modes import AnyReplay, AnyScenario, AnySession
from rogueboard.scenarios.persist import files
from rogueboard.systems.ai.ratings import rating_of

if TYPE_CHECKING:
    from rogueboard.scenarios.editing.live import Analyst

_NOVICE_BELOW, _EXPERT_FROM = 1100, 1800  # An opponent rated between these has the scenario's own duelist.


def opponent_settings(seats: Mapping[str, str], has_duels: bool) -> dict[str, Any]:
    """Return the settings that seat the players chosen in a menu. A bot duels about as well as it plays."""
    settings = {f"players.{side}": player for side, player in seats.items()}
    for side, player in seats.items() if has_duels else ():
        rating = rating_of(player)
        if rating and rating < _NOVICE_BELOW:
            settings[f"duel.bots.{side}"] = "novice"
        elif player == "strong" or (rating and rating >= _EXPERT_FROM):
            settings[f"duel.bots.{side}"] = "expert"
    return settings


class _NotCached(Exception):
    """Some of a scenario's rules must be compiled."""


def _load_cached_rules(scenario: AnyScenario) -> None:
    """Load the scenario's compiled rules, unless any must be compiled first. Errors are left for its start."""

    def give_up(done: int, total: int) -> None:
        raise _NotCached

    with suppress(_NotCached, RogueboardError):
        scenario.compile(give_up)


@dataclass
class LaunchRequest:
    """A request for a scenario's name, a loaded scenario, a save or a replay. With none, it is for the menu."""

    name: str | None = None
    seed: int | None = None
    index: int = 0
    save: Path | None = None
    replay: AnyReplay | Path | None = None
    scenario: AnyScenario | None = None
    watcher: ScenarioWatcher | None = None
    settings: dict[str, Any] | None = None  # For a name, or changes to a loaded scenario
    drafted: bool = False  # Whether the player has already seen this draft
    afresh: bool = False  # Whether the player has chosen a new run over any that is in progress
    picks: bool = False  # Whether the player chooses the fighters first
    taken_over: bool = False  # Whether the game goes on from a moment of a replay
    edit: str | None = None  # A scenario to open in the editor, or "" for its list of levels
    start_analyst: Callable[[], "Analyst"] | None = None  # For the editor. The window keeps its first request's.
    slot: SaveSlot = field(default_factory=SaveSlot, init=False, repr=False, compare=False)  # For what `start` gives
    _preloading: threading.Thread | None = field(default=None, init=False, repr=False, compare=False)

    @classmethod
    def of(
        cls, name: str | None, settings: dict[str, Any], seed: int | None, index: int, watch: bool, resume: bool
    ) -> "LaunchRequest":
        """Make a request from the command line's options, and refuse bad ones before a window opens.

        Raises ScenarioError or FileError. Errors in a watched file are left for the renderer to show.
        """
        if resume or (name and name.lower().endswith(".json")):
            if settings or seed is not None or index or watch:
                raise ScenarioError("a save has its own seed and settings; leave out --seed, --game, --set and --watch")
            path = Path(name) if name else next((path for path, _ in user_data.list_files(user_data.SAVES)), None)
            if path is None:
                raise FileError(f"{files.home_folder() / user_data.SAVES}: there is no saved game")
            files.read_save(path)
            return cls(save=path)
        if not name and (watch or settings):
            raise ScenarioError(f"{'--watch' if watch else '--set'} needs the name of a scenario")
        if seed is not None or watch:
            seed = checked_seed(seed)  # A watched file keeps one seed, so that only the edits show.
        request = cls(name, seed, checked_seed(index, "game"))
        if name and watch:
            locate(name)
            request.watcher = ScenarioWatcher(name, settings)
        elif name:
            request.scenario = modes.load(name, settings)
        return request

    @classmethod
    def of_daily(
        cls, name: str | None, settings: dict[str, Any], seed: int | None, index: int, watch: bool, resume: bool
    ) -> "LaunchRequest":
        """Make a request as `of` does, for the run whose seed is today's date. Raises ScenarioError or FileError."""
        if seed is not None or index:
            raise ScenarioError("--daily takes its seed from the date; leave out --seed and --game")
        if resume or watch or (name and name.lower().endswith(".json")):
            raise ScenarioError(
                "--daily starts today's run or goes on with it; leave out --resume, --watch and any save"
            )
        request = cls.of(name or ROGUE, settings, daily_seed(), 0, watch=False, resume=False)
        if modes.mode_of(cast(AnyScenario, request.scenario)) is not modes.ROGUE:
            raise ScenarioError(f"{name}: only a roguelike run has a daily seed; try: rogueboard play rogue --daily")
        return request

    @property
    def wants_menu(self) -> bool:
        """Whether the request names nothing to play, so that the menu should open."""
        return not (self.name or self.scenario or self.save or self.replay) and self.edit is None

    def read_replay(self) -> AnyReplay:
        """Return the replay, reading it first if the request has only its path. Raises FileError."""
        assert self.replay
        return modes.read_replay(self.replay) if isinstance(self.replay, Path) else self.replay

    def reload(self, progress: Progress | None = None) -> AnySession | None:
        """Return a new session if the watched file has changed, or else None. Raises each new ScenarioError once."""
        scenario = self.watcher and self.watcher.poll()
        return self._start_session(scenario, progress) if scenario else None

    def preload(self) -> None:
        """Begin to load the scenario's cached rules on another thread, while the caller opens a window."""
        if self.scenario and not modes.mode_of(self.scenario).compiles_later:
            self._preloading = threading.Thread(target=_load_cached_rules, args=[self.scenario], daemon=True)
            self._preloading.start()

    def start(self, progress: Progress | None = None) -> AnySession:
        """Start or restore the session. This may compile, and is safe on any thread."""
        if self._preloading:
            self._preloading.join()
        self.slot = SaveSlot(self.save)
        if self.save:
            return modes.restore(self.save, progress)
        return self.reload(progress) or self._start_session(self._load(), progress)

    def autosave(self, session: AnySession) -> Autosave:
        """Return the autosave for what `start` or `reload` gave. Each reload of a watched file takes the same slot."""
        taken_over = self.taken_over or bool(self.save and save_list.summary(self.save).taken_over)
        return Autosave(session, self.slot, taken_over=taken_over)

    def _load(self) -> AnyScenario:
        """Return the scenario, with the request's settings applied."""
        if self.scenario and self.settings:
            source = deepcopy(self.scenario.source)
            source.override(self.settings)
            return modes.build_scenario(source)
        return self.scenario or modes.load(self.name or "", self.settings)

    def _start_session(self, scenario: AnyScenario, progress: Progress | None) -> AnySession:
        """Compile the scenario, and start a session with the request's seed and game index."""
        if not modes.mode_of(scenario).compiles_later:
            scenario.compile(progress)
        return modes.start(scenario, self.seed, self.index)
