"""Plays edited copies of a board on the same seeds."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.statistics.intervals import ALPHA, Estimate, Moments
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.design.edits import Edit
from rogueboard.lab.studies.rating_search import rated_side
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob, Bot, Chunk
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.errors import ScenarioError

_BOARD_KEYS = {"board.fen", "board.layout"}


def require_board(job: BatchJob) -> None:
    """Raise ScenarioError unless the job is one game on a board, which is where edits can be chosen."""
    if modes.mode_of(modes.require_single_game(job.scenario)) is not modes.BOARD:
        advice = "give --target, and --vary with a number that `rogueboard show` lists"
        raise ScenarioError(f"{job.scenario.name}: tune chooses its own edits only on a board; {advice}")


def player_wins(job: BatchJob) -> Metric:
    """Return the metric of the wins of the side that a person would play."""
    return Metric.named(rated_side(job))


@dataclass(frozen=True)
class Setup:
    """What the variants of one search share."""

    source: ScenarioSource
    bot: Bot
    metric: Metric
    runner: StudyRunner
    seed_offset: int = 0


class Variant:
    """The board with some `changes`, of which the latest is `edit`, and the games that it has played so far."""

    def __init__(self, setup: Setup, changes: Mapping[str, Any] = {}, edit: Edit | None = None) -> None:
        """Build the scenario. Raises ScenarioError if the changes do not make a valid one."""
        self.setup, self.changes, self.edit = setup, dict(changes), edit
        source = deepcopy(setup.source)
        source.override(changes)
        self.scenario = cast(BoardScenario, modes.build_scenario(source))
        self.job = replace(BatchJob.fill(self.scenario, setup.bot), seed_offset=setup.seed_offset)
        self.values = np.zeros(0, np.int64)  # The metric in each game
        self._killed = self._lost = 0

    def edited(self, edits: Iterable[Edit | None]) -> list["Variant"]:
        """Return a variant of this one for each of the edits that makes a valid scenario, with no new warning."""
        variants = []
        for edit in filter(None, edits):
            replaced = _BOARD_KEYS if _BOARD_KEYS & edit.changes.keys() else ()
            kept = {key: value for key, value in self.changes.items() if key not in replaced}
            with suppress(ScenarioError):
                variant = Variant(self.setup, kept | edit.changes, edit)
                if len(variant.job.warnings) <= len(self.job.warnings):
                    variants.append(variant)
        return variants

    def play(self, games: int) -> "Variant":
        """Play on until it has so many games, and return it. Raises Halted if the study is stopped."""
        if len(self.values) < games:
            self.setup.runner.play([self.job], range(len(self.values), games), lambda chunks: self._add(chunks[0]))
        if self.setup.runner.stopped:
            raise Halted
        return self

    def _add(self, chunk: Chunk) -> None:
        """Add the next games."""
        self.values = np.concatenate([self.values, self.setup.metric.of(chunk.results)])
        self._killed += int(chunk.results["enemies_killed"].sum())
        self._lost += int(chunk.results["pieces_lost"].sum())

    @property
    def figure(self) -> float:
        """The metric's mean."""
        return float(self.values.mean())

    @property
    def lead(self) -> float:
        """The share of the enemy that White kills, less the share of its own pieces that it loses.

        It still tells an easier level from a harder one when every game is won, or every game lost.
        """
        builder = self.scenario.builder
        white = int(np.char.isupper(builder.opening.cells).sum())
        others = builder.enemies + builder.pieces - white
        return (self._killed / max(others, 1) - self._lost / max(white, 1)) / len(self.values)

    def estimate(self) -> Estimate:
        """Return the metric with its interval."""
        return self.setup.metric.estimate(_moments(self.values))

    def change_from(self, before: "Variant", risk: float = ALPHA) -> Estimate:
        """Return the change in the metric, over the seeds that both have played."""
        games = min(len(self.values), len(before.values))
        return self.setup.metric.difference(_moments(self.values[:games] - before.values[:games]), risk)


def _moments(values: Any) -> Moments:
    """Return the running sums of the values."""
    moments = Moments()
    moments.add(values)
    return moments
