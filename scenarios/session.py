"""The interface that every kind of game offers: a board game, a duel, a Souls run and a campaign.

As in OpenSpiel, a scenario holds the rules, and a session is one game of it in progress. This plays any session out:

    def play_out(session):
        while not session.outcome:
            if session.child and not session.child.outcome:
                play_out(session.child)
            session.apply(session.suggest())
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from pydantic import BaseModel

from rogueboard.ecs import events, rng, scheduler
from rogueboard.ecs.esper_adapter import EsperAdapter
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.world import World
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import ScenarioBase, checked_seed
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.components import NO_WINNER, SIDES, GameState

P = TypeVar("P", bound=ScenarioBase)
A = TypeVar("A")  # An action
S = TypeVar("S", bound="type[Session[Any, Any]]")

_SESSION_TYPES: dict[str, Callable[..., Any]] = {}


class FileHeader(BaseModel, defer_build=True):
    """The scenario and the seed from which a stored file came."""

    scenario: str
    settings: dict[str, Any]
    seed: int

    def source(self) -> ScenarioSource:
        """Return the stored settings as a source from which the scenario can be built."""
        return ScenarioSource(self.scenario, self.settings)


class SessionHeader(FileHeader):
    """The fields with which every save and replay begins."""

    mode: str
    game: int


class Replayable(Protocol):
    """What every kind of replay offers."""

    mode: str

    @property
    def length(self) -> int:
        """The number of steps or frames."""

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None if the game was left unfinished."""

    def cut(self, length: int) -> Self:
        """Return a replay of the first `length` steps or frames."""

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write the replay to a file. Raises FileError."""

    def verify(self, progress: Progress | None = None) -> str | None:
        """Play the game again, and return the first difference from the record, or None."""


class Session(ABC, Generic[P, A]):
    """One game of a scenario. Game `index` of a seed is the same game as in a batch with that seed."""

    mode: ClassVar[str]  # Its key in `modes.MODES`
    has_undone = False  # Whether the player has ever taken a move back

    def __init__(self, scenario: P, seed: int | None, index: int) -> None:
        self.scenario, self.seed, self.index = scenario, checked_seed(seed), checked_seed(index, "game")

    @classmethod
    def start(cls, scenario: P, seed: int | None = None, index: int = 0) -> Self:
        """Start a new game. Unlike the constructor, this gives a Souls boss what the memory file holds now."""
        return cls(scenario, seed, index)

    # Queries

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of the scenario's settings, with the defaults filled in."""
        return deepcopy(self.scenario.resolved)

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """The result, or None while the game goes on."""

    @property
    @abstractmethod
    def to_move(self) -> str | None:
        """The side that must decide, or None once the game is over."""

    @property
    def child(self) -> "Session[Any, Any] | None":
        """The session that this one waits for: the duel in a game or a run, or the stage in a campaign.

        Play the child first. This session's next action then takes its result.
        """
        return None

    @property
    def innermost(self) -> "Session[Any, Any]":
        """The last of the chain of children, or this session if it has no child."""
        return self.child.innermost if self.child else self

    @property
    def has_human(self) -> bool:
        """Whether a human plays any side."""
        return self.scenario.has_human

    @abstractmethod
    def legal_actions(self) -> Sequence[A]:
        """Return the actions that `apply` takes now."""

    @abstractmethod
    def view(self) -> object:
        """Return a frozen value that holds what a renderer draws."""

    @abstractmethod
    def digest(self) -> str:
        """Return a hash of the state. Compare digests only within one version of Rogueboard."""

    # Playing

    @abstractmethod
    def apply(self, action: A) -> None:
        """Play one action, and run the rules up to the next decision. Raises IllegalAction."""

    @abstractmethod
    def suggest(self) -> A:
        """Return the action that a bot would choose. Raises IllegalAction if there is none."""

    @abstractmethod
    def play(self) -> object:
        """Let the bots play until a human must decide or the game ends."""

    # As a stage of a campaign

    def score(self) -> tuple[int, int]:
        """Return the moves made and the pieces lost, by which a campaign ranks the wins of a stage."""
        return 0, 0

    def use_checkpoints(self, enabled: bool) -> None:
        """Switch checkpoints on or off, in a kind of game that has them."""

    def return_to_checkpoint(self) -> bool:
        """Undo a defeat by going back to the last checkpoint. Return False in a kind of game that has none."""
        return False

    # Autosave

    def fingerprint(self) -> object:
        """Return a value that changes whenever its save would."""
        return self.digest()

    @abstractmethod
    def has_begun(self, is_saved: bool) -> bool:
        """Return whether the player has done anything that is worth a save. `is_saved` says that it has one already."""

    @property
    def is_resumable(self) -> bool:
        """Whether a human has anything to come back to."""
        return not self.outcome

    @property
    @abstractmethod
    def progress(self) -> str:
        """How far it has got, for a list of saves: "12 moves" or "floor 2"."""

    # Copying and saving

    @abstractmethod
    def copy(self) -> Self:
        """Return an independent copy."""

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    @property
    def origin(self) -> dict[str, Any]:
        """The fields of `SessionHeader`, with which its saves and replays begin."""
        scenario = self.scenario
        return {
            "mode": self.mode,
            "scenario": scenario.name,
            "settings": scenario.resolved,
            "seed": self.seed,
            "game": self.index,
        }

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write a file from which `rogueboard.restore` goes on.

        It replaces only another save, unless `force` is set. Raises FileError, leaving any older file as it was.
        """
        files.check_output(path, "save", force=force, inputs=self.scenario.source.files)
        files.write_save(path, self.to_data(), force=force)

    @abstractmethod
    def to_data(self) -> dict[str, Any]:
        """Return the content of its save."""

    @classmethod
    @abstractmethod
    def from_data(cls, data: dict[str, Any], progress: Progress | None = None) -> "Session[P, A]":
        """Return the session that a save holds. Call it within `files.reading`, which explains any damage."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as save data."""
        return self.from_data, (self.to_data(),)

    def replay_facts(self) -> dict[str, Any]:
        """Return what `replay` leaves out because it shows only a part of the game, as data for JSON."""
        return {}

    @property
    def replay_note(self) -> str:
        """A phrase that says which part of the game `replay` shows, or "" if that needs no saying."""
        return ""

    @abstractmethod
    def replay(self) -> Replayable:
        """Return a replay of the game so far, or of its last finished child. Raises IllegalAction if there is none."""


