"""Plays a batch and sums it up."""

import hashlib
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from rogueboard.ecs.events import CAUSES, CODES, KINDS
from rogueboard.ecs.linker import Progress
from rogueboard.ecs.world import Rows
from rogueboard.lab import running
from rogueboard.lab.outcomes import OUTCOMES, outcome_codes
from rogueboard.lab.statistics import Estimate, Moments, rate
from rogueboard.scenarios import files, loading
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.batch import Chunk, Lineup
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.souls import careers
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course
from rogueboard.systems.ai.components import Result
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.duel.components import HP

GAMES_FILE, SUMMARY_FILE = "games.parquet", "summary.json"

_MEASURES = ("turns", "pieces_lost", "enemies_killed")


@dataclass(frozen=True)
class Attempt:
    """The nth runs of a batch's careers. `ends` counts them by the boss that won, or as ending or timeout."""

    wins: Estimate
    ends: dict[str, int]


@dataclass
class Summary:
    """A batch's figures. `events` counts by kind and then by cause, and `abilities` how often each fired.

    In the arena, turns are frames, the abilities are moves, and `damage` has the total of each side's moves.
    In a Souls run a game is a career, whose last run decides it, and `career` has an entry for each of its runs.
    `summary["outcomes"]` works too.
    """

    scenario: str
    seed: int
    bots: dict[str, str]
    games: int
    interrupted: bool
    outcomes: dict[str, int]
    rates: dict[str, Estimate]
    reasons: dict[str, int]
    turns: Estimate
    pieces_lost: Estimate
    enemies_killed: Estimate
    events: dict[str, dict[str, int]]
    abilities: dict[str, int]
    damage: dict[str, dict[str, float]]
    career: list[Attempt]
    steps: int
    workers: int
    seconds: float
    digest: str
    warnings: list[str]
    settings: dict[str, Any] = field(repr=False)

    def __post_init__(self) -> None:
        self._rows: Rows | None = None

    @cached_property
    def table(self) -> Any:
        """The games as an Arrow table, one row each."""
        from rogueboard.lab.table import arrow_table

        if self._rows is None:
            raise ValueError("the games were not kept")
        return arrow_table(self._rows)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __getitem__(self, name: str) -> Any:
        if name not in {known.name for known in fields(self)}:
            raise KeyError(name)
        return getattr(self, name)


