"""What every study shares: its input, and the first fields of its result."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob, Bot
from rogueboard.scenarios.batch_player import BatchPlayer
from rogueboard.scenarios.config import misspellings
from rogueboard.scenarios.config.overrides import overridden
from rogueboard.scenarios.config.resolve import OVERRIDE, ScenarioSource
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.persist.files import StrPath


@dataclass
class StudyInput:
    """The scenario that a study is about, with the user's settings and bot. Raises ScenarioError."""

    name: StrPath
    settings: Mapping[str, Any] | None = None
    bot: Bot = None

    def __post_init__(self) -> None:
        """Read the scenario as it is before the study changes it."""
        # Read once, since the file may be edited while the games are played.
        self.unchanged = ScenarioSource.read(self.name, self.settings, discovery.COMMAND_LINE_MODS)
        self._also_used: list[Any] = [self.bot]

    @cached_property
    def job(self) -> BatchJob:
        """The job with none of the study's own changes."""
        return self.changed({})

    def metric(self, name: str) -> Metric:
        """Return the metric of that name, in the words of this kind of game. Raises ScenarioError."""
        return Metric.named(name, type(self.job.player))

    def changed(self, changes: Mapping[str, Any], bot: Bot = None, by: str = "--vary") -> BatchJob:
        """Return the job with those changes. A refusal of one of them names `by`, where the user wrote it."""
        with _attribute_errors(changes, by):
            return BatchJob.fill(modes.build_scenario(self.source(changes)), bot or self.bot)

    def source(self, changes: Mapping[str, Any] | None = None) -> ScenarioSource:
        """Return the scenario's values, with the mods of `--mod`, the settings and then the changes."""
        source = deepcopy(self.unchanged)
        source.override(changes or {})
        return source

    def will_use(self, values: Iterable[Any]) -> None:
        """Note values that the study will give to settings, so that the tables that they name count as used."""
        self._also_used += values

    def check_names(self, changes: Mapping[str, Any], by: str = "--vary") -> None:
        """Raise ScenarioError if one of the changes makes a table that nothing would use."""
        with _attribute_errors(changes, by):
            found = misspellings.find(self.source(changes), self._also_used)
            if issues := [issue for issue in found if _is_about(issue, changes)]:
                raise ScenarioError(*issues)

    def misspellings(self) -> list[str]:
        """Return a warning for each table that a misspelt name in the settings or a file seems to have made."""
        return [str(issue) for issue in misspellings.find(self.unchanged, self._also_used)]


@contextmanager
def _attribute_errors(keys: Iterable[str], by: str) -> Iterator[None]:
    """Make the errors about those keys name `by` as their origin, in place of `--set`."""
    try:
        yield
    except ScenarioError as error:
        blamed = (each._replace(origin=by) if _is_about(each, keys) else each for each in error.issues)
        raise type(error)(*blamed) from error.__cause__


def _is_about(issue: ValidationIssue, keys: Iterable[str]) -> bool:
    """Return whether the issue is about one of the keys, a table around one, or a key within one."""
    own = f"{issue.key}."
    return issue.origin == OVERRIDE and any(own.startswith(f"{key}.") or key.startswith(own) for key in keys)


class Displayable:
    """A result that a notebook shows as tables and plots."""

    # The report is a layer above the studies, so `lab.api` supplies its function.
    render_html: ClassVar[Callable[[Any], str] | None] = None

    def _repr_html_(self) -> str | None:
        """Return the result as HTML. IPython calls this, and shows the `repr` if it gets None."""
        render = Displayable.render_html
        return render(self) if render else None


@dataclass
class Study(Displayable):
    """The fields of every study's result, which say how it came about.

    `settings` are the whole scenario's, before the study varied any. `changes` are those among them that `--set` or the
    argument `settings` gave, by dotted key. `source` is the name or path that the study was given, which for a stage of
    a campaign is the campaign's.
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
    source: str = field(default="", kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain data, as `--json` prints it."""
        return asdict(self)

    def __getitem__(self, name: str) -> Any:
        """Return the field of that name, or raise KeyError."""
        if name not in {known.name for known in fields(self)}:
            raise KeyError(name)
        return getattr(self, name)

    def players(self) -> list[str]:
        """Return the names of all the bots that played, and a boss's level."""
        return [*self.bots.values(), self.settings.get("boss", {}).get("level", "")]

    def rows(self) -> list[dict[str, Any]]:
        """Return the result's main table as a list of rows, which is what its Parquet and CSV files hold."""
        raise NotImplementedError


def game_kind(study: Study) -> type[BatchPlayer[Any]]:
    """Return the class that has the columns and the words of the study's kind of game."""
    return modes.mode_of_source(ScenarioSource(study.scenario, study.settings)).batch


def study_metric(study: Study, name: str) -> Metric:
    """Return the metric, in the words of the study's kind of game."""
    return RATING if name == RATING.name else Metric(name, game_kind(study))


def study_fields(job: BatchJob, runner: StudyRunner, games: int, warnings: Iterable[str] = ()) -> dict[str, Any]:
    """Return the fields of `Study`, as keyword arguments. The job's own warnings come first."""
    return {
        "scenario": job.scenario.name,
        "seed": job.seed(runner.seed),
        "bots": job.bots,
        "games": games,
        "interrupted": runner.stopped,
        "seconds": runner.seconds,
        "warnings": list(dict.fromkeys([*job.warnings, *warnings])),
        "settings": job.scenario.resolved,
    }


def overrides(source: ScenarioSource) -> dict[str, Any]:
    """Return the settings that came from the command line or the caller, and from no file, by dotted key."""
    return {".".join(key): value for key, value in overridden(source).items()}


def ending_rows(results: Rows) -> NDArray[np.int64]:
    """Return a row for each game with its outcome, length and losses.

    Two games with the same row count as unchanged. Their digests may differ, since some settings are part of the state.
    """
    names = "winner", "reason", "turns", "steps", "pieces_lost", "enemies_killed"
    return np.column_stack([results[name] for name in names]).astype(np.int64)


def estimate_columns(estimates: Mapping[str, Estimate]) -> dict[str, float | None]:
    """Return three cells of a table for each estimate: its value, and the ends of its interval."""
    return {
        f"{name.replace('-', '_')}{part}": number
        for name, found in estimates.items()
        for part, number in (("", found.value), ("_low", found.low), ("_high", found.high))
    }
