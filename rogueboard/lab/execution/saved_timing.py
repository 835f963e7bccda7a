"""The file in which `bench` saves its figures, and the comparison of a later run with it."""

import json
import math
import os
import platform
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from rogueboard.scenarios.config.scenario_base import MAX_SEED
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.systems.board.settings import PrintableStr, printable

KIND = "benchmark"
BUSY_BELOW = 0.9  # The share of the time for which the thread must have run

_LISTED_SETTINGS = 3

Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class SavedTiming(BaseModel):
    """A run's figures, and all that they depend on. A figure's name is its dotted key in `Timing`."""

    scenario: PrintableStr
    settings: dict[str, Any]  # By dotted key
    seed: int = Field(ge=0, le=MAX_SEED)
    bots: dict[PrintableStr, PrintableStr]
    bot_hash: str  # Of a Python bot, or else empty
    machine: dict[PrintableStr, PrintableStr]
    tailored: bool
    cpu_share: Amount
    digests: list[str] = Field(min_length=1, max_length=64)
    figures: dict[str, Amount]
    noise: dict[str, Amount]

    @classmethod
    def read(cls, path: StrPath) -> "SavedTiming":
        """Return what the file holds. Raises FileError."""
        content = files.read(path, KIND)
        with files.reading(path, KIND):
            return cls.model_validate(content)

    def write(self, path: StrPath, force: bool) -> None:
        """Write the file. Raises FileError."""
        files.write(path, KIND, self.model_dump(), indent=1, force=force)


@dataclass(frozen=True)
class FigureChange:
    """One figure in two runs. `change` and `noise` are fractions of the saved run's, or None if they cannot be told.

    `verdict` is "faster", "slower", "within noise" or "too few moves".
    """

    before: float
    after: float
    change: float | None
    noise: float | None
    verdict: str


@dataclass(frozen=True)
class TimingComparison:
    """A run beside a saved one. `same_games` is about their first `moves_compared` moves.

    `differences` has a sentence for each other thing that is not the same, such as the scenario or the machine.
    """

    file: str
    figures: dict[str, FigureChange]
    same_games: bool
    moves_compared: int
    differences: list[str]


def compare_timings(file: StrPath, before: SavedTiming, after: SavedTiming) -> TimingComparison:
    """Compare the figures that both runs have, and as many moves as the shorter has a digest of."""
    figures = {name: _change(name, before, after) for name in after.figures if name in before.figures}
    last = min(len(before.digests), len(after.digests)) - 1
    same_games = before.digests[last] == after.digests[last]
    return TimingComparison(str(file), figures, same_games, 1 << last, list(_differences(before, after)))


def _change(name: str, before: SavedTiming, after: SavedTiming) -> FigureChange:
    """Return how one figure has changed. The two runs' noises are independent."""
    old, new = before.figures[name], after.figures[name]
    change = new / old - 1 if old else None
    if name not in before.noise or name not in after.noise:
        return FigureChange(old, new, change, None, "too few moves")
    old_time, new_time = as_time(name, old), as_time(name, new)
    noise, verdict = math.hypot(old_time * before.noise[name], new_time * after.noise[name]), "within noise"
    if abs(new_time - old_time) > noise:
        verdict = "faster" if new_time < old_time else "slower"
    return FigureChange(old, new, change, noise / old_time if old_time else None, verdict)


def as_time(name: str, value: float) -> float:
    """Return a figure as a time. Noise is judged on times, since an interruption adds to those without bound."""
    return 1 / value if name.endswith("_per_second") and value else value


def _differences(before: SavedTiming, after: SavedTiming) -> Iterator[str]:
    """Yield a sentence for each difference between the runs, other than their figures and their games."""
    if before.scenario != after.scenario:
        yield f"The scenario differs: it was {before.scenario}, and is {after.scenario}."
    elif keys := _changed_keys(before.settings, json.loads(json.dumps(after.settings))):
        more = f" and {len(keys) - _LISTED_SETTINGS} more" if len(keys) > _LISTED_SETTINGS else ""
        yield f"The scenario's settings differ: {printable(', '.join(keys[:_LISTED_SETTINGS]))}{more}."
    for side in _changed_keys(before.bots, after.bots):
        yield f"The bots differ: {side} was {before.bots.get(side, 'nobody')}, and is {after.bots.get(side, 'nobody')}."
    if before.bots == after.bots and before.bot_hash != after.bot_hash:
        yield "The bots differ: the Python bot's code or data has changed."
    if before.seed != after.seed:
        yield f"The seed differs: it was {before.seed}, and is {after.seed}."
    for part in _changed_keys(before.machine, after.machine):
        yield f"The machine differs: its {part} was {before.machine.get(part)}, and is {after.machine.get(part)}."
    if before.tailored != after.tailored:
        yield f"The code differs: only {'this' if after.tailored else 'the saved'} run had tailored code."
    if before.cpu_share < BUSY_BELOW:
        yield f"The saved run had the processor for only {before.cpu_share:.0%} of its time."


def _changed_keys(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    """Return the keys whose values differ, or that only one table has."""
    return [key for key in {**after, **before} if before.get(key) != after.get(key)]


def describe_machine() -> dict[str, str]:
    """Return the parts of this machine that a timing depends on."""
    return {
        "processor": _processor_name(),
        "number of cores": str(os.cpu_count()),
        "system": f"{platform.system()} on {platform.machine()}",
        "Python": platform.python_version(),
        "numba": version("numba"),
    }


def _processor_name() -> str:
    """Return the processor's model, which `platform` does not know on Linux."""
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text("utf-8").splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor()
