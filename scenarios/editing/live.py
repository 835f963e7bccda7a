"""The frozen values that the editor's live panel shows, and the `Analyst` that measures them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Protocol

from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

EASIER, HARDER = "easier", "harder"

_WIDEST_RATING = 600  # An interval wider than this says nothing yet.


class Estimate(NamedTuple):
    """A measured value, with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class PlayerFigures:
    """How often one kind of player wins, from 0 to 1. `change` is since the level before, on the same seeds."""

    name: str
    bot: str
    games: int
    wins: Estimate
    change: Estimate | None = None


@dataclass(frozen=True)
class Finding:
    """A flaw that the auditor has found. `example` is the key of a game that shows it."""

    kind: str
    sentence: str
    tiles: tuple[str, ...] = ()
    example: str = ""


@dataclass(frozen=True)
class Figures:
    """What is known of a level so far."""

    players: tuple[PlayerFigures, ...] = ()
    rating: Estimate | None = None
    rating_beyond: str = ""  # "below" or "above", if no rated player wins half
    turns: Estimate | None = None
    deaths: Mapping[tuple[int, int], float] = field(default_factory=dict)  # Pieces lost in a game, by file and rank
    findings: tuple[Finding, ...] | None = None  # None until the audit has finished
    change: str = ""  # What the last edit did, as a sentence
    settled: bool = False  # Whether no more games will be played
    status: str = ""  # What it is waiting for, or why it cannot measure

    def rating_words(self) -> tuple[str, str]:
        """Return the rating, and its interval or what lies beyond the scale."""
        if self.rating_beyond:
            is_easy = self.rating_beyond == "below"
            return ("Very easy", f"under {MIN_RATING}") if is_easy else ("Very hard", f"over {MAX_RATING}")
        if not self.rating or self.rating.high - self.rating.low > _WIDEST_RATING:
            return "…", ""
        value, low, high = (f"{round(number, -1):.0f}" for number in self.rating)
        if self.rating.value <= MIN_RATING:  # The estimate lies off the scale, and only its interval reaches it.
            return "Very easy", f"under {high}"
        if self.rating.value >= MAX_RATING:
            return "Very hard", f"over {low}"
        return value, f"{low} to {high}"


@dataclass(frozen=True)
class Suggestion:
    """An edit, as the keys that `--set` takes, with a casual player's wins after it. None removes a key."""

    sentence: str
    changes: Mapping[str, Any]
    wins: Estimate | None = None
    rating: float | None = None
    effect: str = ""


@dataclass(frozen=True)
class Suggestions:
    """The edits found so far that make the level "easier" or "harder". `note` says why there are none."""

    direction: str
    found: tuple[Suggestion, ...] = ()
    done: bool = False
    progress: float = 0.0
    note: str = ""


class Analyst(Protocol):
    """Plays a level in the background. Only `example` and `generate` wait for a result, so they need a thread."""

    def study(self, scenario: BoardScenario | None) -> None:
        """Start to measure this level in place of the last one. With None, stop working."""

    def figures(self) -> Figures:
        """Return the latest figures. It is a new object only if something has changed."""

    def suggest(self, direction: str) -> None:
        """Start to look for the smallest edits that make the level "easier" or "harder"."""

    def suggestions(self) -> Suggestions | None:
        """Return what `suggest` has found for this level. A pause in its study loses nothing."""

    def example(self, key: str) -> Replay:
        """Return a game of one kind. Raises RogueboardError if there is none.

        The key is "win:BOT", "loss:BOT", "changed:BOT", "typical", "rating", "death:TILE" or a finding's `example`.
        """

    def generate(
        self,
        source_name: str,
        rating: int,
        path: Path,
        seed: int | None,
        cancelled: Event,
        progress: Callable[[float], None] | None = None,
    ) -> str:
        """Return the text of a new level of that rating, for a file at `path`. Raises RogueboardError."""

    def close(self) -> None:
        """Stop working, for good."""
