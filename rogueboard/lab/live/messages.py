"""What the editor's process and the worker's send each other, pickled, over a pair of pipes.

Each request has a number, and each reply is a pair of that number and a value.
"""

from pathlib import Path
from typing import Any, NamedTuple

from rogueboard.scenarios.config.resolve import ScenarioSource

PackedMods = dict[str, dict[str, Any]]


class Study(NamedTuple):
    """Measure this level in place of the last, or with None, stop. The replies are `Figures`."""

    source: ScenarioSource | None
    mods: PackedMods


class Suggest(NamedTuple):
    """Look for edits of the level. The replies are `Suggestions`."""

    direction: str


class Example(NamedTuple):
    """Find a game of the level. The reply is a `Replay`."""

    key: str


class Generate(NamedTuple):
    """Generate a level. The replies are shares of progress, and then its text."""

    source: ScenarioSource
    mods: PackedMods
    rating: int
    folder: Path
    seed: int | None


class Cancel(NamedTuple):
    """Stop the `Generate` of the same number."""


class Failure(NamedTuple):
    """The reply to an `Example` or a `Generate` that has no answer."""

    message: str


Request = Study | Suggest | Example | Generate | Cancel
