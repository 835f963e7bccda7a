"""What an audit finds."""

from dataclasses import dataclass, field, fields
from typing import Any

from rogueboard.scenarios.modes import AnyReplay

FORCED_LOSS, UNWINNABLE, CHEAP_WIN, STALL, LOOP = KINDS = "forced-loss", "unwinnable", "cheap-win", "stall", "loop"
BOARD_KINDS = KINDS[:-1]


@dataclass
class Finding:
    """One flaw, as it shows in the game numbered `game` of the audit's seed.

    It is `proved`, or else only likely. `evidence` has the figures behind the `sentence`, as plain data, and `tiles`
    are those that it is about. `position` is the text of the smallest scenario file that still shows it. In a campaign,
    it has a `stage` and a `difficulty`. The two files are named from the audit's folder, if it has one.
    """

    kind: str
    game: int
    sentence: str
    proved: bool
    evidence: dict[str, Any] = field(default_factory=dict)
    tiles: list[str] = field(default_factory=list)
    replay: AnyReplay | None = field(default=None, repr=False, compare=False)
    position: str | None = field(default=None, repr=False)
    stage: str | None = None
    difficulty: str | None = None
    replay_file: str | None = None
    position_file: str | None = None

    @property
    def flaw(self) -> tuple[object, ...]:
        """What it has in common with the findings of the same flaw in other games."""
        return self.kind, self.proved, self.stage, self.difficulty, "enemy" in self.evidence

    def to_dict(self) -> dict[str, Any]:
        """Return everything but the replay, as plain data."""
        return {known.name: getattr(self, known.name) for known in fields(self) if known.name != "replay"}


@dataclass
class AuditResult:
    """What the audit of one scenario found in so many `games`. `searched` says in sentences what it looked for."""

    games: int = 0
    findings: list[Finding] = field(default_factory=list)
    searched: list[str] = field(default_factory=list)
    bots: dict[str, str] = field(default_factory=dict)
