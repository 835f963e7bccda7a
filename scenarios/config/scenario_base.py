"""What every checked scenario has, whether it is played on a board or in the arena."""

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

HUMAN, BOSS = "human", "boss"
MAX_SEED = 2**63 - 1


class ScenarioBase(ABC):
    """Raises ScenarioError if the source cannot be played. Nothing is compiled until a world is made."""

    mode: ClassVar[str]  # Its key in `modes.MODES`
    seats: dict[str, str]
    layout: Layout
    default_bot: str  # Who takes the human seats of a batch

    def __init__(self, source: ScenarioSource, interpreted: bool = False) -> None:
        self.source, self.name = source, source.name
        with self._checking():
            self.settings = rule_sets.settings_model().model_validate(source.values)
            for number, table in enumerate(self.settings.expect, 1):
                if not table.bands():
                    raise SettingError(f"expect.{number}", 'it expects nothing; add a line like wins = "55..70%"')
            self._prepare(interpreted)
            _check_storable(source.values)

    @classmethod
    def load(cls, name: StrPath, settings: Mapping[str, Any] | None = None, interpreted: bool = False) -> Self:
        return cls(ScenarioSource.read(name, settings), interpreted)

    @abstractmethod
    def _prepare(self, interpreted: bool) -> None:
        """Make the seats and the layout. Raises SettingError."""

    @abstractmethod
    def _used_keys(self) -> set[str]:
        """The keys at the top of a file that play a part."""

    @abstractmethod
    def warnings(self) -> list[str]:
        """Settings that are allowed, but probably do not do what their author meant."""

    @abstractmethod
    def bot(self, name: str, side: str = "black") -> str:
        """The bot's proper name. Raises ScenarioError if it cannot play that side."""

    @abstractmethod
    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """Have the machine code ready. Any thread may call this; otherwise the first world does the work."""

    @abstractmethod
    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Scratch], int]) -> World:
        """A world on which those bots can play whole games."""

    def prepare_batch(self) -> None:  # noqa: B027
        """Read whatever a batch needs from outside the settings. Raises FileError."""

    def memory_warnings(self) -> list[str]:
        """Return what is wrong with the memory file that a game would read now."""
        return []

    def mark_untrusted(self) -> None:
        """A game of it has a state from a file, which the rules may yet trip over."""
        untrusted_state.mark_untrusted(self.layout)

    def is_slow(self, bots: Iterable[str]) -> bool:
        """Whether a game between those bots takes so long that a batch should be small."""
        return False

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """Every setting, with defaults filled in. It stands alone: no file is needed to load it again."""
        return self.settings.model_dump(exclude=self._unused_keys, exclude_none=True, by_alias=True)

    @cached_property
    def _unused_keys(self) -> set[str]:
        return rule_sets.settings_model().model_fields.keys() - self._used_keys()

    def unused_overrides(self) -> list[str]:
        return [
            key
            for key in sorted(self._unused_keys & self.source.values.keys())
            if self.source.is_overridden_within(key)
        ]

    @property
    def has_human(self) -> bool:
        return HUMAN in self.seats.values()

    @cached_property
    def is_built_in(self) -> bool:
        """Whether this is a built-in scenario with nothing changed."""
        return self.name in built_in_names() and self.resolved == self.load(self.name).resolved

    def listing(self) -> Iterator[tuple[KeyPath, Any]]:
        """Each resolved setting under the key that `--set` takes."""
        return flatten((), self.resolved)

    @contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            raise ScenarioError(*explain_errors(error, self.source)) from None
        except ModError as error:
            raise ModError(ValidationIssue(self.name, "", str(error))) from error.__cause__
        except SettingError as error:
            culprit = self.source.origin_to_blame(tuple(error.key.split(".")))
            raise ScenarioError(ValidationIssue(culprit, error.key, error.problem)) from None


def _check_storable(values: dict[str, Any]) -> None:
    """Some tables take any value, and a save must be able to hold it."""
    for key, value in () if _is_storable(values) else flatten((), values):
        if not _is_storable(value):
            raise SettingError(".".join(key), "no setting can hold that; a date or a very long number needs quotes")


def _is_storable(value: Any) -> bool:
    try:
        return bool(json.dumps(value))
    except (TypeError, ValueError):
        return False


def checked_seed(seed: int | None, what: str = "seed") -> int:
    """The number itself, or a fresh one that is short enough to type."""
    if seed is None:
        return secrets.randbelow(1_000_000_000)
    if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise ScenarioError(f"{what}: expected a whole number from 0 to {MAX_SEED}")
    return int(seed)


def to_dotted_keys(values: Mapping[str, Any], above: str = "") -> dict[str, Any]:
    """By the keys that `--set` takes, since TOML reads spawn.1.count as tables within tables. A list stays whole."""
    found: dict[str, Any] = {}
    for name, value in values.items():
        found |= to_dotted_keys(value, f"{above}{name}.") if isinstance(value, dict) else {above + name: value}
    return found


def flatten(key: KeyPath, value: Any) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from flatten((*key, name), inner)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for number, inner in enumerate(value, 1):
            yield from flatten((*key, str(number)), inner)
    else:
        yield key, value