class Totals:
    """Running sums over a batch. They take the same room however many games there are."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.games = self.steps = 0
        self.outcomes, self.reasons = np.zeros(len(OUTCOMES), np.int64), np.zeros(CODES, np.int64)
        self.events = np.zeros(CODES * CODES, np.int64)
        self.uses: Any = 0
        self.ends: Any = 0
        self.measures = {name: Moments() for name in _MEASURES}
        self.digest = hashlib.sha256()

    def add(self, chunk: Chunk) -> None:
        results = chunk.results
        self.games += len(results)
        self.steps += int(results["steps"].sum())
        self.outcomes += np.bincount(outcome_codes(results), minlength=len(OUTCOMES))
        self.reasons += np.bincount(results["reason"], minlength=CODES)
        self.events += chunk.tally
        self.uses += chunk.uses
        self.ends += 0 if chunk.ends is None else chunk.ends
        self.digest.update(results["digest"].astype(">i8").tobytes())
        for name, moments in self.measures.items():
            moments.add(results[name])

    def summary(self, seed: int, asked: int, workers: int, seconds: float) -> Summary:
        scenario = self.lineup.scenario
        counts = zip(OUTCOMES, self.outcomes.tolist(), strict=True)
        outcomes = {name: count for name, count in counts if name not in SIDES[max(2, len(scenario.seats)) :]}
        events: dict[str, dict[str, int]] = {}
        for code in np.flatnonzero(self.events).tolist():
            events.setdefault(KINDS[code // CODES], {})[CAUSES[code % CODES]] = int(self.events[code])
        return Summary(
            scenario=self.lineup.scenario.name,
            seed=seed,
            bots=self.lineup.bots,
            games=self.games,
            interrupted=self.games < asked,
            outcomes=outcomes,
            rates={name: rate(count, self.games) for name, count in outcomes.items()},
            reasons={CAUSES[code]: count for code, count in enumerate(self.reasons.tolist()) if count},
            **{name: moments.mean() for name, moments in self.measures.items()},
            events=events,
            abilities=self._abilities(),
            damage=self._damage(),
            career=self._career(),
            steps=self.steps,
            workers=workers,
            seconds=seconds,
            digest=self.digest.hexdigest()[:32],
            warnings=self.lineup.doubts,
            settings=self.lineup.scenario.resolved,
        )

    def _career(self) -> list[Attempt]:
        runs = [dict(zip(careers.ENDS, row, strict=True)) for row in self.ends.tolist()] if np.any(self.ends) else []
        return [Attempt(rate(ends[careers.VICTORY], self.games), ends) for ends in runs]

    def _abilities(self) -> dict[str, int]:
        scenario = self.lineup.scenario
        if isinstance(scenario, Scenario):
            return dict(
                zip(scenario.plan.spells, (self.uses + np.zeros(len(scenario.plan.spells), int)).tolist(), strict=True)
            )
        return {move: sum(uses for uses, _ in sides) for move, sides in self._usage().items() if np.any(sides)}

    def _damage(self) -> dict[str, dict[str, float]]:
        usage = self._usage()
        dealt = [{move: sides[row][1] / HP for move, sides in usage.items() if sides[row][1]} for row in range(2)]
        return dict(zip(SIDES, dealt, strict=False)) if usage else {}

    def _usage(self) -> dict[str, list[list[int]]]:
        """By move and then by side: its uses and its damage. Only burning does damage with no move."""
        scenario = self.lineup.scenario
        if not (self.games and isinstance(scenario, Arena)):
            return {}
        return dict(zip(["burning", *scenario.plan.moves[1:]], self.uses.reshape(-1, 2, 2).tolist(), strict=True))


def simulate(
    lineup: Lineup,
    seed: int,
    games: int | None,
    workers: int | None = None,
    out: Path | None = None,
    keep: bool = False,
    report: running.Report | None = None,
) -> Summary:
    """Games go to the folder `out`, and stay in memory if `keep`. Raises Interrupted after a Ctrl-C."""
    games, workers = running.checked_size([lineup], games, workers)
    totals, kept = Totals(lineup), [np.empty(0, Result.dtype_)]
    with ExitStack() as cleanup:
        if out:
            from rogueboard.lab.table import GamesWriter

            writer = GamesWriter(out / GAMES_FILE)
            cleanup.callback(writer.discard)

        def take(chunks: list[Chunk]) -> None:
            totals.add(chunks[0])
            if out:
                writer.add(chunks[0].results)
            if keep:
                kept.append(chunks[0].results)

        seconds = running.run([lineup], seed, games, workers, take, report)
        summary = totals.summary(seed, games, workers, seconds)
        summary._rows = np.concatenate(kept) if keep else None
        if out and summary.games:
            writer.finish()
            files.write(out / SUMMARY_FILE, "summary", summary.to_dict(), indent=2)
    if summary.interrupted:
        raise running.Interrupted(summary)
    return summary


class _StoredBatch(files.Origin):
    bots: dict[str, str]
    games: int


def play_again(folder: Path, number: int, progress: Progress | None = None) -> tuple[Game | Duel | Run, str | None]:
    """Play one game of a stored batch alone. Also answers with a complaint, unless it ended as its row says."""
    from rogueboard.lab.table import read_digest

    path = folder / SUMMARY_FILE
    content = files.read(path, "summary")
    with files.reading(path, "summary"):
        batch = _StoredBatch.model_validate(content)
        if not 0 <= number < batch.games:
            raise FileError(f"{folder}: there is no game {number}; its {batch.games:,} games are numbered from 0")
        scenario = loading.checked(batch.source())
        scenario.compile(progress, bots=batch.bots.values())
        game = _played_alone(scenario, batch, number)
    recorded = read_digest(folder / GAMES_FILE, number)
    if recorded is None:
        return game, f"game {number} cannot be checked, because {GAMES_FILE} has no readable row for it"
    if recorded != game.digest():
        return game, f"game {number} now ends differently; the batch was played by version {content.get('rogueboard')}"
    return game, None


def _played_alone(scenario: Scenario | Arena, batch: _StoredBatch, number: int) -> Game | Duel | Run:
    if isinstance(scenario, Course):
        return careers.last_run(scenario, batch.bots, batch.seed, number)
    if isinstance(scenario, Arena):
        duel = Duel(scenario, batch.seed, number, batch.bots)
        duel.finish()
        return duel
    game = Game(scenario, batch.seed, number).copy()
    game.tags = {side.title(): bot for side, bot in batch.bots.items() if scenario.seats.get(side) == HUMAN}
    while side := game.to_move:
        game.step(game.suggest(batch.bots.get(side, "")))
    return game