class WorldSession(Session[P, A]):
    """A session that is played on a single world."""

    def _begin(self, world: World) -> None:
        """Start the game on the world, and run the rules up to the first decision."""
        self.world, self._through_esper = world, True
        scheduler.reset_game(world, self.seed, self.index)
        scheduler.advance(world)

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None while the game goes on."""
        return read_outcome(self.world)

    def entities(self) -> AbstractContextManager[None]:
        """Return a context in which the game's esper world is current, and its components are live views."""
        return self._esper_adapter.queried()

    def copy(self, seed: int | None = None) -> Self:
        """Return an independent copy. With a `seed`, its future random draws come from that seed.

        A copy never touches esper unless asked for its `entities`.
        """
        clone = object.__new__(type(self))
        clone.scenario, clone.seed, clone.index = self.scenario, self.seed, self.index
        clone.world, clone._through_esper = self.world.copy(), False
        if seed is not None:
            clone.seed = checked_seed(seed)
            rng.seed_game(clone.world, clone.seed, clone.index)
        return clone

    @cached_property
    def _esper_adapter(self) -> EsperAdapter:
        """The adapter that presents this session's world to esper."""
        return EsperAdapter(self.world)

    def _advance(self) -> None:
        """Run the rules up to the next decision, through esper unless this is a copy."""
        if self._through_esper:
            self._esper_adapter.advance()
        else:
            scheduler.advance(self.world)


def register_session(cls: S) -> S:
    """Make a class the one that `session_type` returns for its mode."""
    _SESSION_TYPES[cls.mode] = cls
    return cls


def session_type(mode: str) -> Callable[..., Any]:
    """Return the registered class of that mode's sessions.

    This is for the parts that a session is built from and that must start one themselves, as a replay does to verify.
    """
    return _SESSION_TYPES[mode]


def read_outcome(w: World) -> Outcome | None:
    """Return the result of the world's game, or None while it goes on."""
    if not scheduler.SchedulerState(w).over:
        return None
    game = GameState(w)
    return Outcome(None if game.winner == NO_WINNER else SIDES[game.winner], events.cause_names(w.layout)[game.reason])
