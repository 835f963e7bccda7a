"""The base class of every validated scenario, and helpers for seeds and dotted keys."""

import json
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import ValidationError

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios.config import rule_sets
from rogueboard.scenarios.config.resolve import KeyPath, ScenarioSource, built_in_names
from rogueboard.scenarios.config.validation_errors import explain_errors
from rogueboard.scenarios.errors import ModError, ScenarioError, ValidationIssue
from rogueboard.scenarios.persist import untrusted_state
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.looks import picture_path

HUMAN, BOSS = "human", "boss"
MAX_SEED = 2**63 - 1


class ScenarioBase(ABC):
    """A validated scenario of any mode.

    The constructor raises ScenarioError if the source cannot be played. Nothing is compiled until a world is made.
    """

    mode: ClassVar[str]  # Its key in `modes.MODES`
    seats: dict[str, str]
    layout: Layout
    default_bot: str  # Who takes the human seats of a batch

    def __init__(self, source: ScenarioSource, interpreted: bool = False) -> None:
        """Validate the source's settings, and prepare the scenario from them."""
        self.source, self.name = source, source.name
        with self._checking():
            self.settings = rule_sets.settings_model().model_validate(source.values)
            for number, table in enumerate(self.settings.expect, 1):
                if not (table.bands() or table.audit):
                    raise SettingError(f"expect.{number}", 'it expects nothing; add a line like wins = "55..70%"')
            self._prepare(interpreted)
            _check_storable(source.values)

    @classmethod
    def load(cls, name: StrPath, settings: Mapping[str, Any] | None = None, interpreted: bool = False) -> Self:
        """Read and validate a scenario, given its name or path and any overrides. Raises ScenarioError."""
        return cls(ScenarioSource.read(name, settings), interpreted)

    @abstractmethod
    def _prepare(self, interpreted: bool) -> None:
        """Make the seats and the layout. Raises SettingError."""

    @abstractmethod
    def _used_keys(self) -> set[str]:
        """Return the top-level keys that have an effect in this scenario."""

    @abstractmethod
    def warnings(self) -> list[str]:
        """Return a warning for each setting that is allowed, but probably does not do what its author meant."""

    @abstractmethod
    def bot(self, name: str, side: str = "black") -> str:
        """Return the bot's canonical name. Raises ScenarioError if it cannot play that side."""

    @abstractmethod
    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """Compile the scenario's rules ahead of time, on any thread. Otherwise the first world compiles them."""

    @abstractmethod
    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Scratch], int]) -> World:
        """Return a new world in which the given bots, by side, can play whole games."""

    def prepare_batch(self) -> None:  # noqa: B027
        """Read whatever a batch needs from outside the settings. Raises FileError."""

    def memory_warnings(self) -> list[str]:
        """Return what is wrong with the memory file that a game would read now."""
        return []

    def mark_untrusted(self) -> None:
        """Note that a game of this scenario has loaded its state from a file, so that state may be invalid."""
        untrusted_state.mark_untrusted(self.layout)

    def is_slow(self, bots: Iterable[str]) -> bool:
        """Return whether a game between those bots takes so long that a batch should be small."""
        return False

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """Every setting, with defaults filled in. It stands alone: no file is needed to load it again."""
        return self.settings.model_dump(exclude=self._unused_keys, exclude_none=True, by_alias=True)

    @cached_property
    def _unused_keys(self) -> set[str]:
        """Return the top-level settings keys that this scenario does not use."""
        return rule_sets.settings_model().model_fields.keys() - self._used_keys()

    def unused_overrides(self) -> list[str]:
        """Return the top-level keys that the user has set, but that have no effect in this scenario."""
        return [
            key
            for key in sorted(self._unused_keys & self.source.values.keys())
            if self.source.is_overridden_within(key)
        ]

    @property
    def has_human(self) -> bool:
        """Whether a person plays any side."""
        return HUMAN in self.seats.values()

    @cached_property
    def is_built_in(self) -> bool:
        """Whether this is a built-in scenario with nothing changed."""
        return self.name in built_in_names() and self.resolved == self.load(self.name).resolved

    def listing(self) -> Iterator[tuple[KeyPath, Any]]:
        """Yield each resolved setting with the key that `--set` takes. A picture is given by its path."""
        for key, value in flatten((), self.resolved):
            yield key, picture_path(value) if isinstance(value, str) else value

    @contextmanager
    def _checking(self) -> Iterator[None]:
        """Turn validation errors into ScenarioErrors that name the file and the key."""
        try:
            yield
        except ValidationError as error:
            raise ScenarioError(*explain_errors(error, self.source)) from None
        except ModError as error:
            raise ModError(ValidationIssue(self.name, "", str(error))) from error.__cause__
        except SettingError as error:
            origin = self.source.origin_to_blame(tuple(error.key.split(".")))
            raise ScenarioError(ValidationIssue(origin, error.key, error.problem)) from None


def _check_storable(values: dict[str, Any]) -> None:
    """Raise SettingError for a value that a save cannot hold as JSON. Some tables accept values of any type."""
    if _is_storable(values):
        return
    for key, value in flatten((), values):
        if not _is_storable(value):
            raise SettingError(".".join(key), "no setting can hold that; a date or a very long number needs quotes")


def _is_storable(value: Any) -> bool:
    """Return whether the value can be serialized as JSON."""
    try:
        json.dumps(value)
    except (TypeError, ValueError):
        return False
    return True


def checked_seed(seed: int | None, what: str = "seed") -> int:
    """Return the seed, or for None a random one that is short enough to type. Raises ScenarioError if it is invalid."""
    if seed is None:
        return secrets.randbelow(1_000_000_000)
    if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise ScenarioError(f"{what}: expected a whole number from 0 to {MAX_SEED}")
    return int(seed)


def to_dotted_keys(values: Mapping[str, Any], above: str = "") -> dict[str, Any]:
    """Return nested tables as one dict with the dotted keys that `--set` takes. A list stays whole."""
    found: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, dict):
            found |= to_dotted_keys(value, f"{above}{name}.")
        else:
            found[above + name] = value
    return found


def flatten(key: KeyPath, value: Any) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the key and value of each leaf below `key`. The entries of a list of tables are numbered from 1."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from flatten((*key, name), inner)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for number, inner in enumerate(value, 1):
            yield from flatten((*key, str(number)), inner)
    else:
        yield key, value
