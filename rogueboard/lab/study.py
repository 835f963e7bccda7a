"""What every study has: the scenario that it is about, and the heading of its result."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import Any

from rogueboard.lab.metrics import Metric
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.workshop import Workshop
from rogueboard.scenarios import loading
from rogueboard.scenarios.errors import Complaint, ScenarioError
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.lineup import Bot, Lineup
from rogueboard.scenarios.playable import flatten
from rogueboard.scenarios.sources import OVERRIDE, Source


@dataclass
class Subject:
    name: Name
    settings: Mapping[str, Any] | None = None
    bot: Bot = None

    @cached_property
    def lineup(self) -> Lineup:
        return self.changed({})

    def changed(self, changes: Mapping[str, Any], bot: Bot = None, by: str = "--vary") -> Lineup:
        """A refusal of one of the changes names `by`, where the user wrote it."""
        try:
            return Lineup.fill(loading.load(self.name, {**(self.settings or {}), **changes}), bot or self.bot)
        except ScenarioError as error:
            blamed = (each._replace(origin=by) if _is_about(each, changes) else each for each in error.complaints)
            raise type(error)(*blamed) from error.__cause__


def _is_about(complaint: Complaint, keys: Iterable[str]) -> bool:
    """Whether it is about one of the keys, a table around one, or a key within one."""
    own = f"{complaint.key}."
    return complaint.origin == OVERRIDE and any(own.startswith(f"{key}.") or key.startswith(own) for key in keys)


@dataclass
class Study:
    """What every result says of how it came about.

    `settings` are the whole scenario's, before the study varied any. `changes` are those among them that `--set` or
    the argument `settings` gave, by dotted key.
    """

    scenario: str
    seed: int
    bots: dict[str, str]
    games: int
    interrupted: bool
    seconds: float
    warnings: list[str]
    settings: dict[str, Any] = field(repr=False)
    changes: dict[str, Any] = field(default_factory=dict, kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __getitem__(self, name: str) -> Any:
        if name not in {known.name for known in fields(self)}:
            raise KeyError(name)
        return getattr(self, name)

    def rows(self) -> list[dict[str, Any]]:
        """Its main table."""
        raise NotImplementedError


def measured(study: Study, name: str) -> Metric:
    """The metric, in the words of the study's scenario."""
    return Metric(name, Source(study.scenario, study.settings).is_a_fight)


def heading(lineup: Lineup, workshop: Workshop, games: int, warnings: Iterable[str] = ()) -> dict[str, Any]:
    """The fields of a Study. Its warnings are the lineup's and those."""
    return {
        "scenario": lineup.scenario.name,
        "seed": lineup.seed(workshop.seed),
        "bots": lineup.bots,
        "games": games,
        "interrupted": workshop.stopped,
        "seconds": workshop.seconds,
        "warnings": list(dict.fromkeys([*lineup.doubts, *warnings])),
        "settings": lineup.scenario.resolved,
        "changes": overrides(lineup.scenario.source),
    }


def overrides(source: Source) -> dict[str, Any]:
    """Return the settings that came from the command line or the caller, and from no file, by dotted key."""
    return {".".join(key): value for key, value in flatten((), source.values) if source.origin(key) == OVERRIDE}


def columns(estimates: Mapping[str, Estimate]) -> dict[str, float | None]:
    """Three columns of a table for each."""
    return {
        f"{name.replace('-', '_')}{part}": number
        for name, found in estimates.items()
        for part, number in (("", found.value), ("_low", found.low), ("_high", found.high))
    }
