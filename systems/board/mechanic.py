"""The declaration of a mechanic: all that the engine needs to know of one cheat, spell effect or enemy behaviour.

Mechanics of one kind form a package. Each is a module that takes its numbers from the package's `Allocator`, and
declares a `Mechanic` named MECHANIC. The package's `__init__` lists the modules with `load_mechanics`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, ClassVar

from rogueboard.ecs.columns import Column, Component
from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS, CodeRegistry
from rogueboard.ecs.kernels import AnyRule
from rogueboard.ecs.world import World
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.planes import PLANES
from rogueboard.systems.board.settings import SettingsTable


class Allocator:
    """Gives out a package's slots and codes, each kind from the numbers that are set aside for it, in order.

    Python runs a package's `__init__` before any of its modules, and that imports them in the listed order. So every
    process gets the same numbers, whatever it imports first. The state's columns are in the order of their slots, and
    saves hold causes by number: add a mechanic at the end of its list, and import only mechanics that come earlier.
    """

    def __init__(
        self, *, slots: Iterable[int], events: Iterable[int], causes: Iterable[int], planes: Iterable[int]
    ) -> None:
        self._free = {"slot": iter(slots), "event": iter(events), "cause": iter(causes), "plane": iter(planes)}
        self.given: dict[str, dict[str, int]] = {"event": {}, "cause": {}, "plane": {}}  # The codes, by name

    def slot(self) -> int:
        """Return the slot for a new column or hook."""
        return self._take("slot")

    def event(self, name: str) -> int:
        """Return the code of the kind of event with that name."""
        return self._code("event", EVENT_KINDS, name)

    def cause(self, name: str) -> int:
        """Return the code of the cause with that name."""
        return self._code("cause", EVENT_CAUSES, name)

    def plane(self, name: str) -> int:
        """Return the code of the observation plane with that name."""
        return self._code("plane", PLANES, name)

    def _code(self, what: str, registry: CodeRegistry, name: str) -> int:
        """Return the name's code in the registry, and allocate one on first use."""
        given = self.given[what]
        if name not in given:
            given[name] = registry.declare(self._take(what), name)
        return given[name]

    def _take(self, what: str) -> int:
        """Return the next free number of that kind. Raises ValueError if none is left."""
        number = next(self._free[what], None)
        if number is None:
            raise ValueError(f"no {what} is left for this package; give its Allocator more numbers")
        return number


@dataclass(frozen=True)
class Timer:
    """A line that tells players when a mechanic acts, or how long it lasts.

    It shows the words that `note` returns, or if there are none, the countdown that the rules report on `plane`. With
    neither, it shows `stopped` while the game goes on, or is hidden. `text` explains a timer whose name is not the
    mechanic's key.
    """

    name: str
    plane: int | None = None
    note: Callable[[World], str] = lambda w: ""
    text: str = ""
    stopped: str = ""


@dataclass(frozen=True)
class TileMark:
    """Tiles that every renderer marks: those on which the rules report `plane`. `text` is their tooltip."""

    plane: int
    title: str
    text: str
    look: str = ""  # With neither this nor a colour, the tiles are drawn as a danger.
    colour: str = ""


@dataclass(frozen=True)
class UnitMark:
    """A status that units carry. `sign` follows their letter in the terminal, and `text` is their tooltip.

    `holders` is a component that they have, or a function that lists them. Lower priorities are listed first.
    """

    name: str
    sign: str
    text: str
    holders: type[Component] | Callable[[World], Iterable[int]]
    priority: int = 100
    is_hold: bool = False  # Whether it is the reason that a unit is `held`, so that its tooltip shows those turns

    def units(self, w: World) -> Iterable[int]:
        """Return the units that carry it."""
        if isinstance(self.holders, type):
            return list(w.entities(self.holders).tolist())
        return self.holders(w)


@dataclass(frozen=True, kw_only=True)
class Mechanic:
    """One mechanic. Each kind is a subclass, which adds how a scenario's settings install it.

    A key of `sentences` or `recaps` is an event's kind and cause, as in "capture slam", or its kind alone. The blanks
    that they may have are listed in `scenarios/event.py` and `scenarios/text/death_recap_text.py`.
    """

    kind: ClassVar[str] = "rule"  # What `ablate` calls it

    key: str  # Its name in a scenario file
    title: str
    rule_text: str | Callable[[Mapping[str, Any]], str]  # What it does. A string may have a blank for each setting.
    settings: type[SettingsTable] | None = None
    columns: Sequence[type[Column]] = ()  # A component gets a row for each unit, and any other column gets one.
    rules: Sequence[AnyRule] = ()
    sentences: Mapping[str, str] = field(default_factory=dict)  # For the log, in the present tense
    recaps: Mapping[str, str] = field(default_factory=dict)  # For the account of a death, in the past tense
    other_titles: Mapping[str, str] = field(default_factory=dict)  # By cause, for those that are not its key
    timers: Sequence[Timer] = ()
    tile_marks: Sequence[TileMark] = ()
    unit_marks: Sequence[UnitMark] = ()
    extra_planes: Sequence[int] = ()  # Those that agents observe, but that no timer or tile mark shows
    plane_names: Mapping[int, str] = field(default_factory=dict)  # For a scenario's own planes, from MAX_CODES on
    changes_captures: bool = False  # Whether a capture can gain more than its victim, which the search must allow for
    status: Callable[[World, Geometry], Mapping[str, Any]] = lambda w, board: {}  # The fields of `Status` that it sets

    @property
    def titles(self) -> dict[str, str]:
        """What players call it, and its parts, by the cause of their events."""
        return {self.key: self.title, **self.other_titles}

    @property
    def planes(self) -> list[int]:
        """All the planes that its `observe` rule reports."""
        timed = [timer.plane for timer in self.timers if timer.plane is not None]
        return [*timed, *(mark.plane for mark in self.tile_marks), *self.extra_planes, *self.plane_names]

    def describe(self, values: Mapping[str, Any]) -> str:
        """Return its rules text for those values of its settings."""
        return self.rule_text.format(**values) if isinstance(self.rule_text, str) else self.rule_text(values)

    def switches(self, settings: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield the name of each part that `ablate` can switch off in a scenario, with the settings that do so."""
        yield from ()


def load_mechanics(package: str, modules: Iterable[str]) -> list[Any]:
    """Import the package's modules in that order, and return the MECHANIC of each."""
    return [import_module(f"{package}.{module}").MECHANIC for module in modules]
